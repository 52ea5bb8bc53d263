import { isObject, mapEntries, type JsonObject } from '../protocol/json.js';

/** Always the same, so that it gives no length away. */
export const MASK = '••••••••';

/** A shorter secret is masked only where it stands alone: "a" is in most words. */
export const SHORT = 4;

/** Everything under these keys is data. In a component, it has bindings and calls among it. */
const DATA = /^(value(?!Map)|dataModel$|context$|args$|metadata$)/;
/** These hold names. Masking one would break a replay, and show what the secret is. */
const BINDING = /^@?(path|call|catalogId|returnType)$/;
const NAME =
  /^(version|id|(surface|component|sourceComponent|functionCall)Id|component|child|children|explicitList|\w+Child|trigger|dataBinding|root|severity|timestamp|variant|textFieldType|usageHint|align|justify)$/;

type Place = 'message' | 'component' | 'expression';

function holdsName(key: string, object: JsonObject, parentKey: string, place: Place): boolean {
  if (![object[key]].flat().every((each) => typeof each === 'string')) return false;
  if (BINDING.test(key) || (key === 'key' && /^(contents|valueMap|context)$/.test(parentKey))) return true;
  if (place === 'expression') return false;
  if (key === 'name') return /^(event|action|userAction)$/.test(parentKey);
  if (key === 'code') return place === 'message';
  return key === 'content' ? 'trigger' in object : NAME.test(key);
}

const sameKind = (a = '', b = '') => /^(\p{L}{2}|\p{N}{2})$/u.test(a + b);

/** Hides a set of values wherever they turn up. Its cost follows the length of the text, not the number of values. */
export class Masker {
  #values: Set<string>;
  /** The secrets, as text may spell them, by their first characters. */
  #byStart = new Map<string, string[]>();

  constructor(values: Iterable<string>) {
    this.#values = new Set(values);
    for (const value of this.#values) {
      const encoded = new URLSearchParams({ '': value }).toString().slice(1);
      const spellings = [
        value,
        value.trim(),
        JSON.stringify(value).slice(1, -1),
        encoded,
        encoded.replaceAll('+', '%20'),
      ];
      for (const spelling of new Set(spellings)) {
        const start = spelling.slice(0, SHORT);
        if (start && !this.#byStart.get(start)?.push(spelling)) this.#byStart.set(start, [spelling]);
      }
    }
  }

  text(text: string): string {
    if (!this.#values.size) return text;
    let masked = '';
    /** Where the text that is still to be copied starts. */
    let from = 0;
    for (let at = 0; at < text.length; at++) {
      const length = this.#longestAt(text, at);
      if (!length) continue;
      // Secrets that overlap share one mask.
      if (at >= from) masked += text.slice(from, at) + MASK;
      from = Math.max(from, at + length);
    }
    return masked + text.slice(from);
  }

  data(value: unknown): unknown {
    if (!this.#values.size) return value;
    if (typeof value === 'string') return this.text(value);
    if (typeof value === 'number') return this.#values.has(`${value}`) ? MASK : value;
    if (Array.isArray(value)) return value.map((item) => this.data(item));
    return isObject(value) ? mapEntries(value, (key, item) => [key, this.data(item)]) : value;
  }

  /** A message, a problem or a component's properties, whose names and layout stay as they are. */
  message(value: unknown, place: Place = 'message', parentKey = ''): unknown {
    if (!this.#values.size) return value;
    if (Array.isArray(value)) return value.map((item) => this.message(item, place, parentKey));
    // A weight or a step of 1 is not the PIN "1".
    if (typeof value === 'number' && place !== 'expression' && `${value}`.length < SHORT) return value;
    if (!isObject(value)) return this.data(value);
    return mapEntries(value, (key, item) => {
      if (holdsName(key, value, parentKey, place)) return [key, item];
      if (!DATA.test(key))
        return [key, this.message(item, key === 'components' && place === 'message' ? 'component' : place, key)];
      return [key, place === 'message' ? this.data(item) : this.message(item, 'expression', key)];
    });
  }

  #longestAt(text: string, at: number): number {
    let longest = 0;
    for (const secret of this.#byStart.get(text.slice(at, at + SHORT)) ?? [])
      if (secret.length >= SHORT && text.startsWith(secret, at)) longest = Math.max(longest, secret.length);
    for (let length = SHORT - 1; length > longest; length--) {
      const end = at + length;
      if (end > text.length || !this.#byStart.has(text.slice(at, end))) continue;
      if (!sameKind(text[at - 1], text[at]) && !sameKind(text[end - 1], text[end])) return length;
    }
    return longest;
  }
}
