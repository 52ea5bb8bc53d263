import { isObject, type Capabilities } from '../../core.js';
import { ExpressCompiler } from '../express/compiler.js';
import type { Output } from '../output.js';
import type { Approval } from './memory.js';
import type { ModelWords } from './words.js';

export const APPROVE = 'approve_tool';
export const DECLINE = 'decline_tool';

/** Characters that show as nothing, or that reorder what is around them. Emoji and some scripts need the joiners. */
const HIDDEN = /(?![\n\u200c\u200d])[\p{Cc}\p{Cf}\u2028\u2029]/gu;
const PUNCTUATION = /[!-/:-@[-`{-~]/g;

/** Markdown that shows exactly this text. */
function verbatim(text: string): string {
  const visible = text.replace(HIDDEN, (found) => `\\u{${found.codePointAt(0)?.toString(16)}}`);
  const lines = visible.replace(PUNCTUATION, '\\$&').split('\n');
  return lines.map((line) => line.trim()).join('  \n');
}

/** Each value in some JSON, with the keys that lead to it. */
function leaves(value: unknown, keys: string[] = []): [string[], string][] {
  const entries = Array.isArray(value)
    ? value.map((item, index) => [`${index + 1}`, item] as const)
    : Object.entries(isObject(value) ? value : {});
  if (entries.length) return entries.flatMap(([key, item]) => leaves(item, [...keys, key]));
  if (!keys.length && isObject(value)) return [];
  return [[keys, typeof value === 'string' && value.trim() ? value : JSON.stringify(value)]];
}

/** `send_money` and `sendMoney` become "Send money". */
export function inWords(name: string): string {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[_-]+/g, ' ')
    .toLowerCase()
    .trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

const string = (text: string) => JSON.stringify(text);

/** The cards that ask for approval. They have only basic components, and the model has no hand in them. */
export class ApprovalCards {
  #capabilities: Capabilities;
  #words: ModelWords;

  constructor(capabilities: Capabilities, words: ModelWords) {
    this.#capabilities = capabilities;
    this.#words = words;
  }

  ask({ surfaceId, input }: Approval, title: string): AsyncGenerator<Output> {
    const { approvalHeading, approve, decline } = this.#words;
    const rows = leaves(input).map(([keys, value]) => {
      const label = keys.length ? `**${verbatim(keys.map(inWords).join(' › ')) || '–'}**  \n` : '';
      return `Text(${string(label + verbatim(value))})`;
    });
    const button = (label: string, variant: string, event: string) =>
      `Button(Text(${string(label)}), "${variant}", Event("${event}"))`;
    return this.#compile(`surface(${string(surfaceId)})
      root = Card(Column([heading, title, ${[...rows, 'Divider()', 'outcome'].join(', ')}]))
      heading = Text(${string(approvalHeading)}, "caption")
      title = Text(${string(`### ${verbatim(title)}`)})
      outcome = Row([${button(approve, 'primary', APPROVE)}, ${button(decline, 'default', DECLINE)}])`);
  }

  /** Puts the outcome in place of the buttons. */
  close({ surfaceId }: Approval, outcome: 'approved' | 'declined' | 'withdrawn'): AsyncGenerator<Output> {
    return this.#compile(`surface(${string(surfaceId)}, update=true)
      outcome = Text(${string(`**${this.#words[outcome]}**`)})`);
  }

  #compile(statements: string): AsyncGenerator<Output> {
    return new ExpressCompiler({ capabilities: this.#capabilities }).compile(`<a2ui>${statements}</a2ui>`);
  }
}
