/** How a template reads its data, which differs in v0.8. */
import { isObject } from './json.js';
import type { Path } from './pointer.js';
import type { Dialect } from './versions.js';

export interface TemplateItems {
  items: unknown[];
  /** The key of each item, unless that is its index. */
  keys?: string[];
}

/** The items of a template over `value`, which is at `path`. v0.8 has no lists, so there a template walks a map. */
export function templateItems(dialect: Dialect, path: Path, value: unknown): TemplateItems {
  if (Array.isArray(value)) return { items: value };
  if (!dialect.keyOrder || !isObject(value)) return { items: [] };
  const keys = dialect.keyOrder.keysOf(path, value);
  return { keys, items: keys.map((key) => value[key]) };
}

/** A pointer that is written inside a template. In v0.8 a leading slash still means the item. */
export const itemPointer = ({ family }: Dialect, pointer: string): string =>
  family === '0.8' ? pointer.replace(/^\/(item(\/|$))?/, '') : pointer;
