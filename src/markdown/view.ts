/** Draws Markdown tokens through Lit templates, so that the text never becomes HTML. */
import { html, nothing } from 'lit';
import type { MarkedToken, Token, Tokens } from 'marked';
import { memoize } from '../protocol/json.js';

/** How links and images are drawn, which depends on the surface's policy. */
export interface Embeds {
  link(url: string, title: string | undefined, label: unknown): unknown;
  image(url: string, alt: string, inLink: boolean): unknown;
}

/** Unparsed text with this many lines runs them together, as laying them out would take seconds. */
const MAX_LINES = 50_000;

// The browser's caption parser knows every HTML entity, and unlike its HTML parser needs no Trusted Types policy.
const entity = memoize((name) => new VTTCue(0, 0, name).getCueAsHTML().textContent);
const decode = (text: string) => text.replace(/&#?\w{1,32};/g, entity);

export const heading = (level: number, content: unknown) =>
  [
    html`<h1 part="heading">${content}</h1>`,
    html`<h2 part="heading">${content}</h2>`,
    html`<h3 part="heading">${content}</h3>`,
    html`<h4 part="heading">${content}</h4>`,
    html`<h5 part="heading">${content}</h5>`,
    html`<h6 part="heading">${content}</h6>`,
  ][level - 1];

/** The items of a list or the rows of a table. */
export const entries = (token: Tokens.List | Tokens.Table, embeds: Embeds) =>
  token.type === 'list'
    ? token.items.map((item) => html`<li>${draw(item.tokens, embeds)}</li>`)
    : token.rows.map(
        (row) =>
          html`<tr>${row.map((cell) => html`<td class=${cell.align ?? nothing}>${draw(cell.tokens, embeds)}</td>`)}</tr>`,
      );

/** A list or a table around its entries. */
export function collection(token: Tokens.List | Tokens.Table, content: unknown, embeds: Embeds) {
  if (token.type === 'list')
    return token.ordered ? html`<ol start=${token.start}>${content}</ol>` : html`<ul>${content}</ul>`;
  const header = token.header.map((cell) => html`<th class=${cell.align ?? nothing}>${draw(cell.tokens, embeds)}</th>`);
  return html`<div class="table" tabindex="0"><table part="table"><thead><tr>${header}</tr></thead><tbody>${content}</tbody></table></div>`;
}

export function draw(tokens: Token[], embeds: Embeds, inLink = false): unknown {
  const views = (tokens as MarkedToken[]).map((token) => {
    const content = 'tokens' in token && token.tokens && draw(token.tokens, embeds, inLink || token.type === 'link');
    switch (token.type) {
      case 'text':
        return content || decode(token.text).replace(/^\[([ x])] /, (_, mark) => (mark === 'x' ? '☑ ' : '☐ '));
      case 'escape':
        return token.text;
      case 'paragraph':
        return html`<p>${content}</p>`;
      case 'heading':
        // A lone # is a label, or a heading whose words are still on their way.
        return token.text ? heading(token.depth, content) : html`<p>${token.raw}</p>`;
      case 'strong':
        return html`<strong>${content}</strong>`;
      case 'em':
        return html`<em>${content}</em>`;
      case 'del':
        // Prices and estimates such as ~5 to 10~ are not struck out.
        return token.raw.startsWith('~~') ? html`<del>${content}</del>` : ['~', content, '~'];
      case 'codespan':
        return html`<code part="code">${token.text}</code>`;
      case 'code':
        return html`<pre part="code" dir="ltr"><code>${token.text}</code></pre>`;
      case 'blockquote':
        return html`<blockquote>${content}</blockquote>`;
      case 'list':
      case 'table':
        return collection(token, entries(token, embeds), embeds);
      case 'link':
        return embeds.link(decode(token.href), token.title ? decode(token.title) : undefined, content);
      case 'image':
        return embeds.image(decode(token.href), decode(token.text), inLink);
      case 'br':
        return html`<br>`;
      case 'hr':
        return html`<hr>`;
      case 'space':
        return nothing;
      default:
        return html`<span class=${token.raw.split('\n', MAX_LINES).length < MAX_LINES ? 'plain' : nothing}>${token.raw}</span>`;
    }
  });
  return views.length === 1 ? views[0] : views;
}
