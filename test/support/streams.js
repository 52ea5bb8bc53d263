/** fast-check generators of valid 1.0 streams for the surface `s`. */
import fc from 'fast-check';
import { bind, call, column, create, data, event, text, update } from './messages.js';

const pick = fc.constantFrom;
const scalar = fc.oneof(
  pick('', 'plain', 'żółw 😀', '${/a}', 'true', ' 12.5 '),
  fc.integer({ min: -3, max: 1500 }),
  fc.boolean(),
);
const item = fc.record(
  { id: fc.integer({ min: 0, max: 4 }), name: scalar, tags: fc.array(scalar, { maxLength: 2 }) },
  { requiredKeys: ['name'] },
);
const items = fc.array(item, { maxLength: 4 });

/** Some of these writes fail, such as one below a plain value. */
export const write = fc
  .oneof(
    fc.tuple(
      pick(
        '/a',
        '/b',
        '/a/x',
        '/o/x~1y',
        '/o//deep/1/k/',
        '/list/0/name',
        '/list/2/name',
        '/list/1/id',
        '/list/1/tags/0',
        '/list/-',
      ),
      fc.option(scalar),
    ),
    fc.tuple(pick('/list', '/a'), fc.option(items)),
    fc.tuple(pick('/list/0', '/list/1', '/list/3', '/o'), fc.option(item)),
    fc.tuple(pick('/', undefined), fc.record({ a: scalar, list: items })),
  )
  .map(([path, value]) => data(path, value));

export const pointer = pick('/a', '/b', '/a/x', '/o', '/o/x~1y', '/list/1/name', '/list/length', 'name', 'tags/0', 'a');
const words = fc.oneof(
  pick('Fixed', 'Ünï 😀'),
  pointer.map(bind),
  pick('${name}/${/b}', '${@index(offset:1)}.${id}').map((value) => call('formatString', { value })),
);

const IDS = ['root', 'c1', 'c2', 'c3', 'c4', 'c5'];
/** Children come later in the list of ids, so there are no cycles. */
const component = fc.nat(IDS.length - 1).chain((index) => {
  const id = IDS[index];
  const child = pick(...IDS.slice(index + 1), 'absent');
  const container = fc.oneof(
    fc.array(child, { minLength: 1, maxLength: 4 }).map((children) => column(id, children)),
    fc.tuple(child, pick('/list', 'tags', '/a')).map(([componentId, path]) => column(id, { componentId, path })),
    child.map((child) => ({ id, component: 'Card', child })),
    child.map((child) => ({ id, component: 'Button', child, action: event('go') })),
  );
  const leaf = fc.oneof(
    words.map((value) => text(id, value)),
    pointer.map((path) => ({ id, component: 'TextField', label: id, value: bind(path) })),
  );
  return index < 2 ? container : index < 4 ? fc.oneof(container, leaf) : leaf;
});
const components = fc
  .uniqueArray(component, { selector: ({ id }) => id, minLength: 1, maxLength: 4 })
  .map((list) => update(list));

const START = create(
  [
    column('root', ['c1', 'c5']),
    column('c1', { componentId: 'c2', path: '/list' }),
    column('c2', ['c4']),
    text('c4', bind('name')),
    text('c5', bind('/a')),
  ],
  {
    a: 'A',
    list: [
      { id: 1, name: 'One' },
      { id: 2, name: 'Two' },
    ],
  },
);

export const stream = fc
  .array(fc.oneof(write, components), { minLength: 3, maxLength: 14, size: 'max' })
  .map((messages) => [START, ...messages]);

/** One message that makes the surface as a stream left it. */
export const finalState = (messages, dataModel) =>
  create(
    [
      ...new Map(
        messages
          .flatMap((message) => (message.createSurface ?? message.updateComponents)?.components ?? [])
          .map((entry) => [entry.id, entry]),
      ).values(),
    ],
    dataModel,
  );
