/** Marked's lexer, bounded so that no text can freeze the page or overflow the stack. */
import { Lexer, Tokenizer, type Token, type TokensList } from 'marked';

const MAX_DEPTH = 24;
/** The inline rules may scan the rest of a paragraph for each mark in it, so this bounds marks times length. */
const MAX_INLINE_WORK = 2_000_000;
/** Likewise the block rules for each line of a list item or a quote. */
const MAX_BLOCK_WORK = 30_000_000;
/** Several rules backtrack over a long run of marks or of blanks. */
const LONG_RUN = /[*_~`[\]\\]{80}|\S[^\S\n]{400}|^[^\S\n]{400}/m;
/** The last resort, in milliseconds. It holds for one block, and for all long text until the page next gets a turn. */
const BUDGET = 1000;
/** About what it takes to draw a token. */
const TOKEN_COST = 0.02;

let spent = 0;
/** Moved back by the cost of each token. */
let started = 0;
let depth = 0;

const isCostly = (source: string, mark: string | RegExp, limit: number) =>
  source.split(mark).length * source.length > limit || LONG_RUN.test(source);

function bounded<T extends Token[]>(lex: () => T): T {
  if (++depth > MAX_DEPTH || performance.now() - started > BUDGET) throw new RangeError();
  const tokens = lex();
  started -= (tokens.length || 1) * TOKEN_COST;
  depth--;
  return tokens;
}

/** HTML shows as text. So do reference links, which would tie a growing text's blocks together. */
class SafeTokenizer extends Tokenizer {
  override html = () => undefined;
  override tag = () => undefined;
  override def = () => undefined;
}

class BoundedLexer extends Lexer {
  override blockTokens(source: string, tokens?: Token[], clipped?: boolean): TokensList {
    return bounded(() => super.blockTokens(source, tokens as TokensList, clipped) as TokensList);
  }

  /** A table calls this for each cell, and fills short rows with more. */
  override inline(source: string): Token[] {
    return bounded(() => super.inline(source));
  }

  override inlineTokens(source: string, tokens: Token[] = []): Token[] {
    if (!isCostly(source, /[*_~`[<\\()@]/, MAX_INLINE_WORK)) return bounded(() => super.inlineTokens(source, tokens));
    tokens.push(asItIs(source));
    return tokens;
  }
}

/** A token that shows its source. */
export const asItIs = (raw: string): Token => ({ type: 'plain', raw });

export const isOverBudget = (): boolean => spent > BUDGET;

/** The tokens of some blocks, or of one line without blocks. What is too costly is left as it is. */
export function lex(source: string, inline = false): Token[] {
  if (!spent) setTimeout(() => (spent = 0));
  started = performance.now() - TOKEN_COST;
  depth = 0;
  try {
    // A code block is read in one pass, however long it is.
    if (isCostly(source.replace(Lexer.rules.block.gfm.fences, ''), '\n', MAX_BLOCK_WORK)) throw new RangeError();
    const lexer = new BoundedLexer({ gfm: true, breaks: true, tokenizer: new SafeTokenizer() });
    return inline ? lexer.inlineTokens(source) : lexer.lex(source);
  } catch {
    return [asItIs(source)];
  } finally {
    spent += performance.now() - started;
  }
}
