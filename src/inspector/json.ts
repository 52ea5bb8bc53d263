import { isObject, type JsonObject } from '../api.js';

/** The key of a message that names its type. */
export const typeOf = (message: unknown): string | undefined =>
  isObject(message)
    ? (Object.keys(message).find((key) => key !== 'metadata' && isObject(message[key])) ??
      (typeof message.text === 'string' ? 'text' : undefined))
    : undefined;

/** What a message holds under that key; empty if it holds nothing of the kind. */
export function contentOf(message: unknown): JsonObject {
  const content = isObject(message) && message[typeOf(message)!];
  return isObject(content) ? content : {};
}
