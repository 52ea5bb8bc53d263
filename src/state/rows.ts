import type { Definition } from '../catalog/check.js';
import { limitError } from '../protocol/limits.js';
import type { Path } from '../protocol/pointer.js';
import { toProblem } from '../protocol/problem.js';
import { templateItems } from '../protocol/templates.js';
import { findItem, itemId } from './data-model.js';
import { resolvePath } from './evaluation.js';
import type { Scope } from './scope.js';
import type { Surface } from './surface.js';
import { Watcher } from './watcher.js';

/** What a template needs from the node that has it. */
export interface RowsOwner {
  readonly tree: { surface: Surface; focusedScope(): Scope | undefined };
  readonly definition?: Definition;
  readonly scope: Scope;
  /** Its children are out of date. */
  restructure(): void;
}

/** Lists up to this long are built whole. */
const WHOLE = 200;
/** Nested lists are windowed too once they multiply past this. */
const WHOLE_NESTED = 5000;
const FIRST_WINDOW = 12;
/** Rows kept on each side of the focused one, so that Tab always has somewhere to go. */
const AROUND_FOCUS = 2;

/** The instances of one template. A long one builds only a window of its rows, and those that the user is in. */
export class Rows extends Watcher {
  override readonly shallow = true;
  length = 0;
  windowed = false;
  start = 0;
  end = FIRST_WINDOW;
  #scopes = new Map<string, Scope>();

  constructor(
    readonly node: RowsOwner,
    readonly at: string,
    readonly pointer: string,
  ) {
    super();
  }

  wake(): void {
    this.node.restructure();
  }

  /** Moves the window. */
  show(start: number, end: number): void {
    this.start = start;
    this.end = end;
    this.wake();
  }

  /** The rows to build, in order. `moved` collects those whose item is now elsewhere. */
  update(moved: Set<Scope>, mayWindow: boolean): Scope[] {
    const { tree, scope, definition } = this.node;
    const { model, engine } = tree.surface;
    const path = resolvePath(this.pointer, scope, definition!.dialect);
    this.track(() => model.watch(path, this));
    const { items, keys } = templateItems(tree.surface.dialect, path, model.peek(path));

    const most = engine.limits.templateItems;
    if (items.length > most && this.length !== most) {
      tree.surface.report(toProblem(limitError('templateItems', engine.limits, definition!.path), ''), true);
    }
    const length = (this.length = Math.min(items.length, most));
    const copies = scope.copies * length;
    this.windowed = mayWindow && (length > WHOLE || (copies > WHOLE_NESTED && length > FIRST_WINDOW));

    const old = this.#scopes;
    const scopes = (this.#scopes = new Map());
    for (const index of this.windowed ? this.#window(items, [...old.values()]) : Array(length).keys()) {
      let id = itemId(items[index]);
      // Items that share an id go by position.
      if (scopes.has(`#${id}`)) id = undefined;
      const name = id === undefined ? (keys?.[index] ?? `${index}`) : `#${id}`;
      const itemPath: Path = [...path, keys?.[index] ?? `${index}`];
      const row: Scope = old.get(name) ?? {
        key: `${scope.key}${this.pointer}\0${name}\0`,
        parent: scope,
        id,
        copies,
        path: itemPath,
        index,
      };
      if (row.index !== index || row.path.some((segment, i) => segment !== itemPath[i]))
        moved.add(Object.assign(row, { index, path: itemPath }));
      scopes.set(name, row);
    }
    return [...scopes.values()];
  }

  #window(items: unknown[], old: Scope[]): number[] {
    const { length } = this;
    const now = ({ id, index }: Scope) => (id === undefined ? index! : findItem(items, id, index!));
    // Rows that come or go above the window must not change what is in it.
    const first = this.start > 0 && old.find(({ index }) => index === this.start);
    const size = Math.max(this.end - this.start, 1);
    const start = first && now(first) >= 0 ? now(first) : this.start;
    this.start = Math.max(0, Math.min(start, length - size));
    this.end = Math.min(length, this.start + size);

    const indexes = new Set<number>();
    const add = (from: number, to: number) => {
      for (let index = Math.max(from, 0); index < Math.min(to, length); index++) indexes.add(index);
    };
    add(this.start, this.end);
    let focused = this.node.tree.focusedScope();
    while (focused && focused.parent !== this.node.scope) focused = focused.parent;
    for (const row of old) {
      const index = row === focused || row.edited ? now(row) : -1;
      const around = row === focused ? AROUND_FOCUS : 0;
      if (index >= 0) add(index - around, index + around + 1);
    }
    return [...indexes].sort((a, b) => a - b);
  }
}
