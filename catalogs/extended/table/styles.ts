import { css } from 'lit';
import { theme } from '../../../src/api.js';

export const tableStyles = css`
  .title { margin-bottom: ${theme.space}; }
  .scroller {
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
  .medium, .long { min-width: 9em; }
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
  button {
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
  [part='row'] td { border-bottom: 1px solid ${theme.border}; }
  table:not(.windowed) [part='row']:last-child td { border-bottom: 0; }
  .actionable [part='row'] { cursor: pointer; }
  .actionable [part='row']:hover { background: ${theme.accentWash}; }
  td button {
    color: ${theme.accentText};
    font-weight: 500;
  }
  td button:focus-visible { outline: 0; }
  [part='row']:has(:focus-visible) {
    outline: 2px solid ${theme.accentText};
    outline-offset: -2px;
    border-radius: ${theme.radius};
  }
  [part='row']:has([aria-busy='true']), [aria-busy='true'] {
    background: ${theme.fill};
    cursor: progress;
  }
  /* In a window every row is one line, so that its place follows from its index. */
  .windowed td {
    white-space: nowrap;
  }
  .windowed td.long {
    max-width: 0;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .windowed [part='row'] { height: var(--row); }
  .windowed [part='row'] td {
    padding-block: 0;
    vertical-align: middle;
  }
  tfoot { visibility: hidden; }
  tfoot td {
    padding-block: 0;
    font-weight: 500;
    line-height: 0;
  }
  .empty {
    padding: 1.75em 1em;
    color: ${theme.muted};
    text-align: center;
  }
`;
