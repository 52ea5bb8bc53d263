/** How many rows a window starts with, before it has been measured. */
export const FIRST_WINDOW = 12;

/** Which rows of a long list are drawn. */
export class RowWindow {
  length = 0;
  /** How many more there are, which a limit keeps out of the list. */
  refused = 0;
  /** The rows in and near the view. */
  start = 0;
  end = FIRST_WINDOW;
  /** This many rows from the top are drawn as well, to be printed or searched. */
  whole = 0;

  /** Moves the window without changing its size, and keeps it inside the list. */
  moveTo(start: number): void {
    const size = Math.max(this.end - this.start, FIRST_WINDOW);
    this.start = Math.max(0, Math.min(start, this.length - size));
    this.end = Math.min(this.length, this.start + size);
  }

  /** The rows to draw, in order, with those that are to be `kept` wherever the window is. */
  indexes(kept: Iterable<number>): number[] {
    const { length, start, end } = this;
    const indexes = new Set<number>();
    for (let index = 0; index < Math.min(this.whole, length); index++) indexes.add(index);
    for (let index = start; index < end; index++) indexes.add(index);
    for (const index of kept) if (index >= 0 && index < length) indexes.add(index);
    return [...indexes].sort((a, b) => a - b);
  }
}
