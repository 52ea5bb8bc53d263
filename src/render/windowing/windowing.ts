import type { RowWindow } from '../../state/row-window.js';
import { order } from '../dom.js';
import type { Services } from '../services.js';
import { LimitNote, spellCounts, UNPRINTED } from './limit-note.js';
import { Viewport, type Span } from './viewport.js';
import { joinPage, type Expandable, type Purpose } from './whole-page.js';

/** Whoever draws the rows. */
export interface WindowOwner {
  readonly window: RowWindow;
  /** The window has moved, so `arrange` should be called soon. */
  redraw(): void;
  /** Draws the first `count` rows as well, or as many as it can afford, before it returns. Zero takes that back. */
  drawWhole(count: number, printing: boolean): void;
  services(): Services;
  /** Where to say that rows are left out, if not among them. */
  readonly noteParent?: Element;
}

export interface DrawnRow {
  element: HTMLElement;
  index: number;
}

/** A row, or a spacer that stands for `count` rows. */
interface Piece extends DrawnRow {
  count: number;
}

/** What must stay where it is while rows change: an edge of a piece, by default the last, and where that was. */
interface Anchor {
  element?: HTMLElement;
  edge: 0 | 1;
  at: number;
}

/** The window moves when fewer pixels than this are drawn beyond the view, and then draws `AHEAD` more. */
const MARGIN = 100;
const AHEAD = 200;
const MOST_ROWS = 200;
/** Browsers can't lay out anything much longer. */
const MOST_PIXELS = 15e6;
/** Moves in a row without a scroll are bounded, as an odd layout might never settle. */
const MOST_MOVES = 8;

/**
 * Keeps a long list's window over the part that can be seen, with a spacer for each run of rows left out. The container
 * is a flex box or a `tbody`, and rows may differ in size. To draw, call `hold`, make the rows of `window.indexes()`,
 * pass them to `arrange`, and call `measure`.
 */
export class Windowing implements Expandable {
  #pieces: Piece[] = [];
  #spacers: HTMLElement[] = [];
  /** The size that a spacer gives each row. */
  #pitch = 48;
  #anchor?: Anchor;
  #moves = 0;
  #onScroll = () => {
    this.#moves = 0;
    this.measure();
  };
  #viewport: Viewport;
  #observer = new IntersectionObserver(this.#onScroll);
  #leavePage = joinPage(this);
  #note?: LimitNote;
  /** How many rows find-in-page was given. They stay, as a page can't tell when the search is over. */
  #searchable?: number;
  /** Set while printing, with the place to come back to. */
  #printing?: { anchor?: Anchor };

  constructor(
    readonly container: HTMLElement,
    readonly owner: WindowOwner,
  ) {
    this.#viewport = new Viewport(container, this.#onScroll);
  }

  /** Puts the rows, which are in order, into the container. Returns whether there is anything new to measure. */
  arrange(rows: DrawnRow[]): boolean {
    const pieces: Piece[] = [];
    let next = 0;
    let spacersUsed = 0;
    const skipTo = (index: number) => {
      if (index <= next) return;
      pieces.push({ element: (this.#spacers[spacersUsed++] ??= this.#spacer()), index: next, count: index - next });
    };
    for (const { element, index } of rows) {
      skipTo(index);
      pieces.push({ element, index, count: 1 });
      next = index + 1;
    }
    // Until its rows' component arrives, the list takes no room.
    if (next) skipTo(this.owner.window.length);
    for (const spacer of this.#spacers.splice(spacersUsed)) {
      this.#observer.unobserve(spacer);
      spacer.remove();
    }

    const before = this.#pieces;
    this.#pieces = pieces;
    const same = (piece: Piece, i: number) => piece.element === before[i].element && piece.count === before[i].count;
    if (pieces.length === before.length && pieces.every(same)) return this.#anchor !== undefined;
    this.#size();
    order(
      this.container,
      pieces.map(({ element }) => element),
    );
    this.#noteLimit();
    return true;
  }

  #isSpacer = ({ element }: Piece) => this.#spacers.includes(element);

  #spacer(): HTMLElement {
    const spacer = document.createElement(this.container.localName === 'tbody' ? 'tr' : 'div');
    Object.assign(spacer, { className: 'spacer', ariaHidden: 'true' });
    spacer.style.overflowAnchor = 'none';
    this.#observer.observe(spacer);
    return spacer;
  }

  #size(): void {
    const pitch = Math.min(this.#pitch, MOST_PIXELS / this.owner.window.length);
    const [along, across] = this.#viewport.horizontal ? ['width', 'height'] : ['height', 'width'];
    for (const { element, count } of this.#pieces.filter(this.#isSpacer))
      Object.assign(element.style, { [along]: `${Math.round(count * pitch)}px`, [across]: '1px' });
  }

  #visible(): Span {
    const { horizontal } = this.#viewport;
    const visible = this.#viewport.visible();
    if (horizontal !== this.#viewport.horizontal) this.#size();
    return visible;
  }

  #spanAt = (piece: number) => this.#viewport.spanOf(this.#pieces[piece].element);

  /** The first piece that reaches past a position, or else the last. */
  #pieceAt(position: number): number {
    let [low, high] = [0, this.#pieces.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#spanAt(middle)[1] > position) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  #rowAt(position: number): number {
    const piece = this.#pieceAt(position);
    const { index, count } = this.#pieces[piece];
    const [start, end] = this.#spanAt(piece);
    const into = Math.floor((Math.max(0, position - start) / (end - start || 1)) * count);
    return index + Math.min(into, count - 1);
  }

  /** Notes where the first row in view is, before the rows change. */
  hold(): void {
    // With no spacer above the view, nothing is guessed that could move it.
    const hasSpacerAbove = this.owner.window.start > 0 || this.#spacers.length > 1;
    if (hasSpacerAbove && !this.#printing) this.#anchor ??= this.#firstInView();
  }

  #firstInView(): Anchor | undefined {
    const pieces = this.#pieces;
    const [from, to] = this.#visible();
    for (let piece = this.#pieceAt(from); piece < pieces.length; piece++) {
      const [at, end] = this.#spanAt(piece);
      if (at >= to || end <= from) break;
      if (!this.#isSpacer(pieces[piece])) return { element: pieces[piece].element, edge: 0, at };
    }
  }

  /** Rows are rarely the size of the spacer they replace, so this scrolls by the difference. */
  #restore(): void {
    const anchor = this.#anchor;
    this.#anchor = undefined;
    const element = anchor?.element ?? this.#pieces.at(-1)?.element;
    if (!anchor || !element?.isConnected) return;
    const shift = this.#viewport.spanOf(element)[anchor.edge] - anchor.at;
    if (Math.abs(shift) >= 1) this.#viewport.scrollBy(shift);
  }

  /** Learns the size of a row from the first ones. Only then can the guess change without moving anything in view. */
  #estimate(from: number): void {
    const gap = this.#pieces.findIndex(this.#isSpacer);
    if (this.owner.window.start > 0 || gap < 1) return;
    const [top] = this.#spanAt(0);
    const pitch = Math.max(8, (this.#spanAt(gap)[0] - top) / gap);
    if (Math.abs(pitch - this.#pitch) <= 1 || top < from - MARGIN) return;
    this.#pitch = pitch;
    this.#size();
  }

  /** Moves the window if it doesn't cover the view. */
  measure(): void {
    const { container, owner } = this;
    const { window } = owner;
    if (!container.isConnected) return this.#viewport.stop();
    const hasWork = this.#spacers.length > 0 || this.#anchor !== undefined;
    if (!hasWork || this.#printing || !this.#pieces.length || !container.getClientRects().length) return;
    this.#restore();
    const [from, to] = this.#visible();
    this.#estimate(from);

    const [top] = this.#spanAt(0);
    const [, bottom] = this.#spanAt(this.#pieces.length - 1);
    if (from >= to || top > to + MARGIN || bottom < from - MARGIN) return;
    const covered = this.#rowAt(from - MARGIN) >= window.start && this.#rowAt(to + MARGIN) < window.end;
    if (covered || this.#moves++ > MOST_MOVES) return;

    const scrolledToEnd = bottom <= to + 1 && top < from;
    if (scrolledToEnd && window.end < window.length) this.#anchor = { edge: 1, at: bottom };
    window.start = this.#rowAt(from - MARGIN - AHEAD);
    window.end = Math.min(this.#rowAt(to + MARGIN + AHEAD) + 1, window.start + MOST_ROWS);
    owner.redraw();
  }

  /** @internal */
  expand(most: number, purpose: Purpose): number {
    const { container, owner } = this;
    if (!container.getClientRects().length) return 0;
    const anchor = this.#firstInView();
    if (purpose === 'print') this.#printing ??= { anchor };
    else this.#searchable = most;
    this.#drawWhole(most, purpose === 'find' ? anchor : undefined);
    if (purpose === 'find' && this.#note) owner.services().announce(this.#note.element.textContent);
    return Math.min(most, owner.window.length);
  }

  /** @internal */
  afterPrint(): void {
    const printing = this.#printing;
    this.#printing = undefined;
    if (printing) this.#drawWhole(this.#searchable ?? 0, printing.anchor);
  }

  /** The rows that were drawn for a search need not be from now on. */
  endSearch(): void {
    this.#searchable = undefined;
    this.owner.window.whole = 0;
  }

  #drawWhole(count: number, anchor?: Anchor): void {
    this.#anchor = anchor;
    this.owner.drawWhole(count, this.#printing !== undefined);
    this.#noteLimit();
    this.measure();
  }

  #noteLimit(): void {
    const { owner } = this;
    const wantedWhole = this.#printing !== undefined || this.#searchable !== undefined;
    // The window may reach past the rows that were asked for, but the count should hold still.
    const firstSpacer = wantedWhole ? this.#pieces.findIndex(this.#isSpacer) : -1;
    const gap = Math.min(firstSpacer, owner.window.whole || Infinity);
    if (gap < 0 && !this.#note) return;
    this.#pieces.forEach(({ element }, piece) => element.toggleAttribute(UNPRINTED, gap >= 0 && piece >= gap));
    if (gap >= 0) {
      const text = spellCounts('rowsLimit', gap, owner.window.length, owner.services());
      this.#note ??= new LimitNote();
      this.#note.show(owner.noteParent ?? this.container, text);
    } else {
      this.#note?.element.remove();
      this.#note = undefined;
    }
  }

  /** Takes the spacers away, and leaves the rows. */
  dispose(): void {
    this.#leavePage();
    this.#viewport.stop();
    this.#observer.disconnect();
    for (const spacer of this.#spacers.splice(0)) spacer.remove();
    this.#noteLimit();
    this.#pieces = [];
  }
}
