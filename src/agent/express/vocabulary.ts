import basicCompiled from '../../../catalogs/basic/catalog.generated.js';
import basicSource from '../../../catalogs/basic/catalog.json' with { type: 'json' };
import { compileCatalog } from '../../compiler/index.js';
import {
  AllowedCatalogs,
  announce,
  Checker,
  BASIC_CATALOG_ID,
  BASIC_CATALOG_IDS,
  basicFamily,
  canonicalCatalogId,
  dialectOf,
  inBasicCatalog,
  Registry,
  Spelling,
  WRITABLE_VERSIONS,
  type Capabilities,
  type CompiledCatalog,
  type Shape,
} from '../../core.js';
import { rejection } from './fault.js';
import type { Macro } from './macro.js';

export interface VocabularyOptions<Context = unknown> {
  /** Catalogs besides the basic one, as JSON or compiled. */
  catalogs?: object[];
  macros?: Macro<Context>[];
  /** What the client announced. It picks the version and the catalogs. With none, all are used. */
  capabilities?: Capabilities;
  /** Writes this version, `1.0` or `v0.9.1`, rather than the best one. */
  version?: string;
}

/** A component, macro or function that a model may write. */
export interface Word {
  name: string;
  shape: Shape;
  catalog: CompiledCatalog;
  /** Its parameters in this version, in order. The first `positional` of them need no name. */
  parameters: string[];
  positional: number;
  macro?: Macro;
}

const BASIC: CompiledCatalog = { ...basicCompiled, source: basicSource };
const compiled = new WeakMap<object, CompiledCatalog>();

export function toCompiled(catalog: object): CompiledCatalog {
  if ('format' in catalog) return catalog as CompiledCatalog;
  if (!compiled.has(catalog)) compiled.set(catalog, compileCatalog(catalog));
  return compiled.get(catalog)!;
}

/** The version in which client and agent share most catalogs, and those catalogs. */
function choose(known: CompiledCatalog[], capabilities: Capabilities | undefined, wanted: string | undefined) {
  const basics = Object.values(BASIC_CATALOG_IDS).map((catalogId) => ({ catalogId }));
  const offers = Object.keys(capabilities ?? {}).length ? capabilities! : announce([...basics, ...known]);
  const [best] = WRITABLE_VERSIONS.filter((version) => version === (wanted ?? version))
    .map((version) => {
      const ids = [offers[version]?.supportedCatalogIds].flat().map((id) => canonicalCatalogId(String(id)));
      return { version, catalogs: known.filter(({ catalogId }) => ids.includes(catalogId)) };
    })
    .sort((a, b) => b.catalogs.length - a.catalogs.length);
  if (!best) throw new Error(`The version must be one of: ${WRITABLE_VERSIONS.join(', ')}.`);
  if (!best.catalogs.length) throw new Error('The client announced no catalog that this agent knows.');
  return best;
}

/** What a model may write for one client, and how that is spelled on the wire. */
export class Vocabulary {
  readonly spelling: Spelling;
  readonly registry = new Registry();
  readonly catalogs: CompiledCatalog[];
  /** The catalog that surfaces name. A word from another one names its own. */
  readonly catalogId: string;
  readonly components = new Map<string, Word>();
  readonly functions = new Map<string, Word>();
  /** The agent's catalogs that this client cannot use. */
  readonly unusable: CompiledCatalog[];

  constructor({ catalogs = [], macros = [], capabilities, version }: VocabularyOptions) {
    const known = [BASIC, ...catalogs.map(toCompiled).filter(({ catalogId }) => !basicFamily(catalogId))];
    const chosen = choose(known, capabilities, version);
    const dialect = dialectOf(chosen.version)!;
    this.spelling = new Spelling(dialect);
    // Before 1.0 a surface has one catalog.
    this.catalogs = dialect.rich ? chosen.catalogs : chosen.catalogs.slice(-1);
    this.unusable = known.filter((catalog) => !this.catalogs.includes(catalog));
    this.catalogId = this.catalogs[0] === BASIC ? BASIC_CATALOG_IDS[dialect.family] : this.catalogs[0].catalogId;
    for (const catalog of this.catalogs) this.#learn(catalog);
    for (const macro of macros) this.#learn(macro.catalog, macro);
  }

  /** Whether there is the basic Column, which stands in for what is not written yet. */
  get hasColumn(): boolean {
    const column = this.components.get('Column');
    return (
      column?.catalog === this.catalogs[0] && (column.catalog === BASIC || !!column.catalog.components.Column.basic)
    );
  }

  /** The catalog id to write beside a word, if it needs one. */
  foreignId({ catalog }: Word): string | undefined {
    return catalog === this.catalogs[0] ? undefined : catalog.catalogId;
  }

  /** Validates what never becomes a component of a surface. It rewrites its input. */
  checker(catalogId?: string): Checker {
    const refuse = (message: string) => {
      throw rejection(message);
    };
    return new Checker(new AllowedCatalogs(this.registry), this.spelling.dialect, refuse, catalogId);
  }

  /** A later catalog's word replaces an earlier one of the same name. */
  #learn(catalog: CompiledCatalog, macro?: Macro): void {
    const { family } = this.spelling.dialect;
    const isBasic = catalog.catalogId === BASIC_CATALOG_ID;
    this.registry.register({ catalog });
    for (const kind of ['components', 'functions'] as const) {
      for (const [name, shape] of Object.entries<Shape>(catalog[kind])) {
        const all = Object.keys(shape.props ?? {}).filter(
          (key) => key[0] !== '@' && (!isBasic || inBasicCatalog(family, key)),
        );
        // What 1.0 dropped goes by name only, so that an argument meant for 1.0 can't land on it.
        const byName = all.filter((key) => isBasic && !inBasicCatalog('1.0', key));
        const parameters = [...all.filter((key) => !byName.includes(key)), ...byName];
        this[kind].set(name, { name, shape, catalog, parameters, positional: all.length - byName.length, macro });
      }
    }
  }
}
