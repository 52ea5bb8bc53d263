import { equal, followItems, isObject, itemId } from '../../../src/catalog-api.js';
import { toRecords } from '../records.js';
import type { Row } from './row.js';

/** The ids 7 and "7" are one. Numbers are the quicker keys. */
const keyOf = (id: unknown) => (typeof id === 'string' && String(Number(id)) === id ? Number(id) : id);

/**
 * Which rows are ticked. In the data model each is its id, or its whole record if it has no id of its own. Entries that
 * name no row stay, as they may be on another page.
 */
export class Selection {
  #chosen = new Map<Row, unknown>();
  #elsewhere: unknown[] = [];
  /** What all this was worked out from. */
  #entries: unknown[] = [];
  #rows: Row[] = [];
  #idField?: string;
  #byId?: Map<unknown, Row>;

  get size(): number {
    return this.#entries.length;
  }

  has(row: Row): boolean {
    return this.#chosen.has(row);
  }

  /** Follows the data model and the rows. */
  update(value: unknown, rows: Row[], idField?: string): void {
    const entries = toRecords(value);
    const sameEntries = equal(entries, this.#entries);
    this.#entries = entries;
    if (sameEntries && rows === this.#rows) return;
    if (rows !== this.#rows) this.#byId = undefined;
    this.#rows = rows;
    this.#idField = idField;

    const before = this.#chosen;
    const open = sameEntries ? this.#elsewhere : entries;
    this.#chosen = new Map();
    this.#elsewhere = [];
    if (sameEntries && before.size) {
      // A row with no id stays ticked while its record changes.
      const present = new Set(rows);
      for (const [row, entry] of before) {
        if (present.has(row)) this.#chosen.set(row, entry);
        else open.push(entry);
      }
    }
    this.#place(open);
  }

  #place(entries: unknown[]): void {
    const records = entries.filter(isObject);
    const free = records.length ? this.#rows.filter((row) => !this.has(row)) : [];
    const places = followItems(
      records,
      free.map(({ record }) => record),
      this.#idField,
    );
    let next = 0;
    const withContent = (record: unknown) => {
      const place = places[next++];
      return place && equal(free[place.index].record, record) ? free[place.index] : undefined;
    };
    for (const entry of entries) {
      const row = isObject(entry) ? withContent(entry) : this.#withId(entry);
      if (row) this.#chosen.set(row, entry);
      else this.#elsewhere.push(entry);
    }
  }

  #withId(id: unknown): Row | undefined {
    if (!this.#byId) {
      this.#byId = new Map();
      // Of rows that share an id, the first has it.
      for (const row of this.#rows.toReversed()) {
        const own = itemId(row.record, this.#idField);
        if (own !== undefined) this.#byId.set(keyOf(own), row);
      }
    }
    return this.#byId.get(keyOf(id));
  }

  #entryFor(row: Row): unknown {
    const id = itemId(row.record, this.#idField);
    return id !== undefined && this.#withId(id) === row ? id : row.record;
  }

  /** Ticks or unticks rows, and returns what to write to the data model. */
  set(rows: Row[], ticked: boolean): unknown[] {
    for (const row of rows) {
      if (ticked) this.#chosen.set(row, this.#entryFor(row));
      else this.#chosen.delete(row);
    }
    return (this.#entries = [...this.#elsewhere, ...this.#chosen.values()]);
  }
}
