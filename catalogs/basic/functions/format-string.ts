import { memoize, toNumber, toText, type CatalogFunction, type FunctionContext } from '../../../src/catalog-api.js';

type Expression = (context: FunctionContext) => unknown;

const MAX_DEPTH = 100;
const TEXT = /[^\\$]+|\\\$\{|\\|\$(?!\{)/y;
const STRING = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/sy;
/** A number, keyword, path or name. */
const WORD = /[\p{XIDC}/.~@+-]*/uy;
const KEYWORDS = new Map<string, unknown>([
  ['true', true],
  ['false', false],
  ['null', null],
  ['', null],
]);
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

const parse = memoize((template): Expression[] => {
  let at = 0;

  const take = (pattern: RegExp) => {
    pattern.lastIndex = at;
    const text = pattern.exec(template)?.[0] ?? '';
    at += text.length;
    return text;
  };
  /** Skips whitespace, and then the symbol if it is next. */
  const skip = (symbol: string) => {
    take(/\s*/y);
    return template.startsWith(symbol, at) && (at += symbol.length);
  };
  const expect = (symbol: string) => {
    if (!skip(symbol)) throw new Error(`Expected "${symbol}" at character ${at + 1} of the template.`);
  };

  function expression(depth: number): Expression {
    if (depth > MAX_DEPTH) throw new Error(`A template cannot nest over ${MAX_DEPTH} deep.`);
    if (skip('${')) {
      const inner = expression(depth + 1);
      expect('}');
      return inner;
    }
    const quoted = take(STRING);
    const word = quoted ? '' : take(WORD);
    if (word && skip('(')) {
      const args: [string, Expression][] = [];
      while (!skip(')')) {
        const name = take(WORD);
        expect(name ? ':' : ')');
        args.push([name, expression(depth + 1)]);
        skip(',');
      }
      return (context) => context.call(word, Object.fromEntries(args.map(([name, arg]) => [name, arg(context)])));
    }
    const literal = quoted
      ? quoted.slice(1, -1).replace(/\\(.)/gs, (_, char: string) => ESCAPES[char] ?? char)
      : (toNumber(word) ?? KEYWORDS.get(word));
    return literal === undefined ? (context) => context.read(word) : () => literal;
  }

  const parts: Expression[] = [];
  while (at < template.length) {
    const text = take(TEXT).replace('\\${', '${');
    parts.push(text ? () => text : expression(0));
  }
  return parts;
});

export const formatString: CatalogFunction = ({ value }, context) => {
  const template = toText(value);
  let result = '';
  context.spend(template.length / 4);
  for (const part of parse(template)) {
    const text = toText(part(context));
    context.spend(text.length / 20);
    result += text;
  }
  return result;
};
