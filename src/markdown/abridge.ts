/**
 * Shortens a text to what its next lines can still change: its last paragraph, item, row or line of code, inside
 * stand-ins for the blocks around that. Marked then reads those next lines as it would after the whole text.
 */
import { isBranch, type Block, type Branch } from './blocks.js';

/** What an abridged text keeps of one block's children. */
export interface Cut {
  /** How many come first only to open the block. */
  standIns: number;
  /** How many of the last ones it still holds. */
  open: number;
}

export interface Abridged {
  source: string;
  /** For the block itself, then for its last child, and so on down. None if the block is there whole. */
  cuts: Cut[];
}

/** An empty heading: a block that ends with its line. */
const STAND_IN = '#';
const ITEM_MARKER = /^ *\S+ {1,4}(?=\S)/;
const FENCE = /^ {0,3}(```|~~~)/;

/** Without the blank lines at its end. */
function linesOf(source: string): string[] {
  const end = source.indexOf('\n', source.trimEnd().length);
  return (end < 0 ? source : source.slice(0, end)).split('\n');
}

function abridgeLast(block: Branch, opening = '', indent = ''): Abridged {
  const { source, cuts } = abridge(block.children[block.children.length - 1]);
  const lines = linesOf(source).map((line) => indent + line);
  if (opening) lines.unshift(opening + STAND_IN);
  return { source: lines.join('\n'), cuts: [{ standIns: opening ? 1 : 0, open: 1 }, ...cuts] };
}

/** Leaves out the lines between the first `opening` and the last two. Each of those lines is one child. */
function abridgeLines(block: Branch, source: string, opening: number): Abridged {
  const lines = linesOf(source);
  const left = lines.splice(opening, Math.max(0, lines.length - opening - 2)).length;
  return { source: lines.join('\n'), cuts: left ? [{ standIns: 0, open: block.children.length - left }] : [] };
}

export function abridge(block: Block): Abridged {
  const source = block.source ?? '';
  const whole = { source: linesOf(source).join('\n'), cuts: [] };
  if (!isBranch(block) || !block.children.length) return whole;
  switch (block.type) {
    case 'document':
    case 'list':
      return abridgeLast(block);
    case 'quote':
      return abridgeLast(block, '> ', '> ');
    case 'item': {
      const [marker] = ITEM_MARKER.exec(source) ?? [];
      const isOneParagraph = block.children.length === 1 && !isBranch(block.children[0]);
      return marker && !isOneParagraph ? abridgeLast(block, marker, ' '.repeat(marker.length)) : whole;
    }
    case 'table':
      return abridgeLines(block, source, 2);
    case 'code':
      return FENCE.test(source) ? abridgeLines(block, source, 1) : whole;
  }
}
