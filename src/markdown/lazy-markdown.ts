import { html, nothing, type ReactiveElement } from 'lit';
import { Lazy } from '../loading/lazy.js';
import type { Services } from '../render/services.js';
import type { Markdown } from './markdown.js';
import { isPlainText } from './plain.js';

const code = new Lazy(() => import('./markdown.js'));

/** `Markdown`, whose parser is fetched for the first text that has marks. Until then that text shows as nothing. */
export class LazyMarkdown {
  #host: ReactiveElement;
  #getServices: () => Services;
  #markdown?: Markdown;
  #update = () => this.#host.requestUpdate();

  constructor(host: ReactiveElement, getServices: () => Services) {
    this.#host = host;
    this.#getServices = getServices;
  }

  /** With a `level`, paragraphs and headings become headings of that level. */
  render(text: string, level = 0): unknown {
    if (!this.#markdown && !level && isPlainText(text)) return html`<span>${text}</span>`;
    const loaded = code.value ?? this.#getServices().need(code, this.#update);
    if (!loaded) return nothing;
    this.#markdown ??= new loaded.Markdown(this.#host, this.#getServices);
    return this.#markdown.render(text, level);
  }
}
