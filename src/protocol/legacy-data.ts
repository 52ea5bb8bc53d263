/** The data of v0.8, which is lists of typed entries, as JSON. */
import { copyWithin, isObject, type JsonObject } from './json.js';
import { orderedObject } from './key-order.js';
import { limitError, type Limits } from './limits.js';
import { invalid } from './problem.js';

/** A key such as `report.rows[0].name` or `/user/name`, unlike `1.5` or `ada@example.com`. */
const PATH_KEY = /^\/?[\p{L}_][\p{L}\d_-]*(?:[./][\p{L}\d_-]+|\[\d+\])*$/u;

/** `a.b[0]` is `a/b/0`. */
export const legacyPointer = (path: unknown): unknown =>
  typeof path === 'string'
    ? path
        .replace(/^\.(\/|$)/, '')
        .replace(/[.[]/g, '/')
        .replaceAll(']', '')
    : path;

/** The key that names a value's type, such as `valueString`. */
export const typedKey = (object: JsonObject, prefix: string): string | undefined =>
  Object.keys(object).find((key) => key.startsWith(prefix));

/** A map that is being put together. It is a list if its keys were all written as `[0]`, `[1]` and so on. */
class Branch extends Map<string, unknown> {
  #indexed = 0;

  put(step: string, value: unknown): void {
    const key = step.replace(/^\[(\d+)\]$/, '$1');
    if (key !== step && !this.has(key)) this.#indexed++;
    this.set(key, value);
  }

  /** The branch under a step. A map that is already there is added to. */
  under(step: string): Branch {
    const found = this.get(step.replace(/^\[(\d+)\]$/, '$1'));
    if (found instanceof Branch) return found;
    const branch = new Branch();
    this.put(step, branch);
    return branch;
  }

  toJson(): unknown {
    const entries = [...this].map(([key, value]): [string, unknown] => [key, toJson(value)]);
    const isList = this.size > 0 && this.#indexed === this.size && entries.every((_, index) => this.has(`${index}`));
    if (!isList) return orderedObject(entries);
    return entries.sort(([a], [b]) => Number(a) - Number(b)).map(([, value]) => value);
  }
}

const toJson = (value: unknown) => (value instanceof Branch ? value.toJson() : value);

function valueOf(entry: JsonObject, limits: Limits, depth: number): unknown {
  const key = typedKey(entry, 'value') ?? '';
  const value = entry[key];
  if (key === 'valueMap') return read(value, limits, depth);
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    return copyWithin(JSON.parse(value), limits);
  } catch {
    // It only looked like JSON.
    return value;
  }
}

function read(entries: unknown, limits: Limits, depth: number): unknown {
  if (!Array.isArray(entries)) throw invalid('"contents" and "valueMap" must be lists.', '/contents');
  const root = new Branch();
  for (const entry of entries) {
    if (!isObject(entry) || typeof entry.key !== 'string') throw invalid('Each entry needs a "key".', '/contents');
    const steps = (PATH_KEY.test(entry.key) && entry.key.match(/\[\d+\]|[^./[]+/g)) || [entry.key];
    if (depth + steps.length > limits.jsonDepth) throw limitError('jsonDepth', limits);
    const value = valueOf(entry, limits, depth + steps.length);
    if (entry.key === '.' && entries.length === 1) return value;
    const parent = steps.slice(0, -1).reduce((branch, step) => branch.under(step), root);
    parent.put(steps[steps.length - 1], value);
  }
  return root;
}

export const toData = (contents: unknown, limits: Limits): unknown => toJson(read(contents, limits, 0));
