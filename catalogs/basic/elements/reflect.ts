import { setAttribute } from '../../../src/catalog-api.js';

/** Mirrors a property in a `data-` attribute for the styles. The default has none, so most hosts are never touched. */
export function reflect(host: Element, name: string, value: string | undefined, usual?: string): void {
  setAttribute(host, `data-${name}`, value !== usual && value);
}
