import { html, nothing } from 'lit';
import {
  buttonStyles,
  CatalogElement,
  choiceStyles,
  fieldStyles,
  fill,
  focusStyles,
} from '../../../src/catalog-api.js';
import type { TableProps } from '../catalog.generated.js';
import { AgentQuery } from '../table/agent-query.js';
import { TableBody } from '../table/body.js';
import { bodyCell, cellContent, headerCell, icon, sizerCell } from '../table/cells.js';
import { toCsv } from '../table/csv.js';
import { TableModel, type Query } from '../table/model.js';
import type { Row } from '../table/row.js';
import { tableStyles } from '../table/styles.js';
import { describeShown, TABLE_WORDS } from '../table/words.js';
import { word } from '../words.js';
import { badgeStyles, blockStyles, toneStyles } from './shared.js';

/** The browser reads a download some time after the click. */
const DOWNLOAD_TIME = 60_000;

/**
 * Rows of data that the user can sort, filter, page through, tick, pick and export.
 *
 * @tag a2x-table
 * @csspart title - The caption.
 * @csspart filter - The filter box.
 * @csspart control - The buttons around the rows.
 * @csspart scroller - The frame that the rows scroll in.
 * @csspart header - A column's header.
 * @csspart row - A row.
 * @csspart selected - A row that is ticked.
 * @csspart cell - A cell.
 * @csspart badge - A badge in a cell.
 * @csspart footer - The counts and the page buttons.
 * @cssprop --a2ui-table-height - The height at which a table starts to scroll, 28em.
 */
export class Table extends CatalogElement<TableProps> {
  static parts = ['title', 'filter', 'control', 'scroller', 'header', 'row', 'selected', 'cell', 'badge', 'footer'];
  static namesItself = true;
  static override styles = [
    [focusStyles, buttonStyles, fieldStyles, choiceStyles],
    [blockStyles, toneStyles, badgeStyles, tableStyles],
  ];

  #model = new TableModel();
  #body?: TableBody;
  #agent = new AgentQuery(
    () => this.props.onQuery?.(),
    () => this.requestUpdate(),
  );
  /** The rows whose action is under way. */
  #busy = new Set<Row>();
  #printing = false;
  /** The user has asked for other rows, and should hear how many there are. */
  #newsPending = false;
  /** What is in the filter box, until it has been applied. */
  #typed?: string;

  get #words() {
    return this.services.words(TABLE_WORDS);
  }

  override connectedCallback() {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    // If it is only being moved, its rows stay, so that one can take the focus again.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#body?.dispose();
      this.#body = undefined;
    });
  }

  protected override willUpdate() {
    this.#model.update({ query: this.props['@view'], ...this.props }, this.services.locale);
  }

  protected override render() {
    const { sortable, action, pageSize, caption, '@accessibility': accessibility } = this.props;
    const { columns, query, shown, total, selectable } = this.#model;
    const headers = columns.map((column) =>
      headerCell(column, query, sortable ? () => this.#ask(this.#model.nextSort(column.key)) : undefined),
    );
    const hasControls = sortable || action || selectable;
    return html`${this.#renderToolbar()}
      <div class="scroller ${pageSize ? 'paged' : ''}" part="scroller" tabindex=${hasControls ? -1 : 0}
        @scroll=${() => this.#body?.onScroll()} @keydown=${(event: KeyboardEvent) => this.#body?.onKeyDown(event)}>
        <table class=${action ? 'actionable' : ''} aria-rowcount=${total === undefined ? -1 : total + 1}
          aria-label=${accessibility?.label || caption || nothing} aria-description=${accessibility?.description || nothing}
          aria-busy=${this.#agent.busy || nothing}>
          <thead><tr aria-rowindex="1">${selectable ? this.#renderSelectAll() : nothing}${headers}</tr></thead>
          <tbody @click=${this.#onRowClick}></tbody>
          <tfoot aria-hidden="true"><tr>${selectable ? html`<td class="select"></td>` : nothing}${columns.map(sizerCell)}</tr></tfoot>
        </table>
        ${shown.length ? nothing : html`<div class="empty">${this.#emptyText}</div>`}
      </div>
      ${this.#renderFooter()}`;
  }

  get #emptyText(): string {
    if (this.#model.query.filter.trim()) return this.#words.tableNoMatch;
    return this.props.emptyText || word(this.services, 'noData');
  }

  #renderToolbar() {
    const { caption, filterable, exportable } = this.props;
    if (!caption && !filterable && !exportable) return nothing;
    const { matching, total } = this.#model;
    const words = this.#words;
    const filter = html`<input class="field" part="filter" type="search" autocomplete="off" dir="auto"
      aria-label=${words.tableFilter} placeholder=${words.tableFilter}
      @focus=${() => this.#model.prepareFilter()} @input=${this.#onFilterInput} />`;
    const exportButton = html`<button type="button" class="button" part="control" ?disabled=${!matching.length}
      @click=${this.#export}>${matching.length === total ? words.tableExport : words.tableExportPage}</button>`;
    const tools = html`<div class="tools">${filterable ? filter : nothing}${exportable ? exportButton : nothing}</div>`;
    return html`<div class="toolbar">${caption ? html`<div class="title" part="title" aria-hidden="true">${caption}</div>` : nothing}${filterable || exportable ? tools : nothing}</div>`;
  }

  #renderSelectAll() {
    const { matching, selection } = this.#model;
    const some = selection.size > 0 && matching.some((row) => selection.has(row));
    const all = some && matching.every((row) => selection.has(row));
    return html`<th scope="col" part="header" class="select"><label><input class="tick" type="checkbox"
      .checked=${all} .indeterminate=${some && !all} ?disabled=${!matching.length} @change=${() => this.#select(matching, !all)}
      /><span class="hidden">${this.#words.tableSelectAll}</span></label></th>`;
  }

  #renderCells(row: Row, active: boolean) {
    const { action } = this.props;
    const { columns, selection, selectable } = this.#model;
    const tabIndex = active ? 0 : -1;
    const name = columns[0].text(row.record);
    const cells = columns.map((column, at) => {
      const content = cellContent(column, row.record);
      if (!action || at > 0) return bodyCell(column, content);
      return bodyCell(
        column,
        html`<button type="button" tabindex=${tabIndex} aria-busy=${this.#busy.has(row)}>${name ? content : this.services.strings.open}</button>`,
      );
    });
    if (!selectable) return cells;
    return html`<td part="cell" class="select"><label><input class="tick" type="checkbox" tabindex=${tabIndex}
      aria-label=${fill(this.#words.tableSelect, { name })} .checked=${selection.has(row)}
      @change=${() => this.#select([row], !selection.has(row))} /></label></td>${cells}`;
  }

  #renderFooter() {
    const { locale } = this.services;
    const words = this.#words;
    const { selection, page, hasNextPage, shown, matching } = this.#model;
    const printsOtherPages = this.#printing && matching.length > shown.length;
    const counts = printsOtherPages ? '' : describeShown(this.#model, words, locale);
    const hasPages = page > 1 || hasNextPage;
    if (!counts && !hasPages && !this.#model.selectable) return nothing;
    // A button that became `disabled` would drop the focus.
    const turn = (name: 'previous' | 'next', label: string, to: number, possible: boolean) =>
      html`<button type="button" class="button turn" part="control" aria-label=${label} aria-disabled=${!possible}
        @click=${() => possible && this.#ask({ page: to })}>${icon(name)}</button>`;
    const ticked = html`<bdi>${fill(words.tableSelected, { n: selection.size.toLocaleString(locale) })}</bdi>
      <button type="button" class="button borderless" part="control" @click=${this.#clearSelection}>${words.tableClear}</button>`;
    return html`<div class="footer" part="footer">${selection.size ? ticked : nothing}
      <div class="pages"><bdi>${counts}</bdi>${
        hasPages
          ? [
              turn('previous', words.tablePrevious, page - 1, page > 1),
              turn('next', words.tableNext, page + 1, hasNextPage),
            ]
          : nothing
      }</div></div>`;
  }

  protected override updated() {
    if (!this.isConnected) return;
    const { matching, shown, offset, query } = this.#model;
    // Setting the value that it has already would end a composition.
    const box = this.renderRoot.querySelector<HTMLInputElement>('.field');
    if (box && this.#typed === undefined && box.value !== query.filter) box.value = query.filter;

    this.#body ??= this.#createBody();
    if (this.#printing && matching.length > shown.length) this.#body.draw(matching, 0);
    else this.#body.draw(shown, offset);

    if (!this.#newsPending || this.#agent.busy) return;
    this.#newsPending = false;
    const news = shown.length ? describeShown(this.#model, this.#words, this.services.locale) : this.#emptyText;
    if (news) this.services.announce(news);
  }

  #createBody(): TableBody {
    const scroller = this.renderRoot.querySelector<HTMLElement>('.scroller')!;
    return new TableBody(scroller.querySelector('tbody')!, scroller, {
      cells: (row, active) => this.#renderCells(row, active),
      isSelected: (row) => this.#model.selection.has(row),
      services: () => this.services,
      drawNow: (printing) => {
        this.#printing = printing;
        this.requestUpdate();
        this.performUpdate();
      },
    });
  }

  #ask(change: Partial<Query>) {
    const query = this.#model.ask(change);
    const typing = 'filter' in change;
    this.write('query' in this.props ? 'query' : '@view', query);
    if (this.props.onQuery) this.#agent.send(typing);
    this.#newsPending = true;
    this.#body?.rewind();
    this.requestUpdate();
  }

  async #onFilterInput(event: Event) {
    const filter = (this.#typed = (event.target as HTMLInputElement).value);
    await this.#model.prepareFilter();
    if (filter !== this.#typed) return;
    this.#typed = undefined;
    this.#ask({ filter });
  }

  #select(rows: Row[], ticked: boolean) {
    this.write('selected', this.#model.selection.set(rows, ticked));
  }

  #clearSelection() {
    // The button goes with the selection.
    this.renderRoot.querySelector<HTMLElement>('.scroller')?.focus({ preventScroll: true });
    this.write('selected', []);
  }

  #export() {
    const { matching, columns } = this.#model;
    const href = URL.createObjectURL(new Blob([toCsv(matching, columns)], { type: 'text/csv;charset=utf-8' }));
    const name =
      this.props.caption
        ?.match(/[\p{L}\p{M}\p{N}]+/gu)
        ?.slice(0, 12)
        .join('-') || 'table';
    Object.assign(document.createElement('a'), { href, download: `${name}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
  }

  async #onRowClick(event: MouseEvent) {
    const target = event.target as Element;
    const row = this.#body?.enter(event);
    const { action } = this.props;
    const selectsText = !target.closest('button') && String(getSelection()) !== '';
    if (!row || !action || selectsText || target.closest('.select')) return;
    target.closest('tr')?.querySelector('button')?.focus({ preventScroll: true });
    this.#busy.add(row);
    this.requestUpdate();
    await action({ item: `rows/${row.index}` });
    this.#busy.delete(row);
    this.requestUpdate();
  }
}
