/** Builders for wire messages. They run in Node and in the browser. */
export const BASIC = 'https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json';
export const BASIC_09 = 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json';

export const bind = (path) => ({ '@path': path });
export const call = (name, args) => ({ '@call': name, args });
export const event = (name, context) => ({ event: { name, ...(context && { context }) } });

export const text = (id, value, more) => ({ id, component: 'Text', text: value, ...more });
export const column = (id, children, more) => ({ id, component: 'Column', children, ...more });
export const field = (id, label, path, more) => ({ id, component: 'TextField', label, value: bind(path), ...more });
/** A Button and its label: spread it into a component list. */
export const button = (id, label, action, more) => [
  { id, component: 'Button', child: `${id}_label`, action, ...more },
  text(`${id}_label`, label),
];

export const create = (components, dataModel, more) => ({
  version: '1.0',
  createSurface: {
    surfaceId: 's',
    catalogId: BASIC,
    ...(components && { components }),
    ...(dataModel && { dataModel }),
    ...more,
  },
});
export const update = (components, surfaceId = 's') => ({
  version: '1.0',
  updateComponents: { surfaceId, components },
});
export const data = (path, value, surfaceId = 's') => ({ version: '1.0', updateDataModel: { surfaceId, path, value } });
export const remove = (surfaceId = 's') => ({ version: '1.0', deleteSurface: { surfaceId } });

/** A 1.0 message in the spelling of another release: `@` keys lose their `@`. */
export const respell = (message, version) => ({
  ...JSON.parse(
    JSON.stringify(message)
      .replaceAll(/"@(\w+)":/g, '"$1":')
      .replaceAll(BASIC, version.startsWith('v0') ? BASIC_09 : BASIC),
  ),
  version,
});
/** The v0.9.1 messages that make a surface. */
export const create09 = (components, dataModel, more) =>
  [
    create(undefined, undefined, more),
    update(components, more?.surfaceId),
    ...(dataModel ? [data('/', dataModel, more?.surfaceId)] : []),
  ].map((message) => respell(message, 'v0.9.1'));
