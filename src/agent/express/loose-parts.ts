import type { Part } from './part.js';

/** The components that nothing holds yet, in the order written. They are what shows until there is a root. */
export class LooseParts {
  /** By id, where each goes. A parent takes the place of its first child. */
  #places = new Map<string, number>();
  #held = new Set<string>();
  /** Those that make sense only inside a template. */
  #perItem = new Set<string>();
  #count = 0;

  get size(): number {
    return this.#places.size;
  }

  get ids(): string[] {
    return [...this.#places].sort(([, a], [, b]) => a - b).map(([id]) => id);
  }

  add(part: Part, first = false): void {
    const { id, readsItem, definition } = part;
    let place = first ? -1 : (this.#places.get(id) ?? this.#count++);
    for (const child of part.children()) {
      place = Math.min(place, this.#places.get(child) ?? place);
      this.#places.delete(child);
      this.#held.add(child);
    }
    if (readsItem || part.children(false).some((child) => this.#perItem.has(child))) this.#perItem.add(id);
    const standsAlone = !this.#held.has(id) && !this.#perItem.has(id) && !definition.shape.allowedParents;
    if (standsAlone) this.#places.set(id, place);
    else this.#places.delete(id);
  }
}
