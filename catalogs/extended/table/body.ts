import { render } from 'lit';
import { RowWindow, Windowing, type Services } from '../../../src/catalog-api.js';
import type { Row } from './row.js';

/** A table with more rows draws only those in view. */
const WHOLE = 100;
/** The most that is drawn to be printed or searched. */
const MOST_CELLS = 100_000;

export interface BodyOwner {
  /** `active` is the one row that Tab reaches. */
  cells(row: Row, active: boolean): unknown;
  isSelected(row: Row): boolean;
  /** Calls `draw` again before it returns, with every page if it is `printing`. */
  drawNow(printing: boolean): void;
  services(): Services;
}

const STEPS: Record<string, number | undefined> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

/**
 * Keeps a `tbody` in step with a table's rows, and moves the focus among them. Lit's `repeat` would move the row that has
 * the focus, and so lose it.
 */
export class TableBody {
  #window = new RowWindow();
  #windowing: Windowing;
  #rows: Row[] = [];
  #elements = new Map<Row, HTMLTableRowElement>();
  /** The position of the row that Tab reaches. It is always drawn, so that scrolling can't take the focus. */
  #active = 0;
  /** How many rows are on earlier pages. */
  #offset = 0;
  #rewinding = false;

  constructor(
    readonly element: HTMLTableSectionElement,
    readonly scroller: HTMLElement,
    readonly owner: BodyOwner,
  ) {
    this.#windowing = new Windowing(element, {
      window: this.#window,
      noteParent: scroller,
      services: owner.services,
      redraw: () => this.#redraw(),
      drawWhole: (count, printing) => {
        const columns = element.rows[0]?.cells.length || 1;
        this.#window.whole = Math.min(count, Math.floor(MOST_CELLS / columns));
        owner.drawNow(printing);
      },
    });
  }

  get #hasFocus(): boolean {
    return this.element.matches(':focus-within');
  }

  /** The next rows are another list, which starts from its top. */
  rewind(): void {
    this.#rewinding = true;
    // Or each keystroke in the filter would draw thousands of rows.
    this.#windowing.endSearch();
  }

  draw(rows: Row[], offset: number): void {
    const window = this.#window;
    const before = this.#rows;
    const positionNow = (was: number) => {
      const position = rows[was] === before[was] ? was : rows.indexOf(before[was]);
      return position < 0 ? was : position;
    };
    const hadFocus = this.#hasFocus;
    const rewinding = this.#rewinding;
    if (rewinding) this.scroller.scrollTop = 0;
    else this.#windowing.hold();

    window.length = rows.length;
    if (rows.length <= WHOLE) Object.assign(window, { start: 0, end: rows.length });
    // Rows that come or go above the window must not change what is in it.
    else window.moveTo(rewinding || !window.start ? 0 : positionNow(window.start));
    const active = hadFocus ? positionNow(this.#active) : rewinding ? 0 : this.#active;
    this.#active = Math.max(0, Math.min(active, rows.length - 1));
    this.#rewinding = false;
    this.#rows = rows;
    this.#offset = offset;
    this.#drawWindow(true);
    // The row that had the focus is gone. Were its neighbour to take it, the next Enter would pick that one.
    if (hadFocus && !this.#hasFocus) this.scroller.focus({ preventScroll: true });
  }

  #redraw(): void {
    this.#windowing.hold();
    this.#drawWindow(false);
  }

  /** Unless the rows `haveChanged`, those that stay are left alone: after a search there are thousands. */
  #drawWindow(haveChanged: boolean): void {
    const before = this.#elements;
    this.#elements = new Map();
    const drawn = this.#window.indexes([this.#active]).map((index) => {
      const row = this.#rows[index];
      const element = before.get(row) ?? document.createElement('tr');
      const isNew = !before.delete(row);
      this.#elements.set(row, element);
      if (isNew || haveChanged) this.#fill(element, index);
      return { element, index };
    });
    for (const element of before.values()) element.remove();
    this.#windowing.arrange(drawn);
    this.#windowing.measure();
  }

  #fill(element: HTMLTableRowElement, position: number): void {
    const row = this.#rows[position];
    const part = this.owner.isSelected(row) ? 'row selected' : 'row';
    // The header is row 1.
    const rowIndex = String(this.#offset + position + 2);
    if (element.part.value !== part) element.part = part;
    if (element.ariaRowIndex !== rowIndex) element.ariaRowIndex = rowIndex;
    render(this.owner.cells(row, position === this.#active), element);
  }

  /** The row that an event came from, which becomes the one that Tab reaches. */
  enter(event: Event): Row | undefined {
    const element = (event.target as Element).closest<HTMLElement>('tbody [aria-rowindex]');
    if (!element) return undefined;
    this.#activate(Number(element.ariaRowIndex) - this.#offset - 2);
    return this.#rows[this.#active];
  }

  #activate(position: number): void {
    const changed = [this.#active, position];
    this.#active = position;
    for (const each of changed) {
      const element = this.#elements.get(this.#rows[each]);
      if (element) this.#fill(element, each);
    }
  }

  /** Unless the user is in the rows, Tab should lead to one that is in view. */
  onScroll(): void {
    if (this.#hasFocus) return;
    const { top } = this.scroller.getBoundingClientRect();
    const { start, end } = this.#window;
    for (let position = start; position < end; position++) {
      const element = this.#elements.get(this.#rows[position]);
      if (element && element.getBoundingClientRect().top >= top) return this.#activate(position);
    }
  }

  onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (!step || event.altKey || event.metaKey || !this.element.querySelector('button, input')) return;
    const target = event.target as Element;
    const inRow = this.enter(event) !== undefined;
    if (!inRow && target !== this.scroller) return;
    event.preventDefault();
    // From the frame, the first key returns to the rows.
    if (inRow) this.#activate(Math.max(0, Math.min(this.#rows.length - 1, this.#active + step)));
    this.#redraw();
    const row = this.#elements.get(this.#rows[this.#active]);
    row?.querySelector<HTMLElement>(inRow ? target.localName : 'button, input')?.focus({ preventScroll: true });
    row?.scrollIntoView({ block: 'nearest' });
  }

  dispose(): void {
    this.#windowing.dispose();
    this.element.replaceChildren();
  }
}
