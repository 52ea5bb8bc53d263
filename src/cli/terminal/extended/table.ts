import type { TableProps } from '../../../../catalogs/extended/catalog.generated.js';
import { toneOf, type Column } from '../../../../catalogs/extended/table/columns.js';
import { TableModel, type Query } from '../../../../catalogs/extended/table/model.js';
import type { Row } from '../../../../catalogs/extended/table/row.js';
import { describeShown, TABLE_WORDS } from '../../../../catalogs/extended/table/words.js';
import { fill, wordsFor, type UiNode } from '../../../core.js';
import { flow, table, type Block } from '../layout.js';
import { labelled, paged, type Control, type Draw, type Painter } from '../painter.js';
import { wrap } from '../text.js';
import { badge } from './status.js';

const models = new WeakMap<UiNode, TableModel>();
/** A control's number belongs to its row, so it never comes to mean another. */
const serials = new WeakMap<Row, number>();
let lastSerial = 0;

function serialOf(row: Row): number {
  if (!serials.has(row)) serials.set(row, ++lastSerial);
  return serials.get(row) ?? 0;
}

const box = (ticked: boolean) => `[${ticked ? 'x' : ' '}]`;

function cellText(column: Column, { record }: Row): string {
  const text = column.text(record);
  return column.format === 'badge' && text ? badge(text, toneOf(column, record)) : text;
}

/** One drawing of a table, with its controls. */
class TableDrawing {
  readonly model: TableModel;

  constructor(
    readonly props: TableProps,
    readonly node: UiNode,
    readonly painter: Painter,
  ) {
    this.model = models.get(node) ?? new TableModel();
    models.set(node, this.model);
    this.model.update(props, painter.locale);
  }

  get words() {
    return wordsFor(TABLE_WORDS, this.painter.locale);
  }

  #offer(key: string, control: Control): string {
    return this.painter.offer(this.node, key, control);
  }

  #ask(change: Partial<Query>) {
    const query = this.model.ask(change);
    if ('query' in this.props) this.node.write('query', query);
    return this.props.onQuery?.();
  }

  #tick(key: string, name: string, rows: Row[]): string {
    const { selection } = this.model;
    const chosen = rows.length > 0 && rows.every((row) => selection.has(row));
    const press = () => this.node.write('selected', selection.set(rows, !chosen));
    return this.#offer(key, { name, chosen, press }) + box(chosen);
  }

  filter(width: number): Block {
    if (!this.props.filterable) return [];
    const label = this.words.tableFilter;
    const marker = this.#offer('filter', { label, set: (filter) => this.#ask({ filter }) });
    return labelled(marker, `${label}: ${this.model.query.filter}`, width);
  }

  header(): string[] {
    const { columns, query, rows, matching, selectable } = this.model;
    const canSort = this.props.sortable && (rows.length > 1 || this.props.onQuery);
    const cells = columns.map(({ key, label }) => {
      const press = () => this.#ask(this.model.nextSort(key));
      const arrow = query.sort !== key ? '' : query.descending ? ' ↓' : ' ↑';
      return (canSort ? this.#offer(`sort ${key}`, { name: label || key, press }) : '') + label + arrow;
    });
    return selectable ? [this.#tick('all', this.words.tableSelectAll, matching), ...cells] : cells;
  }

  /** A row that can be picked goes by its first cell. */
  row(row: Row): string[] {
    const { action } = this.props;
    const { columns, selectable } = this.model;
    const name = columns[0].text(row.record);
    const tick = selectable ? [this.#tick(`tick ${serialOf(row)}`, fill(this.words.tableSelect, { name }), [row])] : [];
    const [first, ...rest] = columns.map((column) => cellText(column, row));
    const press = () => action?.({ item: `rows/${row.index}` });
    return [...tick, (action ? this.#offer(`pick ${serialOf(row)}`, { name, press }) : '') + first, ...rest];
  }

  footer(width: number): Block {
    const { model, words } = this;
    const turn = (name: string, page: number) =>
      labelled(this.#offer(name, { name, press: () => this.#ask({ page }) }), name, width);
    const counts = [
      model.selection.size ? fill(words.tableSelected, { n: model.selection.size }) : '',
      describeShown(model, words, this.painter.locale),
    ];
    const pieces = counts.filter(Boolean).map((text) => wrap(text, width));
    if (model.page > 1) pieces.push(turn(words.tablePrevious, model.page - 1));
    if (model.hasNextPage) pieces.push(turn(words.tableNext, model.page + 1));
    return pieces.length ? flow(pieces, width) : [];
  }
}

export const Table: Draw<TableProps> = (props, width, node, painter) => {
  const drawing = new TableDrawing(props, node, painter);
  const { columns, selectable, query } = drawing.model;
  const { shown, more } = paged(drawing.model.shown, node, painter);
  const isFigures = (column: number) => columns[column - Number(selectable)]?.numeric ?? false;
  const emptyText = query.filter.trim() ? drawing.words.tableNoMatch : props.emptyText || 'No data';
  return [
    ...(props.caption ? wrap(props.caption, width) : []),
    ...drawing.filter(width),
    ...table([drawing.header(), ...shown.map((row) => drawing.row(row))], width, { rules: [1], isFigures }),
    ...(shown.length ? more(width) : wrap(emptyText, width)),
    ...drawing.footer(width),
  ];
};
