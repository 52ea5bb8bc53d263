import { isObject, mapEntries, type JsonObject } from '../protocol/json.js';
import { writeComponent, writeContents } from '../protocol/legacy-writer.js';
import type { Surface } from '../state/surface.js';

/** Before 1.0, the keys that the renderer spells with an "@" had none. */
function unsigned(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(unsigned);
  return isObject(value) ? mapEntries(value, (key, item) => [key.replace(/^@/, ''), unsigned(item)]) : value;
}

/** A surface's components as its agent would write them now. */
function componentsOf({ components, dialect, catalogId = '', engine }: Surface): JsonObject[] {
  const surfaceCatalog = engine.catalogs.registry.get(catalogId)?.catalogId;
  return [...components.values()].map(({ id, type, props, catalog }) => {
    const namesCatalog = dialect.rich && catalog.catalogId !== surfaceCatalog;
    const component: JsonObject = {
      id,
      component: type,
      ...(namesCatalog && { '@catalogId': catalog.catalogId }),
      ...props,
    };
    // The renderer made this pattern into a last check, and will again.
    if (type === 'TextField' && typeof props.validationRegexp === 'string')
      component['@checks'] = (props['@checks'] as unknown[] | undefined)?.slice(0, -1);
    return dialect.bare ? (unsigned(component) as JsonObject) : component;
  });
}

/** The message that gives a surface this data, in its own version. */
export const dataMessageOf = ({ id: surfaceId, dialect: { version } }: Surface, value: unknown): JsonObject =>
  version
    ? { version, updateDataModel: { surfaceId, path: '/', value } }
    : { dataModelUpdate: { surfaceId, contents: writeContents(value) } };

/** The messages that draw an engine's surface as it stands, with this data, in its own version. */
export function messagesOf(surface: Surface, data: unknown): JsonObject[] {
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
  return [create, ...(components.length ? [update] : []), dataMessageOf(surface, data)];
}
