/**
 * A regular expression search that never backtracks. Each part of a pattern maps the set of positions where it may
 * start to the set where it may end, so all the ways to match advance together and none is tried twice.
 * The native engine checks the syntax and tests single characters, which is all that it can do in bounded time.
 */
import { memoize, type FunctionContext } from '../../../src/catalog-api.js';

interface Search {
  chars: string[];
  context: Pick<FunctionContext, 'spend'>;
  everywhere: number[];
  /** The positions at which each lookaround holds. */
  lookarounds: Map<Part, Set<number>>;
}

type Part = (positions: number[], search: Search, backward: boolean) => number[];

const MAX_PATTERN = 2000;

/** A group opener, a class, an escape or one character; then its quantifier, if any. */
const TOKEN =
  /(\((?:\?(?:<?[=!]|<.*?>|.))?|\[(?:\\.|[^\]])*\]|\\(?:[pPu]\{.*?\}|u[dD][89abAB]..\\u[dD][c-fC-F]..|u....|x..|c?.)|.)(?:([*+?]|\{(\d+)(,?)(\d*)\})\??)?/gsu;

const isWord = (char = '') => /\w/.test(char);

const ASSERTIONS: Record<string, (position: number, chars: string[]) => boolean> = {
  '^': (position) => !position,
  $: (position, chars) => position === chars.length,
  '\\b': (position, chars) => isWord(chars[position - 1]) !== isWord(chars[position]),
  '\\B': (position, chars) => isWord(chars[position - 1]) === isWord(chars[position]),
};

function run(part: Part, positions: number[], search: Search, backward: boolean): number[] {
  search.context.spend(positions.length + 1);
  return positions.length ? part(positions, search, backward) : positions;
}

function single(token: string): Part {
  const assertion = ASSERTIONS[token];
  if (assertion) return (positions, { chars }) => positions.filter((position) => assertion(position, chars));
  const native = new RegExp(token, 'u');
  return (positions, { chars }, backward) => {
    const ends = [];
    for (const position of positions) {
      const char = chars[backward ? position - 1 : position];
      if (char && native.test(char)) ends.push(backward ? position - 1 : position + 1);
    }
    return ends;
  };
}

const group =
  (branches: Part[][]): Part =>
  (positions, search, backward) => {
    const ends = branches.map((parts) =>
      parts.reduce((reached, part, i) => run(backward ? parts.at(~i)! : part, reached, search, backward), positions),
    );
    return ends[1] ? [...new Set(ends.flat())] : ends[0];
  };

const repeat =
  (part: Part, min: number, max: number): Part =>
  (positions, search, backward) => {
    let count = 0;
    for (; count < min && positions.length; count++) positions = run(part, positions, search, backward);
    const ends = new Set(positions);
    for (; count < max && positions.length; count++) {
      positions = run(part, positions, search, backward).filter((end) => !ends.has(end) && ends.add(end));
    }
    return [...ends];
  };

/** One pass against the lookaround's direction, from every position, finds all the places where it holds. */
const lookaround =
  (part: Part, opener: string): Part =>
  (positions, search) => {
    const found = search.lookarounds.get(part) ?? new Set(run(part, search.everywhere, search, opener[2] !== '<'));
    search.lookarounds.set(part, found);
    return positions.filter((position) => found.has(position) === opener.endsWith('='));
  };

const compile = memoize((pattern): Part => {
  // Unicode mode refuses needless escapes such as `\-` and the dash in `[\w-.]`, which most other dialects allow.
  const source = pattern
    .replace(/\\([^a-zA-Z\d])/gu, (_, char: string) => `\\u{${char.codePointAt(0)!.toString(16)}}`)
    .replace(/(\\[dws]|\\p\{[^}]*\})-|-(?=\\[dwsp])/gi, '$1\\x2d');
  new RegExp(source, 'u');
  const tokens = source.matchAll(TOKEN);

  const parse = (opener: string): Part => {
    const branches: Part[][] = [[]];
    const whole = /^\(\?<?[=!]/.test(opener) ? lookaround(group(branches), opener) : group(branches);
    for (const match of tokens) {
      const token = match[1];
      if (/^(\\[1-9k]|\(\?[^:=!<])/.test(token)) throw new Error('A pattern cannot use backreferences or flags.');
      if (token === ')') return quantified(whole, match);
      if (token === '|') branches.push([]);
      else branches.at(-1)!.push(token[0] === '(' ? parse(token) : quantified(single(token), match));
    }
    return whole;
  };
  return parse('');
});

function quantified(part: Part, [, , quantifier, min, comma, max]: string[]): Part {
  if (!quantifier) return part;
  return min
    ? repeat(part, +min, comma ? +(max || Infinity) : +min)
    : repeat(part, quantifier === '+' ? 1 : 0, quantifier === '?' ? 1 : Infinity);
}

/** Whether the pattern is found anywhere in the text. */
export function matches(pattern: string, text: string, context: Search['context']): boolean {
  if (pattern.length > MAX_PATTERN) throw new Error(`A pattern cannot be over ${MAX_PATTERN} characters.`);
  context.spend(pattern.length * 5 + text.length);
  const chars = [...text];
  const everywhere = [...chars.keys(), chars.length];
  return compile(pattern)(everywhere, { chars, context, everywhere, lookarounds: new Map() }, false).length > 0;
}
