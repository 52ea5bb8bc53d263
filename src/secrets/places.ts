import { isObject, mapEntries, walk, type JsonObject } from '../protocol/json.js';
import { MASK } from './mask.js';

/** A path in which null stands for any item of a list. One that is not `anchored` may start at any depth. */
interface Pattern {
  path: (string | null)[];
  anchored: boolean;
}

/** A quick test of whether a message's JSON can have anything for `study`. */
export const MAY_MATTER = /"(obscured|password|componentId)"/;

/** With `dotted`, `a.b[0]` is `a/b/0`, as in v0.8. */
export const segments = (pointer: string, dotted: boolean): string[] =>
  pointer
    .split(dotted ? /[/.[\]]/ : '/')
    .filter((segment) => segment && segment !== '.')
    .map((segment) => segment.replaceAll('~1', '/').replaceAll('~0', '~'));

/** Passes on each text or number in a secret value. */
export function leaves(value: unknown, found: (text: string) => void): void {
  walk(value, (leaf) => {
    if ((typeof leaf === 'string' || typeof leaf === 'number') && leaf !== '' && leaf !== MASK) found(`${leaf}`);
  });
}

/** The paths that a binding or a call reads, as it was sent. */
export function pathsIn(expression: JsonObject): string[] {
  const paths: string[] = [];
  walk(expression, (node) => {
    if (typeof node === 'string') for (const [, path] of node.matchAll(/\$\{([^${}()]+)\}/g)) paths.push(path.trim());
    const path = isObject(node) && (node['@path'] ?? node.path);
    if (typeof path === 'string') paths.push(path);
  });
  return paths;
}

export const isObscured = (component: JsonObject) =>
  ['variant', 'textFieldType', 'type'].some((key) => component[key] === 'obscured' || component[key] === 'password');

/**
 * Where the obscured fields of one surface keep their values. It reads components as they were sent, so a field that
 * was refused counts too, and it never forgets a place.
 */
export class SecretPlaces {
  /** v0.8, in which any path inside a template starts at the item. */
  #legacy = false;
  #fields = new Set<string>();
  #lists = new Set<string>();
  /** By their last segment. */
  #patterns?: Map<string | null | undefined, Pattern[]>;

  get any(): boolean {
    return this.#fields.size > 0;
  }

  /** Notes fields and templates, and passes on the values written into a field itself. Returns whether places changed. */
  study(components: unknown, legacy: boolean, found: (secret: unknown) => void): boolean {
    const before = this.#fields.size + this.#lists.size;
    this.#legacy ||= legacy;
    walk(components, (node) => {
      if (!isObject(node)) return;
      const list = node.path ?? node['@path'] ?? node.dataBinding;
      if ('componentId' in node && typeof list === 'string') this.#lists.add(list);
      if (isObscured(node)) this.#studyValue(node.value ?? node.text, found);
    });
    if (this.#fields.size + this.#lists.size === before) return false;
    this.#patterns = undefined;
    return this.any;
  }

  /** A copy of data that sits at `path`, with `replace` applied to what is in a secret place. */
  map(data: unknown, replace: (secret: unknown) => unknown, path: string[] = []): unknown {
    if (!this.any) return data;
    const visit = (value: unknown): unknown => {
      if (this.#matches(path, value)) return replace(value);
      const child = (key: string, item: unknown) => {
        path.push(key);
        const result = visit(item);
        path.pop();
        return result;
      };
      if (Array.isArray(value)) return value.map((item, index) => child(`${index}`, item));
      return isObject(value) ? mapEntries(value, (key, item) => [key, child(key, item)]) : value;
    };
    return visit(data);
  }

  #studyValue(value: unknown, found: (secret: unknown) => void): void {
    if (!isObject(value)) return found(value);
    for (const path of pathsIn(value)) this.#fields.add(path);
    walk(value, (node) => {
      if (isObject(node)) found(node.literalString ?? node.literalNumber);
    });
  }

  #matches(path: string[], value: unknown): boolean {
    const patterns = (this.#patterns ??= this.#compile());
    const fits = ({ path: pattern, anchored }: Pattern) => {
      const start = path.length - pattern.length;
      return (anchored ? !start : start >= 0) && pattern.every((key, i) => key === null || key === path[start + i]);
    };
    // A field that holds a whole item is in a list of plain values, and not in one of records.
    return !!(patterns.get(path.at(-1))?.some(fits) || (typeof value !== 'object' && patterns.get(null)?.some(fits)));
  }

  /** A relative field is taken to be in every template, as components may move between them. */
  #compile() {
    const patterns = new Map<string | null | undefined, Pattern[]>();
    const add = (path: Pattern['path'], anchored: boolean) => {
      if (!patterns.has(path.at(-1))) patterns.set(path.at(-1), []);
      patterns.get(path.at(-1))!.push({ path, anchored });
    };
    const absolute = (pointer: string) => pointer[0] === '/' && !this.#legacy;
    for (const field of this.#fields) {
      const path = segments(field, this.#legacy);
      if (path.length || !this.#lists.size) add(path, true);
      if (absolute(field)) continue;
      for (const list of this.#lists) add([...segments(list, this.#legacy), null, ...path], absolute(list));
    }
    return patterns;
  }
}
