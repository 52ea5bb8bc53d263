/** Marked's lexer, bounded so that no text can freeze the page or overflow the stack. */
import { Lexer, Tokenizer, type Token, type TokensList } from 'marked';

const MAX_DEPTH = 24;
/** The inline rules may scan the rest of a paragraph for each mark in it, so this bounds marks times length. */
const MAX_INLINE_WORK = 2_000_000;
/** Likewise the block rules for each line of a list item or a quote. */
const MAX_BLOCK_WORK = 30_000_000;
/** Several rules backtrack over a long run of marks or of blanks. */
const LONG_RUN = /[*_~`[\]\\]{80}|\S[^\S\n]{400}|^[^\S\n]{400}/m;
/** The last resort, shared by all text that is lexed before the page next gets a turn. */
const MAX_MILLISECONDS = 1000;

let spent = 0;
let started = 0;
let depth = 0;

/** With no rules for HTML, tags are ordinary text. */
class TextTokenizer extends Tokenizer {
  override html = () => undefined;
  override tag = () => undefined;
}

const isCostly = (source: string, mark: string | RegExp, limit: number) =>
  source.split(mark).length * source.length > limit || LONG_RUN.test(source);

function bounded<T>(lex: () => T): T {
  if (++depth > MAX_DEPTH || spent + performance.now() - started > MAX_MILLISECONDS) throw new RangeError();
  const tokens = lex();
  depth--;
  return tokens;
}

class BoundedLexer extends Lexer {
  override blockTokens(source: string, tokens?: Token[], clipped?: boolean): TokensList {
    return bounded(() => super.blockTokens(source, tokens as TokensList, clipped) as TokensList);
  }

  override inlineTokens(source: string, tokens: Token[] = []): Token[] {
    if (!isCostly(source, /[*_~`[<\\()@]/, MAX_INLINE_WORK)) return bounded(() => super.inlineTokens(source, tokens));
    tokens.push({ type: 'plain', raw: source });
    return tokens;
  }
}

/** The tokens of some blocks, or of one line without blocks. What is too costly becomes a `plain` token. */
export function lex(source: string, inline = false): Token[] {
  if (!spent) setTimeout(() => (spent = 0));
  started = performance.now();
  depth = 0;
  try {
    const lexer = new BoundedLexer({ gfm: true, breaks: true, tokenizer: new TextTokenizer() });
    // A code block is read in one pass, however long it is.
    const afterCode = source.replace(Lexer.rules.block.gfm.fences, '');
    if (isCostly(afterCode, '\n', MAX_BLOCK_WORK)) throw new RangeError();
    return inline ? lexer.inlineTokens(source) : lexer.lex(source);
  } catch {
    return [{ type: 'paragraph', raw: source, tokens: [{ type: 'plain', raw: source }] }];
  } finally {
    spent += performance.now() - started + 0.001;
  }
}
