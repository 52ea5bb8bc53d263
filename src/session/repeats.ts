export interface Piece {
  text: string;
  id?: string;
  replace?: boolean;
}

/** After a reconnect, an agent may say everything again from the start. This tells that from new text. */
export class Repeats {
  #earlier: string[];
  #index = 0;
  #offset = 0;
  /** Pieces that match so far, but may yet prove to be the start of something new. */
  #held: Piece[] = [];

  constructor(earlier: string[]) {
    this.#earlier = earlier;
  }

  /** The pieces to show now that this one has come. */
  filter(piece: Piece): Piece[] {
    const expected = this.#earlier[this.#index];
    if (!expected?.startsWith(piece.text, this.#offset)) {
      this.#earlier = [];
      return [...this.#held.splice(0), piece];
    }
    this.#held.push(piece);
    if ((this.#offset += piece.text.length) === expected.length) {
      this.#index++;
      this.#offset = 0;
      this.#held = [];
    }
    return [];
  }
}
