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

const NONE = -1;

/** Where each value is first, with the `known` ones leading, and for each row where its value is next. */
function chainRows(rows: Row[], column: Column, known: Value[]) {
  const first = new Map<Value, number>();
  for (const value of known) first.set(value, NONE);
  const next = new Int32Array(rows.length);
  for (let at = rows.length - 1; at >= 0; at--) {
    const cell = column.value(rows[at].record);
    const value = typeof cell === 'number' && column.format !== 'text' ? cell : toText(cell);
    next[at] = first.get(value) ?? NONE;
    first.set(value, at);
  }
  return { first, next };
}

/** Sorts a Table's rows. It compares each value once, however many rows have it. */
export class Sorter {
  /** The last column's values in rising order, which is still nearly right after a change of its data. */
  #last?: { key: string; values: Value[] };

  /** Numbers and dates come first, then words, then empty cells, in either direction. Equal cells keep their order. */
  sort(rows: Row[], column: Column, descending: boolean, locale: string): Row[] {
    const known = this.#last?.key === column.key ? this.#last.values : [];
    const { first, next } = chainRows(rows, column, known);
    const values: Value[] = [];
    first.forEach((at, value) => at !== NONE && value !== '' && values.push(value));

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
    for (const value of order.concat(''))
      for (let at = first.get(value) ?? NONE; at !== NONE; at = next[at]) sorted.push(rows[at]);
    return sorted;
  }
}
