import stringWidth from 'string-width';

/** Control characters other than a line feed, and those that reorder what is around them. */
const UNSAFE = /[^\P{Cc}\n]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** What shows in place of an obscured value. */
export const HIDDEN = '••••••';

/** Text from an agent, with nothing in it that a terminal would obey. */
export const clean = (text: string): string => text.replace(UNSAFE, (found) => (found === '\t' ? ' ' : ''));

export const widthOf = (text: string): number => stringWidth(text);

export const widest = (lines: string[]): number => lines.reduce((most, line) => Math.max(most, widthOf(line)), 0);

export const padEnd = (text: string, width: number): string => text + ' '.repeat(Math.max(0, width - widthOf(text)));

export const padStart = (text: string, width: number): string => ' '.repeat(Math.max(0, width - widthOf(text))) + text;

const graphemes = new Intl.Segmenter();

/** Segmenting takes quadratic time in Node 20, so a long word goes in slices. */
function* characters(word: string): Generator<string> {
  for (let at = 0; at < word.length;) {
    const found = Array.from(graphemes.segment(word.slice(at, at + 256)), ({ segment }) => segment);
    if (at + 256 < word.length && found.length > 1) found.pop();
    for (const character of found) at += character.length;
    yield* found;
  }
}

/** Cleans text and breaks it into lines of at most `width` columns, at spaces where it can. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const paragraph of clean(text).split('\n')) {
    let line = '';
    let used = 0;
    for (const word of paragraph.match(/ +|[^ ]+/g) ?? []) {
      for (const piece of word.length > 256 || widthOf(word) > width ? characters(word) : [word]) {
        const size = widthOf(piece);
        if (used && used + size > width) {
          lines.push(line.trimEnd());
          [line, used] = ['', 0];
          if (piece[0] === ' ') continue;
        }
        line += piece;
        used += size;
      }
    }
    lines.push(line.trimEnd());
  }
  return lines;
}
