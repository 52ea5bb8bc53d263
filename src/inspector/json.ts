import { isObject, type JsonObject } from '../api.js';

export const mapEntries = (object: JsonObject, map: (key: string, value: unknown) => [string, unknown]): JsonObject =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => map(key, value)));

/** Calls `visit` for a value and for everything inside it. */
export function walk(value: unknown, visit: (value: unknown) => void): void {
  visit(value);
  if (typeof value === 'object' && value) for (const item of Object.values(value)) walk(item, visit);
}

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
