/** Finds where a JSON object ends, in text that arrives in pieces. It checks nothing else. */
export class ObjectScanner {
  /** `closed` is a whole object. `cut` is one that ran into a character that JSON has only inside strings. */
  outcome?: 'closed' | 'cut';
  #stops: string;
  #depth = 0;
  #quoted = false;
  #escaped = false;

  /** Any of the characters in `stops` cuts the object short. */
  constructor(stops: string) {
    this.#stops = stops;
  }

  /** How much of `text` belongs to the object. */
  scan(text: string): number {
    for (let at = 0; at < text.length; at++) {
      const char = text[at];
      if (this.#quoted) this.#scanQuoted(char);
      else if (char === '"') this.#quoted = true;
      else if (char === '{') this.#depth++;
      else if (char === '}' && --this.#depth === 0) {
        this.outcome = 'closed';
        return at + 1;
      } else if (this.#stops.includes(char)) {
        this.outcome = 'cut';
        return at;
      }
    }
    return text.length;
  }

  #scanQuoted(char: string): void {
    // A string cannot span lines, so a missing quote spoils no more than its own line.
    if (char === '\n' || (char === '"' && !this.#escaped)) this.#quoted = false;
    this.#escaped = char === '\\' && !this.#escaped;
  }
}
