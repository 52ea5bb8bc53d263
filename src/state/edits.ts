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
  /** It has been handed over for the agent. */
  sent?: boolean;
  /** The user has acted since, so a write may be the agent's answer. */
  acted?: boolean;
  /** `behind` while a replay has yet to reach `base`, then `level`. */
  replay?: 'behind' | 'level';
}

/** The user's edits that still stand, and which of them outlive the agent's writes. */
export class Edits {
  readonly all = new Set<Edit>();

  constructor(readonly model: DataModel) {}

  write(path: Path, value: unknown, focused: () => boolean): void {
    const earlier = [...this.all].find((edit) => equal(edit.path, path));
    const { base, replay } = earlier ?? { base: this.model.get(path) };
    this.model.set(path, value);
    let current = this.model.peek([]);
    // Null marks a step that is not into a list.
    const ids = path.map((key) => {
      const list = Array.isArray(current);
      current = step(current, key);
      return list ? itemId(current) : null;
    });
    this.all.delete(earlier!);
    this.all.add({ path, ids, value, base, focused, replay });
  }

  /**
   * Messages that the agent sent before may now come again. A sent edit is spared only if that is `certain`,
   * and only once, since the agent's answer may be to clear the form.
   */
  expectReplay(certain?: boolean): void {
    for (const edit of this.all) {
      if (certain || !edit.sent) edit.replay = edit.sent || edit.base === undefined ? 'level' : 'behind';
    }
  }

  /** The user has acted on what is shown, so any replay is over. Marks the edits under `paths` as sent, and returns them. */
  take(paths: Path[]): Edit[] {
    return [...this.all].filter((edit) => {
      edit.replay = undefined;
      edit.acted = true;
      return (
        !edit.sent && (edit.sent = paths.some((path) => startsWith(edit.path, path) || startsWith(path, edit.path)))
      );
    });
  }

  /** After a write by the agent, puts back each edit that outlives it. */
  reapply(written: Path): void {
    for (const edit of this.all) {
      const path = this.#locate(edit);
      if (!path) {
        if (!edit.replay) this.all.delete(edit);
        continue;
      }
      const theirs = this.model.get((edit.path = path));
      if (equal(theirs, edit.value)) continue;
      // An empty form that comes after its fields, because the agent is slow or the stream was cut, clears nothing.
      const same = edit.base === undefined ? !theirs || equal(theirs, []) : equal(theirs, edit.base);
      const replayed = edit.replay
        ? same || edit.replay === 'behind'
        : same && edit.base === undefined && !edit.acted && written.length < path.length;
      if (!replayed || !edit.replay) edit.base = theirs;
      if (!replayed || edit.sent) edit.replay = undefined;
      else if (same) edit.replay &&= 'level';
      try {
        if (replayed || (!edit.sent && edit.focused())) this.model.set(path, edit.value);
        else this.all.delete(edit);
      } catch {
        // The agent has put a plain value where the edit's parent was.
        this.all.delete(edit);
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
