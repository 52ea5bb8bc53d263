/** Reads the end of a text that is still arriving as if its open marks were closed, so that none of them shows. */
import type { Token } from 'marked';
import { lexInline, type Lexed } from './lexer.js';

/** Half of a closing mark, an opening one with nothing after it yet, or the start of an escape, a `<br>` or an entity. */
const LAST_MARK = /(?<![\\*_~`])(?:[*_~`]{1,8}|\\|<(?:br?\/?)?|&#?[a-z\d]{2,8})$/;
/** The first lines of a table, which are a paragraph until its rule is whole. */
const TABLE_HEAD = /(?:^|\n)\|.*$/;
const OPENING_MARK = new RegExp(
  [
    '`+',
    // Not inside a word, as in 5*3, and not the start of a mask such as **** 4242.
    String.raw`(?<![a-zA-Z\d*_])(?:\*{2,3}|__|~~)(?=[^\s*])`,
    // One mark alone is as likely to be a footnote or a name, so it counts only for a few words.
    String.raw`(?<![a-zA-Z\d*_])[*_](?=[^\s\d*_.,;:)].{0,60}$)`,
    // A label may be followed by an address, unless it is a citation such as [12].
    String.raw`(?<![a-zA-Z\d\]])!?\[(?!\d*\]$|.\]$)(?=[^[\]]*(?:\](?:\([^)]*)?)?$)`,
  ].join('|'),
  'g',
);
const MAX_OPEN = 4;

function closed(mark: string, rest: string, lexRest: (source: string) => Lexed[]): Lexed[] {
  const token = { raw: mark + rest, text: rest };
  if (mark.startsWith('`')) return [{ ...token, type: 'codespan' }];
  // A link shows its label, and an image nothing, until the address is whole.
  if (mark === '![') return [];
  if (mark === '[') return lexRest(rest.split(']', 1)[0]);
  const tokens: Token[] = mark.length === 3 ? closed('*', rest, lexRest) : lexRest(rest);
  if (mark === '~~') return [{ ...token, type: 'del', tokens }];
  return [{ ...token, type: mark.length === 1 ? 'em' : 'strong', tokens }];
}

function lexClosing(source: string, inCell: boolean, open: number): Lexed[] {
  const tokens = lexInline(source, inCell);
  if (open === MAX_OPEN) return tokens;
  const lastLine = source.lastIndexOf('\n') + 1;
  let start = 0;
  for (const [index, { type, raw }] of tokens.entries()) {
    const end = start + raw.length;
    OPENING_MARK.lastIndex = Math.max(start, lastLine);
    // A mark that is left in the text found no partner.
    const found = type === 'text' && end > lastLine && OPENING_MARK.exec(source);
    if (found && found.index < end) {
      const before = source.slice(start, found.index);
      const rest = source.slice(found.index + found[0].length);
      const after = closed(found[0], rest, (text) => lexClosing(text, inCell, open + 1));
      return [...tokens.slice(0, index), { type: 'text', raw: before, text: before }, ...after];
    }
    start = end;
  }
  return tokens;
}

/** As `lexInline`, for the last paragraph, heading or cell. */
export const lexUnfinished = (source: string, inCell = false): Lexed[] =>
  lexClosing(source.replace(TABLE_HEAD, '').replace(LAST_MARK, ''), inCell, 0);
