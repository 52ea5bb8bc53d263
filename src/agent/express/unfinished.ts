import { parseTokens, type Statement } from './parser.js';
import { tokenize, type Token } from './tokens.js';

/** A statement that is still being written, as far as it can be read. */
export interface Unfinished extends Statement {
  /** How many brackets are open. Each is the last thing inside the one before. */
  openBrackets: number;
  /** Whether the last thing inside them all is a string that goes on. */
  openString: boolean;
}

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
const SEPARATORS = new Set([...'([{)]},=:']);

const mark = (text: string, line: number): Token => ({ type: 'mark', text, line });

function closersOf(tokens: Token[]): string[] {
  const closers: string[] = [];
  for (const { type, text } of tokens) {
    if (type !== 'mark') continue;
    if (text in CLOSERS) closers.push(CLOSERS[text]);
    else if (text === closers.at(-1)) closers.pop();
  }
  return closers.reverse();
}

function closeString(token: Token): Token {
  const quotes = /^r?"""/i.test(token.text) ? '"""' : '"';
  return { ...token, type: 'string', text: token.text + quotes };
}

/**
 * Reads the start of a statement by closing what is open. A number, name or path at its very end is left out, since
 * it may go on. Undefined if nothing is assigned yet, or if the text can't become a statement.
 */
export function readUnfinished(source: string, line: number): Unfinished | undefined {
  const written = tokenize(source, line);
  const whole = written.findLastIndex(({ type, text }) => type === 'mark' && SEPARATORS.has(text)) + 1;
  const tokens = written.slice(0, whole);
  const closers = closersOf(tokens);
  const last = tokens.at(-1)?.text;
  const next = written[whole];
  const expectsKey = closers[0] === '}' && last !== ':';
  const openString = next.type === 'unclosed' && !expectsKey;

  if (openString) tokens.push(closeString(next));
  else if (next.type === 'string' && !expectsKey) tokens.push(next);
  // A key or an argument's name, with no value yet.
  else if (last === '=' || last === ':') tokens.length = Math.max(0, whole - 2);

  tokens.push(...closers.map((closer) => mark(closer, line)), written.at(-1)!);
  const [statement, another] = parseTokens(tokens);
  if (!statement || another || 'message' in statement) return;
  return { ...statement, openBrackets: closers.length, openString };
}
