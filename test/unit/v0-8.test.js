import assert from 'node:assert/strict';
import { test } from 'node:test';
import { headless } from '../support/engine.js';
import { assertOutgoing } from '../support/schemas.js';

const begin = (root = 'top') => ({ beginRendering: { surfaceId: 's', root } });
const parts = (components) => ({
  surfaceUpdate: {
    surfaceId: 's',
    components: Object.entries(components).map(([id, component]) => ({ id, component })),
  },
});
const contents = (path, ...contents) => ({ dataModelUpdate: { surfaceId: 's', path, contents } });
const string = (key, valueString) => ({ key, valueString });
const map = (key, ...valueMap) => ({ key, valueMap });
const literal = (literalString) => ({ literalString });

test('nothing shows before beginRendering, which may come first or last and may change the root', () => {
  const updates = [
    parts({ top: { Text: { text: { path: '/a' } } }, other: { Text: { text: literal('B') } } }),
    contents(undefined, string('a', 'A')),
  ];
  const [last, first] = [headless({ strict: true }), headless({ strict: true })];
  last.push(updates);
  assert.deepEqual(last.seen['surface-change'], []);
  last.push(begin());
  first.push(begin(), updates);
  assert.deepEqual([last.texts(), first.texts()], [['A'], ['A']]);
  last.push(begin('other'));
  assert.deepEqual([last.texts(), last.problems()], [['B'], []]);
  last.push({ deleteSurface: { surfaceId: 's' } });
  assert.deepEqual(last.texts(), []);
});

test('data entries: nested maps, JSON strings, ".", dotted paths, and replacing', () => {
  const ui = headless();
  ui.push(
    begin(),
    contents(
      '/',
      map('a', map('b', { key: 'n', valueNumber: 0 }, { key: 't', valueBoolean: false })),
      string('list', '[1, {"x": 2}]'),
      string('not', '[sic'),
    ),
  );
  ui.push(contents('list[1].x', string('.', 'three')), contents('/a/b', string('only', 'this')));
  assert.deepEqual(ui.data(), { a: { b: { only: 'this' } }, list: [1, { x: 'three' }], not: '[sic' });
});

test('templates walk maps in the order sent, with item-relative paths, and act as userAction', () => {
  const ui = headless();
  ui.push(
    parts({
      top: { List: { children: { template: { componentId: 'row', dataBinding: '/items' } } } },
      row: {
        Button: {
          child: 'name',
          primary: true,
          action: {
            name: 'pick',
            context: [
              { key: 'name', value: { path: './name' } },
              { key: 'n', value: { literalNumber: 1 } },
            ],
          },
        },
      },
      name: { Text: { text: { path: '/name' } } },
    }),
    contents(undefined, map('items', map('30', string('name', 'First')), map('4', string('name', 'Second')))),
    begin(),
    contents('/items/1', string('name', 'Third')),
  );
  assert.deepEqual([ui.texts(), ui.node('row').props.variant], [['First', 'Second', 'Third'], 'primary']);
  ui.node('row').props.action();
  ui.push(parts({ bad: { Chart: {} } }));
  assert.deepEqual(ui.seen.send.map(Object.keys), [['userAction'], ['error']]);
  assert.deepEqual(ui.sent('userAction')[0].context, { name: 'First', n: 1 });
  ui.seen.send.forEach(assertOutgoing);
});

test('components map to their successors', () => {
  const options = [{ label: literal('A'), value: 'a' }];
  for (const [component, type, expected] of [
    [{ Text: { text: literal('T'), usageHint: 'h3' } }, 'Text', { text: 'T', variant: 'h3' }],
    [
      { Image: { url: literal('/a.png'), altText: literal('Alt'), fit: 'scale-down', usageHint: 'avatar' } },
      'Image',
      { description: 'Alt', fit: 'scaleDown', variant: 'avatar' },
    ],
    [
      { Row: { children: { explicitList: [] }, distribution: 'spaceBetween', alignment: 'end' } },
      'Row',
      { justify: 'spaceBetween', align: 'end' },
    ],
    [
      { TextField: { label: literal('L'), text: { path: '/t', literalString: 'Seed' }, textFieldType: 'obscured' } },
      'TextField',
      { value: 'Seed', variant: 'obscured' },
    ],
    [
      { TextField: { label: literal('L'), text: literal('2026-01-02'), textFieldType: 'date' } },
      'DateTimeInput',
      { value: '2026-01-02' },
    ],
    [{ Slider: { value: { literalNumber: 3 }, minValue: 1 } }, 'Slider', { value: 3, min: 1, max: 100 }],
    [
      { MultipleChoice: { selections: { literalArray: ['a'] }, options, maxAllowedSelections: 1, variant: 'chips' } },
      'ChoicePicker',
      { value: ['a'], variant: 'mutuallyExclusive', displayStyle: 'chips' },
    ],
    [
      { MultipleChoice: { selections: { path: '/picked' }, options } },
      'ChoicePicker',
      { value: ['a'], variant: 'multipleSelection' },
    ],
    [
      { Tabs: { tabItems: [{ title: literal('One'), child: 'c' }] } },
      'Tabs',
      { tabs: [{ title: 'One', child: 'tabs/0/child' }] },
    ],
    [{ Modal: { entryPointChild: 'a', contentChild: 'b' } }, 'Modal', { trigger: 'trigger', content: 'content' }],
  ]) {
    const ui = headless({ strict: true });
    ui.push(contents(undefined, map('picked', string('0', 'a'))), parts({ top: component }), begin());
    assert.deepEqual(ui.problems(), []);
    const { definition, props } = ui.node('top');
    assert.deepEqual([definition.type, props], [type, { ...props, ...expected }]);
  }
});
