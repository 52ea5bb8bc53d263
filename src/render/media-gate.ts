import { css, html, nothing, type ReactiveElement, type TemplateResult } from 'lit';
import type { Media, Services } from './services.js';
import { theme } from '../theme/theme.js';

export interface MediaView {
  kind: 'image' | 'video' | 'audio';
  /** What the media shows, if known. */
  label?: string;
  /** Drawn on the placeholder. */
  symbol?: unknown;
  /** Draws the media itself, which must call `onError` if it fails. */
  draw(src: string, onError: () => void): TemplateResult;
}

/** The placeholder that `MediaGate` draws. */
export const mediaStyles = css`
  .placeholder {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 0.25em 0.5em;
    box-sizing: border-box;
    max-width: 100%;
    min-height: 24px;
    margin: 0;
    padding: 0.25em 0.625em;
    overflow: hidden;
    border: 1px solid transparent;
    border-radius: ${theme.radius};
    background: ${theme.fill};
    color: ${theme.muted};
    font: inherit;
    font-size: 0.867em;
    line-height: 1.3;
    text-align: center;
  }
  button.placeholder {
    cursor: pointer;
  }
  button.placeholder:hover {
    background: ${theme.accentWash};
    color: ${theme.accentText};
  }
`;

/** Applies the media policy for one element. A click allows that exact URL only, so a URL can't change under it. */
export class MediaGate {
  /** Goes up whenever a URL is allowed or fails. */
  version = 0;
  #host: ReactiveElement;
  #states = new Map<string, 'allowed' | 'failed'>();

  constructor(host: ReactiveElement) {
    this.#host = host;
  }

  /** The absolute URL, if it may load now. */
  source(services: Services, url: string | undefined): string | undefined {
    return this.#source(url ? services.media(url) : undefined);
  }

  #source(media?: Media): string | undefined {
    const state = media && this.#states.get(media.url);
    return (state ? state === 'allowed' : media?.allowed) ? media!.url : undefined;
  }

  /** The media, or a placeholder for it. One in a button can't be a button itself, so it is not `clickable`. */
  render(services: Services, url: string, { kind, label, symbol, draw }: MediaView, clickable = true): TemplateResult {
    const media = url ? services.media(url) : undefined;
    const src = this.#source(media);
    if (src) return draw(src, () => this.#set(src, 'failed'));

    const { strings } = services;
    const name = label || strings[kind];
    if (clickable && media && !this.#states.has(media.url)) {
      const offer = strings.loadFrom.replace('{host}', () => media.host || 'data:');
      const title = `${name}: ${offer}`;
      return html`<button type="button" class="placeholder" part="placeholder" title=${title} aria-label=${title}
        @click=${() => this.#allow(media.url)}>${symbol ?? `${name}:`} <span>${offer}</span></button>`;
    }
    // Without a URL, the data is still on its way.
    return html`<span class="placeholder" part="placeholder" role="img"
      aria-label=${url && clickable ? `${name}: ${strings.unavailable}` : name}
      >${symbol ?? name}${url && symbol ? html`<span>${label || strings.unavailable}</span>` : nothing}</span>`;
  }

  #set(url: string, state: 'allowed' | 'failed'): void {
    this.#states.set(url, state);
    this.version++;
    this.#host.requestUpdate();
  }

  async #allow(url: string): Promise<void> {
    this.#set(url, 'allowed');
    await this.#host.updateComplete;
    // The button that had focus is gone.
    for (const element of this.#host.renderRoot.querySelectorAll<HTMLImageElement>('[src]')) {
      if (element.getAttribute('src') !== url) continue;
      if (element.localName === 'img') element.tabIndex = -1;
      return element.focus();
    }
  }
}
