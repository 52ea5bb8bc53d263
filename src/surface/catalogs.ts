import { Registry, type CatalogRegistration } from '../catalog/registry.js';
import { mapValues } from '../protocol/json.js';
import { kebab } from './instance.js';

/** The catalogs of this page. */
export const registry = new Registry();

/** Makes a catalog's components and functions available to every `<a2ui-surface>`. */
export function registerCatalog(registration: CatalogRegistration): void {
  registry.register(registration);
}

/** Defines each class as `PREFIX-type-name`, unless that tag is taken, and registers the catalog with them. */
export function registerElements(
  prefix: string,
  registration: CatalogRegistration,
  classes: Record<string, CustomElementConstructor>,
): void {
  const components = mapValues(classes, (element, type) => {
    const tag = `${prefix}-${kebab(type)}`;
    if (!customElements.get(tag)) customElements.define(tag, element);
    return tag;
  });
  registerCatalog({ ...registration, components });
}
