/** How tables and charts write their values. */
import { formatPercent, memoize, toNumber, toText } from '../../src/catalog-api.js';

export interface Format {
  format?: 'text' | 'number' | 'currency' | 'percent' | 'date' | 'badge';
  currency?: string;
}

const numberFormats = memoize((key) => new Intl.NumberFormat(...(JSON.parse(key) as [string])));
const dateFormats = memoize((key) => new Intl.DateTimeFormat(...(JSON.parse(key) as [string])));

export const numberFormat = (locale: string, options: Intl.NumberFormatOptions) =>
  numberFormats(JSON.stringify([locale, options]));
export const dateFormat = (locale: string, options: Intl.DateTimeFormatOptions) =>
  dateFormats(JSON.stringify([locale, options]));

export interface Moment {
  time: number;
  /** A month or a day is the same everywhere, so its `time` is its start in UTC. */
  precision: 'month' | 'day' | 'time';
}

/** An ISO 8601 month, day or time. */
export function readDate(value: unknown): Moment | undefined {
  const parts = typeof value === 'string' && /^\d{4}-\d\d(?:-(\d\d)([T ]\d\d:\d\d.*)?)?$/.exec(value);
  if (!parts) return undefined;
  const [text, day, clock] = parts;
  const time = Date.parse(clock ? text.replace(' ', 'T') : text);
  // Date rolls 30 February over into March.
  const rolledOver = Number(day) > 28 && new Date(text.slice(0, 10)).getUTCDate() !== Number(day);
  if (Number.isNaN(time) || rolledOver) return undefined;
  return { time, precision: clock ? 'time' : day ? 'day' : 'month' };
}

const DATE_STYLES: Record<Moment['precision'], Intl.DateTimeFormatOptions> = {
  month: { year: 'numeric', month: 'short', timeZone: 'UTC' },
  day: { dateStyle: 'medium', timeZone: 'UTC' },
  time: { dateStyle: 'medium', timeStyle: 'short' },
};

/** The options that say what kind of number it is. Without its code an amount has no symbol, as a guess could be wrong. */
export function numberStyle({ format, currency }: Format): Intl.NumberFormatOptions {
  if (format === 'percent') return { style: 'percent' };
  return format === 'currency' && currency ? { style: 'currency', currency } : {};
}

function numberWriter(kind: Format, locale: string): (number: number) => string {
  if (kind.format === 'percent') return (share) => formatPercent(share, locale, 1);
  const options: Intl.NumberFormatOptions = { ...numberStyle(kind), signDisplay: 'negative' };
  if (kind.format === 'currency')
    return numberFormat(locale, kind.currency ? options : { ...options, minimumFractionDigits: 2 }).format;
  const usual = numberFormat(locale, { ...options, maximumFractionDigits: 6 });
  const tiny = numberFormat(locale, { ...options, maximumSignificantDigits: 3 });
  return (number) => (Math.abs(number) < 1e-4 && Math.abs(number) > 1e-12 ? tiny : usual).format(number);
}

/** Turns values into text. One that doesn't suit the format shows as it is. */
export function formatter(kind: Format, locale: string): (value: unknown) => string {
  const { format = 'text' } = kind;
  if (format === 'text' || format === 'badge')
    return (value) => (typeof value === 'boolean' ? (value ? '✓' : '–') : toText(value));
  if (format === 'date') {
    const formatFor = memoize((precision) => dateFormat(locale, DATE_STYLES[precision as Moment['precision']]));
    return (value) => {
      const date = readDate(value);
      return date ? formatFor(date.precision).format(date.time) : toText(value);
    };
  }
  const write = numberWriter(kind, locale);
  return (value) => {
    const number = toNumber(value);
    return number === undefined ? toText(value) : write(number);
  };
}
