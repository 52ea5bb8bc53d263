import { css, unsafeCSS } from 'lit';
import { buttonStyles, focusStyles, frameStyles, panelBoxStyles, theme } from '../api.js';

const mono = unsafeCSS('ui-monospace,Menlo,Consolas,monospace');

const chrome = css`
  :host {
    display: block;
    min-width: 0;
    height: 560px;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  .panel > * {
    flex: none;
    font-size: 0.867em;
  }
  b {
    font-weight: 600;
  }
  .header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.25em 0.5em;
    padding: 0.8em 0.8em 0.25em 1.2em;
    white-space: nowrap;
  }
  .header > b {
    font-size: 1.23em;
    letter-spacing: -0.01em;
  }
  .target {
    overflow: hidden;
    color: ${theme.muted};
    font: 0.923em ${mono};
    text-overflow: ellipsis;
  }
  .status {
    display: flex;
    align-items: center;
    gap: 0.4em;
    margin: 0 0.25em 0 auto;
    color: ${theme.muted};
  }
  .status::before {
    content: '';
    border: 0.27em solid var(--dot, ${theme.controlBorder});
    border-radius: 50%;
  }
  [data-status='open'] {
    --dot: ${theme.success};
  }
  [data-status='connecting'],
  [data-status='offline'] {
    --dot: ${theme.warning};
  }
  [data-status='failed'] {
    --dot: ${theme.danger};
  }
  .button {
    flex: none;
    gap: 0.35em;
    min-height: 2.3em;
    padding: 0 0.75em;
  }
  .header .button.borderless {
    padding: 0 0.35em;
    color: ${theme.muted};
  }
  .tabs {
    display: flex;
    flex-wrap: wrap;
 padding-inline: 0.6em 0;
    border-bottom: 1px solid ${theme.border};
  }
  [role='tab'] {
    position: relative;
    margin: 0;
    padding: 0.65em min(0.6em, 1.8%);
border: 0;
    border-radius: ${theme.radius};
    background: none;
    color: ${theme.muted};
    font: inherit;
    font-weight: 500;
    white-space: nowrap;
    cursor: pointer;
  }
  [role='tab']:hover,
  [aria-selected='true'] {
    color: ${theme.text};
  }
  [aria-selected='true']::after {
    content: '';
    position: absolute;
    inset: auto 0.45em -1px;
    border-top: 2px solid ${theme.accentText};
  }
  .badge {
    margin-left: 0.35em;
    padding: 0.1em 0.5em;
    border-radius: 1em;
    background: color-mix(in srgb, currentColor 11%, transparent);
    color: var(--tone);
    font-size: 0.85em;
    font-weight: 600;
  }
  .filter {
    appearance: none;
    margin: 0;
    padding: 0.6em 1.2em;
    border: 0;
    border-bottom: 1px solid ${theme.border};
    border-radius: 0;
    background: none;
    color: inherit;
    font-family: inherit;
    line-height: inherit;
  }
  .filter::placeholder {
    color: ${theme.muted};
    opacity: 1;
  }
  .panel > .scroller {
    position: relative;
    flex: 1 1 auto;
    min-height: 0;
    overflow: hidden auto;
    scrollbar-width: thin;
  }
  .panel :focus-visible {
    outline-offset: -2px;
  }
  .scroller:focus-visible {
    border-radius: 0 0 calc(${theme.radius} * 2) calc(${theme.radius} * 2);
  }
  .panel > .latest {
    position: absolute;
    bottom: 1em;
    align-self: center;
    border-radius: calc(${theme.radius} * 3);
    box-shadow: 0 2px 10px #10103030;
    font-size: 0.867em;
  }
`;

const views = css`
  .in {
    --tone: ${theme.accentText};
  }
  .out {
    --tone: ${theme.success};
  }
  .error {
    --tone: ${theme.danger};
  }
  .warning {
    --tone: ${theme.warning};
  }
  .entry {
    border-bottom: 1px solid color-mix(in srgb, ${theme.border} 60%, transparent);
  }
  .entry:is(.error, .warning) {
    background: color-mix(in srgb, var(--tone) 5%, transparent);
  }
  summary {
    position: relative;
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: center;
    gap: 0.15em 0.7em;
    padding: 0.5em 1.2em;
    list-style: none;
    cursor: pointer;
  }
  summary::-webkit-details-marker {
    display: none;
  }
  summary:hover,
  button.node:hover {
    background: ${theme.fill};
  }
  .kind {
    display: flex;
    padding: 0.3em;
    border-radius: calc(${theme.radius} * 0.75);
    background: color-mix(in srgb, currentColor 11%, transparent);
    color: var(--tone);
    font-size: 0.85em;
  }
  .line {
    position: relative;
    overflow: hidden;
    color: ${theme.muted};
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .line > * {
    margin-right: 0.2em;
  }
  .line b,
  .group b {
    color: ${theme.text};
  }
  .entry:is(.error, .warning) b {
    color: var(--tone);
    font-size: 0.85em;
    letter-spacing: 0.02em;
  }
  .entry:is(.error, .warning) .line {
    white-space: normal;
  }
  .entry:is(.error, .warning) .gist,
  .tag,
  .id {
    font: 0.885em ${mono};
  }
  .tag {
    padding: 0.1em 0.4em;
    border-radius: calc(${theme.radius} / 2);
    background: ${theme.fill};
  }
  time {
    color: ${theme.muted};
    font-size: 0.85em;
    font-variant-numeric: tabular-nums;
  }
  .why {
    grid-column: 2 / -1;
  }
  pre {
    margin: 0;
    padding: 0.9em 1.3em;
    color: ${theme.muted};
    font: 0.923em/1.6 ${mono};
    white-space: pre-wrap;
  }
  :is(.entry, .tree) pre {
    margin: 0.2em 0.9em 0.8em;
    padding: 0.7em 0.9em;
    border-radius: ${theme.radius};
    background: ${theme.fill};
  }
  .key {
    color: ${theme.text};
  }
  .string {
    color: ${theme.success};
  }
  .literal,
  .id {
    color: ${theme.accentText};
  }
  .group {
    display: flex;
    align-items: baseline;
    gap: 0.6em;
    padding: 0.5em 1.2em;
    background: color-mix(in srgb, ${theme.fill} 60%, transparent);
    color: ${theme.muted};
  }
  .group > span {
    flex: none;
  }
  .group > :last-child {
    margin-left: auto;
  }
  .tree {
    padding-block: 0.4em;
  }
  .node {
    display: flex;
    box-sizing: border-box;
    width: 100%;
    margin: 0;
    padding: 0 1.2em;
    border: 0;
    background: none;
    font: inherit;
    line-height: max(2em, 24px);
    text-align: start;
  }
  button.node {
    cursor: pointer;
  }
  .node > i {
    flex: none;
    width: 0.7em;
    margin-left: 0.25em;
    border-left: 1px solid ${theme.border};
  }
  .line .missing {
    color: ${theme.warning};
  }
  .aside,
  .empty {
    margin: 0;
    padding: 0.6em 1.2em;
    color: ${theme.muted};
  }
  .empty {
    padding-block: 4em;
    text-align: center;
  }
  .more {
    display: flex;
    margin: 0.4em auto;
  }
  .scroller > div {
    display: flow-root;
    container-type: inline-size;
  }
  @container (max-width: 400px) {
    time {
      display: none;
    }
    summary {
      grid-template-columns: auto minmax(0, 1fr);
    }
  }
`;

export const inspectorStyles = [frameStyles, focusStyles, buttonStyles, panelBoxStyles, chrome, views];
