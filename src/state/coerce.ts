import { isObject } from '../protocol/json.js';

/** Nothing is `""`, and objects are compact JSON. */
export function toText(value: unknown): string {
  if (value == null) return '';
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

/** An object is the result of a check. */
export function toBoolean(value: unknown): boolean {
  if (isObject(value)) return value.valid === true;
  if (typeof value === 'string') return value.toLowerCase() === 'true';
  return typeof value === 'number' ? Boolean(value) : value === true;
}

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** Finite numbers and decimal strings; anything else is undefined, never 0. */
export function toNumber(value: unknown): number | undefined {
  const number = typeof value === 'string' && DECIMAL.test(value.trim()) ? Number(value) : value;
  return Number.isFinite(number) ? (number as number) : undefined;
}

/** A lone value counts as a list of one, and a map, which is how v0.8 sends a list, gives its values. */
export const toList = (value: unknown): string[] =>
  value == null || value === '' ? [] : (typeof value === 'object' ? Object.values(value) : [value]).map(toText);
