import { equal } from '../protocol/json.js';
import { overlaps, startsWith, step, toPointer, type Path } from '../protocol/pointer.js';
import { DataModel } from './data-model.js';
import { findItem, followItems, itemId, type Successor } from './identity.js';

/** What is at one step of an edit's path: a field of an object, or an item of a list, which may move. */
type Step = { inList: false } | { inList: true; id?: string | number };

/** For each list that a write has changed, by pointer, where its items went. */
type Moves = Map<string, (Successor | undefined)[]>;

export interface Edit {
  path: Path;
  steps: Step[];
  value: unknown;
  /** What the agent last had there. */
  base: unknown;
  focused(): boolean;
  /** It has been handed over for the agent. */
  sent?: boolean;
  /** The user has acted on its surface since, so a write may be the agent's answer. */
  acted?: boolean;
  /** The user has sent something since, from any surface or from the chat. */
  spoke?: boolean;
  /** `behind` while a replay has yet to reach `base`, then `level`. */
  replay?: 'behind' | 'level';
}

const isBelow = (path: Path, ancestor: Path) => path.length > ancestor.length && startsWith(path, ancestor);

const isBlank = (value: unknown) => !value || equal(value, []);

/**
 * Whether the agent has nothing new to say about a value. An empty form that comes after its fields, because the
 * agent is slow or the stream was cut, counts too.
 */
const repeatsBase = ({ base }: Edit, theirs: unknown) => (base === undefined ? isBlank(theirs) : equal(theirs, base));

/**
 * The user's edits that still stand. The agent's write wins over one, so that it can clear a form, unless:
 * - the write is part of a replay;
 * - the edit is unsent, and the user is still in its field;
 * - the write is the field's starting value, which came after the field, and the user has sent nothing since; or
 * - the write is to an ancestor and only repeats the agent's earlier value, and the user has not acted since.
 */
export class Edits {
  /** An edit comes after any edit of one of its ancestors. */
  readonly all = new Set<Edit>();

  constructor(readonly model: DataModel) {}

  write(path: Path, value: unknown, focused: () => boolean): void {
    const replaced = [...this.all].filter((edit) => startsWith(edit.path, path));
    const base = this.#withoutEdits(path, replaced);
    this.model.set(path, value);
    for (const edit of replaced) this.all.delete(edit);
    // A row that the user added holds what they then type into it.
    for (const edit of this.all) if (isBelow(path, edit.path)) edit.value = this.model.get(edit.path);
    this.all.add({ path, steps: this.#stepsTo(path), value, base, focused, replay: replaced[0]?.replay });
  }

  /**
   * Messages that the agent sent before may now come again. A sent edit is spared only if that is `certain`,
   * and only once, since the agent's answer may be to clear the form.
   */
  expectReplay(certain?: boolean): void {
    for (const edit of this.all) {
      if (edit.sent && !certain) continue;
      const hasHistoryToRepeat = !edit.sent && edit.base !== undefined;
      edit.replay = hasHistoryToRepeat ? 'behind' : 'level';
    }
  }

  /**
   * The user has sent something, so any replay is over. Marks the unsent edits that `paths` cover as sent, and
   * returns them. `actedHere` is for an action of this surface.
   */
  take(paths: Path[], actedHere = false): Edit[] {
    const taken: Edit[] = [];
    for (const edit of this.all) {
      edit.replay = undefined;
      edit.spoke = true;
      edit.acted ||= actedHere;
      if (edit.sent || !paths.some((path) => overlaps(path, edit.path))) continue;
      edit.sent = true;
      taken.push(edit);
    }
    return taken;
  }

  /** Makes the agent's write. Then it puts back each edit that outlives it, and forgets the others. */
  agentWrite(written: Path, value: unknown): void {
    const lists = this.#listsAtStake(written);
    this.model.set(written, value);
    const moves: Moves = new Map();
    for (const [pointer, { path, before }] of lists) {
      const after = this.model.peek(path);
      if (Array.isArray(before) && Array.isArray(after)) moves.set(pointer, followItems(before, after));
    }

    const restored = new Set<string>();
    for (const edit of this.all) {
      const cameBackWithAncestor = edit.path.some((_, depth) => restored.has(toPointer(edit.path.slice(0, depth))));
      if (cameBackWithAncestor) continue;
      const path = this.#locate(edit, moves);
      if (!path) {
        // A replay may yet bring the row back.
        if (!edit.replay) this.all.delete(edit);
        continue;
      }
      edit.path = path;
      const theirs = this.model.get(path);
      if (equal(theirs, edit.value)) {
        const isEcho = startsWith(path, written) && !edit.replay;
        if (isEcho) edit.base = theirs;
      } else if (this.#outlives(edit, theirs, written) && this.#restore(edit)) restored.add(toPointer(path));
      else this.all.delete(edit);
    }
  }

  /** Decides between an edit and the agent's value, and notes what the edit has now seen of the agent. */
  #outlives(edit: Edit, theirs: unknown, written: Path): boolean {
    const isRepeat = repeatsBase(edit, theirs);
    const isReplayed = edit.replay === 'behind' || (edit.replay === 'level' && isRepeat);
    if (isReplayed) {
      if (edit.sent) edit.replay = undefined;
      else if (isRepeat) edit.replay = 'level';
      return true;
    }
    const isStartingValue = edit.base === undefined && !edit.spoke;
    edit.replay = undefined;
    edit.base = theirs;
    if (edit.sent) return false;
    const isCarriedAlong = isRepeat && isBelow(edit.path, written) && !edit.acted;
    return isStartingValue || isCarriedAlong || edit.focused();
  }

  /** False if the agent has put a plain value where the edit's parent was. */
  #restore({ path, value }: Edit): boolean {
    try {
      this.model.set(path, value);
      return true;
    } catch {
      return false;
    }
  }

  /** The value at a path as the agent has it: with these edits, which are at or below the path, undone. */
  #withoutEdits(path: Path, edits: Edit[]): unknown {
    const here = edits.find((edit) => edit.path.length === path.length);
    if (here) return here.base;
    const scratch = new DataModel(this.model.limits);
    scratch.set(['value'], this.model.get(path));
    for (const edit of edits.toReversed()) scratch.set(['value', ...edit.path.slice(path.length)], edit.base);
    return scratch.get(['value']);
  }

  #stepsTo(path: Path): Step[] {
    let current = this.model.peek([]);
    return path.map((key) => {
      const inList = Array.isArray(current);
      current = step(current, key);
      return inList ? { inList, id: itemId(current) } : { inList };
    });
  }

  /** The lists whose items a write may move, and that have an edit in an item with no id, as the agent has them. */
  #listsAtStake(written: Path) {
    const lists = new Map<string, { path: Path; before: unknown }>();
    for (const edit of this.all) {
      edit.steps.forEach((place, depth) => {
        if (!place.inList || place.id !== undefined || written.length > depth + 1) return;
        const path = edit.path.slice(0, depth);
        if (!overlaps(path, written) || lists.has(toPointer(path))) return;
        const unsent = [...this.all].filter((other) => !other.sent && isBelow(other.path, path));
        lists.set(toPointer(path), { path, before: this.#withoutEdits(path, unsent) });
      });
    }
    return lists;
  }

  /** Where an edit belongs now that rows may have moved; undefined if its row has gone. */
  #locate({ path, steps, replay }: Edit, moves: Moves): Path | undefined {
    let current = this.model.peek([]);
    const found: string[] = [];
    for (const [depth, place] of steps.entries()) {
      let key = path[depth];
      if (place.inList) {
        if (!Array.isArray(current)) return;
        // A replay passes through older versions of the list, which say nothing of where the row is.
        const successors = replay ? undefined : moves.get(toPointer(path.slice(0, depth)));
        if (place.id !== undefined) key = String(findItem(current, place.id, Number(key)));
        else if (successors) key = String(successors[Number(key)]?.index ?? -1);
        if (step(current, key) === undefined) return;
      }
      found.push(key);
      current = step(current, key);
    }
    return found;
  }
}
