import { DEFAULT_STRINGS, type Strings } from './strings.js';
import { fill } from './words.js';

export type CheckWord = Extract<keyof Strings, `must${string}`>;

/** What one of the built-in checks says. A page may replace it by its key, or by its English in `messages`. */
export const checkMessage = (strings: Strings, word: CheckWord, n?: unknown): string =>
  fill(strings.messages[DEFAULT_STRINGS[word]] ?? strings[word], { n });

/** A message that the agent wrote, unless the page has a replacement for it in `messages`. */
export function replaceMessage({ messages }: Strings, message: string): string {
  const [n = '{n}'] = /-?\d+(\.\d+)?/.exec(message) ?? [];
  const replacement = messages[message.replace(n, '{n}')];
  return replacement ? fill(replacement, { n }) : message;
}
