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
  #stop?: () => void;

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
    const listening = new AbortController();
    const options = { signal: listening.signal };
    let frame = 0;
    const check = () => (frame ||= requestAnimationFrame(() => ((frame = 0), this.#read() && host.requestUpdate())));
    const onTransition = ({ target }: Event) =>
      (target === this.#frame || chain.includes(target as Element)) && check();
    const observer = new MutationObserver(check);

    for (const element of chain) observer.observe(element, { attributes: true });
    for (const root of [document, host.renderRoot]) root.addEventListener('transitionend', onTransition, options);
    this.#darkSystem = matchMedia('(prefers-color-scheme: dark)');
    this.#darkSystem.addEventListener('change', () => (check(), host.requestUpdate()), options);
    // Style sheets may still be on their way.
    addEventListener('load', check, options);
    this.#stop = () => (listening.abort(), observer.disconnect(), cancelAnimationFrame(frame));
    this.#darkPage = undefined;
    host.requestUpdate();
  }

  hostDisconnected(): void {
    this.#stop?.();
  }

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
