import { html, nothing } from 'lit';
import { CatalogElement, focusStyles } from '../../../src/api.js';
import type { TableProps } from '../catalog.generated.js';
import { fieldReader, toRecords } from '../records.js';
import { TableBody } from '../table/body.js';
import { fitColumns, sortRows, type Column } from '../table/columns.js';
import { tableStyles } from '../table/styles.js';
import { word } from '../words.js';
import { blockStyles } from './shared.js';

/** A table with more rows draws only those in view, and this many on each side. */
const WINDOW_FROM = 100;
const MARGIN = 10;
const PAGE = 10;

const ARROWS = {
  ascending: 'M6 10V2M3 5l3-3 3 3',
  descending: 'M6 2v8M3 7l3 3 3-3',
  none: 'M3.5 4.5 6 2l2.5 2.5m-5 3L6 10l2.5-2.5',
};

const readId = fieldReader('id');

/**
 * Rows of data that the user can sort and pick.
 *
 * @tag a2x-table
 * @csspart title - The caption.
 * @csspart scroller - The frame that the rows scroll in.
 * @csspart header - A column's header.
 * @csspart row - A row.
 * @csspart cell - A cell.
 * @cssprop --a2ui-table-height - The height at which a table starts to scroll, 28em.
 */
export class Table extends CatalogElement<TableProps> {
  static parts = ['title', 'scroller', 'header', 'row', 'cell'];
  static namesItself = true;
  static override styles = [focusStyles, blockStyles, tableStyles];

  #columns: Column[] = [];
  /** What the columns and order were worked out from. */
  #inputs: unknown[] = [];
  #sort?: { key: string; direction: 'ascending' | 'descending' };
  /** Indexes into the data, in the order shown. */
  #order: number[] = [];
  /** By index: a row's `id` if that is unique, else the index. */
  #keys: unknown[] = [];
  /** The position of the one row that Tab reaches. It is always drawn, so that scrolling can't take the focus. */
  #active = 0;
  #busy = new Set<unknown>();
  #body?: TableBody;
  #rowHeight = 42;
  #resizes?: ResizeObserver;

  get #rows() {
    return toRecords(this.props.rows);
  }

  get #windowed() {
    return this.#order.length > WINDOW_FROM;
  }

  get #scroller() {
    return this.renderRoot.querySelector('.scroller')!;
  }

  override connectedCallback() {
    super.connectedCallback();
    // A table in a closed tab or dialog has no size yet.
    (this.#resizes ??= new ResizeObserver(() => requestAnimationFrame(() => this.#onScroll()))).observe(this);
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.#resizes!.disconnect();
  }

  protected override willUpdate() {
    const rows = this.#rows;
    const { locale } = this.services;
    const inputs = [rows, this.props.columns, locale, this.#sort];
    if (inputs.every((input, i) => input === this.#inputs[i])) return;
    this.#inputs = inputs;
    const activeKey = this.#keys[this.#order[this.#active]];
    const seen = new Set<string>();
    this.#keys = Array.from(rows, (row, index) => {
      const id = readId(row);
      const key = (typeof id === 'string' || typeof id === 'number') && String(id);
      return key && !seen.has(key) && seen.add(key) ? key : index;
    });
    this.#columns = fitColumns(this.props.columns, rows, locale);

    const column = this.#columns.find(({ key }) => key === this.#sort?.key);
    // After a small change the last order is nearly right, and sorting that is quick.
    const kept = column ? this.#order : [];
    const known = new Set(kept);
    this.#order = [...kept, ...[...rows.keys()].filter((index) => !known.has(index))].filter(
      (index) => rows[index] != null,
    );
    if (column) sortRows(this.#order, rows, column, this.#sort!.direction === 'descending', locale);
    const inRows = this.#body?.element.matches(':focus-within');
    const moved = inRows ? this.#order.findIndex((index) => this.#keys[index] === activeKey) : -1;
    this.#active = moved < 0 ? Math.max(0, Math.min(this.#active, this.#order.length - 1)) : moved;
  }

  protected override render() {
    const { caption, sortable, emptyText, action, '@accessibility': accessibility } = this.props;
    const count = this.#order.length;
    const name = accessibility?.label || caption || nothing;
    const share = `width:${100 / this.#columns.filter(({ size }) => size === 'long').length}%`;
    // The hidden footer holds each column's longest text, so that widths don't change as rows come into view.
    return html`${caption ? html`<div class="title" part="title" aria-hidden="true">${caption}</div>` : nothing}
      <div class="scroller" part="scroller" tabindex=${sortable || action ? -1 : 0} @scroll=${this.#onScroll}>
        <table class="${this.#windowed ? 'windowed' : ''} ${action ? 'actionable' : ''}" aria-rowcount=${count + 1}
          aria-label=${name} aria-description=${accessibility?.description || nothing}>
          <thead><tr aria-rowindex="1">${this.#columns.map((column) => this.#renderHeader(column))}</tr></thead>
          <tbody @click=${this.#onClick} @keydown=${this.#onKeyDown}></tbody>
          ${this.#windowed ? html`<tfoot aria-hidden="true"><tr>${this.#columns.map(({ widest, size }) => html`<td class=${size} .style=${size === 'long' ? share : ''}>${widest}</td>`)}</tr></tfoot>` : nothing}
        </table>
        ${count ? nothing : html`<div class="empty">${emptyText || word(this.services, 'noData')}</div>`}
      </div>`;
  }

  #renderHeader({ key, label, numeric }: Column) {
    const direction = this.#sort?.key === key ? this.#sort.direction : undefined;
    const content = this.props.sortable
      ? html`<button type="button" aria-label=${label ? nothing : key} @click=${() => this.#sortBy(key, direction)}
          >${label}<svg viewBox="0 0 12 12" aria-hidden="true"><path d=${ARROWS[direction ?? 'none']}></path></svg></button>`
      : label;
    return html`<th scope="col" part="header" class=${numeric ? 'numeric' : ''} aria-sort=${direction ?? nothing}>${content}</th>`;
  }

  #renderCells(position: number) {
    const index = this.#order[position];
    return this.#columns.map(({ text: read, numeric, size }, column) => {
      const text = read(this.#rows[index]);
      const content =
        this.props.action && !column
          ? html`<button type="button" tabindex=${position === this.#active ? 0 : -1} aria-busy=${this.#busy.has(this.#keys[index])}
              ><bdi>${text || this.services.strings.open}</bdi></button>`
          : html`<bdi>${text}</bdi>`;
      return html`<td part="cell" class="${size} ${numeric ? 'numeric' : ''}"
        title=${this.#windowed && size === 'long' ? text : nothing}>${content}</td>`;
    });
  }

  protected override updated() {
    const hadFocus = this.#body?.element.matches(':focus-within');
    this.#drawRows();
    // The row that had the focus is gone, so its neighbour takes it.
    if (hadFocus && !this.#body!.element.matches(':focus-within')) this.#activeButton?.focus({ preventScroll: true });
  }

  #drawRows(): void {
    const body = (this.#body ??= new TableBody(this.renderRoot.querySelector('tbody')!));
    const total = this.#order.length;
    let [start, end] = [0, total];
    if (this.#windowed) {
      // Whole pixels, or rounding would add up over many rows.
      this.#rowHeight = Math.ceil(3 * parseFloat(getComputedStyle(body.element).fontSize)) || this.#rowHeight;
      body.element.style.setProperty('--row', `${this.#rowHeight}px`);
      const { scrollTop, clientHeight } = this.#scroller;
      const visible = Math.min(Math.ceil(clientHeight / this.#rowHeight), 1000) + 2 * MARGIN;
      start = Math.max(0, Math.min(Math.floor(scrollTop / this.#rowHeight) - MARGIN, total - visible));
      end = Math.min(total, start + visible);
    }
    const positions = Array.from({ length: end - start }, (_, offset) => start + offset);
    if (this.props.action && total) {
      if (this.#active < start) positions.unshift(this.#active);
      else if (this.#active >= end) positions.push(this.#active);
    }
    body.draw(
      positions.map((position) => ({
        position,
        key: this.#keys[this.#order[position]],
        cells: this.#renderCells(position),
      })),
      total,
      this.#rowHeight,
    );
  }

  get #activeButton() {
    return this.#body!.rowAt(this.#active)?.querySelector('button');
  }

  #onScroll() {
    if (!this.#windowed || !this.isConnected) return;
    // Unless the user is in the rows, Tab should lead to one that is in view.
    if (!this.#body!.element.matches(':focus-within'))
      this.#active = Math.min(this.#order.length - 1, Math.ceil(this.#scroller.scrollTop / this.#rowHeight));
    this.requestUpdate();
  }

  #sortBy(key: string, direction?: string) {
    this.#sort = direction === 'descending' ? undefined : { key, direction: direction ? 'descending' : 'ascending' };
    this.#active = this.#scroller.scrollTop = 0;
    this.requestUpdate();
  }

  async #onClick(event: MouseEvent) {
    const target = event.target as Element;
    const row = target.closest<HTMLElement>('[data-position]');
    const { action } = this.props;
    // A drag that selects text is not a pick.
    if (!row || !action || (!target.closest('button') && String(getSelection()))) return;
    const index = this.#order[(this.#active = Number(row.dataset.position))];
    const key = this.#keys[index];
    row.querySelector('button')!.focus({ preventScroll: true });
    this.#busy.add(key);
    this.requestUpdate();
    await action({ item: `rows/${index}` });
    this.#busy.delete(key);
    this.requestUpdate();
  }

  #onKeyDown(event: KeyboardEvent) {
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: PAGE,
      PageUp: -PAGE,
      End: Infinity,
      Home: -Infinity,
    };
    const step = steps[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const from = Number((event.target as Element).closest<HTMLElement>('[data-position]')!.dataset.position);
    this.#active = Math.max(0, Math.min(this.#order.length - 1, from + step));
    this.#drawRows();
    this.#activeButton!.focus({ preventScroll: true });
    this.#body!.rowAt(this.#active)!.scrollIntoView({ block: 'nearest' });
  }
}
