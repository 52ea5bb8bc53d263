import type { UiNode } from '../state/node.js';
import type { Rows } from '../state/rows.js';
import { setAttribute } from './dom.js';
import { flatParent } from './flat-parent.js';

/** A row, or a spacer that stands for `count` rows. */
interface Piece {
  element: HTMLElement;
  index: number;
  count: number;
}

type Span = [from: number, to: number];

/** The window moves when fewer pixels than this are drawn beyond the view, and then draws `AHEAD` more. */
const MARGIN = 100;
const AHEAD = 200;
const MOST_ROWS = 200;
/** Browsers can't lay out anything much longer. */
const MOST_PIXELS = 15e6;

/** Keeps a long template's window over the part that can be seen, whatever scrolls it. Rows may differ in size. */
export class ListWindow {
  #pieces: Piece[] = [];
  #spacers: HTMLElement[] = [];
  /** The size that a spacer gives each row. */
  #pitch = 48;
  #horizontal = false;
  #reversed = false;
  /** What must stay where it is while the window moves: an edge of a piece, and where that was. */
  #anchor?: { element?: HTMLElement; edge: 0 | 1; at: number };
  #scrollers: Element[] = [];
  #listening = new AbortController();
  /** Moves in a row without a scroll. It is bounded, as odd layouts might never settle. */
  #moves = 0;
  #onScroll = () => ((this.#moves = 0), this.measure());
  #observer = new IntersectionObserver(this.#onScroll);

  constructor(
    readonly element: HTMLElement,
    readonly rows: Rows,
  ) {}

  /** The container's children for these rows, with spacers for the rest; undefined if nothing about them changed. */
  layout(nodes: UiNode[], elementOf: (node: UiNode) => HTMLElement | undefined): HTMLElement[] | undefined {
    const { length } = this.rows;
    const pieces: Piece[] = [];
    let next = 0;
    let used = 0;
    const skipTo = (index: number) => {
      if (index > next)
        pieces.push({ element: (this.#spacers[used++] ??= this.#spacer()), index: next, count: index - next });
    };
    for (const node of nodes) {
      const element = elementOf(node);
      const index = node.scope.index!;
      if (!element) continue;
      skipTo(index);
      pieces.push({ element, index, count: 1 });
      next = index + 1;
      setAttribute(element, 'aria-posinset', next);
      setAttribute(element, 'aria-setsize', length);
    }
    // Until its rows' component arrives, the list takes no room.
    if (next) skipTo(length);
    for (const spacer of this.#spacers.splice(used)) {
      this.#observer.unobserve(spacer);
      spacer.remove();
    }
    const before = this.#pieces;
    this.#pieces = pieces;
    const same = (piece: Piece, i: number) => piece.element === before[i].element && piece.count === before[i].count;
    if (pieces.length === before.length && pieces.every(same) && !this.#anchor) return;
    this.#size();
    return pieces.map((piece) => piece.element);
  }

  #spacer(): HTMLElement {
    const spacer = Object.assign(document.createElement('div'), { className: 'spacer', ariaHidden: 'true' });
    spacer.style.overflowAnchor = 'none';
    this.#observer.observe(spacer);
    return spacer;
  }

  #size(): void {
    const pitch = Math.min(this.#pitch, MOST_PIXELS / this.rows.length);
    for (const { element, count } of this.#pieces) {
      if (!this.#spacers.includes(element)) continue;
      element.style[this.#horizontal ? 'width' : 'height'] = `${Math.round(count * pitch)}px`;
      element.style[this.#horizontal ? 'height' : 'width'] = '1px';
    }
  }

  /** Positions run the way that the rows do. */
  #span({ top, bottom, left, right }: Pick<DOMRect, 'top' | 'bottom' | 'left' | 'right'>): Span {
    return !this.#horizontal ? [top, bottom] : this.#reversed ? [-right, -left] : [left, right];
  }

  #spanOf(element: Element): Span {
    return this.#span(element.getBoundingClientRect());
  }

  /** The range that isn't scrolled or clipped away. It also listens to whatever could change that. */
  #visible(): Span {
    const options = { passive: true, signal: this.#listening.signal };
    const { flexDirection, direction } = getComputedStyle(this.element);
    if (this.#horizontal !== (flexDirection === 'row')) {
      this.#horizontal = !this.#horizontal;
      this.#size();
    }
    this.#reversed = direction === 'rtl';
    let [from, to] = this.#span({ top: 0, left: 0, bottom: innerHeight, right: innerWidth });
    const { body, documentElement } = document;
    this.#scrollers = [];
    for (let at: Element | undefined = this.element; at && at !== documentElement; at = flatParent(at)) {
      const { overflowY, position } = getComputedStyle(at);
      // The body's overflow belongs to the viewport, unless the root has one of its own.
      if (overflowY !== 'visible' && (at !== body || getComputedStyle(documentElement).overflowY !== 'visible')) {
        const [start, end] = this.#spanOf(at);
        [from, to] = [Math.max(from, start), Math.min(to, end)];
        this.#scrollers.push(at);
        at.addEventListener('scroll', this.#onScroll, options);
      }
      if (position === 'fixed') break;
    }
    addEventListener('scroll', this.#onScroll, options);
    return [from, to];
  }

  /** Notes where the first row in view is, before the rows change. */
  hold(): void {
    if (this.#anchor || !this.#pieces.length || !(this.rows.start || this.#pieces[0].count > 1)) return;
    const [from, to] = this.#visible();
    for (const { element } of this.#pieces) {
      const [at, end] = this.#spanOf(element);
      if (end > from && at < to && !this.#spacers.includes(element)) this.#anchor ??= { element, edge: 0, at };
    }
  }

  /** Rows are rarely the size of the spacer they replace, so this scrolls by the difference. */
  #restore(): void {
    const anchor = this.#anchor;
    this.#anchor = undefined;
    const element = anchor && (anchor.element ?? this.#pieces.at(-1)!.element);
    const shift = element?.isConnected ? this.#spanOf(element)[anchor!.edge] - anchor!.at : 0;
    if (Math.abs(shift) < 1) return;
    const scrolls = (at: Element) =>
      this.#horizontal ? at.scrollWidth > at.clientWidth : at.scrollHeight > at.clientHeight;
    const by = this.#horizontal ? { left: this.#reversed ? -shift : shift } : { top: shift };
    (this.#scrollers.find(scrolls) ?? window).scrollBy({ ...by, behavior: 'instant' });
  }

  /** Moves the window if it doesn't cover the view. */
  measure(): void {
    const { rows } = this;
    const pieces = this.#pieces;
    if (!this.element.isConnected) return this.#deafen();
    if (!pieces.length || !this.element.getClientRects().length) return;
    this.#restore();
    const [from, to] = this.#visible();
    const spans = pieces.map(({ element }) => this.#spanOf(element));
    // With no spacer above it, the estimate can change without moving anything in view.
    const shown = pieces.findIndex(({ index }) => index >= rows.end);
    const pitch = shown > 0 && rows.start === 0 ? Math.max(8, (spans[shown][0] - spans[0][0]) / rows.end) : this.#pitch;
    if (Math.abs(pitch - this.#pitch) > 1 && spans[0][0] >= from - MARGIN) {
      this.#pitch = pitch;
      spans[shown][1] = spans[shown][0] + pieces[shown].count * pitch;
      this.#size();
    }
    const end = spans.at(-1)![1];
    if (from >= to || spans[0][0] > to + MARGIN || end < from - MARGIN) return;

    const indexAt = (position: number) => {
      const i = spans.findIndex(([, to]) => to > position);
      if (i < 0) return rows.length - 1;
      const [start, stop] = spans[i];
      return pieces[i].index + Math.floor((Math.max(0, position - start) / (stop - start || 1)) * pieces[i].count);
    };
    if ((indexAt(from - MARGIN) >= rows.start && indexAt(to + MARGIN) < rows.end) || this.#moves++ > 8) return;

    if (end <= to + 1 && spans[0][0] < from && rows.end < rows.length) this.#anchor = { edge: 1, at: end };
    const start = indexAt(from - MARGIN - AHEAD);
    rows.show(start, Math.min(indexAt(to + MARGIN + AHEAD) + 1, start + MOST_ROWS));
  }

  #deafen(): void {
    this.#listening.abort();
    this.#listening = new AbortController();
  }

  dispose(): void {
    this.#deafen();
    this.#observer.disconnect();
    for (const { element } of this.#pieces.splice(0)) {
      if (this.#spacers.includes(element)) element.remove();
      element.ariaPosInSet = element.ariaSetSize = null;
    }
  }
}
