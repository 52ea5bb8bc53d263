import { html, nothing } from 'lit';

/** More than this many characters would take long to draw. */
const MOST = 40_000;
const TOKEN = /("(?:[^"\\]|\\.)*"?)(:?)|-?\d[\d.e+-]*|true|false|null/g;

export const count = (number: number, noun: string) =>
  `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;

/** Indented, coloured JSON. */
export function jsonView(value: unknown) {
  const whole = JSON.stringify(value, null, 2) ?? '';
  const text = whole.slice(0, MOST);
  const pieces = [];
  let from = 0;
  for (const { 0: token, 1: string, 2: colon, index } of text.matchAll(TOKEN)) {
    const kind = colon ? 'key' : string ? 'string' : 'literal';
    pieces.push(html`${text.slice(from, index)}<span class=${kind}>${string ?? token}</span>`);
    from = index + (string ?? token).length;
  }
  const rest = whole.length - text.length;
  return html`<pre part="json">${pieces}${text.slice(from)}</pre>${
    rest ? html`<p class="aside">${count(rest, 'more character')} not shown.</p>` : nothing
  }`;
}
