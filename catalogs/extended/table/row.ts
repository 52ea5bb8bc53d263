import { followItems } from '../../../src/catalog-api.js';

/** A row stays the same object while its record moves or changes. */
export interface Row {
  record: unknown;
  /** Its place in the data. */
  index: number;
  /** What the filter looks in, once that has been worked out. */
  words?: string;
}

/** The rows of new data, reusing those that are surely the same. A record that is null has no row. */
export function followRows(rows: Row[], records: unknown[], idField?: string): Row[] {
  const before: unknown[] = [];
  for (const { index, record } of rows) before[index] = record;
  const successors = followItems(before, records, idField);
  const kept = Array<Row | undefined>(records.length);
  for (const row of rows) {
    const successor = successors[row.index];
    if (successor?.certain) kept[successor.index] = row;
  }
  const next: Row[] = [];
  records.forEach((record, index) => {
    if (record == null) return;
    const row = kept[index] ?? { record, index, words: undefined };
    if (row.record !== record) row.words = undefined;
    row.record = record;
    row.index = index;
    next.push(row);
  });
  return next;
}
