import { padEnd, padStart, widest, widthOf, wrap } from './text.js';

/** Lines that are clean, and no wider than they were asked to be. */
export type Block = string[];

export const GAP = 2;
/** Nesting never squeezes a block below this. */
export const LEAST_WIDTH = 4;

export const narrower = (width: number, by: number) => Math.max(LEAST_WIDTH, width - by);

export function beside(blocks: Block[], widths = blocks.map(widest)): Block {
  const height = blocks.reduce((most, block) => Math.max(most, block.length), 0);
  return Array.from({ length: height }, (_, row) =>
    blocks
      .map((block, column) => padEnd(block[row] ?? '', widths[column]))
      .join(' '.repeat(GAP))
      .trimEnd(),
  );
}

/** Side by side, going on below when the width is used up. */
export function flow(blocks: Block[], width: number): Block {
  const rows: Block[][] = [];
  let used = Infinity;
  for (const block of blocks.filter((block) => block.length)) {
    const size = widest(block);
    if ((used += GAP + size) > width) {
      rows.push([]);
      used = size;
    }
    rows.at(-1)!.push(block);
  }
  return rows.flatMap((row) => beside(row));
}

/** Puts a marker before the first line, and indents the rest to match. */
export function hang(marker: string, draw: (width: number) => Block, width: number): Block {
  const indent = ' '.repeat(widthOf(marker));
  const block = draw(narrower(width, indent.length));
  return (block.length ? block : ['']).map((line, row) => ((row ? indent : marker) + line).trimEnd());
}

export function box(draw: (width: number) => Block, width: number): Block {
  const block = draw(narrower(width, 4));
  const inner = widest(block);
  const rule = '─'.repeat(inner + 2);
  return [`┌${rule}┐`, ...block.map((line) => `│ ${padEnd(line, inner)} │`), `└${rule}┘`];
}

/** `share` runs from 0 to 1. */
export function bar(share: number, width: number): string {
  const filled = Math.round(Math.min(1, Math.max(0, share || 0)) * width);
  return '█'.repeat(filled) + '░'.repeat(width - filled);
}

export interface TableOptions {
  /** The rows that get a line above them. */
  rules: number[];
  /** Whether a column holds figures, which keep right and never wrap. */
  isFigures(column: number): boolean;
}

export function table(rows: string[][], width: number, { rules, isFigures }: TableOptions): Block {
  const sizes = rows[0].map((_, column) => widest(rows.flatMap((row) => wrap(row[column], width))));
  const total = () => sizes.reduce((sum, size) => sum + size + GAP, -GAP);
  // The widest column gives way first.
  for (let excess = total() - width; excess > 0; excess--) {
    const wrappable = sizes.map((size, column) => (isFigures(column) ? 0 : size));
    const largest = Math.max(...wrappable);
    if (largest <= LEAST_WIDTH) break;
    sizes[wrappable.indexOf(largest)]--;
  }
  return rows.flatMap((row, index) => {
    const cells = row.map((cell, column) =>
      wrap(cell, sizes[column]).map((line) => (isFigures(column) ? padStart(line, sizes[column]) : line)),
    );
    return [...(rules.includes(index) ? ['─'.repeat(total())] : []), ...beside(cells, sizes)];
  });
}
