import type { ReactiveController, ReactiveElement } from 'lit';
import { flatParent } from './flat-parent.js';

/** Whether a computed colour is dark. Undefined if it is mostly transparent. */
function isDark(color: string): boolean | undefined {
  const [a = 0, b = 0, c = 0, alpha = 1] = color.match(/(?<![\w.-])-?[\d.]+(e-\d+)?/g)?.map(Number) ?? [];
  if (alpha < 0.5) return undefined;
  if (/^ok/.test(color)) return a < 0.57;
  if (/^l/.test(color)) return a < 50;
  return 0.3 * a + 0.59 * b + 0.11 * c < (/^rgb/.test(color) ? 120 : 0.47);
}

/** The element and all that it is drawn in. */
function ancestry(element: Element | undefined): Element[] {
  const chain = [];
  for (; element; element = flatParent(element)) chain.push(element);
  return chain;
}

/**
 * Picks light or dark to suit the page behind the host, unless its `theme` says otherwise. It reads the page's styles
 * on connecting and when they may have changed, never for a message.
 *
 * On the host's `.frame` it sets `data-backdrop` while the theme is the opposite of the page's, and
 * `data-system-font` while the page has the browser's default font.
 */
export class ColorScheme implements ReactiveController {
  #host: ReactiveElement & { theme?: string };
  #darkPage?: boolean;
  #darkSystem?: MediaQueryList;
  #defaultFont = false;
  #listening?: AbortController;
  #attributes?: MutationObserver;
  #nextRead = 0;

  constructor(host: ReactiveElement & { theme?: string }) {
    (this.#host = host).addController(this);
  }

  get value(): 'light' | 'dark' {
    const { theme } = this.#host;
    if (theme === 'light' || theme === 'dark') return theme;
    return (theme === 'auto' ? this.#darkSystem?.matches : this.#darkPage) ? 'dark' : 'light';
  }

  hostConnected(): void {
    const host = this.#host;
    const chain = ancestry(host);
    this.#listening = new AbortController();
    const options = { signal: this.#listening.signal };
    const onTransition = ({ target }: Event) => {
      if (target === this.#frame || chain.includes(target as Element)) this.#readSoon();
    };
    const onSystemChange = () => {
      this.#readSoon();
      host.requestUpdate();
    };

    this.#attributes = new MutationObserver(this.#readSoon);
    for (const element of chain) this.#attributes.observe(element, { attributes: true });
    for (const root of [document, host.renderRoot]) root.addEventListener('transitionend', onTransition, options);
    this.#darkSystem = matchMedia('(prefers-color-scheme: dark)');
    this.#darkSystem.addEventListener('change', onSystemChange, options);
    // Style sheets may still be on their way.
    addEventListener('load', this.#readSoon, options);
    this.#darkPage = undefined;
    host.requestUpdate();
  }

  hostDisconnected(): void {
    this.#listening?.abort();
    this.#attributes?.disconnect();
    cancelAnimationFrame(this.#nextRead);
    this.#nextRead = 0;
  }

  #readSoon = (): void => {
    this.#nextRead ||= requestAnimationFrame(() => {
      this.#nextRead = 0;
      if (this.#read()) this.#host.requestUpdate();
    });
  };

  hostUpdate(): void {
    if (this.#darkPage === undefined) this.#read();
  }

  hostUpdated(): void {
    const frame = this.#frame;
    frame?.toggleAttribute('data-backdrop', (this.value === 'dark') !== this.#darkPage);
    frame?.toggleAttribute('data-system-font', this.#defaultFont);
  }

  get #frame() {
    return this.#host.renderRoot.querySelector('.frame');
  }

  /** Returns whether anything changed. */
  #read(): boolean {
    const { color, fontFamily } = getComputedStyle(this.#host);
    let dark: boolean | undefined;
    for (const element of ancestry(this.#host)) {
      const { backgroundColor, backgroundImage } = getComputedStyle(element);
      dark = isDark(backgroundColor);
      if (dark !== undefined || backgroundImage !== 'none') break;
    }
    // Over a picture or the bare canvas, light text means a dark page.
    dark ??= isDark(color) === false;
    const defaultFont =
      /^("?Times( New Roman)?"?|-webkit-standard)$/.test(fontFamily) ||
      (fontFamily === 'serif' && CSS.supports('-moz-appearance:none'));
    const changed = dark !== this.#darkPage || defaultFont !== this.#defaultFont;
    this.#darkPage = dark;
    this.#defaultFont = defaultFont;
    return changed;
  }
}
