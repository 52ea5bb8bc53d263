import { equal, isObject, own, type JsonObject, type Path } from '../../core.js';

/** A change to a data model. Null deletes. */
export interface Write {
  path: Path;
  value: unknown;
}

/** Past this, one write of a whole list or map is cheaper than one for each of its items. */
const MOST_WRITES = 100;

/** Keys that a pointer can't name. */
const UNNAMEABLE = new Set(['', '__proto__', 'constructor', 'prototype']);

/** The fewest writes that turn one value into another. What they leave alone may hold the user's input. */
export function writesBetween(path: Path, before: unknown, after: unknown): Write[] {
  if (equal(before, after)) return [];
  const whole = [{ path, value: after ?? null }];
  const listGrows = Array.isArray(before) && Array.isArray(after) && after.length >= before.length;
  if (!listGrows && !(isObject(before) && isObject(after))) return whole;

  const [from, to] = [before, after] as JsonObject[];
  const keys = [...new Set([...Object.keys(from), ...Object.keys(to)])];
  const changed = keys.filter((key) => !equal(own(from, key), own(to, key)));
  if (changed.length > MOST_WRITES || changed.some((key) => UNNAMEABLE.has(key) || to[key] === null)) return whole;
  return changed.flatMap((key) => writesBetween([...path, key], own(from, key), own(to, key)));
}
