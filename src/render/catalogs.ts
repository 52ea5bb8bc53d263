import { catalogError } from '../catalog/catalog-error.js';
import { Registry, type CatalogRegistration } from '../catalog/registry.js';
import type { CompiledCatalog } from '../catalog/types.js';
import { Lazy } from '../loading/lazy.js';
import { mapValues } from '../protocol/json.js';
import { kebab } from './dom.js';

/** The catalogs of this page. */
export const registry = new Registry();

export interface PageRegistration extends Omit<CatalogRegistration, 'catalog'> {
  /** The output of `a2ui-surface compile`, or a catalog's JSON if the compiler add-on is on the page. */
  catalog: CompiledCatalog | { catalogId: string };
}

let compile: ((json: object) => CompiledCatalog) | undefined;
const waiting = new Set<PageRegistration>();

/** Makes a catalog's components and functions available to every `<a2ui-surface>`. */
export function registerCatalog(registration: PageRegistration): void {
  const { catalog } = registration;
  if ('format' in catalog) registry.register({ ...registration, catalog });
  else if (compile) registry.register({ ...registration, catalog: compile(catalog) });
  else {
    // The compiler's script may be further down the page.
    waiting.add(registration);
    const complain = () => {
      if (waiting.has(registration))
        throw catalogError(catalog.catalogId, 'load the compiler add-on, or run "a2ui-surface compile catalog.json".');
    };
    if (document.readyState === 'complete') setTimeout(complain);
    else addEventListener('load', complain);
  }
}

/** @internal The compiler add-on's way in. A catalog that has waited for it fails alone. */
export function useCompiler(compiler: typeof compile): void {
  compile = compiler;
  for (const registration of waiting) queueMicrotask(() => registerCatalog(registration));
  waiting.clear();
}

/** The elements that are fetched when they are first drawn, by tag. Loading one defines it. */
export const lazyElements = new Map<string, Lazy<unknown>>();

export function defineElement(tag: string, element: CustomElementConstructor): CustomElementConstructor {
  if (!customElements.get(tag)) customElements.define(tag, element);
  return element;
}

/**
 * Defines each class as `PREFIX-type-name`, unless that tag is taken, and registers the catalog with them. A `Lazy`
 * class is loaded when its component is first drawn.
 */
export function registerElements(
  prefix: string,
  registration: PageRegistration,
  classes: Record<string, CustomElementConstructor | Lazy<CustomElementConstructor>>,
): void {
  const components = mapValues(classes, (element, type) => {
    const tag = `${prefix}-${kebab(type)}`;
    if (typeof element === 'function') defineElement(tag, element);
    else lazyElements.set(tag, new Lazy(async () => defineElement(tag, await element.load())));
    return tag;
  });
  registerCatalog({ ...registration, components });
}
