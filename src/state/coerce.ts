import { isObject } from '../protocol/json.js';

/** Nothing is `""`, and objects are compact JSON. */
export const toText = (value: unknown): string =>
  typeof value === 'string'
    ? value
    : value == null
      ? ''
      : typeof value === 'object'
        ? JSON.stringify(value)
        : String(value);

export const toBoolean = (value: unknown): boolean =>
  isObject(value)
    ? value.valid === true
    : typeof value === 'string'
      ? value.toLowerCase() === 'true'
      : (typeof value === 'number' || value === true) && Boolean(value);

/** Finite numbers and decimal strings; anything else is undefined, never 0. */
export function toNumber(value: unknown): number | undefined {
  const number =
    typeof value === 'string' && /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(value.trim()) ? Number(value) : value;
  return Number.isFinite(number) ? (number as number) : undefined;
}

/** A lone value counts as a list of one, and a map, which is how v0.8 sends a list, gives its values. */
export const toList = (value: unknown): string[] =>
  value == null || value === '' ? [] : (typeof value === 'object' ? Object.values(value) : [value]).map(toText);
