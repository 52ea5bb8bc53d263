import { peek } from './envelope.js';

/** A second `createSurface` would be refused, and a second function call would run twice. */
const isOnceOnly = (message: unknown) => /^createSurface|Function/.test(peek(message).type ?? '');

const keysOf = (batch: unknown[]) => batch.map((message) => JSON.stringify(message));

/** Drops what an agent sends again within one turn, as when it streams its UI and then attaches it to its result. */
export class Repeats {
  #seen = new Set<string>();
  #last?: string;

  /** The messages of a batch that are to be applied. An update is applied again if a later one may have undone it. */
  filter(batch: unknown[]): unknown[] {
    const keys = keysOf(batch);
    const firstNew = keys.findIndex((key) => !this.#seen.has(key));
    const repeated = firstNew < 0 ? batch.length : firstNew;
    const changesNothing = keys[repeated - 1] === this.#last;
    const kept = batch.filter((message, index) => index >= repeated || !(changesNothing || isOnceOnly(message)));
    this.note(batch, keys);
    return kept;
  }

  /** Takes note of messages that are applied. */
  note(batch: unknown[], keys = keysOf(batch)): void {
    batch.forEach((message, index) => {
      if (peek(message).type === 'deleteSurface') this.#seen.clear();
      this.#seen.add(keys[index]);
    });
    this.#last = keys.at(-1) ?? this.#last;
  }
}
