/** A Markdown text as a tree in which every long thing, a list, a table or code, is a list of children. */
import type { Tokens } from 'marked';
import type { Lexed } from './lexer.js';

export type Alignment = 'left' | 'center' | 'right' | null;

interface Parent {
  children: Block[];
  /** Goes up when something inside changes. */
  revision?: number;
}

export type Leaf =
  | { type: 'paragraph' | 'line' | 'unlexed' | 'rule'; text: string }
  | { type: 'heading'; text: string; level: number }
  | { type: 'row'; text: string; cells: string[] };

export type Branch = Parent &
  (
    | { type: 'document' | 'quote' | 'code' }
    | { type: 'list'; ordered: boolean; start: number }
    | { type: 'item'; checked?: boolean }
    | { type: 'table'; header: string[]; align: Alignment[] }
  );

export type Block = (Leaf | Branch) & {
  /** Its text as it was lexed, less the indent or `>` of the blocks around it. */
  source?: string;
  /** Whether more of its text may be on the way. */
  unfinished?: boolean;
};

export const isBranch = (block: Block): block is Block & Branch => 'children' in block;

const textsOf = (cells: Tokens.TableCell[]) => cells.map(({ text }) => text);

function toItem({ raw, tokens, checked, loose }: Tokens.ListItem): Block {
  const children = toBlocks(tokens as Lexed[]);
  const [first] = children;
  // In a loose list, marked leaves the box in the text.
  if (checked !== undefined && loose && first?.type === 'paragraph') first.text = first.text.replace(/^\[.] /, '');
  return { type: 'item', source: raw, checked, children };
}

function toBlock(token: Lexed): Block | undefined {
  const source = token.raw;
  switch (token.type) {
    case 'paragraph':
    case 'text':
      return { type: 'paragraph', source, text: token.text };
    case 'heading':
      // A lone # is a label.
      return token.text
        ? { type: 'heading', source, text: token.text, level: token.depth }
        : { type: 'paragraph', source, text: source.trim() };
    case 'hr':
      return { type: 'rule', source, text: '' };
    case 'unlexed':
      return { type: 'unlexed', source, text: source };
    case 'blockquote':
      return { type: 'quote', source, children: toBlocks(token.tokens as Lexed[]) };
    case 'list':
      return { type: 'list', source, ordered: token.ordered, start: +token.start, children: token.items.map(toItem) };
    case 'code':
      return { type: 'code', source, children: token.text.split('\n').map((text) => ({ type: 'line', text })) };
    case 'table': {
      const children = token.rows.map(textsOf).map((cells): Block => ({ type: 'row', cells, text: cells.join('\n') }));
      return { type: 'table', source, header: textsOf(token.header), align: token.align, children };
    }
  }
}

export const toBlocks = (tokens: Lexed[]): Block[] => tokens.map(toBlock).filter((block) => block !== undefined);
