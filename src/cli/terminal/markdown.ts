import { readMarkdown, wordsOfMarkdown, type MarkdownBlock } from '../../core.js';
import { hang, table, type Block } from './layout.js';
import { widest, wrap } from './text.js';

const cellsOf = (cells: string[]) => cells.map((cell) => wordsOfMarkdown(cell, true));

function boxOf(item: MarkdownBlock): string {
  if (item.type !== 'item' || item.checked === undefined) return '';
  return item.checked ? '[x] ' : '[ ] ';
}

function lines(block: MarkdownBlock, width: number): Block {
  switch (block.type) {
    case 'rule':
      return ['─'.repeat(width)];
    case 'heading': {
      const title = wrap(wordsOfMarkdown(block.text), width);
      return block.level > 3 ? title : [...title, (block.level === 1 ? '═' : '─').repeat(widest(title))];
    }
    case 'paragraph':
      return wrap(wordsOfMarkdown(block.text), width);
    case 'quote':
      return hang('> ', (rest) => spaced(block.children, rest), width);
    case 'list':
      return block.children.flatMap((item, index) => {
        const marker = block.ordered ? `${block.start + index}. ` : '• ';
        return hang(marker + boxOf(item), (rest) => lines(item, rest), width);
      });
    case 'table': {
      const rows = block.children.map((row) => (row.type === 'row' ? row.cells : []));
      const isFigures = (column: number) => block.align[column] === 'right';
      return table([block.header, ...rows].map(cellsOf), width, { rules: [1], isFigures });
    }
    default:
      return 'children' in block ? block.children.flatMap((child) => lines(child, width)) : wrap(block.text, width);
  }
}

/** With a blank line between blocks. */
const spaced = (blocks: MarkdownBlock[], width: number): Block =>
  blocks.flatMap((block, index) => (index ? ['', ...lines(block, width)] : lines(block, width)));

/** Markdown as plain lines. A link keeps its address. */
export const markdown = (source: string, width: number): Block => spaced(readMarkdown(source), width);

const wordsOf = (block: MarkdownBlock): string =>
  'children' in block ? block.children.map(wordsOf).join(' ') : wordsOfMarkdown(block.text);

/** The words of some Markdown, on one line. */
export const plainText = (source: string): string =>
  readMarkdown(source).map(wordsOf).join(' ').replace(/\s+/g, ' ').trim();
