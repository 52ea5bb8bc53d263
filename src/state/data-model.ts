import { isObject, mapValues, type JsonObject } from '../protocol/json.js';
import { limitError, type Limits } from '../protocol/limits.js';
import { isIndex, step, toPointer, type Path } from '../protocol/pointer.js';
import { A2uiError, quote } from '../protocol/problem.js';
import type { Source, Watcher } from './watcher.js';

/** A watched place in the model. Branches form a tree of just the paths that are watched. */
class Branch implements Source {
  readonly watchers = new Map<Watcher, number>();
  children?: Map<string, Branch>;

  constructor(
    readonly parent?: Branch,
    readonly key = '',
  ) {}

  release(): void {
    if (this.watchers.size || this.children?.size || !this.parent) return;
    this.parent.children!.delete(this.key);
    this.parent.release();
  }

  /** Collects the watchers here and below whose value differs. */
  compare(before: unknown, after: unknown, woken: Watcher[], limits: Limits): void {
    if (before === after) return;
    for (const watcher of this.watchers.keys()) {
      if (watcher.shallow && Array.isArray(after) && after.length > limits.templateItems)
        throw limitError('templateItems', limits, '/value');
      woken.push(watcher);
    }
    this.children?.forEach((child, key) => child.compare(step(before, key), step(after, key), woken, limits));
  }
}

/** A shallow copy. A container that is missing becomes a list if the key to write is an index. */
function copyContainer(container: unknown, key: string): JsonObject {
  if (isObject(container)) return mapValues(container, (item) => item);
  if (Array.isArray(container)) return container.slice() as never;
  return isIndex(key) ? ([] as never) : {};
}

/**
 * One surface's data. A value that was handed out never changes afterwards: a write copies the containers on its
 * path, and then owns the copies, so that further writes cost only their depth.
 */
export class DataModel {
  #data: unknown = {};
  #watched = new Branch();
  /** Each container that may be changed in place, with the parent under which that holds. */
  #owned = new WeakMap<object, object>();

  constructor(readonly limits: Limits) {}

  /** The value is valid only until the next write. */
  peek(path: Path): unknown {
    let value = this.#data;
    for (const segment of path) value = step(value, segment);
    return value;
  }

  /** A value to keep. */
  get(path: Path): unknown {
    const value = this.peek(path);
    if (typeof value === 'object' && value) this.#owned.delete(value);
    return value;
  }

  watch(path: Path, watcher: Watcher): void {
    let branch = this.#watched;
    for (const key of path) {
      const children = (branch.children ??= new Map());
      if (!children.has(key)) children.set(key, new Branch(branch, key));
      branch = children.get(key)!;
    }
    watcher.watch(branch);
  }

  /** Replaces the value at a path; undefined deletes it. If it throws, nothing has changed. */
  set(path: Path, value: unknown): void {
    if (!path.length) value ??= {};
    const before = this.peek(path);
    if (before === value) return;
    if (path.length > this.limits.jsonDepth) throw limitError('jsonDepth', this.limits, '/path');

    const woken: Watcher[] = [];
    let branch: Branch | undefined = this.#watched;
    let current = this.#data;
    path.forEach((key, depth) => {
      this.#checkStep(current, key, path);
      current = step(current, key);
      // A list's rows change if an item comes or goes, or gets another id.
      const below = path.length - depth;
      const rowsChange = below === 1 || current == null || (below === 2 && path[depth + 1] === 'id');
      branch?.watchers.forEach((_, watcher) => (rowsChange || !watcher.shallow) && woken.push(watcher));
      branch = branch?.children?.get(key);
    });
    branch?.compare(before, value, woken, this.limits);

    for (const watcher of woken) watcher.beforeChange?.();
    this.#data = this.#write(this.#data, this, path, 0, value);
    for (const watcher of woken) watcher.wake();
  }

  #checkStep(container: unknown, key: string, path: Path): void {
    const list = Array.isArray(container);
    if (list ? !isIndex(key) : container != null && !isObject(container)) {
      throw new A2uiError(
        'DATA_ERROR',
        `Can't write ${quote(toPointer(path))}: ${quote(key)} is ${list ? 'not a list index' : 'below a plain value'}.`,
        '/path',
      );
    }
    if (
      (list || container == null) &&
      isIndex(key) &&
      Number(key) >= Math.max(this.limits.templateItems, list ? container.length : 0)
    ) {
      throw limitError('templateItems', this.limits, '/path');
    }
  }

  #write(current: unknown, parent: object, path: Path, depth: number, value: unknown): unknown {
    if (depth === path.length) return value;
    const key = path[depth];
    let container = current as JsonObject;
    if (current == null || this.#owned.get(container) !== parent) {
      container = copyContainer(current, key);
      this.#owned.set(container, parent);
    }
    container[key] = this.#write(step(container, key), container, path, depth + 1, value);
    if (container[key] === undefined && !Array.isArray(container)) delete container[key];
    return container;
  }
}
