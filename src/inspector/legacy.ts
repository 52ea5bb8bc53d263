/** The spelling of v0.8, in which data is a list of typed entries. */
import { isObject } from '../api.js';

export function readContents(contents: unknown): unknown {
  if (!Array.isArray(contents)) return contents;
  const pairs = contents.filter(isObject).map((entry) => {
    const value = entry[Object.keys(entry).find((key) => key.startsWith('value'))!];
    if (entry.valueMap) return [entry.key, readContents(value)];
    try {
      return [entry.key, /^\s*[[{]/.test(`${value}`) ? JSON.parse(value as string) : value];
    } catch {
      return [entry.key, value];
    }
  });
  return pairs.length === 1 && pairs[0][0] === '.' ? pairs[0][1] : Object.fromEntries(pairs);
}
