import { DEFAULT_LIMITS, limitError, quote } from '../../core.js';
import type { Fault } from './fault.js';
import { stringValue, tokenize, type Token } from './tokens.js';

export interface Call {
  type: 'call' | 'check';
  name: string;
  args: { name?: string; value: Expression }[];
}

export type Expression =
  | Call
  | { type: 'literal'; value: string | number | boolean | null }
  | { type: 'path'; path: string }
  | { type: 'name'; name: string }
  | { type: 'skip' }
  | { type: 'list'; items: Expression[] }
  | { type: 'map'; entries: [string, Expression][] };

export interface Statement {
  line: number;
  /** What is assigned: a name or a data path. A command has neither. */
  name?: string;
  path?: string;
  value: Expression;
}

const KEYWORDS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);

/** Reads statements. After a syntax error it goes on at the next line that starts one. */
class Parser {
  #tokens: Token[];
  #at = 0;
  #rename: (name: string) => string;

  constructor(tokens: Token[], rename: (name: string) => string) {
    this.#tokens = tokens;
    this.#rename = rename;
  }

  *statements(): Generator<Statement | (Fault & { name?: string })> {
    while (this.#next.type !== 'end') {
      const start = this.#at;
      const { type, text, line, indent = 0 } = this.#next;
      const assigns = this.#atAssignment();
      const name = assigns && type === 'name' ? this.#rename(text) : undefined;
      const path = assigns && type === 'path' ? text.slice(1) : undefined;
      const atStatement = () => this.#next.type === 'end' || (this.#next.indent! <= indent && this.#atAssignment());
      try {
        if (assigns) this.#at += 2;
        const value = this.#expression(0);
        // Only a new statement may follow, or "a = 1 + 2" would quietly assign 1.
        if (this.#next.indent === undefined && !this.#atAssignment() && this.#tokens[this.#at + 1].text !== '(')
          throw this.#expected('the end of the statement');
        yield { line, name, path, value };
      } catch (error) {
        // If the next statement has begun, the mistake is in what came before it.
        yield { line: atStatement() ? line : this.#next.line, name, message: (error as Error).message };
        while (this.#at === start || !atStatement()) this.#at++;
      }
    }
  }

  get #next(): Token {
    return this.#tokens[this.#at];
  }

  #atAssignment(): boolean {
    return ['name', 'path'].includes(this.#next.type) && this.#tokens[this.#at + 1].text === '=';
  }

  #accept(mark: string): boolean {
    const found = this.#next.text === mark;
    if (found) this.#at++;
    return found;
  }

  #expected(what: string): Error {
    const { type, text } = this.#next;
    if (type === 'unclosed') return new Error('A string has no closing quote.');
    if (text === "'") return new Error('Strings take double quotes.');
    return new Error(`Expected ${what}${type === 'end' ? '' : `, not ${quote(text)}`}.`);
  }

  #sequence<T>(close: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.#accept(close)) {
      items.push(item());
      if (!this.#accept(',') && this.#next.text !== close) throw this.#expected(`"," or "${close}"`);
    }
    return items;
  }

  #expression(depth: number): Expression {
    if (depth > DEFAULT_LIMITS.treeDepth) throw limitError('treeDepth', DEFAULT_LIMITS);
    const inner = () => this.#expression(depth + 1);
    if (this.#accept('[')) return { type: 'list', items: this.#sequence(']', inner) };
    if (this.#accept('{')) return { type: 'map', entries: this.#sequence('}', () => [this.#key(), inner()]) };
    const token = this.#next;
    const { type, text } = token;
    if (type === 'mark' || type === 'unclosed' || type === 'end' || this.#atAssignment())
      throw this.#expected('a value');
    if (type === 'number' && !Number.isFinite(+text)) throw this.#expected('a smaller number');
    this.#at++;
    if (type === 'string') return { type: 'literal', value: stringValue(token) };
    if (type === 'number') return { type: 'literal', value: +text };
    if (type === 'path') return { type: 'path', path: text.slice(1) };
    const args = this.#accept('(') && this.#sequence(')', () => ({ name: this.#argumentName(), value: inner() }));
    if (type === 'check') return { type: 'check', name: text.slice(1), args: args || [] };
    if (args) return { type: 'call', name: text, args };
    if (KEYWORDS.has(text)) return { type: 'literal', value: KEYWORDS.get(text)! };
    return text === '_' ? { type: 'skip' } : { type: 'name', name: this.#rename(text) };
  }

  #key(): string {
    const token = this.#next;
    if (token.type !== 'name' && token.type !== 'string') throw this.#expected('a key');
    this.#at++;
    if (!this.#accept(':')) throw this.#expected('":" after the key');
    return token.type === 'name' ? token.text : stringValue(token);
  }

  #argumentName(): string | undefined {
    const { type, text } = this.#next;
    if (type !== 'name') return;
    const after = this.#tokens[this.#at + 1].text;
    if (after === ':') throw new Error(`Name an argument with "=", as in ${text}=….`);
    if (after !== '=') return;
    this.#at += 2;
    return text;
  }
}

/** `rename` keeps a macro's names apart from the model's. */
export const parseTokens = (tokens: Token[], rename = (name: string) => name) =>
  new Parser(tokens, rename).statements();

export const parse = (source: string, line: number, rename?: (name: string) => string) =>
  parseTokens(tokenize(source, line), rename);
