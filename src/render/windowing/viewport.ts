import { flatParent } from '../flat-parent.js';

/** A range of pixels, which runs the way that the rows do. */
export type Span = [from: number, to: number];

/** The part of a container that can be seen, whatever scrolls or clips it. */
export class Viewport {
  horizontal = false;
  #reversed = false;
  #scrollers: Element[] = [];
  #listening = new AbortController();

  constructor(
    readonly container: Element,
    readonly onScroll: () => void,
  ) {}

  #span({ top, bottom, left, right }: Pick<DOMRect, 'top' | 'bottom' | 'left' | 'right'>): Span {
    if (!this.horizontal) return [top, bottom];
    return this.#reversed ? [-right, -left] : [left, right];
  }

  spanOf(element: Element): Span {
    return this.#span(element.getBoundingClientRect());
  }

  /** The range that isn't scrolled or clipped away. It also listens to whatever could change that. */
  visible(): Span {
    const options = { passive: true, signal: this.#listening.signal };
    const { display, flexDirection, direction } = getComputedStyle(this.container);
    this.horizontal = display.endsWith('flex') && flexDirection === 'row';
    this.#reversed = direction === 'rtl';
    let [from, to] = this.#span({ top: 0, left: 0, bottom: innerHeight, right: innerWidth });
    const { body, documentElement } = document;
    this.#scrollers = [];
    for (let at: Element | undefined = this.container; at && at !== documentElement; at = flatParent(at)) {
      const { overflowY, position } = getComputedStyle(at);
      // The body's overflow belongs to the viewport, unless the root has one of its own.
      if (overflowY !== 'visible' && (at !== body || getComputedStyle(documentElement).overflowY !== 'visible')) {
        const [start, end] = this.spanOf(at);
        [from, to] = [Math.max(from, start), Math.min(to, end)];
        this.#scrollers.push(at);
        at.addEventListener('scroll', this.onScroll, options);
      }
      if (position === 'fixed') break;
    }
    addEventListener('scroll', this.onScroll, options);
    return [from, to];
  }

  scrollBy(pixels: number): void {
    const scrolls = (at: Element) =>
      this.horizontal ? at.scrollWidth > at.clientWidth : at.scrollHeight > at.clientHeight;
    const by = this.horizontal ? { left: this.#reversed ? -pixels : pixels } : { top: pixels };
    (this.#scrollers.find(scrolls) ?? window).scrollBy({ ...by, behavior: 'instant' });
  }

  /** Stops listening, until `visible` is next called. */
  stop(): void {
    this.#listening.abort();
    this.#listening = new AbortController();
  }
}
