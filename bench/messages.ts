/** The messages of the workloads. They are v0.9, which every official renderer reads. */
const CATALOG = 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json';

export const range = <T>(length: number, make: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => make(index));

export const update = (components: object[], surfaceId = 's') => ({
  version: 'v0.9',
  updateComponents: { surfaceId, components },
});
export const data = (path: string, value: unknown, surfaceId = 's') => ({
  version: 'v0.9',
  updateDataModel: { surfaceId, path, value },
});
export const remove = (surfaceId: string) => ({ version: 'v0.9', deleteSurface: { surfaceId } });
export const surface = (components: object[], model: object = {}, surfaceId = 's') => [
  { version: 'v0.9', createSurface: { surfaceId, catalogId: CATALOG } },
  update(components, surfaceId),
  data('/', model, surfaceId),
];

export const text = (id: string, value: unknown) => ({ id, component: 'Text', text: value });
export const column = (id: string, children: unknown) => ({ id, component: 'Column', children });
const button = (id: string, label: string, context: object) => [
  { id, component: 'Button', child: `${id}_label`, action: { event: { name: id, context } } },
  text(`${id}_label`, label),
];

export const card = (surfaceId = 's') =>
  surface(
    [
      { id: 'root', component: 'Card', child: 'body' },
      column('body', ['title', 'status', 'track']),
      { ...text('title', 'Your order'), variant: 'h2' },
      text('status', { path: '/status' }),
      ...button('track', 'Track it', { order: { path: '/order' } }),
    ],
    { status: `Packed for ${surfaceId}`, order: 'A-17' },
    surfaceId,
  );

export const form = (fields: number) =>
  surface(
    [
      column(
        'root',
        range(fields, (i) => `f${i}`),
      ),
      ...range(fields, (i) => ({
        id: `f${i}`,
        component: 'TextField',
        label: `Field ${i}`,
        value: { path: `/form/f${i}` },
        checks: [
          { condition: { call: 'required', args: { value: { path: `/form/f${i}` } } }, message: 'Fill this in' },
        ],
      })),
    ],
    { form: Object.fromEntries(range(fields, (i) => [`f${i}`, `Value ${i}`])) },
  );

export const rows = (count: number) =>
  range(count, (i) => ({ id: `r${i}`, name: `Item ${i}`, price: `${i} in stock` }));

export const list = (count: number) =>
  surface(
    [
      { id: 'root', component: 'List', children: { componentId: 'row', path: '/rows' } },
      { id: 'row', component: 'Row', children: ['name', 'price', 'pick'] },
      text('name', { path: 'name' }),
      text('price', { path: 'price' }),
      ...button('pick', 'Pick', { id: { path: 'id' } }),
    ],
    { rows: rows(count) },
  );

/** A column that names its children first, and then one message for each. */
export const streamed = (count: number) => ({
  start: surface([
    column(
      'root',
      range(count, (i) => `t${i}`),
    ),
  ]),
  rest: range(count, (i) => update([text(`t${i}`, `Line ${i}`)])),
});

/** Each message adds a text, and names it in its column. */
export const growing = (count: number) =>
  range(count, (i) =>
    update([
      column(
        'root',
        range(i + 1, (j) => `t${j}`),
      ),
      text(`t${i}`, `Line ${i}`),
    ]),
  );

/** Splits messages evenly over frames. */
export const spread = <T>(messages: T[], frames: number): T[][] =>
  range(frames, (i) => messages.slice((i * messages.length) / frames, ((i + 1) * messages.length) / frames));
