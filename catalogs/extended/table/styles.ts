import { css } from 'lit';
import { theme } from '../../../src/catalog-api.js';

export const tableStyles = css`
  .toolbar, .tools, .footer, .pages {
    display: flex;
    align-items: center;
    gap: 0.5em;
  }
  .toolbar {
    flex-wrap: wrap;
    margin-bottom: ${theme.space};
  }
  .title { flex: 1000 1 auto; }
  .tools {
    flex: 1 1 auto;
    justify-content: end;
    min-width: 0;
  }
  .tools .field {
    flex: 1 1 auto;
    width: 11em;
    min-width: 0;
  }
  .tools .button { flex: none; }
  .toolbar :is(.field, .button), .footer { font-size: 0.933em; }
  @media (pointer: coarse) {
    .toolbar .field { font-size: max(1em, 16px); }
  }
  .footer {
    flex-wrap: wrap;
    min-height: 2.5em;
    margin-top: 0.5em;
    color: ${theme.muted};
    font-variant-numeric: tabular-nums;
  }
  .pages { margin-inline-start: auto; }
  .turn {
    width: 2.5em;
    padding: 0;
  }
  .turn:dir(rtl) svg { scale: -1 1; }
  .scroller {
    position: relative;
    max-height: var(--a2ui-table-height, 28em);
    overflow: auto;
    overflow-anchor: none;
    scroll-padding-top: 2.75em;
    border: 1px solid ${theme.border};
    border-radius: calc(${theme.radius} * 1.25);
    /* Shades show on each side that has more to scroll to. At the ends, covers that scroll with the rows hide them. */
    background:
      linear-gradient(90deg, ${theme.surface} 1em, transparent 3em calc(100% - 3em), ${theme.surface} calc(100% - 1em)) local,
      linear-gradient(90deg, ${theme.border}, transparent 1em calc(100% - 1em), ${theme.border}) ${theme.surface};
    background-clip: padding-box;
  }
  .scroller.paged { max-height: var(--a2ui-table-height, none); }
  table[aria-busy] tbody { opacity: 0.6; }
  table {
    width: 100%;
    border-spacing: 0;
    font-size: 0.933em;
    font-variant-numeric: tabular-nums;
    overflow-wrap: normal;
  }
  th, td {
    padding: 0.625em 0.875em;
    text-align: start;
    vertical-align: baseline;
  }
  .numeric { text-align: end; }
  .numeric, .short, th { white-space: nowrap; }
  .long {
    min-width: 9em;
    overflow-wrap: anywhere;
  }
  .select {
    position: relative;
    box-sizing: border-box;
    width: 2.5em;
    min-width: 2.5em;
    padding: 0;
  }
  th.select { position: sticky; }
  .select label {
    position: absolute;
    inset: 0;
    padding-block-start: 0.625em;
    padding-inline-start: 0.875em;
    cursor: pointer;
  }
  .tick:indeterminate { background: ${theme.accent}; }
  .tick:indeterminate::before {
    content: '';
    background: ${theme.onAccent};
    clip-path: inset(42% 20%);
  }
  .badge { display: inline-block; }
  td .badge { margin-block: -0.25em; }
  tr[part~='selected'] { background: ${theme.accentWash}; }
  th {
    position: sticky;
    top: 0;
    z-index: 1;
    border-bottom: 1px solid ${theme.border};
    background: color-mix(in srgb, ${theme.text} 3%, ${theme.surface});
    color: ${theme.muted};
    font-weight: 500;
    vertical-align: middle;
  }
  th[aria-sort], th:has(button:hover) { color: ${theme.text}; }
  th:has(button) { padding: 0; }
  :where(table) button {
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    text-align: inherit;
    white-space: inherit;
    cursor: pointer;
  }
  th button {
    display: flex;
    align-items: center;
    gap: 0.25em;
    width: 100%;
    padding: 0.625em 0.875em;
    padding-inline-end: 0;
    border-radius: ${theme.radius};
    outline-offset: -2px;
  }
  th.numeric button {
    flex-direction: row-reverse;
    padding-inline: 0 0.875em;
  }
  svg {
    flex: none;
    width: 0.9em;
    height: 0.9em;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  th:not([aria-sort]) svg { opacity: 0.55; }
  [part~='row'] td { border-bottom: 1px solid ${theme.border}; }
  [part~='row']:last-child td { border-bottom: 0; }
  .actionable [part~='row'] { cursor: pointer; }
  .actionable [part~='row']:hover { background: ${theme.accentWash}; }
  td button {
    color: ${theme.accentText};
    font-weight: 500;
  }
  td button:focus-visible { outline: 0; }
  [part~='row']:has(button:focus-visible) {
    outline: 2px solid ${theme.accentText};
    outline-offset: -2px;
    border-radius: ${theme.radius};
  }
  [part~='row']:has([aria-busy='true']), td [aria-busy='true'] {
    background: ${theme.fill};
    cursor: progress;
  }
  tfoot { visibility: hidden; }
  tfoot :is(td, span.badge) {
    padding-block: 0;
    border-block: 0;
    font-weight: 500;
    line-height: 0;
  }
  tfoot span { vertical-align: top; }
  tfoot span::before { content: attr(data-text); }
  .empty {
    padding: 1.75em 1em;
    color: ${theme.muted};
    text-align: center;
  }
  @media print {
    .scroller {
      max-height: none !important;
      overflow: visible !important;
      border: 0;
      background: none;
    }
    /* Paper can't scroll sideways. */
    th, td, .short, .numeric, .long {
      min-width: 0;
      white-space: normal;
      overflow-wrap: anywhere;
    }
    th { position: static; }
    tr { break-inside: avoid; }
    tfoot, .button, .field:placeholder-shown, .unsorted { display: none; }
  }
`;
