import { peek, unwrap } from './envelope.js';
import { equal, isObject, type JsonObject } from './json.js';
import { BASIC_CATALOG_IDS, basicFamily, dialectOf, metadataKey, type Capabilities } from './versions.js';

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

/** Capabilities under the metadata names that A2A gives them. */
export function capabilityMetadata(capabilities: Capabilities): JsonObject {
  const metadata: Record<string, Capabilities> = {};
  for (const key in capabilities)
    (metadata[metadataKey(dialectOf(key)!, 'Capabilities')] ??= {})[key] = capabilities[key];
  return metadata;
}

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

const EXTENSION = 'https://a2ui.org/a2a-extension/a2ui/';

/** The A2A extensions to ask for, and the capabilities that go with them: the newest version that both sides have. */
export function negotiate(
  offered: Extension[],
  announce: (withInlineCatalogs?: boolean) => Capabilities,
): { extensions: string[]; metadata: JsonObject } {
  const choices = ['v1.0', 'v0.9.1', 'v0.9', 'v0.8'].flatMap((version) => {
    const uri = EXTENSION + version;
    const dialect = dialectOf(version)!;
    const offer = offered.find((extension) => extension.uri === uri);
    const theirs = offer?.params?.supportedCatalogIds ?? [];
    const all = announce(offer?.params?.acceptsInlineCatalogs === true);
    const hasBasic = Object.values(all).some(({ supportedCatalogIds }) => supportedCatalogIds.some(basicFamily));
    const own =
      all[dialect.rich ? '1.0' : version] ??
      (!dialect.version && hasBasic && { supportedCatalogIds: [BASIC_CATALOG_IDS['0.8']] });
    if (!own) return [];
    // An agent compares ids exactly, so it hears its own spelling of the basic catalog too.
    const spellings = own.supportedCatalogIds.some(basicFamily)
      ? theirs.filter((id) => basicFamily(id) === dialect.family)
      : [];
    const ours = { ...own, supportedCatalogIds: [...new Set([...own.supportedCatalogIds, ...spellings])] };
    const keyed = dialect.rich ? { '1.0': ours } : dialect.version ? { 'v0.9': ours, 'v0.9.1': ours } : ours;
    const usable = !theirs.length || own.inlineCatalogs || theirs.some((id) => ours.supportedCatalogIds.includes(id));
    return [{ uri, offer, usable, metadata: { [metadataKey(dialect, 'Capabilities')]: keyed } }];
  });
  const best = choices.find(({ offer, usable }) => offer && usable) ?? choices.find(({ offer }) => offer);
  // An agent that doesn't say what it has may pick from everything.
  return {
    extensions: (best ? [best] : choices).map(({ uri }) => uri),
    metadata: best?.metadata ?? capabilityMetadata(announce()),
  };
}
