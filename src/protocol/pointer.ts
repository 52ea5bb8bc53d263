import { memoize } from './json.js';
import { A2uiError, quote } from './problem.js';

export type Path = readonly string[];

export const isIndex = (segment: string): boolean => /^(0|[1-9]\d*)$/.test(segment);

export function splitPointer(pointer: string): Path {
  if (pointer === '.') return [];
  const path = pointer.split('/').filter(Boolean);
  if (/(^|\/)(__proto__|constructor|prototype)(\/|$)/.test(pointer)) {
    throw new A2uiError('DATA_ERROR', `The path ${quote(pointer)} has a forbidden segment.`);
  }
  return pointer.includes('~') ? path.map((segment) => segment.replaceAll('~1', '/').replaceAll('~0', '~')) : path;
}

/** Bindings read the same few pointers again and again. */
export const parsePointer = memoize(splitPointer);

export const escapeSegment = (segment: string): string => segment.replaceAll('~', '~0').replaceAll('/', '~1');

export const toPointer = (path: Path): string => path.map((segment) => `/${escapeSegment(segment)}`).join('');

export const startsWith = (path: Path, prefix: Path): boolean => prefix.every((segment, i) => path[i] === segment);

/** One step of a read. Only own properties count, and arrays have no `length`. */
export const step = (value: unknown, segment: string): unknown =>
  typeof value === 'object' &&
  value !== null &&
  Object.hasOwn(value, segment) &&
  (segment !== 'length' || !Array.isArray(value))
    ? (value as Record<string, unknown>)[segment]
    : undefined;

/** Whether a change at one path can change the value at the other. */
export const overlaps = (a: Path, b: Path): boolean => startsWith(a, b) || startsWith(b, a);
