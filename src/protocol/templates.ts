/** How a template reads its data, which differs in v0.8. */
import { isObject } from './json.js';
import { toPointer, type Path } from './pointer.js';
import { quote } from './problem.js';
import type { Dialect } from './versions.js';

export interface TemplateItems {
  items: unknown[];
  /** The key of each item, unless that is its index. */
  keys?: string[];
  /** Why there are none, if that is the agent's mistake. */
  fault?: string;
}

/** The items of a template over `value`, which is at `path`. v0.8 has no lists, so there a template walks a map. */
export function templateItems(dialect: Dialect, path: Path, value: unknown): TemplateItems {
  if (Array.isArray(value)) return { items: value };
  if (value === undefined || value === null) return { items: [] };
  if (!dialect.keyOrder || !isObject(value)) {
    const found = isObject(value) ? 'an object' : `a ${typeof value}`;
    return { items: [], fault: `A template needs a list at ${quote(toPointer(path))}, which holds ${found}.` };
  }
  const keys = dialect.keyOrder.keysOf(path, value);
  return { keys, items: keys.map((key) => value[key]) };
}

/** A pointer that is written inside a template. In v0.8 a leading slash still means the item. */
export const itemPointer = ({ legacy }: Dialect, pointer: string): string =>
  legacy ? pointer.replace(/^\/(item(\/|$))?/, '') : pointer;
