import { toNumber, toText } from '../../../src/api.js';
import type { TableProps } from '../catalog.generated.js';
import { fieldReader, formatter } from '../records.js';

/** A column, fitted to its data. */
export interface Column {
  key: string;
  label: string;
  numeric: boolean;
  /** About the longest text in it. */
  widest: string;
  /** A short column never wraps. In a window, long ones share the spare width and may be cut short. */
  size: 'short' | 'medium' | 'long';
  text(row: unknown): string;
  /** Undefined for an empty cell. */
  rank(row: unknown): number | string | undefined;
}

export function fitColumns(columns: TableProps['columns'], rows: unknown[], locale: string): Column[] {
  return columns.map(({ key, label, format, currency }) => {
    const read = fieldReader(key);
    const show = formatter({ format, currency }, locale);
    let longest = '';
    let largest: number | undefined;
    for (const row of rows) {
      const value = read(row);
      if (typeof value === 'string' && value.length > longest.length) longest = value;
      else if (typeof value === 'number' && Math.abs(value) >= Math.abs(largest ?? 0)) largest = value;
    }
    const numeric = format ? format !== 'text' && format !== 'date' : largest !== undefined && !longest;
    const [words, digits] = [show(longest), show(largest)];
    const widest = words.length > digits.length ? words : digits;
    return {
      key,
      label,
      numeric,
      widest,
      size: widest.length < 16 ? 'short' : widest.length < 32 ? 'medium' : 'long',
      text: (row) => show(read(row)),
      rank(row) {
        const value = read(row);
        const text = toText(value);
        const number = numeric ? toNumber(value) : format === 'date' && /^\d{4}-/.test(text) ? Date.parse(text) : NaN;
        return Number.isFinite(number) ? number : text || undefined;
      },
    };
  });
}

/** Sorts row indexes in place: numbers before words, empty cells last, and ties in the order of the data. */
export function sortRows(order: number[], rows: unknown[], column: Column, descending: boolean, locale: string): void {
  const ranks = rows.map(column.rank);
  const { compare } = new Intl.Collator(locale, { numeric: true });
  const group = (rank: unknown) => (typeof rank === 'number' ? 0 : rank ? 1 : 2);
  order.sort((first, second) => {
    const a = ranks[first];
    const b = ranks[second];
    if (a === b) return first - second;
    if (typeof a !== typeof b) return group(a) - group(b);
    const difference = typeof a === 'number' ? a - (b as number) : compare(a!, b as string);
    return (descending ? -difference : difference) || first - second;
  });
}
