/** The saved file: JSONL of the agent's wire messages and nothing else, so that `push` will always read it. */
import { isObject, type JsonObject } from '../api.js';
import { mapEntries } from './json.js';
import { writeComponent, writeContents } from './legacy.js';
import { bodyOf, type Entry } from './log.js';
import type { Recording } from './recording.js';
import type { Surface } from './secrets.js';

/** Before 1.0, the keys that the renderer spells with an "@" had none. */
const unsigned = (value: unknown): unknown =>
  Array.isArray(value)
    ? value.map(unsigned)
    : isObject(value)
      ? mapEntries(value, (key, item) => [key.replace(/^@/, ''), unsigned(item)])
      : value;

/** A surface's components as its agent would write them now. */
const componentsOf = ({ components, dialect, catalogId = '', engine }: Surface): JsonObject[] =>
  [...components.values()].map(({ id, type, props, catalog }) => {
    const own = engine.catalogs.registry.get(catalogId)?.catalogId === catalog.catalogId || !dialect.rich;
    const component: JsonObject = { id, component: type, ...(!own && { '@catalogId': catalog.catalogId }), ...props };
    // The renderer made this pattern into a last check, and will again.
    if (type === 'TextField' && typeof props.validationRegexp === 'string')
      component['@checks'] = (props['@checks'] as unknown[] | undefined)?.slice(0, -1);
    return dialect.bare ? (unsigned(component) as JsonObject) : component;
  });

/** The messages that make a surface as it is now, without its data, in its own version. */
function structureOf(surface: Surface): JsonObject[] {
  const { id: surfaceId, catalogId, theme, root, metadata, dialect } = surface;
  const { version } = dialect;
  const components = componentsOf(surface);
  const sendDataModel = surface.sendDataModel || undefined;
  const [create, update] = version
    ? [
        { version, createSurface: { surfaceId, catalogId, theme, sendDataModel, metadata } },
        { version, updateComponents: { surfaceId, components } },
      ]
    : [
        { beginRendering: { surfaceId, catalogId, root, styles: theme } },
        { surfaceUpdate: { surfaceId, components: components.map(writeComponent) } },
      ];
  return components.length ? [create, update] : [create];
}

const dataMessage = ({ id: surfaceId, dialect: { version } }: Surface, value: unknown): JsonObject =>
  version
    ? { version, updateDataModel: { surfaceId, path: '/', value } }
    : { dataModelUpdate: { surfaceId, contents: writeContents(value) } };

/**
 * A whole log is saved as it came. One that lacks its start could not be replayed, so each surface is written as it
 * stands instead, in its place among the agent's text.
 */
export function toJsonl({ log, secrets, session, edited }: Recording): string {
  const { masker } = secrets;
  const { surfaces } = session.engine;
  const incoming = [...log.entries].filter(({ kind, json }) => kind === 'in' && json?.[0] === '{');
  const message = (entry: Entry) => {
    const body = bodyOf(entry)!;
    // Its pieces are joined already, and a later message may have the same id.
    return masker.message(entry.type === 'text' ? { text: body.text } : body);
  };
  const data = (surface: Surface) => dataMessage(surface, secrets.dataOf(surface, masker));
  const snapshot = (surface: Surface) => [...structureOf(surface).map((each) => masker.message(each)), data(surface)];
  let messages: unknown[];
  if (log.whole) {
    messages = [...incoming.map(message), ...(edited ? [...surfaces.values()].map(data) : [])];
  } else {
    const starts = new Map(
      incoming
        .filter(({ type }) => type === 'createSurface' || type === 'beginRendering')
        .map((entry) => [entry.surfaceId, entry]),
    );
    messages = [
      ...[...surfaces.values()].filter(({ id }) => !starts.has(id)).flatMap(snapshot),
      ...incoming.flatMap((entry) => {
        const surface = starts.get(entry.surfaceId) === entry && surfaces.get(entry.surfaceId!);
        return surface ? snapshot(surface) : entry.type === 'text' ? [message(entry)] : [];
      }),
    ];
  }
  return messages.map((message) => `${JSON.stringify(message)}\n`).join('');
}
