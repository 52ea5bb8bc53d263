import type { Definition } from '../catalog/check.js';
import { limitError } from '../protocol/limits.js';
import type { Path } from '../protocol/pointer.js';
import { toProblem } from '../protocol/problem.js';
import { templateItems } from '../protocol/templates.js';
import { resolvePath } from './evaluation.js';
import { findItem, followItems, itemId } from './identity.js';
import { FIRST_WINDOW, RowWindow } from './row-window.js';
import type { Scope } from './scope.js';
import type { Surface } from './surface.js';
import { Watcher } from './watcher.js';

/** What a template needs from the node that has it. */
export interface RowsOwner {
  readonly tree: { surface: Surface; focusedScope(): Scope | undefined; focusIsOnAction(): boolean };
  readonly definition?: Definition;
  readonly scope: Scope;
  /** Its children are out of date. */
  restructure(): void;
}

/** A row that has been built, under the name that it keeps wherever it moves. */
interface Built {
  name: string;
  scope: Scope;
  index: number;
}

/** Lists up to this long are built whole. */
const WHOLE = 200;
/** Nested lists are windowed too once they multiply past this. */
const WHOLE_NESTED = 5000;
/** Rows kept on each side of the focused one, so that Tab always has somewhere to go. */
const AROUND_FOCUS = 2;
/** Printing and searching may borrow this many times the limit on elements. */
const MOST_BORROWED = 2;

/** The instances of one template. A long one builds only a window of its rows, and those that the user is in. */
export class Rows extends Watcher {
  override readonly shallow = true;
  readonly window = new RowWindow();
  windowed = false;
  /** A view is moving the window, and fills the gaps between rows. */
  steered = false;
  /** The index of a row to build wherever the window is, as it has a fault. */
  sought?: number;
  #path: Path = [];
  #built: Built[] = [];
  /** The list before the changes since the last update, if it has rows with no id. */
  #before?: unknown;
  /** Counts the times that rows with no id have shifted, so that a new row never gets an old one's name. */
  #shifts = 0;
  #wantedWhole = { count: 0, nodesPerRow: 1 };
  /** What was last reported of its data. */
  #fault?: string;
  #borrowed = 0;

  constructor(
    readonly node: RowsOwner,
    readonly at: string,
    readonly pointer: string,
  ) {
    super();
  }

  override beforeChange(): void {
    if (this.#before === undefined && this.#built.some(({ scope }) => scope.id === undefined))
      this.#before = this.node.tree.surface.model.get(this.#path);
  }

  wake(): void {
    this.node.restructure();
  }

  override stop(): void {
    super.stop();
    this.#borrow(0);
  }

  /** Builds the first `count` rows as well as the window, or as many of them as can be afforded. */
  buildWhole(count: number, nodesPerRow: number): void {
    this.#wantedWhole = { count, nodesPerRow };
    this.wake();
  }

  /** The rows to build, in order. `moved` collects those whose item is now elsewhere. */
  update(moved: Set<Scope>, mayWindow: boolean): Scope[] {
    const { tree, scope: parent, definition } = this.node;
    const path = (this.#path = resolvePath(this.pointer, parent, definition!.dialect));
    this.track(() => tree.surface.model.watch(path, this));
    const { items, keys, fault } = templateItems(tree.surface.dialect, path, tree.surface.model.peek(path));
    this.#reportOnce(fault);
    const length = this.#withinLimit(items.length);
    const copies = parent.copies * length;
    const wasWindowed = this.windowed;
    this.windowed = mayWindow && (length > WHOLE || (copies > WHOLE_NESTED && length > FIRST_WINDOW));
    // A list that grows into a window starts with the rows it had, so that the page doesn't jump.
    if (this.windowed && !wasWindowed) Object.assign(this.window, { start: 0, end: this.window.length });
    this.window.length = length;
    this.window.refused = items.length - length;
    this.#borrow(this.windowed ? Math.min(length, this.#wantedWhole.count) : 0);

    const named = new Map(this.#built.map((row) => [row.name, row]));
    const anonymous = keys ? undefined : this.#followAnonymous(items);
    const indexes = this.windowed ? this.#windowIndexes(items, anonymous) : [...Array(length).keys()];
    const ids = new Set<string>();
    this.#built = indexes.map((index) => {
      let id = itemId(items[index]);
      // Of items that share an id, the first has it.
      if (id !== undefined && ids.size === ids.add(`${id}`).size) id = undefined;
      const segment = keys?.[index] ?? `${index}`;
      const name = id !== undefined ? `#${id}` : this.#shifts ? `${segment}.${this.#shifts}` : segment;
      const old = id === undefined && anonymous ? anonymous.get(index) : named.get(name);
      const place = { index, path: [...path, segment] };
      if (!old)
        return { name, index, scope: { key: `${parent.key}${this.pointer}\0${name}\0`, parent, id, copies, ...place } };
      const hasMoved = old.index !== index || old.scope.path.some((step, depth) => step !== place.path[depth]);
      if (hasMoved) moved.add(Object.assign(old.scope, place));
      return { ...old, index };
    });
    return this.#built.map(({ scope }) => scope);
  }

  #reportOnce(message?: string): void {
    if (message && message !== this.#fault) {
      const path = `${this.node.definition?.path}/${this.at}`;
      this.node.tree.surface.report({ code: 'DATA_ERROR', severity: 'warning', message, path }, true);
    }
    this.#fault = message;
  }

  #withinLimit(length: number): number {
    const { surface } = this.node.tree;
    const { limits } = surface.engine;
    if (length > limits.templateItems && this.window.length !== limits.templateItems)
      surface.report(toProblem(limitError('templateItems', limits, this.node.definition?.path), ''), true);
    return Math.min(length, limits.templateItems);
  }

  #borrow(rows: number): void {
    const { engine } = this.node.tree.surface;
    const { nodesPerRow } = this.#wantedWhole;
    engine.borrowed -= this.#borrowed;
    const room = MOST_BORROWED * engine.limits.elements - engine.borrowed;
    this.window.whole = Math.min(rows, Math.floor(room / nodesPerRow));
    this.#borrowed = this.window.whole * nodesPerRow;
    engine.borrowed += this.#borrowed;
  }

  get #focusedRow(): Scope | undefined {
    let scope = this.node.tree.focusedScope();
    while (scope && scope.parent !== this.node.scope) scope = scope.parent;
    return scope;
  }

  /** The built rows that have no id, by where their items are now. */
  #followAnonymous(items: unknown[]): Map<number, Built> {
    const { tree } = this.node;
    const successors = Array.isArray(this.#before) ? followItems(this.#before, items) : undefined;
    this.#before = undefined;
    // If the agent may have put another item under the user's finger, the row goes, and the focus with it.
    const aimedAt = successors && !tree.surface.typing && tree.focusIsOnAction() ? this.#focusedRow : undefined;
    const rows = new Map<number, Built>();
    let shifted = false;
    for (const row of this.#built) {
      if (row.scope.id !== undefined) continue;
      const successor = successors ? successors[row.index] : { index: row.index, certain: true };
      const index = successor?.certain || row.scope !== aimedAt ? successor?.index : undefined;
      if (index !== undefined) rows.set(index, row);
      shifted ||= index !== row.index;
    }
    if (shifted) this.#shifts++;
    return rows;
  }

  #windowIndexes(items: unknown[], anonymous?: Map<number, Built>): number[] {
    const { window } = this;
    const followed = new Map([...(anonymous ?? [])].map(([index, row]) => [row, index]));
    const indexNow = (row: Built) => {
      if (row.scope.id !== undefined) return findItem(items, row.scope.id, row.index);
      return anonymous ? (followed.get(row) ?? -1) : row.index;
    };
    // Rows that come or go above the window must not change what is in it.
    const first = window.start > 0 && this.#built.find(({ index }) => index === window.start);
    const start = first ? indexNow(first) : -1;
    window.moveTo(start < 0 ? window.start : start);

    // Tab and Shift+Tab enter by the first and last rows.
    const kept = this.steered ? [0, window.length - 1, this.sought ?? 0] : [];
    const focused = this.#focusedRow;
    for (const row of this.#built) {
      const index = row.scope === focused || row.scope.edited ? indexNow(row) : -1;
      const around = row.scope === focused ? AROUND_FOCUS : 0;
      for (let near = index - around; index >= 0 && near <= index + around; near++) kept.push(near);
    }
    return window.indexes(kept);
  }
}
