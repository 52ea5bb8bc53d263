import type { Token, Tokens } from 'marked';
import { lexMarkdown } from '../../core.js';
import { hang, table, type Block } from './layout.js';
import { widest, wrap } from './text.js';

function inline(tokens: Token[] = []): string {
  return tokens
    .map((token) => {
      const { tokens: inner, text = token.raw, href } = token as Tokens.Link;
      const words = token.type === 'br' ? '\n' : inner ? inline(inner) : text;
      return href && href !== words && href !== `mailto:${words}` ? `${words} <${href}>` : words;
    })
    .join('');
}

function blocks(tokens: Token[], width: number): Block {
  return tokens.flatMap((token): Block => {
    switch (token.type) {
      case 'space':
        return [''];
      case 'hr':
        return ['─'.repeat(width)];
      case 'heading': {
        const lines = wrap(inline(token.tokens), width);
        return token.depth > 3 ? lines : [...lines, (token.depth === 1 ? '═' : '─').repeat(widest(lines))];
      }
      case 'blockquote':
        return hang('> ', (rest) => blocks(token.tokens ?? [], rest), width);
      case 'list':
        return (token as Tokens.List).items.flatMap((item, index) => {
          const marker = token.ordered ? `${token.start + index}. ` : '• ';
          return hang(marker, (rest) => blocks(item.tokens, rest), width);
        });
      case 'table': {
        const { header, rows, align } = token as Tokens.Table;
        const cells = [header, ...rows].map((row) => row.map((cell) => inline(cell.tokens)));
        return table(cells, width, { rules: [1], isFigures: (column) => align[column] === 'right' });
      }
      default:
        return wrap(inline([token]), width);
    }
  });
}

/** Markdown as plain lines. A link keeps its address. */
export const markdown = (source: string, width: number): Block => blocks(lexMarkdown(source), width);

/** The words of some Markdown, on one line. */
export const plainText = (source: string): string => inline(lexMarkdown(source)).replace(/\s+/g, ' ').trim();
