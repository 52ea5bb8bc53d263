import { toText } from '../../../src/catalog-api.js';
import { readDate } from '../formats.js';
import { numberReader, type NumberReader } from '../numbers.js';
import type { Column } from './columns.js';
import type { Row } from './row.js';

type Value = string | number;

/** A version or an IP address. */
const DOTTED = /^\d+(\.\d+){2,}$/;

/** Undefined for a column of texts. Beside 1.2.3, the value 1.10 is a version too, and comes after 1.9. */
function amountReader({ format }: Column, values: Value[]): NumberReader | undefined {
  if (format === 'text') return undefined;
  const read = numberReader(values);
  const isVersion = (value: Value) => typeof value === 'string' && DOTTED.test(value) && read(value) === undefined;
  if (!format && values.some(isVersion)) return undefined;
  return (value) => readDate(value)?.time ?? read(value);
}

/** Sorts a Table's rows. It compares each value once, however many rows have it. */
export class Sorter {
  /** The last column's values in rising order, which is still nearly right after a change of its data. */
  #last?: { key: string; values: Value[] };

  /** Numbers and dates come first, then words, then empty cells, in either direction. Equal cells keep their order. */
  sort(rows: Row[], column: Column, descending: boolean, locale: string): Row[] {
    const known = this.#last?.key === column.key ? this.#last.values : [];
    const groups = new Map<Value, Row[] | undefined>();
    for (const value of known) groups.set(value, undefined);
    for (const row of rows) {
      const cell = column.value(row.record);
      const value = typeof cell === 'number' && column.format !== 'text' ? cell : toText(cell);
      if (!groups.get(value)?.push(row)) groups.set(value, [row]);
    }
    const values: Value[] = [];
    groups.forEach((group, value) => group && value !== '' && values.push(value));

    const readAmount = amountReader(column, values);
    const amounts: { amount: number; value: Value }[] = [];
    const words: Value[] = [];
    for (const value of values) {
      const amount = readAmount?.(value);
      if (amount === undefined) words.push(value);
      else amounts.push({ amount, value });
    }

    const byText = new Intl.Collator(locale, { numeric: true }).compare as (a: Value, b: Value) => number;
    // A long serial number has more digits than a double.
    amounts.sort((a, b) => a.amount - b.amount || byText(a.value, b.value));
    // Comparing code units is far cheaper, and leaves long runs that the collator only has to confirm.
    if (!known.length) words.sort();
    words.sort(byText);
    const figures = amounts.map(({ value }) => value);
    this.#last = { key: column.key, values: figures.concat(words) };

    const order = descending ? figures.toReversed().concat(words.toReversed()) : this.#last.values;
    const sorted: Row[] = [];
    for (const value of order.concat('')) for (const row of groups.get(value) ?? []) sorted.push(row);
    return sorted;
  }
}
