import { isObject, type JsonObject } from './json.js';
import type { Path } from './pointer.js';

type Keys = Map<string, Keys>;

const sentOrder = new WeakMap<object, string[]>();

/** An object that `KeyOrder` knows to have these keys in this order. */
export function orderedObject(entries: [string, unknown][]): JsonObject {
  const object = Object.fromEntries(entries);
  sentOrder.set(
    object,
    entries.map(([key]) => key),
  );
  return object;
}

function keysIn(value: unknown): Keys {
  if (!isObject(value)) return new Map();
  return new Map((sentOrder.get(value) ?? Object.keys(value)).map((key) => [key, keysIn(value[key])]));
}

/** The order in which a v0.8 agent sent the keys of one surface's maps. JavaScript sorts keys that look like integers. */
export class KeyOrder {
  #root: Keys = new Map();

  wrote(path: Path, value: unknown): void {
    if (!path.length) return void (this.#root = keysIn(value));
    let keys = this.#root;
    for (const key of path.slice(0, -1)) {
      if (!keys.has(key)) keys.set(key, new Map());
      keys = keys.get(key)!;
    }
    keys.set(path.at(-1)!, keysIn(value));
  }

  /** Keys that the agent never sent, such as those that the user wrote, come last. */
  keysOf(path: Path, map: JsonObject): string[] {
    const sent = path.reduce<Keys | undefined>((keys, key) => keys?.get(key), this.#root)?.keys() ?? [];
    return [...new Set([...sent, ...Object.keys(map)])].filter((key) => Object.hasOwn(map, key));
  }
}
