/** Marked's lexer, bounded so that no text can freeze the page or overflow the stack. */
import { Lexer, type MarkedToken, type Token, type TokensList } from 'marked';
import { Grammar } from './grammar.js';

const MAX_DEPTH = 24;
/** The inline rules may scan the rest of a paragraph for each mark in it, so this bounds marks times length. */
const MAX_INLINE_WORK = 2_000_000;
/** Several rules backtrack over a long run of marks or of blanks. */
const LONG_RUN_IN_LINE = /[*_~`[\]\\]{80}|\s{400}/;
const LONG_RUN_OF_BLANKS = /([^\S\n]{400})[^\S\n]+/g;
/** The last resort, in milliseconds. It holds for one call, and for all long text until the page next gets a turn. */
const BUDGET = 1000;
/** Less than this is carried over to later turns, so that a stream does not set a timer for each piece. */
const NOTICEABLE = 20;
/** About what it takes to draw a token. */
const TOKEN_COST = 0.02;
/** Text no longer than this is always cheap. */
const SHORT = 300;
const INLINE_MARKS = /[*_~`[\\<\n]|:\/\/|www\./i;

let spent = 0;

/** Text that was too costly to lex, and shows with its marks. */
export interface Unlexed {
  type: 'unlexed';
  raw: string;
}
export type Lexed = MarkedToken | Unlexed;

export const unlexed = (raw: string): Unlexed => ({ type: 'unlexed', raw });

/** Whether a text of this length is to be shown as it is, until the page has had a turn. */
export const isOverBudget = (length: number): boolean => length > SHORT && spent > BUDGET;

class BoundedLexer extends Lexer {
  #started = performance.now();
  #tokens = 0;
  #depth = 0;

  constructor(inCell: boolean) {
    super({ gfm: true, breaks: true, tokenizer: Object.assign(new Grammar(), { inCell }) });
  }

  /** The time taken so far, and that of drawing the result. */
  get cost(): number {
    return performance.now() - this.#started + this.#tokens * TOKEN_COST;
  }

  override blockTokens(source: string, tokens: Token[] = [], clipped?: boolean): TokensList {
    return this.#bounded(source, tokens, () => super.blockTokens(source, tokens, clipped)) as TokensList;
  }

  override inlineTokens(source: string, tokens: Token[] = []): Token[] {
    return this.#bounded(source, tokens, () => super.inlineTokens(source, tokens));
  }

  /** This only queues a line, which `lexInline` reads when it is drawn. A table calls this for each cell, and fills short rows. */
  override inline(source: string): Token[] {
    return this.#bounded(source, [], () => super.inline(source));
  }

  #bounded(source: string, tokens: Token[], lex: () => Token[]): Token[] {
    if (this.cost > BUDGET) throw new RangeError('The Markdown takes too long.');
    if (++this.#depth > MAX_DEPTH) tokens.push(unlexed(source));
    else this.#tokens += lex().length || 1;
    this.#depth--;
    return tokens;
  }
}

function spend(cost: number): void {
  if (spent < NOTICEABLE && spent + cost >= NOTICEABLE) setTimeout(() => (spent = 0));
  spent += cost;
}

function withinBudget(source: string, inCell: boolean, run: (lexer: Lexer, source: string) => Token[]) {
  const lexer = new BoundedLexer(inCell);
  try {
    return run(lexer, source.replace(LONG_RUN_OF_BLANKS, '$1')) as Lexed[];
  } catch {
    return undefined;
  } finally {
    spend(lexer.cost + TOKEN_COST);
  }
}

/** The blocks of a text, without the tokens inside their lines. Undefined if that would take too long. */
export const lexBlocks = (source: string): Lexed[] | undefined =>
  withinBudget(source, false, (lexer, text) => lexer.blockTokens(text));

/** The tokens of a paragraph, a heading or a cell. */
export function lexInline(source: string, inCell = false): Lexed[] {
  if (!INLINE_MARKS.test(source)) return [{ type: 'text', raw: source, text: source }];
  const work = source.split(/[*_~`[<\\()@]|:\/\/|www\./).length * source.length;
  const isCostly = work > MAX_INLINE_WORK || LONG_RUN_IN_LINE.test(source);
  const tokens = isCostly ? undefined : withinBudget(source, inCell, (lexer, text) => lexer.inlineTokens(text));
  return tokens ?? [unlexed(source)];
}
