import { memoize, type JsonObject } from './json.js';
import type { KeyOrder } from './key-order.js';

export type Family = '0.8' | '0.9' | '1.0';

/** How a surface's agent speaks. Other folders read the flags and never compare versions. */
export interface Dialect {
  family: Family;
  /** The spelling to answer in; v0.8 has none. */
  version?: string;
  /** Bindings and calls are spelled `path` and `call`, without the `@`. */
  bare: boolean;
  /** 1.0: functions cross the wire, validators give a ValidationResult, and actions carry `userMessage`. */
  rich: boolean;
  /** v0.8, whose messages, data and paths all have another form. */
  legacy: boolean;
  /** On the dialect of a v0.8 surface. */
  keyOrder?: KeyOrder;
}

const dialect = (family: Family, version?: string): Dialect => ({
  family,
  version,
  bare: version !== '1.0',
  rich: family === '1.0',
  legacy: family === '0.8',
});

/** The dialect that a `version` field names, however it is spelled. */
export function dialectOf(spelling: unknown): Dialect | undefined {
  const [, v, number] =
    /^(v?)(0\.8|0\.9(?:\.1)?|1(?:\.0)?)(?:\.0)?$/i.exec(typeof spelling === 'object' ? '' : `${spelling}`.trim()) ?? [];
  if (!number) return;
  if (number === '0.8') return dialect('0.8');
  return number[0] === '1' ? dialect('1.0', v ? 'v1.0' : '1.0') : dialect('0.9', `v${number}`);
}

const SPECIFICATION = 'https://a2ui.org/specification/';

export const BASIC_CATALOG_IDS: Record<Family, string> = {
  '1.0': `${SPECIFICATION}v1_0/catalogs/basic/catalog.json`,
  '0.9': `${SPECIFICATION}v0_9/catalogs/basic/catalog.json`,
  '0.8': `${SPECIFICATION}v0_8/standard_catalog_definition.json`,
};

/** The one id under which the basic catalog is registered. */
export const BASIC_CATALOG_ID = BASIC_CATALOG_IDS['1.0'];

/** The ids that upstream has published for its basic and minimal catalogs, and the addresses of those files. */
const BASIC_SPELLING = new RegExp(
  String.raw`^https://(?:a2ui\.(?:org|dev)|raw\.githubusercontent\.com/(?:google|a2ui-project)/a2ui/(?:refs/heads/)?main)` +
    String.raw`/specification/v(0_8|0_9|1_0)(?:_1)?/(?:json/)?` +
    String.raw`(?:catalogs/(?:basic|minimal)/(?:minimal_)?catalog|(?:basic|standard)_catalog(?:_definition)?)\.json$`,
  'i',
);

const DRAFT_BASIC_ID = 'https://a2ui.org/catalogs/basic/v1/catalog.json';

/** The version that an id of the basic catalog belongs to; undefined for any other catalog. */
export function basicFamily(id: unknown): Family | undefined {
  if (id === DRAFT_BASIC_ID) return '1.0';
  return BASIC_SPELLING.exec(typeof id === 'string' ? id : '')?.[1].replace('_', '.') as Family | undefined;
}

export const canonicalCatalogId = memoize((id) => (basicFamily(id) ? BASIC_CATALOG_ID : id));

export interface VersionCapabilities {
  supportedCatalogIds: string[];
  inlineCatalogs?: JsonObject[];
}

/** Keyed by `1.0`, `v0.9` and `v0.9.1`. A version with no allowed catalog is left out. */
export type Capabilities = Record<string, VersionCapabilities>;

export interface Announced {
  catalogId: string;
  /** A catalog that declares no version is offered in every one. */
  protocolVersion?: string;
  source?: JsonObject;
}

/** v0.9 wants an inline catalog's functions as a list. */
function inline({ source }: Announced, family: Family): JsonObject[] {
  if (!source) return [];
  if (family === '1.0') return [source];
  const { catalogId, components, functions = {} } = source as Record<string, Record<string, JsonObject>>;
  const list = Array.isArray(functions)
    ? functions
    : Object.entries(functions).map(([name, { description, returnType, properties }]) => {
        const { args, returnType: declared } = (properties ?? {}) as Record<string, JsonObject | undefined>;
        return { name, description, parameters: args ?? {}, returnType: returnType ?? declared?.const ?? 'any' };
      });
  return [{ catalogId, components, functions: list }];
}

export function announce(catalogs: Announced[], withInline = false): Capabilities {
  const capabilities: Capabilities = {};
  for (const key of ['1.0', 'v0.9', 'v0.9.1']) {
    const { family } = dialectOf(key)!;
    const offered = catalogs.filter(
      ({ catalogId, protocolVersion }) =>
        (basicFamily(catalogId) ?? dialectOf(protocolVersion ?? key)?.family) === family,
    );
    const inlineCatalogs = withInline ? offered.flatMap((catalog) => inline(catalog, family)) : [];
    if (offered.length) {
      capabilities[key] = {
        supportedCatalogIds: offered.map((catalog) => catalog.catalogId),
        ...(inlineCatalogs.length > 0 && { inlineCatalogs }),
      };
    }
  }
  return capabilities;
}

/** The name of a metadata field, which 1.0 changed from `a2uiClient…` to `a2uiRenderer…`. */
export const metadataKey = ({ rich }: Dialect, field: 'Capabilities' | 'DataModel') =>
  `a2ui${rich ? 'Renderer' : 'Client'}${field}`;
