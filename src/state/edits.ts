import { equal } from '../protocol/json.js';
import { startsWith, step, type Path } from '../protocol/pointer.js';
import { findItem, itemId, type DataModel } from './data-model.js';

export interface Edit {
  path: Path;
  /** For each step into a list, the id of the item, if it has one. */
  ids: (string | number | undefined | null)[];
  value: unknown;
  /** What the agent last had there. */
  base: unknown;
  focused(): boolean;
  /** `behind` while a replay has yet to reach `base`, then `level`. */
  replay?: 'behind' | 'level';
}

/** The user's edits that the agent has not seen, and which of them outlive its writes. */
export class Edits {
  #unsent = new Set<Edit>();

  constructor(readonly model: DataModel) {}

  write(path: Path, value: unknown, focused: () => boolean): void {
    const earlier = [...this.#unsent].find((edit) => equal(edit.path, path));
    const base = earlier ? earlier.base : this.model.get(path);
    this.model.set(path, value);
    let current = this.model.peek([]);
    // Null marks a step that is not into a list.
    const ids = path.map((key) => {
      const list = Array.isArray(current);
      current = step(current, key);
      return list ? itemId(current) : null;
    });
    this.#unsent.delete(earlier!);
    this.#unsent.add({ path, ids, value, base, focused, replay: earlier?.replay });
  }

  /** Messages that the agent sent before may now come again. */
  expectReplay(): void {
    for (const edit of this.#unsent) edit.replay = edit.base === undefined ? 'level' : 'behind';
  }

  /** The edits that are waiting out a replay. */
  get held(): Edit[] {
    return [...this.#unsent].filter((edit) => edit.replay);
  }

  /** The user has acted on what is shown, so any replay is over. Removes and returns the edits under `sent`. */
  take(sent: Path[]): Edit[] {
    return [...this.#unsent].filter((edit) => {
      edit.replay = undefined;
      return (
        sent.some((path) => startsWith(edit.path, path) || startsWith(path, edit.path)) && this.#unsent.delete(edit)
      );
    });
  }

  /** Counts edits as unsent again, unless the user has since made newer ones. */
  restore(edits: Edit[]): void {
    for (const edit of edits) if (![...this.#unsent].some(({ path }) => equal(path, edit.path))) this.#unsent.add(edit);
  }

  /** After a write by the agent, puts back each edit that outlives it. */
  reapply(): void {
    for (const edit of this.#unsent) {
      const path = this.#locate(edit);
      if (!path) {
        if (!edit.replay) this.#unsent.delete(edit);
        continue;
      }
      const theirs = this.model.get((edit.path = path));
      if (equal(theirs, edit.value)) continue;
      // A stream that was cut before its first data goes on to send the empty form.
      const same = edit.base === undefined ? !theirs || equal(theirs, []) : equal(theirs, edit.base);
      if (edit.replay && same) edit.replay = 'level';
      else if (edit.replay !== 'behind') {
        edit.replay = undefined;
        edit.base = theirs;
      }
      try {
        if (edit.replay || edit.focused()) this.model.set(path, edit.value);
        else this.#unsent.delete(edit);
      } catch {
        // The agent has put a plain value where the edit's parent was.
        this.#unsent.delete(edit);
      }
    }
  }

  /** Where an edit belongs now that rows may have moved; undefined if its row has gone. */
  #locate({ path, ids }: Edit): Path | undefined {
    let current = this.model.peek([]);
    const found: string[] = [];
    for (const [depth, id] of ids.entries()) {
      let key = path[depth];
      if (id !== null) {
        if (!Array.isArray(current)) return;
        if (id !== undefined) key = String(findItem(current, id, Number(key)));
        if (step(current, key) === undefined) return;
      }
      found.push(key);
      current = step(current, key);
    }
    return found;
  }
}
