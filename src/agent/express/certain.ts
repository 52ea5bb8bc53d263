/** The part of an unfinished statement that no further text can make wrong. */
import { own, type Shape } from '../../core.js';
import { bind } from './arguments.js';
import type { Call, Expression } from './parser.js';
import type { Unfinished } from './unfinished.js';
import type { Vocabulary, Word } from './vocabulary.js';

/** What is open in an expression: that many brackets, from it inwards, and perhaps a string inside them. */
type Openness = Pick<Unfinished, 'openBrackets' | 'openString'>;

/** A shorter text is whole in a moment. */
const LONG_TEXT = 30;
/** Where a word may end: at a space, or after a character of a script that uses none. */
const AFTER_WORD = /(?<=[\s\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}。、])/u;
/** Digits before a space may be the start of "1 200". */
const MAY_GO_ON = /(^|\p{Nd})\s$/u;

const isOpen = ({ openBrackets, openString }: Openness) => openBrackets > 0 || openString;
const inside = (open: Openness): Openness => ({ ...open, openBrackets: open.openBrackets - 1 });

/** Where Markdown on this line opens something that it has not closed: emphasis, code or a link. */
function unclosedMarkup(line: string): number {
  const unpaired = ['**', '`'].filter((marks) => line.split(marks).length % 2 === 0);
  const starts = unpaired.map((marks) => line.lastIndexOf(marks));
  const link = line.lastIndexOf('[');
  if (link >= 0 && !/\](?!\()|\]\(.*\)/.test(line.slice(link))) starts.push(link);
  return Math.min(line.length, ...starts);
}

/** The whole words of a text that goes on. */
function certainText(text: string): Expression | undefined {
  const lineStart = text.lastIndexOf('\n') + 1;
  const words = text.slice(0, lineStart + unclosedMarkup(text.slice(lineStart))).split(AFTER_WORD);
  words.pop();
  while (words.length && MAY_GO_ON.test(words.at(-1)!)) words.pop();
  const value = words.join('').trimEnd();
  return value.length < LONG_TEXT ? undefined : { type: 'literal', value };
}

/**
 * The finished items of a list, and the finished entries of a map. `grows` says whether the text at these keys may
 * show before it is whole.
 */
export function certainData(
  expression: Expression,
  open: Openness,
  grows: (keys: string[]) => boolean,
  keys: string[] = [],
): Expression | undefined {
  if (!isOpen(open)) return expression;
  if (expression.type === 'literal') return grows(keys) ? certainText(String(expression.value)) : undefined;
  if (expression.type === 'list') {
    const items = isOpen(inside(open)) ? expression.items.slice(0, -1) : expression.items;
    return items.length ? { type: 'list', items } : undefined;
  }
  if (expression.type !== 'map' || !expression.entries.length) return;
  const [key, last] = expression.entries.at(-1)!;
  const value = certainData(last, inside(open), grows, [...keys, key]);
  const entries = expression.entries.slice(0, -1);
  if (value) entries.push([key, value]);
  return entries.length ? { type: 'map', entries } : undefined;
}

const holdsChildren = (shape?: Shape): boolean =>
  !!shape &&
  (!!shape.kind?.startsWith('child') || [shape.items, ...Object.values(shape.props ?? {})].some(holdsChildren));

/** Trims unfinished components to what can be drawn. */
export class CertainComponents {
  #vocabulary: Vocabulary;

  constructor(vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
  }

  component(expression: Expression, open: Openness): Call | undefined {
    const word = expression.type === 'call' ? this.#vocabulary.components.get(expression.name) : undefined;
    if (!word || expression.type !== 'call') return;
    if (!isOpen(open)) return expression;
    if (word.macro) return;
    const { props = {}, required = [] } = word.shape;
    const isControl = '@checks' in props || required.some((key) => props[key]?.kind === 'action');
    if (isControl) return;
    const args = this.#arguments(word, expression, inside(open));
    // Anything else could be shown wrongly, as a Progress would be without its maximum.
    const grows = [...args].some(
      ([key, value]) => key === 'text' || value.type === 'list' || holdsChildren(props[key]),
    );
    if (!grows || required.some((key) => !args.has(key))) return;
    return { ...expression, args: [...args].map(([name, value]) => ({ name, value })) };
  }

  #arguments(word: Word, { args: written }: Call, open: Openness): Map<string, Expression> {
    const last = written.at(-1)?.value;
    const args = new Map<string, Expression>();
    const lenient = { ...word, shape: {} };
    const known = written.filter(({ name }) => !name || word.parameters.includes(name));
    for (const [key, value] of bind(lenient, known.slice(0, word.parameters.length))) {
      const certain = value === last ? this.#value(value, open, key, word.shape.props?.[key]) : value;
      if (certain) args.set(key, certain);
    }
    return args;
  }

  #value(expression: Expression, open: Openness, key: string, shape: Shape = {}): Expression | undefined {
    if (!isOpen(open)) return expression;
    if (!holdsChildren(shape)) {
      const grows = expression.type === 'list' || (expression.type === 'literal' && key === 'text');
      return grows ? certainData(expression, open, () => true) : undefined;
    }
    if (expression.type === 'list') {
      const last = expression.items.at(-1);
      const item = last && this.#value(last, inside(open), '', shape.kind ? { kind: 'child' } : shape.items);
      const items = [...expression.items.slice(0, -1), ...(item ? [item] : [])];
      return items.length ? { type: 'list', items } : undefined;
    }
    if (expression.type === 'map' && expression.entries.length) {
      const [name, last] = expression.entries.at(-1)!;
      const value = this.#value(last, inside(open), name, own(shape.props, name));
      const entries = expression.entries.slice(0, -1);
      if (value) entries.push([name, value]);
      const isComplete = (shape.required ?? []).every((needed) => entries.some(([found]) => found === needed));
      return isComplete ? { type: 'map', entries } : undefined;
    }
    if (expression.type === 'call' && expression.name === '_template' && expression.args.length === 2) {
      const [path, item] = expression.args;
      const value = this.#value(item.value, inside(open), '', { kind: 'child' });
      return value && { ...expression, args: [path, { ...item, value }] };
    }
    return this.component(expression, open);
  }
}
