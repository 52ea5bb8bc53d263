import { html, nothing, type ReactiveElement } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { MarkedToken, Token, Tokens } from 'marked';
import { split, type Chunk } from './chunks.js';
import { asItIs, isOverBudget, lex } from './lexer.js';
import { collection, draw, entries, heading, type Embeds } from './view.js';
import { isPlainText } from './plain.js';
import { MediaGate } from '../render/media-gate.js';
import type { Services } from '../render/services.js';

/** Text past this many characters is shown as it is. */
const MAX_LENGTH = 200_000;
/** Text no longer than this is always cheap. */
const SHORT = 300;
/**
 * One line that is no block. It starts with a word; or it is a label such as "-", "3." or "> 5", or a fragment such as
 * " - each", and not a list or a quote.
 */
const INLINE = /^(?!#+ +\S)(\P{L}*$|[ \t]|\**\p{L})/u;

type Collection = Tokens.List | Tokens.Table;
type LexedChunk = Chunk & { tokens: Token[] };

/**
 * Draws Markdown for one element, whose styles must include `markdownStyles`. Keep one for each text: when the text
 * grows, only its last block is lexed and drawn again.
 */
export class Markdown {
  #host: ReactiveElement;
  #getServices: () => Services;
  /** Asked for only when a link or an image needs them. */
  #services?: Services;
  #gate: MediaGate;
  #text = '';
  #chunks: LexedChunk[] = [];

  constructor(host: ReactiveElement, getServices: () => Services) {
    this.#host = host;
    this.#getServices = getServices;
    this.#gate = new MediaGate(host);
  }

  /** With a `level`, paragraphs and headings become headings of that level. */
  render(text: string, level = 0): unknown {
    if (isPlainText(text)) return level && text ? heading(level, text) : html`<span>${text}</span>`;
    const embeds = this.#embeds;
    if (text.length < SHORT && !/[\n\r]/.test(text) && INLINE.test(text)) {
      const content = draw(lex(text, true), embeds);
      return level ? heading(level, content) : html`<p>${content}</p>`;
    }

    this.#update(text.slice(0, MAX_LENGTH).replace(/\r\n?/g, '\n'));
    this.#services &&= this.#getServices();
    const settings = [this.#services, this.#gate.version, level];
    const views: unknown[] = [];
    // A list or a table continues across chunks.
    let open: { token: Collection; content: unknown[] } | undefined;
    for (const { tokens, header } of this.#chunks) {
      for (const token of tokens as MarkedToken[]) {
        const once = (view: () => unknown) => guard([token, ...settings], view);
        if (token.type === 'list' || token.type === 'table') {
          const continues = token.type === 'list' ? (open?.token as Tokens.List)?.ordered === token.ordered : header;
          if (!open || !continues) views.push(collection(token, (open = { token, content: [] }).content, embeds));
          open.content.push(once(() => entries(token, embeds)));
        } else {
          open = undefined;
          const isTitle = level && (token.type === 'paragraph' || token.type === 'heading');
          views.push(once(() => (isTitle ? heading(level, draw(token.tokens, embeds)) : draw([token], embeds))));
        }
      }
    }
    if (text.length > MAX_LENGTH) views.push(draw([asItIs(text.slice(MAX_LENGTH))], embeds));
    return views;
  }

  #update(text: string): void {
    if (text === this.#text) return;
    if (!text.startsWith(this.#text)) this.#chunks = [];
    this.#text = text;

    // The last line may have been cut short, so the chunk before it may yet take it in.
    const tail = this.#chunks.splice(-2);
    for (const chunk of split(text, tail[0] ?? { start: 0, header: '' })) {
      const { start, header, source } = chunk;
      const known = tail.shift();
      const givesUp = text.length > SHORT && isOverBudget();
      const tokens = givesUp
        ? [asItIs(text.slice(start))]
        : known?.source === source && known.tokens[0]?.type !== 'plain'
          ? known.tokens
          : lex(header + source);
      this.#chunks.push({ ...chunk, tokens: tokens.filter(({ type }) => type !== 'space') });
      if (givesUp) break;
    }
  }

  get #embeds(): Embeds {
    const services = () => (this.#services = this.#getServices());
    // Nothing inside a button or a Modal's trigger may be interactive.
    const interactive = () => !this.#host.closest('a2s-button,[slot=trigger]');
    return {
      link(url, title, label) {
        const href = interactive() && services().link(url);
        const onClick = (event: MouseEvent) => {
          if (event.ctrlKey || event.metaKey || event.shiftKey) return;
          event.preventDefault();
          services().navigate(href as string);
        };
        return href
          ? html`<a part="link" href=${href} title=${title ?? nothing} target="_blank" rel="noopener noreferrer"
              @click=${onClick}>${label}</a>`
          : label;
      },
      image: (url, alt, inLink) =>
        this.#gate.render(
          services(),
          url,
          {
            kind: 'image',
            label: alt,
            draw: (src, onError) => html`<img referrerpolicy="no-referrer" alt=${alt} src=${src} @error=${onError}>`,
          },
          !inLink && interactive(),
        ),
    };
  }
}
