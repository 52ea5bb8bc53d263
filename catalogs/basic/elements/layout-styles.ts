import { css } from 'lit';
import { theme } from '../../../src/catalog-api.js';

/** For texts and containers. A rule for the element itself is one `:host()`; among those, the later one wins. */
export const layoutStyles = css`
  :host(a2s-text) {
    display: block;
    max-width: 100%;
  }
  /* On a right-to-left page, a phone number or an English sentence keeps its own order. */
  :host(a2s-text:dir(rtl)) {
    unicode-bidi: plaintext;
    text-align: -webkit-match-parent;
    text-align: match-parent;
  }
  :host(a2s-text[data-variant='caption']) {
    color: ${theme.muted};
    font-size: 0.867em;
  }
  :host(a2s-card) {
    display: block;
    box-sizing: border-box;
    max-width: 100%;
    padding: calc(${theme.space} * 1.5);
    border: 1px solid ${theme.border};
    border-radius: calc(${theme.radius} * 1.75);
    background: ${theme.surface};
    box-shadow: ${theme.shadow};
    color: ${theme.text};
  }
  :host(:is(a2s-row, a2s-column, a2s-list)) {
    display: flex;
    gap: ${theme.space};
    box-sizing: border-box;
    max-width: 100%;
  }
  :host(a2s-row) {
    flex-wrap: wrap;
    gap: calc(${theme.space} * 5 / 6);
  }
  :host(a2s-column) {
    flex-direction: column;
  }
  :host(a2s-list) {
    flex-direction: column;
    counter-reset: item;
  }
  :host(a2s-list[data-direction]) {
    flex-direction: row;
    /* Room for shadows and focus rings, which scrolling would clip. */
    padding-block: 4px 8px;
    overflow-x: auto;
    scrollbar-width: thin;
  }
  /* Paper doesn't scroll, whatever height the page has given a list. */
  @media print {
    :host(:is(a2s-column, a2s-list)) {
      max-height: none !important;
      overflow: visible !important;
    }
    :host(a2s-list[data-direction]) {
      flex-wrap: wrap;
    }
  }
  :host(:is(a2s-row, a2s-column, a2s-list)[data-justify='center']) {
    justify-content: center;
  }
  :host(:is(a2s-row, a2s-column, a2s-list)[data-justify='end']) {
    justify-content: end;
  }
  :host(:is(a2s-row, a2s-column, a2s-list)[data-justify='spaceBetween']) {
    justify-content: space-between;
  }
  :host(:is(a2s-row, a2s-column, a2s-list)[data-justify='spaceAround']) {
    justify-content: space-around;
  }
  :host(:is(a2s-row, a2s-column, a2s-list)[data-justify='spaceEvenly']) {
    justify-content: space-evenly;
  }
  :host(:is(a2s-row, a2s-column, a2s-list)[data-align='start']) {
    align-items: start;
  }
  :host(:is(a2s-row, a2s-column, a2s-list)[data-align='center']) {
    align-items: center;
  }
  :host(:is(a2s-row, a2s-column, a2s-list)[data-align='end']) {
    align-items: end;
  }
  :is(a2s-row, a2s-column, a2s-list)[data-justify='stretch'] > :not(a2s-icon, a2s-divider, div) {
    flex-grow: 1;
  }

  a2s-row > :not(a2s-text) {
    max-width: 100%;
  }
  /* These ask for little room, then grow to their full width. A child with a weight has an inline flex. */
  a2s-row > :is(a2s-text, a2s-check-box, a2s-choice-picker, a2s-card, a2s-row, a2s-column, a2s-list) {
    flex: 1 1 7em;
    min-width: 0;
    max-width: max-content;
  }
  a2s-row > :is(a2s-choice-picker, a2s-card) {
    flex-basis: 11em;
  }
  a2s-row > :is(a2s-text-field, a2s-date-time-input, a2s-slider, a2s-tabs, a2s-video, a2s-audio-player) {
    flex: 1 1 10em;
    width: auto;
  }
  a2s-row > [style*='flex'],
  a2s-row[data-justify='stretch'] > *,
  a2s-row:not([data-justify]) > a2s-image + a2s-column {
    max-width: 100%;
  }
  /* A child takes more than its share, or the next line, before a word or a figure in it breaks. */
  a2s-row > :is(a2s-text, a2s-row, a2s-column, a2s-list, a2s-card)[style*='flex'] {
    overflow-wrap: break-word;
  }
  /* A Card needs room for more than a word a line. */
  a2s-row > a2s-card[style*='flex']::before {
    content: '';
    display: block;
    width: 8em;
    max-width: 100%;
  }
  /* Inputs know their own least width. */
  a2s-row > [style*='flex']:not([data-one-line], a2s-slider) {
    min-width: auto;
  }
  a2s-row > a2s-image:not([data-variant]) {
    width: clamp(4em, 22%, 20em);
    aspect-ratio: 1;
  }
  a2s-row:not([data-justify='stretch']) > a2s-button:not([style*='flex']) {
    justify-items: start;
  }
  /* Text and controls don't stretch, so they line up by their words. */
  a2s-row:not([data-align]) > :is(a2s-text, a2s-button, a2s-modal, a2s-check-box, [data-one-line]) {
    align-self: baseline;
  }
  a2s-row > [data-one-line] {
    --a2s-stack: inline-block;
  }
  a2s-row:not([data-align]) > a2s-image {
    align-self: start;
  }

  /* Lines of text belong together more closely than blocks do. */
  a2s-column > a2s-text + a2s-text,
  a2s-image + a2s-column > a2s-row + a2s-text {
    margin-top: calc(${theme.space} * -2 / 3);
  }
  a2s-column[data-align] > a2s-row {
    align-self: stretch;
  }
  a2s-column[data-align='center'] > a2s-row:not([data-justify]) {
    justify-content: center;
  }
  a2s-column[data-align='end'] > a2s-row:not([data-justify]) {
    justify-content: end;
  }
  a2s-column[data-align='center'] > :is(a2s-text, a2s-button) {
    justify-items: center;
    text-align: center;
  }
  a2s-column[data-align='end'] > a2s-text {
    text-align: end;
  }
  /* An icon or an avatar at the head of a centred column is its emblem. */
  a2s-column[data-align='center'] > :is(a2s-icon, [data-variant='avatar']):first-child {
    font-size: 1.6em;
  }

  a2s-list[data-direction] > :not(div) {
    flex: none;
    max-width: min(18em, 85%);
  }
  a2s-list[data-liststyle] > :not(div) {
    position: relative;
    margin-inline-start: 1.75em;
    counter-increment: item;
  }
  a2s-list[data-liststyle] > :not(div)::before {
    content: '•';
    position: absolute;
    inset-inline-end: calc(100% + 0.5em);
    color: ${theme.muted};
    white-space: nowrap;
  }
  a2s-list[data-liststyle='ordered'] > :not(div)::before {
    content: counter(item) '.';
  }
  a2s-list[data-liststyle='ordered'] > [aria-posinset]::before {
    content: attr(aria-posinset) '.';
  }
`;
