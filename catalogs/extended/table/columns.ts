import { toText } from '../../../src/catalog-api.js';
import type { TableProps } from '../catalog.generated.js';
import { formatter } from '../formats.js';
import { fieldReader } from '../records.js';

/** A column, fitted to its data. */
export type Column = TableProps['columns'][number] & {
  /** It holds figures, which line up at the end. */
  numeric: boolean;
  /** About the longest text in it. */
  widest: string;
  /** A short column never wraps. */
  short: boolean;
  value(record: unknown): unknown;
  text(record: unknown): string;
};

const LONGEST_UNWRAPPED = 15;
const NUMBER_FORMATS = ['number', 'currency', 'percent'];

export function fitColumns(columns: TableProps['columns'], records: unknown[], locale: string): Column[] {
  return columns.map((column) => {
    const value = fieldReader(column.key);
    const show = formatter(column, locale);
    let longest = '';
    let largest: number | undefined;
    let numbersLead = 0;
    for (const record of records) {
      const cell = value(record);
      if (typeof cell === 'number') {
        numbersLead++;
        if (Math.abs(cell) >= Math.abs(largest ?? 0)) largest = cell;
      } else if (typeof cell === 'string' && cell) {
        numbersLead--;
        if (cell.length > longest.length) longest = cell;
      }
    }
    const [words, digits] = [show(longest), show(largest)];
    const widest = words.length > digits.length ? words : digits;
    return {
      ...column,
      numeric: column.format ? NUMBER_FORMATS.includes(column.format) : numbersLead > 0,
      widest,
      short: widest.length <= LONGEST_UNWRAPPED,
      value,
      text: (record) => show(value(record)),
    };
  });
}

/** The tone of a badge. */
export function toneOf({ tones = {}, value }: Column, record: unknown): string {
  const text = toText(value(record));
  return Object.hasOwn(tones, text) ? tones[text] : 'neutral';
}
