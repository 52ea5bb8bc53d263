import { toText } from '../../../src/catalog-api.js';
import type { Column } from './columns.js';
import type { Row } from './row.js';

const isAscii = (text: string) => !/[^\n -~]/.test(text);

/** Without case, width or accents. Marks that make another letter, as in Japanese or Hindi, stay. */
function fold(text: string): string {
  const plain = isAscii(text) ? text : text.normalize('NFKD').replace(/[\u0300-\u036f\u064b-\u0652]/g, '');
  return (plain === text ? text : plain.normalize('NFC')).toLowerCase();
}

/** A cell is found both as it shows and as it is stored, so "1200" finds $1,200.00. */
export function wordsOf(row: Row, columns: Column[]): string {
  return (row.words ??= fold(
    columns
      .map(({ text, value, format }) =>
        format ? `${text(row.record)}\n${toText(value(row.record))}` : text(row.record),
      )
      .join('\n'),
  ));
}

/** The rows that have every word of the filter somewhere. */
export function filterRows(rows: Row[], columns: Column[], filter: string): Row[] {
  const terms = [...new Set(fold(filter).match(/\S+/g))];
  if (!terms.length) return rows;
  return rows.filter((row) => {
    const words = wordsOf(row, columns);
    return terms.every((term) => words.includes(term));
  });
}
