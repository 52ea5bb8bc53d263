import { memoize, toNumber, toText } from '../../src/api.js';

const NONE: unknown[] = [];

/** Bound data is not validated, so it may be anything. */
export const toRecords = (value: unknown): unknown[] => (Array.isArray(value) ? value : NONE);

/** Reads a field such as `name` or `customer/name` from records. */
export function fieldReader(key: string): (record: unknown) => unknown {
  const child = (value: unknown, name: string) =>
    typeof value === 'object' && value && Object.hasOwn(value, name)
      ? (value as Record<string, unknown>)[name]
      : undefined;
  const path = key.split('/').filter(Boolean);
  return path.length > 1
    ? (record) => child(record, key) ?? path.reduce(child, record)
    : (record) => child(record, path[0]);
}

export interface Format {
  format?: 'text' | 'number' | 'currency' | 'percent' | 'date';
  currency?: string;
}

const numberFormat = memoize((key) => new Intl.NumberFormat(...(JSON.parse(key) as [string])));
const dateFormat = memoize((key) => new Intl.DateTimeFormat(...(JSON.parse(key) as [string])));

function formatDate(text: string, locale: string): string {
  const [, day, time] = /^(\d{4}-\d\d-\d\d)($|T.+)/.exec(text) ?? [];
  const date = new Date(text);
  // Date rolls 30 February over into March.
  if (!day || isNaN(+date) || new Date(day).toJSON()?.slice(0, 10) !== day) return text;
  const options = time ? { dateStyle: 'medium', timeStyle: 'short' } : { dateStyle: 'medium', timeZone: 'UTC' };
  return dateFormat(JSON.stringify([locale, options])).format(date);
}

/** Turns values into text. One that doesn't suit the format shows as it is. `short` is for an axis. */
export function formatter(
  { format = 'text', currency }: Format,
  locale: string,
  short = false,
): (value: unknown) => string {
  if (format === 'text') return (value) => (typeof value === 'boolean' ? (value ? '✓' : '–') : toText(value));
  if (format === 'date') return (value) => formatDate(toText(value), locale);
  const options: Intl.NumberFormatOptions = {
    ...(format === 'percent' && { style: 'percent', maximumFractionDigits: 1 }),
    ...(format === 'number' && { maximumFractionDigits: 6 }),
    // Without its code an amount has no symbol, as a guess could be wrong.
    ...(format === 'currency' && (currency ? { style: 'currency', currency } : { minimumFractionDigits: 2 })),
    ...(short && { notation: 'compact', maximumSignificantDigits: 6 }),
  };
  const numbers = numberFormat(JSON.stringify([locale, options]));
  return (value) => {
    const number = toNumber(value);
    return number === undefined ? toText(value) : numbers.format(number);
  };
}
