/** What a Table shows, for the element and the terminal alike. */
import { equal, isObject, toBoolean, toNumber, toText } from '../../../src/catalog-api.js';
import type { TableProps } from '../catalog.generated.js';
import { toRecords } from '../records.js';
import { fitColumns, type Column } from './columns.js';
import { filterRows, wordsOf } from './filter.js';
import { followRows, type Row } from './row.js';
import { Selection } from './selection.js';
import { Sorter } from './sort.js';

/** What the user has asked to see. */
export interface Query {
  /** A column's key, or empty. */
  sort: string;
  descending: boolean;
  filter: string;
  /** From 1. */
  page: number;
}

/** Bound data is not validated, so it may be anything. */
function readQuery(value: unknown): Query {
  const { sort, descending, filter, page } = isObject(value) ? value : ({} as Record<string, unknown>);
  return {
    sort: toText(sort),
    descending: toBoolean(descending),
    filter: toText(filter),
    page: Math.max(1, Math.floor(toNumber(page) ?? 1)),
  };
}

/** Runs `compute` only when an input is not the same as last time. It gets its last result. */
function lastResult<T>(initial: T): (inputs: unknown[], compute: (last: T) => T) => T {
  let [lastInputs, result]: [unknown[] | undefined, T] = [undefined, initial];
  return (inputs, compute) => {
    if (!lastInputs || inputs.some((input, at) => input !== lastInputs?.[at])) result = compute(result);
    lastInputs = inputs;
    return result;
  };
}

/** Milliseconds of work between pauses. */
const SLICE = 12;

export class TableModel {
  readonly selection = new Selection();
  query = readQuery(undefined);
  columns: Column[] = [];
  /** In the order of the data. */
  rows: Row[] = [];
  /** Those that pass the filter, sorted. */
  matching: Row[] = [];
  /** Those on this page. */
  shown: Row[] = [];
  /** This page, which is the last if the query asks for a later one, and how many rows come before it. */
  page = 1;
  offset = 0;
  /** How many rows match, on all pages. Undefined if the agent has not said. */
  total?: number;
  hasNextPage = false;
  selectable = false;

  #boundQuery = this.query;
  #sorter = new Sorter();
  #preparing?: Promise<void>;
  #lastRows = lastResult<Row[]>([]);
  #lastWording = lastResult(undefined);
  #lastColumns = lastResult<Column[]>([]);
  #lastSorted = lastResult<Row[]>([]);
  #lastMatching = lastResult<Row[]>([]);

  update(props: TableProps, locale: string): void {
    const boundQuery = readQuery(props.query);
    if (!equal(boundQuery, this.#boundQuery)) this.query = this.#boundQuery = boundQuery;
    const records = toRecords(props.rows);
    const rows = (this.rows = this.#lastRows([records, props.rowKey], (last) =>
      followRows(last, records, props.rowKey),
    ));
    this.columns = this.#lastColumns([records, props.columns, locale], () =>
      fitColumns(props.columns, records, locale),
    );
    this.#lastWording([props.columns, locale], () => void rows.forEach((row) => (row.words = undefined)));
    // It may be bound to a place that holds nothing yet.
    this.selectable = 'selected' in props;
    this.selection.update(props.selected, rows, props.rowKey);
    if (props.onQuery) this.#takePage(props);
    else this.#makePage(props, locale);
  }

  /** The agent has done the work, and the rows are one page. */
  #takePage({ pageSize, total }: TableProps): void {
    this.matching = this.shown = this.rows;
    this.page = pageSize ? this.query.page : 1;
    this.offset = (this.page - 1) * (pageSize ?? 0);
    this.total = total ?? (pageSize ? undefined : this.rows.length);
    const mayHaveMore = (size: number) => (total === undefined ? this.rows.length >= size : this.page * size < total);
    this.hasNextPage = pageSize !== undefined && mayHaveMore(pageSize);
  }

  #makePage({ pageSize }: TableProps, locale: string): void {
    const { columns, rows } = this;
    const { sort, descending, filter, page } = this.query;
    const sorted = this.#lastSorted([rows, columns, sort, descending], () => {
      const column = columns.find(({ key }) => key === sort);
      return column ? this.#sorter.sort(rows, column, descending, locale) : rows;
    });
    this.matching = this.#lastMatching([sorted, columns, filter], () => filterRows(sorted, columns, filter));
    const total = (this.total = this.matching.length);
    this.page = pageSize ? Math.max(1, Math.min(page, Math.ceil(total / pageSize))) : 1;
    this.offset = (this.page - 1) * (pageSize ?? 0);
    this.shown = pageSize ? this.matching.slice(this.offset, this.offset + pageSize) : this.matching;
    this.hasNextPage = this.offset + this.shown.length < total;
  }

  /** Changes the query. Any change but that of the page goes back to the first. */
  ask(change: Partial<Query>): Query {
    return (this.query = { ...this.query, page: 1, ...change });
  }

  /** A header sorts up, then down, then not at all. */
  nextSort(key: string): Pick<Query, 'sort' | 'descending'> {
    const { sort, descending } = this.query;
    if (sort !== key) return { sort: key, descending: false };
    return descending ? { sort: '', descending: false } : { sort, descending: true };
  }

  /** Formats every cell for the filter, with pauses, so that typing is never held up. */
  prepareFilter(): Promise<void> {
    return (this.#preparing ??= this.#wordRows().finally(() => (this.#preparing = undefined)));
  }

  async #wordRows(): Promise<void> {
    let pauseAt = performance.now() + SLICE;
    for (const row of this.rows) {
      if (row.words !== undefined) continue;
      wordsOf(row, this.columns);
      if (performance.now() < pauseAt) continue;
      await new Promise((resolve) => setTimeout(resolve));
      pauseAt = performance.now() + SLICE;
    }
  }
}
