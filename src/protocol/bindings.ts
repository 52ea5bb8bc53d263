import { peek, unwrap } from './envelope.js';
import { equal, isObject, mapValues, type JsonObject } from './json.js';
import {
  BASIC_CATALOG_IDS,
  basicFamily,
  dialectOf,
  metadataKey,
  type Capabilities,
  type Dialect,
  type VersionCapabilities,
} from './versions.js';

const kindOf = (message: unknown) => peek(message).type;

/** Tells A2UI from the other JSON that shares a channel with it, such as `{"ok": true}` or a tool's own result. */
export const looksLikeA2ui = (value: unknown): boolean =>
  [(value as JsonObject)?.messages ?? value].flat().some(kindOf);

/** The messages in a value, under any wrapping that agents use. Undefined if it is some other JSON. */
export function messagesIn(value: unknown): unknown[] | undefined {
  const messages = unwrap(isObject(value) ? (value.a2ui_operations ?? value) : value);
  return messages.some(kindOf) ? messages : undefined;
}

/**
 * What to apply when a list of messages that was applied comes again with changes. An unchanged message is repeated
 * only if a change before it may have overwritten it, and a function call never is.
 */
export function changedMessages(before: unknown[], after: unknown[]): unknown[] {
  const changed = new Set<string>();
  return after.filter((message, index) => {
    const kind = kindOf(message) ?? '';
    if (!equal(message, before[index])) return changed.add(kind);
    return !kind.includes('Function') && [kind, 'createSurface', 'deleteSurface'].some((key) => changed.has(key));
  });
}

export const MIME_TYPE = 'application/a2ui+json';
const OLD_MIME_TYPE = 'application/json+a2ui';

export const isA2uiType = (type: unknown) => [MIME_TYPE, OLD_MIME_TYPE].includes(String(type).split(';')[0]);

/** The label that an agent of this `version` looks for. */
export const mimeTypeOf = (version?: string) => (!version || version === 'v0.9' ? OLD_MIME_TYPE : MIME_TYPE);

/** Capabilities under the metadata names that A2A gives them. The Python SDK reads 1.0 as `v1.0`. */
export function capabilityMetadata(capabilities: Capabilities): JsonObject {
  const metadata: Record<string, Capabilities> = {};
  for (const [version, offer] of Object.entries(capabilities)) {
    const dialect = dialectOf(version) as Dialect;
    const keyed = (metadata[metadataKey(dialect, 'Capabilities')] ??= {});
    keyed[version] = offer;
    if (dialect.rich) keyed['v1.0'] = offer;
  }
  return metadata;
}

/** The same metadata for an agent that refuses capabilities which are keyed by version. */
export const withFlatCapabilities = (metadata: JsonObject): JsonObject =>
  mapValues(metadata as Record<string, Capabilities>, (keyed) => keyed['v0.9'] ?? keyed['1.0'] ?? keyed);

/** The one catalog that AG-UI has room for. Its middleware writes v0.9. */
export function firstCatalog(capabilities: Capabilities): JsonObject {
  const offer = capabilities['v0.9'] ?? capabilities['1.0'];
  const catalogId = offer?.supportedCatalogIds[0];
  return {
    catalogId,
    components: offer?.inlineCatalogs?.find((catalog) => catalog.catalogId === catalogId)?.components,
  };
}

/** An entry in an A2A agent card's `capabilities.extensions`. */
export interface Extension {
  uri: string;
  params?: { supportedCatalogIds?: string[]; acceptsInlineCatalogs?: boolean };
}

export const A2A_EXTENSION = 'https://a2ui.org/a2a-extension/a2ui/';

type Announce = (withInlineCatalogs?: boolean) => Capabilities;

/** What we have for one version of the extension. For v0.8 that is the basic catalog, and those of `theirs` that we know. */
function offerFor(dialect: Dialect, all: Capabilities, theirs: string[]): VersionCapabilities | undefined {
  if (dialect.version) return all[dialect.rich ? '1.0' : dialect.version];
  const known = Object.values(all).flatMap(({ supportedCatalogIds }) => supportedCatalogIds);
  const supportedCatalogIds = theirs.filter((id) => known.includes(id) && !basicFamily(id));
  if (known.some(basicFamily)) supportedCatalogIds.push(BASIC_CATALOG_IDS['0.8']);
  return supportedCatalogIds.length ? { supportedCatalogIds } : undefined;
}

function metadataFor(dialect: Dialect, ours: VersionCapabilities): JsonObject {
  if (dialect.rich) return capabilityMetadata({ '1.0': ours });
  return dialect.version ? capabilityMetadata({ 'v0.9': ours, 'v0.9.1': ours }) : { a2uiClientCapabilities: ours };
}

function choiceFor(version: string, offered: Extension[], announce: Announce) {
  const uri = A2A_EXTENSION + version;
  const dialect = dialectOf(version) as Dialect;
  const extension = offered.find((item) => item.uri === uri);
  const theirs = extension?.params?.supportedCatalogIds ?? [];
  const own = offerFor(dialect, announce(extension?.params?.acceptsInlineCatalogs === true), theirs);
  if (!own) return [];
  // An agent compares ids exactly, so it hears its own spelling of the basic catalog too.
  const hasBasic = own.supportedCatalogIds.some(basicFamily);
  const spellings = hasBasic ? theirs.filter((id) => basicFamily(id) === dialect.family) : [];
  const supportedCatalogIds = [...new Set([...own.supportedCatalogIds, ...spellings])];
  const sharesCatalog = !theirs.length || own.inlineCatalogs || theirs.some((id) => supportedCatalogIds.includes(id));
  const metadata = metadataFor(dialect, { ...own, supportedCatalogIds });
  return { uri, isOffered: !!extension, sharesCatalog, metadata };
}

/** The A2A extensions to ask for, and the capabilities that go with them: the newest version that both sides have. */
export function negotiate(offered: Extension[], announce: Announce): { extensions: string[]; metadata: JsonObject } {
  const choices = ['v1.0', 'v0.9.1', 'v0.9', 'v0.8'].flatMap((version) => choiceFor(version, offered, announce));
  const common = choices.filter(({ isOffered }) => isOffered);
  const best = common.find(({ sharesCatalog }) => sharesCatalog) ?? common.at(0);
  // An agent that doesn't say what it has may pick from everything.
  return {
    extensions: (best ? [best] : choices).map(({ uri }) => uri),
    metadata: best?.metadata ?? capabilityMetadata(announce()),
  };
}
