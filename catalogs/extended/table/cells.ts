/** The templates of a Table's header and cells. */
import { html, nothing } from 'lit';
import { toneOf, type Column } from './columns.js';
import type { Query } from './model.js';

const ICONS = {
  ascending: 'M6 10V2M3 5l3-3 3 3',
  descending: 'M6 2v8M3 7l3 3 3-3',
  unsorted: 'M3.5 4.5 6 2l2.5 2.5m-5 3L6 10l2.5-2.5',
  previous: 'M7.5 2.5 4 6l3.5 3.5',
  next: 'M4.5 2.5 8 6 4.5 9.5',
};

export const icon = (name: keyof typeof ICONS) =>
  html`<svg class=${name} viewBox="0 0 12 12" aria-hidden="true"><path d=${ICONS[name]}></path></svg>`;

const classOf = ({ short, numeric }: Column) => `${short ? 'short' : 'long'} ${numeric ? 'numeric' : ''}`;

export function headerCell({ key, label, numeric }: Column, { sort, descending }: Query, onSort?: () => void) {
  const direction = sort !== key ? undefined : descending ? 'descending' : 'ascending';
  const content = onSort
    ? html`<button type="button" aria-label=${label ? nothing : key} @click=${onSort}>${label}${icon(direction ?? 'unsorted')}</button>`
    : label;
  return html`<th scope="col" part="header" class=${numeric ? 'numeric' : ''} aria-sort=${direction ?? nothing}>${content}</th>`;
}

export function cellContent(column: Column, record: unknown) {
  const text = column.text(record);
  return column.format === 'badge' && text
    ? html`<bdi class="badge ${toneOf(column, record)}" part="badge">${text}</bdi>`
    : html`<bdi>${text}</bdi>`;
}

export const bodyCell = (column: Column, content: unknown) =>
  html`<td part="cell" class=${classOf(column)}>${content}</td>`;

/** A hidden row of these holds each column's longest text, so that widths don't change as rows come and go. */
export const sizerCell = (column: Column) =>
  html`<td class=${classOf(column)}><span class=${column.format === 'badge' ? 'badge' : ''} data-text=${column.widest.slice(0, 200)}></span></td>`;
