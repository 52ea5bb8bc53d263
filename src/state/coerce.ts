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

/** A lone value counts as a list of one. */
export const toList = (value: unknown): string[] =>
  Array.isArray(value) ? value.map(toText) : value == null || value === '' ? [] : [toText(value)];
