import { toText } from '../../../src/catalog-api.js';
import { readDate } from '../formats.js';
import { numberReader } from '../numbers.js';
import type { Column } from './columns.js';
import type { Row } from './row.js';

/**
 * Numbers and dates come first, then words, then empty cells, in either direction. Ties keep the order of the data.
 * It is quickest on rows that are nearly in order.
 */
export function sortRows(rows: Row[], column: Column, descending: boolean, locale: string): Row[] {
  const values = rows.map(({ record }) => column.value(record));
  const numbers = column.format === 'text' ? undefined : numberReader(values);
  const amounts: { row: Row; amount: number; value: unknown }[] = [];
  const words: { row: Row; text: string }[] = [];
  const empty: Row[] = [];
  rows.forEach((row, at) => {
    const value = values[at];
    const amount = numbers && (readDate(value)?.time ?? numbers.read(value));
    if (amount !== undefined) amounts.push({ row, amount, value });
    else if (toText(value)) words.push({ row, text: toText(value) });
    else empty.push(row);
  });

  const { compare } = new Intl.Collator(locale, { numeric: true });
  const byText = (a: string, b: string) => (a === b ? 0 : compare(a, b));
  const sign = descending ? -1 : 1;
  amounts.sort((a, b) => {
    // A long serial number has more digits than a double.
    const beyondPrecision = a.amount === b.amount && a.amount > Number.MAX_SAFE_INTEGER;
    const difference = beyondPrecision ? byText(toText(a.value), toText(b.value)) : a.amount - b.amount;
    return sign * difference || a.row.index - b.row.index;
  });
  words.sort((a, b) => sign * byText(a.text, b.text) || a.row.index - b.row.index);
  empty.sort((a, b) => a.index - b.index);
  return [...amounts, ...words].map(({ row }) => row).concat(empty);
}
