import { render } from 'lit';

export interface Line {
  /** The same for a row wherever it moves. */
  key: unknown;
  /** Its place among all rows, in the order shown. */
  position: number;
  cells: unknown;
}

/**
 * Keeps a `tbody` in step with some of a table's rows, with a spacer for each run of rows left out.
 * Lit's `repeat` would move the row that has the focus, and so lose it.
 */
export class TableBody {
  #rows = new Map<unknown, HTMLTableRowElement>();

  constructor(readonly element: HTMLTableSectionElement) {}

  /** `lines` are in order of position. */
  draw(lines: Line[], total: number, rowHeight: number): void {
    const { element } = this;
    const before = this.#rows;
    const wanted: HTMLTableRowElement[] = [];
    let next = 0;
    const skipTo = (position: number) => {
      if (position === next) return;
      const spacer = document.createElement('tr');
      spacer.ariaHidden = 'true';
      spacer.style.height = `${(position - next) * rowHeight}px`;
      wanted.push(spacer);
    };

    this.#rows = new Map();
    for (const { key, position, cells } of lines) {
      skipTo(position);
      next = position + 1;
      const row = before.get(key) ?? document.createElement('tr');
      row.part = 'row';
      row.dataset.position = String(position);
      // The header is row 1.
      row.setAttribute('aria-rowindex', String(position + 2));
      render(cells, row);
      this.#rows.set(key, row);
      wanted.push(row);
    }
    skipTo(total);

    const kept = new Set<Element>(wanted);
    for (const row of [...element.children]) if (!kept.has(row)) row.remove();
    const { activeElement } = element.getRootNode() as ShadowRoot;
    let cursor = element.firstElementChild;
    for (const row of wanted) {
      if (row === cursor || row.contains(activeElement)) cursor = row.nextElementSibling;
      else element.insertBefore(row, cursor);
    }
  }

  rowAt(position: number): HTMLTableRowElement | null {
    return this.element.querySelector(`[data-position="${position}"]`);
  }
}
