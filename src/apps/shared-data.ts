import { setIn } from 'immutable-json-patch';
import { equal, escapeSegment, isObject, splitPointer, type JsonObject } from '../api.js';
import type { Edit } from './changed-part.js';

/** A new value for one of the keys of `data.paths`, or for a place inside it. */
export interface DataChange {
  key: string;
  subpath?: string;
  value: unknown;
}

/** One change for each field that differs, so that the app keeps whatever else it holds in that object. */
function changesOf(key: string, before: unknown, after: unknown): DataChange[] {
  if (equal(before, after)) return [];
  const keepsFields = isObject(before) && isObject(after) && Object.keys(before).every((name) => name in after);
  if (!keepsFields) return [{ key, value: after ?? null }];
  return Object.entries(after)
    .filter(([name, value]) => !equal(before[name], value))
    .map(([name, value]) => ({ key, subpath: `/${escapeSegment(name)}`, value }));
}

/** The bound data as the app has it, so that it is told only what is new to it and never its own writes. */
export class SharedData {
  #known = new Map<string, unknown>();

  /** What to tell the app, now that the bound values are these. */
  catchUp(values: JsonObject): DataChange[] {
    const changes = Object.entries(values).flatMap(([key, value]) => changesOf(key, this.#known.get(key), value));
    this.#known = new Map(Object.entries(values));
    return changes;
  }

  /** The whole value that a key would have after the app's change, and how it came to that. */
  preview({ key, subpath = '', value }: DataChange): { whole: unknown; edit: Edit } {
    const edit = { before: this.#known.get(key), path: splitPointer(subpath) };
    return { whole: setIn(edit.before, [...edit.path], value, true), edit };
  }

  /** Notes a value that the app has written. */
  accept(key: string, value: unknown): void {
    this.#known.set(key, value);
  }
}
