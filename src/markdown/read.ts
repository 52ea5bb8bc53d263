/** Markdown for a client that has no DOM. */
import type { Block } from './blocks.js';
import { lexInline, type Lexed } from './lexer.js';
import { Outline } from './outline.js';

export type MarkdownBlock = Block;

export function readMarkdown(source: string): Block[] {
  const outline = new Outline();
  outline.append(source);
  return outline.root.children;
}

function wordsOf(token: Lexed): string {
  if (token.type === 'br' || token.type === 'html') return '\n';
  const text = 'text' in token ? token.text : token.raw;
  const words = 'tokens' in token && token.tokens ? (token.tokens as Lexed[]).map(wordsOf).join('') : text;
  const hidesAddress = 'href' in token && token.href !== words && token.href !== `mailto:${words}`;
  return hidesAddress ? `${words} <${token.href}>` : words;
}

/** The text of a block or a cell without its marks. A link keeps its address. */
export const wordsOfMarkdown = (text: string, inCell = false): string => lexInline(text, inCell).map(wordsOf).join('');
