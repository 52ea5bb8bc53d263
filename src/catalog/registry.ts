import type { Lazy } from '../loading/lazy.js';
import { needsSandbox } from '../protocol/app-catalogs.js';
import { own } from '../protocol/json.js';
import { A2uiError, quote } from '../protocol/problem.js';
import {
  announce,
  BASIC_CATALOG_ID,
  BASIC_CATALOG_IDS,
  canonicalCatalogId,
  type Capabilities,
} from '../protocol/versions.js';
import { lendBasic } from './basic-copies.js';
import { catalogError } from './catalog-error.js';
import { CATALOG_FORMAT, type Catalog, type CatalogFunction, type CompiledCatalog } from './types.js';

export interface CatalogRegistration {
  catalog: CompiledCatalog;
  /** Custom element names by component type. */
  components?: Record<string, string>;
  functions?: Record<string, CatalogFunction>;
}

/** A catalog that is announced before it is there. Loading its code registers it. */
export interface CatalogOffer {
  catalogId: string;
  protocolVersion?: string;
  code: Lazy<unknown>;
}

export class Registry {
  /** By id. An offer ends when its catalog registers. */
  readonly offers = new Map<string, CatalogOffer>();
  #catalogs = new Map<string, Catalog>();
  #basic?: Catalog;
  /** Called after each registration. */
  readonly listeners = new Set<() => void>();

  register({ catalog, components, functions }: CatalogRegistration): void {
    if (catalog?.format !== CATALOG_FORMAT)
      throw catalogError('The catalog', 'run "a2ui-surface compile" of this release on it.');
    for (const [type, tag] of Object.entries(components ?? {})) {
      if (!own(catalog.components, type)) throw catalogError(type, 'the catalog has no such component.');
      // The properties of a built-in element are not the agent's to set.
      if (!/^[a-z][^\sA-Z]*-[^\sA-Z]*$/.test(tag)) throw catalogError(type, 'give the tag name of a custom element.');
    }
    this.#catalogs.set(canonicalCatalogId(catalog.catalogId), {
      ...catalog,
      components: { ...catalog.components },
      tags: { ...components },
      implementations: { ...functions },
    });
    this.offers.delete(catalog.catalogId);
    // The basic catalog may be registered after those that copy from it.
    const basic = (this.#basic ??= this.get(BASIC_CATALOG_ID));
    if (basic) for (const each of this.#catalogs.values()) lendBasic(each, basic);
    for (const listener of [...this.listeners]) listener();
  }

  offer(offer: CatalogOffer): void {
    if (this.get(offer.catalogId)) return;
    this.offers.set(offer.catalogId, offer);
    for (const listener of [...this.listeners]) listener();
  }

  get(id: string): Catalog | undefined {
    return this.#catalogs.get(id) ?? this.#catalogs.get(canonicalCatalogId(id));
  }

  /** Whether a catalog's type is a copy of the basic catalog's. */
  isCopy(catalogId: string, type: string): boolean {
    return !!own(this.get(catalogId)?.components, type)?.basic;
  }

  /** The basic catalog has an id in each version. */
  get ids(): string[] {
    const ids = [...this.#catalogs.keys(), ...this.offers.keys()];
    return ids.flatMap((id) => (id === BASIC_CATALOG_ID ? [id, BASIC_CATALOG_IDS['0.9']] : id));
  }
}

/** The part of a registry that one connection may use. */
export class AllowedCatalogs {
  /** False leaves out the catalogs that need a sandbox, even if `ids` lists them. */
  withApps = true;

  constructor(
    readonly registry: Registry,
    /** Undefined allows all. */
    public ids?: string[],
  ) {}

  /** Whether every allowed catalog is registered or offered. */
  get ready(): boolean {
    return !this.missing.length;
  }

  /** The allowed catalogs that are neither. */
  get missing(): string[] {
    return this.ids ? this.#usable.filter((id) => !this.#find(id)) : [];
  }

  get #usable(): string[] {
    return (this.ids ?? this.registry.ids).filter((id) => this.withApps || !needsSandbox(id));
  }

  /** Fetches the allowed catalogs that are only offered, for an agent that is told what is in them. */
  async load(): Promise<void> {
    await Promise.all(this.#usable.map((id) => this.registry.offers.get(id)?.code.load()));
  }

  /** The first allowed catalog that has a local function of this name. */
  implementing(name: string): Catalog | undefined {
    const catalogs = (this.ids ?? this.registry.ids).map((id) => this.registry.get(id));
    return catalogs.find((catalog) => own(catalog?.implementations, name));
  }

  #find(id: string): Catalog | CatalogOffer | undefined {
    return this.registry.get(id) ?? this.registry.offers.get(id);
  }

  /** With no id, this is the basic catalog. */
  get(id = BASIC_CATALOG_ID, path?: string): Catalog {
    const catalog = this.registry.get(id);
    if (needsSandbox(id) && !(this.withApps && catalog))
      throw new A2uiError('CATALOG_NOT_FOUND', 'Apps need the "sandbox" attribute and the apps add-on.', path);
    if (catalog && (!this.ids || this.ids.some((allowed) => this.registry.get(allowed) === catalog))) return catalog;
    throw new A2uiError(
      'CATALOG_NOT_FOUND',
      `The catalog ${quote(id)} is not among: ${this.#usable.join(', ')}.`,
      path,
    );
  }

  capabilities(withInline?: boolean): Capabilities {
    return announce(
      this.#usable.map((catalogId) => ({ ...this.#find(catalogId), catalogId })),
      withInline,
    );
  }
}
