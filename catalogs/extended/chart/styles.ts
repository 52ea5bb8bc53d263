import { css } from 'lit';
import { theme } from '../../../src/catalog-api.js';
import { SHADE } from './marks.js';

export const chartStyles = css`
  .c0 { color: var(--a2ui-chart-1, ${theme.accent}); }
  .c1 { color: var(--a2ui-chart-2, light-dark(#0d9488, #2dd4bf)); }
  .c2 { color: var(--a2ui-chart-3, light-dark(#d97706, #fbbf24)); }
  .c3 { color: var(--a2ui-chart-4, light-dark(#db2777, #f472b6)); }
  .c4 { color: var(--a2ui-chart-5, light-dark(#0284c7, #38bdf8)); }
  .c5 { color: var(--a2ui-chart-6, light-dark(#65a30d, #a3e635)); }
  .c6 { color: var(--a2ui-chart-7, light-dark(#9333ea, #c084fc)); }
  .c7 { color: var(--a2ui-chart-8, light-dark(#64748b, #94a3b8)); }
  .muted { color: ${theme.muted}; }
  .border { color: ${theme.border}; }
  .surface { color: ${theme.surface}; }
  /* The canvas takes its colours from these, and the end of the transition says that one has changed. */
  .probes { position: absolute; }
  .probes > * {
    position: absolute;
    transition: color 1ms, font-size 1ms;
  }
  .probes > [class^='c'], .swatch, .stroke { forced-color-adjust: none; }
  @media (forced-colors: active) {
    .probes > .surface {
      forced-color-adjust: none;
      color: Canvas;
    }
  }
  .note, .legend, summary, .probes { font-size: 0.867em; }
  .plot {
    position: relative;
    height: var(--a2ui-chart-height, 15em);
  }
  .title + .plot, .note + .plot { margin-top: ${theme.space}; }
  canvas {
    position: absolute;
    /* Until Chart.js has come, it is 300 pixels wide. */
    max-width: 100%;
    /* Or a minus sign would follow its number. */
    direction: ltr;
  }
  .empty {
    display: grid;
    place-items: center;
    height: 100%;
    border-radius: ${theme.radius};
    background: ${theme.fill};
  }
  .legend {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 0.25em 1.25em;
    margin: 0.75em 0 0;
    padding: 0;
  }
  li {
    display: flex;
    align-items: center;
    gap: 0.45em;
  }
  .swatch {
    flex: none;
    width: 0.75em;
    height: 0.75em;
    border-radius: 0.2em;
    background: var(--mark);
    print-color-adjust: exact;
  }
  .plain { --mark: currentColor; }
  .striped { --mark: color-mix(in srgb, currentColor ${SHADE}%, ${theme.text}); }
  .dotted { --mark: color-mix(in srgb, currentColor ${SHADE}%, ${theme.surface}); }
  .swatch.striped { background-image: repeating-linear-gradient(-45deg, transparent 0 3px, ${theme.surface} 0 4px); }
  .swatch.dotted { background: radial-gradient(${theme.text} 1px, transparent 0) center / 5px 5px var(--mark); }
  /* A line's mark is its point on a piece of the line. */
  .stroke {
    flex: none;
    display: grid;
    place-items: center;
    width: 2.25em;
    background: linear-gradient(90deg, var(--mark) 100%, transparent 0) center / 100% 2px repeat-x;
    print-color-adjust: exact;
  }
  .stroke.striped { background: linear-gradient(90deg, var(--mark) 6px, transparent 0) left / 8px 2px repeat-x; }
  .stroke.dotted { background: linear-gradient(90deg, var(--mark) 2px, transparent 0) left / 4px 2px repeat-x; }
  .circle { border-radius: 50%; }
  .rect { border-radius: 0; }
  .triangle { clip-path: polygon(50% 0, 100% 100%, 0 100%); }
  .rectRot { clip-path: polygon(50% 0, 100% 50%, 50% 100%, 0 50%); }
  .plot ~ .note { margin-top: 0.75em; }
  summary {
    width: fit-content;
    margin-top: 0.5em;
    padding-block: 0.25em;
    border-radius: 0.25em;
    cursor: pointer;
  }
  summary:hover { color: ${theme.text}; }
  a2x-table { margin-top: 0.375em; }
  @media print {
    :host { break-inside: avoid; }
    /* The page is laid out for paper with no chance to draw again. */
    canvas {
      object-fit: contain;
    }
    details:not([open]) { display: none; }
  }
`;
