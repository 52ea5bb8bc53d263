import type { Happening } from '../../core.js';

/** A happening and its place in the log. It is held as text, which is small and which the history can't change. */
export interface Placed {
  position: number;
  json: string;
}

export const happeningOf = ({ json }: Placed): Happening => JSON.parse(json);

/** The latest happenings of a conversation, for clients that resume. */
export class Recent {
  #kept = new Set<Placed>();
  #length = 0;
  #most: number;
  /** Everything after this position is here. */
  #floor: number;

  constructor(position: number, most: number) {
    this.#floor = position;
    this.#most = most;
  }

  add(placed: Placed): void {
    this.#kept.add(placed);
    this.#length += placed.json.length;
    if (this.#length <= this.#most) return;
    // Dropping several at a time keeps the search for the oldest cheap.
    for (const oldest of this.#kept) {
      if (this.#length <= this.#most * 0.75) break;
      this.#kept.delete(oldest);
      this.#length -= oldest.json.length;
      this.#floor = oldest.position;
    }
  }

  /** Undefined if some of it is gone. */
  after(position: number): Placed[] | undefined {
    return position < this.#floor ? undefined : [...this.#kept].filter((placed) => placed.position > position);
  }
}
