import assert from 'node:assert/strict';
import { test } from 'node:test';
import { headless, settle } from '../support/engine.js';
import { bind, button, call, column, create, create09, data, event, respell, text } from '../support/messages.js';

const SPEC = 'https://a2ui.org/specification';

function shown(...messages) {
  const ui = headless();
  ui.push(...messages.flat());
  return ui;
}

async function click(ui) {
  await ui.node('root').props.action();
  await settle();
  return ui.seen.action.map(({ name, context }) => ({ name, context }));
}

test('an action may lack its wrapper, or have the next draft’s', async () => {
  const save = { name: 'save', context: { row: bind('/row') } };
  for (const make of [create, create09])
    for (const action of [save, ...(make === create ? [{ '@action': save }] : [])]) {
      const ui = shown(make(button('root', 'Save', action), { row: 3 }));
      assert.deepEqual(await click(ui), [{ name: 'save', context: { row: 3 } }]);
      assert.deepEqual(ui.problems(), ['warning VALIDATION_FAILED /components/0/action']);
    }
  const open = call('openUrl', { url: 'https://example.com/' });
  for (const action of [open, { '@functionCall': open }]) {
    const ui = shown(create(button('root', 'Open', action)));
    await click(ui);
    assert.deepEqual(ui.seen.navigate, ['https://example.com/']);
  }
});

test('children may be written with "@child"', () => {
  const components = [
    { id: 'root', component: 'Card', child: { '@child': 'all' } },
    column('all', { '@child': ['title', 'list'] }),
    text('title', 'Days'),
    column('list', { '@child': 'day', '@path': '/days' }),
    text('day', bind('')),
  ];
  assert.deepEqual(shown(create(components, { days: ['Mon', 'Tue'] })).texts(), ['Days', 'Mon', 'Tue']);
});

test('before 1.0, a context value that fails is sent as null, and a missing one is left out', async () => {
  const context = { total: call('missing', {}), absent: bind('/nothing'), row: 3 };
  const ui = shown(create09(button('root', 'Save', event('save', context))));
  assert.deepEqual(await click(ui), [{ name: 'save', context: { total: null, row: 3 } }]);
});

test('before 1.0, a call that names an unknown catalog runs in the surface’s own', () => {
  const welcome = { ...call('formatString', { value: 'Welcome' }), catalogId: 'elsewhere' };
  assert.deepEqual(shown(create09([text('root', welcome)])).texts(), ['Welcome']);
  assert.deepEqual(shown(create([text('root', welcome)])).problems(), ['error CATALOG_NOT_FOUND /components/0/text']);
});

test('"@@" stands for "@" in either spelling of 1.0, and for itself before', async () => {
  const components = button('root', 'Save', event('save', { book: { '@@type': [{ '@@id': 1 }] } }));
  for (const [messages, book] of [
    [create(components), { '@type': [{ '@id': 1 }] }],
    [respell(create(components), 'v1.0'), { '@type': [{ '@id': 1 }] }],
    [create09(components), { '@@type': [{ '@@id': 1 }] }],
  ])
    assert.deepEqual(await click(shown(messages)), [{ name: 'save', context: { book } }]);
});

test('a "~" that is no escape is reported, and read as it is', () => {
  const ui = shown(
    create([
      column('root', ['size', 'list']),
      text('size', bind('/~9')),
      column('list', { componentId: 'size', path: '/a~' }),
    ]),
    data('/~9', 'Nine'),
    data('/~0~1', 'Fine'),
  );
  assert.deepEqual(ui.texts(), ['Nine']);
  assert.deepEqual(
    ui.sent('error').map(({ path }) => path),
    ['/components/1/text', '/components/2/children', '/path'],
  );
});

test('a choice may be in another case', () => {
  for (const name of ['calendar_today', 'calendar-today', 'CalendarToday', 'CALENDAR_TODAY']) {
    const ui = shown(
      create([column('root', ['icon'], { justify: 'space-between' }), { id: 'icon', component: 'Icon', name }]),
    );
    assert.equal(ui.node('icon').props.name, 'calendarToday');
    assert.equal(ui.node('root').props.justify, 'spaceBetween');
    assert.deepEqual(ui.sent('error'), []);
  }
});

test('every published id of the basic and minimal catalogs is the basic catalog', () => {
  for (const catalogId of [
    `${SPEC}/v0_8/catalogs/minimal/minimal_catalog.json`,
    `${SPEC}/v0_9/catalogs/minimal/minimal_catalog.json`,
    `${SPEC}/v0_8/json/standard_catalog_definition.json`,
    'https://raw.githubusercontent.com/google/A2UI/refs/heads/main/specification/v0_8/json/standard_catalog_definition.json',
    'https://a2ui.org/catalogs/basic/v1/catalog.json',
  ])
    assert.deepEqual(shown(create([text('root', 'Hi')], undefined, { catalogId })).texts(), ['Hi'], catalogId);
});

test('a template over what is no list is reported once, and data that is yet to come is not', async () => {
  const ui = shown(create([column('root', { componentId: 'shop', path: '/shops' }), text('shop', bind('name'))]));
  assert.deepEqual(ui.problems(), []);
  for (const key of ['a', 'b']) {
    ui.push(data(`/shops/${key}`, { name: 'North' }));
    await settle();
  }
  ui.push(data('/shops', '[]'));
  assert.deepEqual(
    ui.sent('error').map(({ message }) => message),
    ['an object', 'a string'].map((found) => `A template needs a list at "/shops", which holds ${found}.`),
  );
});

test('an integer that JSON rounds is reported to the host and the agent', () => {
  const write = (json) => `{"version":"1.0","updateDataModel":{"surfaceId":"s","path":"/a","value":${json}}}`;
  const paths = (json) =>
    shown(create([text('root', 'Hi')]), write(json))
      .sent('error')
      .map(({ path }) => path);
  assert.deepEqual(paths('[{"id":9007199254740993}]'), ['/value/0/id']);
  assert.deepEqual(paths('-123456789012345678901234567890'), ['/value']);
  assert.deepEqual(paths('[9007199254740991, 6.02e23, 0.1234567890123456789, "9007199254740993"]'), []);
});

test('a theme’s colour that cannot be used is reported, in v0.9 and v0.8', () => {
  for (const primaryColor of [12345, 'sky', '#12', '#12345g']) {
    const theme = { primaryColor };
    const warned = ['warning VALIDATION_FAILED /theme/primaryColor'];
    const ui = shown(create09([text('root', 'Hi')], undefined, { theme }));
    assert.deepEqual([ui.texts(), ui.problems(), ui.sent('error').length], [['Hi'], warned, 1]);
    const legacy = shown({ beginRendering: { surfaceId: 's', root: 'root', styles: theme } });
    assert.deepEqual(legacy.problems(), warned);
  }
});

test('a v0.8 key may be a path', () => {
  const entry = (key, valueString) => ({ key, valueString });
  const contents = [
    { key: 'report', valueMap: [entry('by.name', 'Ada')] },
    entry('report.title', 'Rain'),
    entry('report.rows[1].name', 'May'),
    entry('report.rows[0].name', 'April'),
    entry('/user/name', 'Lin'),
    entry('far[999999999]', 'x'),
    entry('1.5', 'size'),
    entry('ada@example.com', 'mail'),
    entry('__proto__.polluted', 'no'),
  ];
  const ui = shown(
    { beginRendering: { surfaceId: 's', root: 'root' } },
    { dataModelUpdate: { surfaceId: 's', contents } },
  );
  assert.deepEqual(ui.data(), {
    report: { by: { name: 'Ada' }, title: 'Rain', rows: [{ name: 'April' }, { name: 'May' }] },
    user: { name: 'Lin' },
    far: { 999999999: 'x' },
    1.5: 'size',
    'ada@example.com': 'mail',
    ['__proto__']: { polluted: 'no' },
  });
  assert.equal({}.polluted, undefined);
});

test('a v0.8 picker says when too many are chosen', () => {
  const picker = { selections: { path: '/picked' }, options: [], maxAllowedSelections: 2 };
  const ui = shown(
    { beginRendering: { surfaceId: 's', root: 'root' } },
    { surfaceUpdate: { surfaceId: 's', components: [{ id: 'root', component: { MultipleChoice: picker } }] } },
  );
  const failures = (picked) => {
    ui.push({
      dataModelUpdate: { surfaceId: 's', contents: [{ key: 'picked', valueString: JSON.stringify(picked) }] },
    });
    return ui.node('root').props['@checks'].length;
  };
  assert.deepEqual([failures(['a', 'b']), failures(['a', 'b', 'c']), ui.problems()], [0, 1, []]);
});
