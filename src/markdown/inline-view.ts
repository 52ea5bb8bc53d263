/** Draws the tokens of a line through Lit templates, so that the text never becomes HTML. */
import { html, nothing } from 'lit';
import { memoize } from '../protocol/json.js';
import type { Embeds } from './embeds.js';
import type { Lexed } from './lexer.js';

/** Unparsed text with this many lines runs them together, as laying them out would take seconds. */
const MAX_LINES = 50_000;

// The browser's caption parser knows every HTML entity, and unlike its HTML parser needs no Trusted Types policy.
const entity = memoize((name) => new VTTCue(0, 0, name).getCueAsHTML().textContent);
const decode = (text: string) => text.replace(/&#?\w{1,32};/g, entity);

export const drawUnlexed = (text: string) =>
  html`<span class=${text.split('\n', MAX_LINES).length < MAX_LINES ? 'plain' : nothing}>${text}</span>`;

function drawToken(token: Lexed, embeds: Embeds, inLink: boolean): unknown {
  const inside = (tokens: unknown[]) => drawInline(tokens as Lexed[], embeds, inLink || token.type === 'link');
  switch (token.type) {
    case 'text':
      return decode(token.text);
    case 'escape':
      return token.text;
    case 'strong':
      return html`<strong>${inside(token.tokens)}</strong>`;
    case 'em':
      return html`<em>${inside(token.tokens)}</em>`;
    case 'del':
      return html`<del>${inside(token.tokens)}</del>`;
    case 'codespan':
      return html`<code part="code">${token.text}</code>`;
    case 'link':
      return embeds.link(decode(token.href), token.title ? decode(token.title) : undefined, inside(token.tokens));
    case 'image':
      return embeds.image(decode(token.href), decode(token.text), inLink);
    case 'br':
    case 'html':
      return html`<br>`;
    default:
      return drawUnlexed(token.raw);
  }
}

/** `lastView` takes the place of the last token's. */
export function drawInline(tokens: Lexed[], embeds: Embeds, inLink = false, lastView?: unknown): unknown {
  const views = tokens.map((token) => drawToken(token, embeds, inLink));
  if (lastView) views[views.length - 1] = lastView;
  return views.length === 1 ? views[0] : views;
}
