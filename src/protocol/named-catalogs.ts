import { isObject } from './json.js';

function collect(value: unknown, ids: Set<string>): void {
  if (typeof value !== 'object' || !value) return;
  for (const [key, item] of Object.entries(value)) {
    if (typeof item !== 'string') collect(item, ids);
    else if (key === 'catalogId' || key === '@catalogId') ids.add(item);
  }
}

/** The ids of the catalogs that a message may use, in any version. It need not be valid. */
export function namedCatalogs(message: unknown): Set<string> {
  const ids = new Set<string>();
  for (const body of isObject(message) ? Object.values(message).filter(isObject) : []) {
    const { catalogId, components, callFunction } = body;
    collect({ catalogId, components, callFunction }, ids);
  }
  return ids;
}
