import { A2uiError, quote } from '../protocol/problem.js';
import {
  announce,
  BASIC_CATALOG_ID,
  BASIC_CATALOG_IDS,
  canonicalCatalogId,
  type Capabilities,
} from '../protocol/versions.js';
import { catalogError } from './catalog-error.js';
import { CATALOG_FORMAT, type Catalog, type CatalogFunction, type CompiledCatalog } from './types.js';

export interface CatalogRegistration {
  catalog: CompiledCatalog;
  /** Custom element names by component type. */
  components?: Record<string, string>;
  functions?: Record<string, CatalogFunction>;
}

export class Registry {
  #catalogs = new Map<string, Catalog>();
  /** Called after each registration. */
  readonly listeners = new Set<() => void>();

  register({ catalog, components = {}, functions = {} }: CatalogRegistration): void {
    if (catalog?.format !== CATALOG_FORMAT)
      throw catalogError('The catalog', 'compile it with "a2ui-surface compile catalog.json".');
    this.#catalogs.set(canonicalCatalogId(catalog.catalogId), {
      ...catalog,
      tags: components,
      implementations: functions,
    });
    for (const listener of [...this.listeners]) listener();
  }

  get(id: string): Catalog | undefined {
    return this.#catalogs.get(id) ?? this.#catalogs.get(canonicalCatalogId(id));
  }

  /** The basic catalog has an id in each version. */
  get ids(): string[] {
    return [...this.#catalogs.keys()].flatMap((id) => (id === BASIC_CATALOG_ID ? [id, BASIC_CATALOG_IDS['0.9']] : id));
  }
}

/** The part of a registry that one connection may use. */
export class AllowedCatalogs {
  constructor(
    readonly registry: Registry,
    /** Undefined allows all. */
    public ids?: string[],
  ) {}

  /** Whether every allowed catalog is registered. */
  get ready(): boolean {
    return !this.ids?.some((id) => !this.registry.get(id));
  }

  /** With no id, this is the basic catalog. */
  get(id = BASIC_CATALOG_ID, path?: string): Catalog {
    const catalog = this.registry.get(id);
    if (catalog && (!this.ids || this.ids.some((allowed) => this.registry.get(allowed) === catalog))) return catalog;
    throw new A2uiError(
      'CATALOG_NOT_FOUND',
      `The catalog ${quote(id)} is not among: ${(this.ids ?? this.registry.ids).join(', ')}.`,
      path,
    );
  }

  capabilities(withInline?: boolean): Capabilities {
    const ids = this.ids ?? this.registry.ids;
    return announce(
      ids.map((catalogId) => ({ ...this.registry.get(catalogId), catalogId })),
      withInline,
    );
  }
}
