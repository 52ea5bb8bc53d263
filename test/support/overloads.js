import { bind, call, column, create, data, text, update } from './messages.js';

const times = (length, make) => Array.from({ length }, (_, i) => make(i));
const template = (id, componentId, path) => column(id, { componentId, path });
/** 2 to the power of `levels` instances of `leaf`, from a few components. */
const doubling = (levels, leaf) => [
  ...times(levels, (i) => column(i ? `d${i}` : 'slot', Array(2).fill(i + 1 < levels ? `d${i + 1}` : leaf.id))),
  leaf,
];
const format = (value) => call('formatString', { value });

/** The surface that each overload is aimed at. Its text must stay. */
export const target = () =>
  create(
    [
      column('root', ['kept', 'slot']),
      text('kept', bind('/kept')),
      template('slot', 'row', '/rows'),
      text('row', bind('')),
    ],
    { kept: 'Kept', rows: [] },
  );

/** By name: the limit that must refuse it, and a function that makes the input. They run in the page. */
export const overloads = {
  'a huge message': ['messageBytes', () => data('/kept', 'x'.repeat(17 << 20))],
  'a huge line of text': ['messageBytes', () => JSON.stringify(data('/kept', 'x'.repeat(17 << 20)))],
  'many surfaces': ['surfaces', () => times(1000, (i) => create(undefined, undefined, { surfaceId: `s${i}` }))],
  'many components': ['components', () => update(times(49_999, (i) => text(`t${i}`, 'x')))],
  'a deep tree': ['treeDepth', () => update(times(5000, (i) => column(i ? `d${i}` : 'slot', [`d${i + 1}`])))],
  'deep JSON': [
    'jsonDepth',
    () => JSON.stringify(data('/kept', 0)).replace('0}', `${'['.repeat(1e5)}${']'.repeat(1e5)}}`),
  ],
  'a long path': ['jsonDepth', () => data('/a'.repeat(1e5), 1)],
  'a long list': ['templateItems', () => data('/rows', Array(100_001).fill('x'))],
  'a far index': ['templateItems', () => data('/rows/4000000000', 'x')],
  'shared children': ['elements', () => update(doubling(40, text('leaf', 'x')))],
  'nested templates': [
    'elements',
    () => [data('/n', Array(10).fill(0)), update(times(9, (i) => template(i ? `d${i}` : 'slot', `d${i + 1}`, '/n')))],
  ],
  'a costly pattern': [
    'steps',
    () => update(doubling(8, text('leaf', call('regex', { value: 'aaaa', pattern: '((a?){9999}){9999}' })))),
  ],
  'a template that doubles': [
    'steps',
    () => [
      data(
        '/t',
        times(40, (i) => `\${formatString(value:/t/${i + 1})}`.repeat(2)),
      ),
      update([text('slot', format(bind('/t/0')))]),
    ],
  ],
  'a template that calls itself': [
    'treeDepth',
    () => [data('/t', '${formatString(value:/t)}'), update([text('slot', format(bind('/t')))])],
  ],
  'calls that all fail': [
    'steps',
    () => update(doubling(8, text('leaf', format(times(5000, (i) => `\${f${i}()}`).join(''))))),
  ],
  'one big value read everywhere': [
    'steps',
    () => [
      data('/big', { list: Array(1e5).fill('xxxxxxxx') }),
      update(doubling(10, text('leaf', call('length', { value: bind('/big'), min: 1 })))),
    ],
  ],
  'a long list of children': ['elements', () => update([column('slot', Array(1e6).fill('a'))])],
  'one long text repeated': ['steps', () => update(doubling(10, text('leaf', 'word '.repeat(2e5))))],
  'one bound text repeated': [
    'steps',
    () => [data('/t', 'word '.repeat(4e4)), update(doubling(10, text('leaf', bind('/t'))))],
  ],
  'many options repeated': [
    'steps',
    () =>
      update(
        doubling(8, {
          id: 'leaf',
          component: 'ChoicePicker',
          value: [],
          options: times(1000, (i) => ({ label: 'o', value: `${i}` })),
        }),
      ),
  ],
  'many calls to the agent': [
    'pendingCalls',
    () => [
      data(
        '/rows',
        times(150, (i) => i),
      ),
      update([
        column('row', ['a', 'b']),
        text('a', call('one', { i: bind('') })),
        text('b', call('two', { i: bind('') })),
      ]),
    ],
  ],
  'nothing but faults': ['not listed', () => update(times(50_000, (i) => ({ id: `t${i}`, component: 'Text' })))],
  'nothing but junk': ['not messages', () => 'x\n'.repeat(2e6)],
};
