import { html, nothing, type ReactiveElement } from 'lit';
import { Lazy } from '../loading/lazy.js';
import { Lull } from '../render/lull.js';
import type { Services } from '../render/services.js';
import { continues } from './continues.js';
import { directionOf } from './direction.js';
import type { Markdown } from './markdown.js';
import { isPlainText } from './plain.js';

export const markdownCode = new Lazy(() => import('./markdown.js'));

/** A text that has not grown for this many milliseconds is whole, and any marks left open in it are its own. */
const QUIET = 2000;
const ENDS_IN_MARK = /[*_~#|]$/;

export interface MarkdownOptions {
  /** The first text may already be the start of a longer one. Otherwise a text is known to stream when it grows. */
  streamed?: boolean;
}

/**
 * Draws Markdown for one element, whose styles must include `markdownStyles`. Keep one for each text. The parser is
 * fetched for the first text that has marks, which does not show until then.
 */
export class LazyMarkdown {
  #host: ReactiveElement;
  #getServices: () => Services;
  #streamed: boolean;
  #markdown?: Markdown;
  #text = '';
  /** The last text that was drawn without the parser. */
  #plain = '';
  #update = () => this.#host.requestUpdate();
  /** It waits while more of the text is expected. */
  #quiet = new Lull(QUIET, this.#update);

  constructor(host: ReactiveElement, getServices: () => Services, { streamed = false }: MarkdownOptions = {}) {
    this.#host = host;
    this.#getServices = getServices;
    this.#streamed = streamed;
  }

  /** With a `level`, paragraphs and headings become headings of that level. */
  render(text: string, level = 0): unknown {
    if (text !== this.#text) this.#changeTo(text);
    const unfinished = this.#quiet.waiting;
    if (!this.#markdown) {
      const isPlain = !level && isPlainText(text) && !(unfinished && ENDS_IN_MARK.test(text.slice(-1)));
      if (isPlain) this.#plain = text;
      const loaded = isPlain ? undefined : (markdownCode.value ?? this.#getServices().need(markdownCode, this.#update));
      if (!loaded) return this.#plain && continues(text, this.#plain) ? paragraph(this.#plain) : nothing;
      this.#markdown = new loaded.Markdown(this.#host, this.#getServices);
    }
    return this.#markdown.render(text, level, unfinished);
  }

  #changeTo(text: string): void {
    const grew = this.#text ? continues(text, this.#text) : this.#streamed;
    this.#text = text;
    if (grew) this.#quiet.restart();
    else this.#quiet.cancel();
  }
}

const paragraph = (text: string) => html`<p dir=${directionOf(text) ?? nothing}>${text}</p>`;
