import { isObject, peek, unwrap, type Action, type JsonObject } from '../core.js';

/** The names of the events in a component, at any depth. v0.8 names one directly under `action`. */
function eventNames(value: unknown, names = new Set<unknown>()): Set<unknown> {
  if (typeof value !== 'object' || value === null) return names;
  for (const [key, inner] of Object.entries(value)) {
    if ((key === 'event' || key === 'action') && isObject(inner) && 'name' in inner) names.add(inner.name);
    eventNames(inner, names);
  }
  return names;
}

/** The actions that a conversation's surfaces offer now. */
export class Offers {
  #surfaces = new Map<unknown, Map<unknown, Set<unknown>>>();

  note(output: object): void {
    for (const message of unwrap(output)) {
      const { type, surfaceId } = peek(message);
      if (!type) continue;
      if (type === 'createSurface' || type === 'deleteSurface') this.#surfaces.delete(surfaceId);
      const { components } = (message as Record<string, JsonObject | undefined>)[type] ?? {};
      if (!Array.isArray(components)) continue;
      const offered = this.#surfaces.get(surfaceId) ?? new Map();
      this.#surfaces.set(surfaceId, offered);
      for (const component of components) {
        const names = eventNames(component);
        if (names.size) offered.set(component.id, names);
        else offered.delete(component?.id);
      }
    }
  }

  has({ surfaceId, sourceComponentId, name }: Action): boolean {
    return this.#surfaces.get(surfaceId)?.get(sourceComponentId)?.has(name) ?? false;
  }
}
