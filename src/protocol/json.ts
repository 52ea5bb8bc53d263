import { limitError, type Limits } from './limits.js';

export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Reads an own property, so that names such as `constructor` find nothing. */
export const own = <T>(object: Record<string, T> | undefined, key: string): T | undefined =>
  object && Object.hasOwn(object, key) ? object[key] : undefined;

/**
 * An object to copy another's keys into, in which a "__proto__" key stays plain data. Spreading would do that too, but
 * takes quadratic time on up to a thousand keys.
 */
const blankFor = <T>(object: object) =>
  (Object.hasOwn(object, '__proto__') ? { ['__proto__']: undefined } : {}) as Record<string, T>;

export function mapValues<T, U>(object: Record<string, T>, map: (value: T, key: string) => U): Record<string, U> {
  const result = blankFor<U>(object);
  for (const key of Object.keys(object)) result[key] = map(object[key], key);
  return result;
}

export const mapEntries = (object: JsonObject, map: (key: string, value: unknown) => [string, unknown]): JsonObject =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => map(key, value)));

/** Calls `visit` for a value and for everything inside it. */
export function walk(value: unknown, visit: (value: unknown) => void): void {
  visit(value);
  if (typeof value === 'object' && value) for (const item of Object.values(value)) walk(item, visit);
}

/** A copy without the keys whose value is undefined. */
export function defined<T extends object>(object: T): T {
  const copy = { ...object };
  for (const key in copy) if (copy[key] === undefined) delete copy[key];
  return copy;
}

export function equal(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (Array.isArray(a)) {
    if (!Array.isArray(b) || a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) if (!equal(a[i], b[i])) return false;
    return true;
  }
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && equal(a[key], b[key]));
}

/** The value as it would arrive over a wire. */
export const toJson = <T>(value: T): T => (value === undefined ? value : JSON.parse(JSON.stringify(value)));

/** `toJson` of what replaces `before`. The records that a list keeps are JSON already, and may be large, as files are. */
export function toJsonAfter(before: unknown, value: unknown): unknown {
  if (!Array.isArray(value) || !Array.isArray(before) || !isObject(before[0])) return toJson(value);
  const kept = new Set(before);
  return Array.from(value, (item) => (kept.has(item) ? item : (toJson(item) ?? null)));
}

/**
 * Copies untrusted input, so that its sender can't change it later. Cycles and shared references in a host's
 * objects end at the depth and size limits.
 */
export function copyWithin(input: unknown, limits: Limits): unknown {
  let room = limits.messageBytes;
  const copy = (value: unknown, depth: number): unknown => {
    if ((room -= typeof value === 'string' ? value.length + 2 : 2) < 0) throw limitError('messageBytes', limits);
    if (typeof value !== 'object' || value === null) return typeof value === 'function' ? undefined : value;
    if (depth > limits.jsonDepth) throw limitError('jsonDepth', limits);
    if (Array.isArray(value)) return value.map((item) => copy(item, depth + 1));
    if (value instanceof Date) return value.toJSON();
    const result = blankFor(value);
    for (const key in value) {
      room -= key.length;
      const item = copy((value as JsonObject)[key], depth + 1);
      if (item !== undefined) result[key] = item;
    }
    return result;
  };
  return copy(input, 1);
}

/** Drops the oldest entry once a cache is over its size. */
export function trim(cache: Map<unknown, unknown> | Set<unknown>, size: number): void {
  if (cache.size > size) cache.delete(cache.keys().next().value);
}

/** Remembers the last few hundred results of a function of one string. */
export function memoize<T>(compute: (key: string) => T): (key: string) => T {
  const cache = new Map<string, T>();
  return (key) => {
    let value = cache.get(key);
    if (value === undefined) {
      cache.set(key, (value = compute(key)));
      trim(cache, 256);
    }
    return value;
  };
}

/** Works on plain-HTTP pages too, where `crypto.randomUUID` is missing. */
export const randomId = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');

/** The value of a text that may or may not be JSON. */
export function tryJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
