import assert from 'node:assert/strict';
import { test } from 'node:test';
import { headless } from '../support/engine.js';
import {
  BASIC,
  BASIC_09,
  bind,
  button,
  call,
  column,
  create,
  create09,
  data,
  event,
  field,
  remove,
  respell,
  text,
  update,
} from '../support/messages.js';
import { assertOfficial, assertOutgoing } from '../support/schemas.js';

const SPEC = 'https://a2ui.org/specification/';
const checks = [{ condition: call('required', { value: bind('/missing') }), message: 'Needed' }];
const card = [
  column('root', ['hi', 'f', 'go']),
  text('hi', call('formatDate', { value: bind('/day'), format: 'd MMM' }), {
    '@accessibility': { label: bind('/id') },
  }),
  field('f', 'F', '/f', { '@checks': checks }),
  ...button('go', 'Go', event('go', { id: bind('/id'), deep: { list: [bind('/id')] } })),
];
const model = { id: 'A7', day: '2026-05-06' };

for (const [name, messages, version] of [
  ['1.0', create(card, model), '1.0'],
  ['"v1.0" with "@"', { ...create(card, model), version: 'v1.0' }, 'v1.0'],
  ['"v1.0" with bare keys', respell(create(card, model), 'v1.0'), 'v1.0'],
  ['"1.0" with bare keys', respell(create(card, model), '1.0'), '1.0'],
  ['"1.0" with bare shared keys', JSON.stringify(create(card, model)).replace(/@(checks|accessibility)/g, '$1'), '1.0'],
  ['the number 1', { ...create(card, model), version: 1 }, '1.0'],
  ['v0.9.1', create09(card, model), 'v0.9.1'],
  ['v0.9', create09(card, model).map((message) => ({ ...message, version: 'v0.9' })), 'v0.9'],
  ['"0.9"', create09(card, model).map((message) => ({ ...message, version: '0.9' })), 'v0.9'],
  [
    'no version after the first',
    create09(card, model).map(({ version, ...rest }, i) => (i ? rest : { version, ...rest })),
    'v0.9.1',
  ],
  ['no version at all', create09(card, model).map(({ version, ...rest }) => rest), 'v0.9'],
]) {
  test(`${name} means the same, and is answered as ${version}`, () => {
    const ui = headless();
    ui.push(messages);
    assert.deepEqual(ui.texts(), ['6 May', 'Go']);
    assert.equal(ui.node('hi').props['@accessibility'].label, 'A7');
    assert.deepEqual(ui.node('f').props['@checks'], [{ message: 'Needed', severity: 'error' }]);
    ui.node('go').props.action();
    const [message, ...more] = ui.seen.send;
    assert.deepEqual(
      [message.version, message.action.context, more],
      [version, { id: 'A7', deep: { list: ['A7'] } }, []],
    );
    assertOutgoing({ ...message, version: version.replace('v1', '1') });
  });
}

test('in 1.0, {"path"} in a context is data, and "@@" stands for "@"', () => {
  const ui = headless();
  const context = {
    file: { path: '/etc', url: { path: '/x' } },
    ld: { '@@type': 'T', in: [{ '@@@x': '@y' }] },
    text: '/id',
  };
  ui.push(create(button('root', 'Go', event('go', context)), model));
  ui.node('root').props.action();
  assert.deepEqual(ui.seen.action[0].context, { ...context, ld: { '@type': 'T', in: [{ '@@x': '@y' }] } });
  ui.push(update(button('root', 'Go', event('go', { ld: { '@type': 'T' } }))));
  assert.deepEqual(ui.problems(), ['error VALIDATION_FAILED /components/0/action/event/context/ld']);
});

test('before 1.0 an "@" key is plain data, and stored data is inert in every version', () => {
  const ui = headless();
  ui.push(create09([text('root', '')], { v: { path: '/w', '@@a': 1 }, w: 2 }));
  ui.push({
    ...update(button('root', 'Go', event('go', { ld: { '@type': 'T' }, v: { path: '/v' } }))),
    version: 'v0.9.1',
  });
  ui.node('root').props.action();
  assert.deepEqual(ui.seen.action[0].context, { ld: { '@type': 'T' }, v: { path: '/w', '@@a': 1 } });
});

test('null deletes in 1.0 and is stored in v0.9', () => {
  const ui = headless();
  ui.push(create(undefined, { a: null, b: 1, c: { d: null } }), data('/b', null));
  ui.push(
    create09([text('root', '')], { a: 1, b: 1 }, { surfaceId: 'old' }),
    ...[data('/a', null, 'old'), data('/b', undefined, 'old')].map((message) => respell(message, 'v0.9.1')),
  );
  assert.deepEqual([ui.data(), ui.data('old')], [{ c: { d: null } }, { a: null }]);
});

test('the basic catalog goes by all its ids, and no other id is guessed', () => {
  const ids = [
    'v0_9_1/catalogs/basic/catalog',
    'v0_9/basic_catalog',
    'v0_9/standard_catalog_definition',
    'v0_9/catalogs/minimal/catalog',
  ];
  for (const id of ids) {
    const ui = headless();
    ui.push(
      create09([text('root', call('capitalize', { value: 'ok' }))], undefined, { catalogId: `${SPEC}${id}.json` }),
    );
    assert.deepEqual([ui.texts(), ui.problems(), ui.seen.send], [['Ok'], ['warning VALIDATION_FAILED /catalogId'], []]);
  }
  const ui = headless();
  ui.push(create([text('root', 'No')], undefined, { catalogId: 'https://example.com/catalogs/basic/catalog.json' }));
  assert.deepEqual([ui.texts(), ui.sent('error')[0].code], [[], 'CATALOG_NOT_FOUND']);
  ui.push(create([text('root', 'Yes')], undefined, { catalogId: undefined }));
  assert.deepEqual(ui.texts(), ['Yes']);
});

/** Each has a fault beside the Text "good": what then shows, and what the host hears. */
const FAULTS = [
  [text('x', 'X', { color: 'red' }), ['X'], 'warning', '/color'],
  [text('x', 'X', { variant: 'h2' }), ['X'], 'warning', '/variant'],
  [text('x', 'X', { variant: 'huge' }), ['X'], 'warning', '/variant'],
  [text('x', 'X', { variant: bind('/v') }), ['X'], 'warning', '/variant'],
  [text('x', 'X', { weight: 'wide' }), ['X'], 'warning', '/weight'],
  [text('x', 'X', { weight: null }), ['X'], 'warning', '/weight'],
  [{ id: 'x', component: 'Button', label: 'X', action: event('x') }, ['X'], 'warning', '/label'],
  [field('x', 'X', '/x', { '@checks': [call('email', { value: '' })] }), [], 'warning', '/@checks/0'],
  [field('x', 'X', '/x', { value: undefined }), [], 'warning', '/value'],
  [text('x', 5), [], 'error', '/text'],
  [text('x', { literalString: 'X' }), [], 'error', '/text'],
  [text('x', bind('/a/__proto__')), [], 'error', '/text'],
  [text('x', call('formatDate', { value: '' })), [], 'error', '/text/args'],
  [text('x', call('@now', {})), [], 'error', '/text'],
  [{ id: 'x', component: 'Card', child: { id: 'good' } }, [], 'error', '/child'],
  [column('x', [text('inline', 'X')]), [], 'error', '/children/0'],
  [{ id: 'x', component: 'Button', child: 'good', action: 'submit' }, [], 'error', '/action'],
  [{ id: 'x', component: 'constructor' }, [], 'error', '/component'],
  [{ component: 'Text', text: 'X' }, [], 'error', '/id'],
  [null, [], 'error', ''],
];

test('a fault costs one component at most, and strict refuses its whole message', () => {
  for (const [component, texts, severity, path] of FAULTS) {
    const message = update([column('root', ['good', 'x']), text('good', 'good'), component]);
    const [ui, strict] = [headless(), headless({ strict: true })];
    for (const each of [ui, strict]) each.push(create([text('root', 'before')]), message);
    assert.deepEqual(
      [ui.texts(), ui.problems()],
      [['good', ...texts], [`${severity} VALIDATION_FAILED /components/2${path}`]],
    );
    assert.deepEqual(
      [strict.texts(), strict.problems()],
      [['before'], [`error VALIDATION_FAILED /components/2${path}`]],
    );
    assert.equal(strict.sent('error').length, 1);
    [...ui.seen.send, ...strict.seen.send].forEach(assertOutgoing);
  }
});

test('a bad update keeps the last valid form, and a password is never shown', () => {
  const ui = headless();
  ui.push(
    create([column('root', ['a', 'p']), text('a', 'Kept')]),
    update([text('a', []), field('p', 'P', '/p', { variant: 'password' })]),
  );
  assert.deepEqual([ui.texts(), ui.node('p').props.variant], [['Kept'], 'obscured']);
});

test('strict leaves no surface after a faulty creation, and takes a valid stream in any order', () => {
  const ui = headless({ strict: true });
  ui.push(
    create([column('root', ['root'])]),
    { ...create(), version: 'v1.0' },
    create([text('root', 'a'), text('root', 'b')]),
  );
  assert.deepEqual(
    ui.seen.error.map(({ code }) => code),
    ['RECURSION_LIMIT_EXCEEDED', 'VALIDATION_FAILED', 'INTEGRITY_ERROR'],
  );
  assert.deepEqual(ui.seen['surface-change'], []);
  ui.push(create([column('root', ['late'])]), update([text('late', 'Late')]));
  assert.deepEqual([ui.texts(), ui.seen.error.length], [['Late'], 3]);
});

test('a bad message is reported and the list goes on', () => {
  const unprintable = { toString: 1, valueOf: 1 };
  for (const bad of [
    null,
    7,
    {},
    { version: '2.0', ...{ deleteSurface: { surfaceId: 's' } } },
    { ...remove(), ...data('/a', 1) },
    { ...remove(), version: unprintable },
    { createSurface: { surfaceId: 'n', catalogId: unprintable } },
    update([]),
    update([text('a', '')], 'other'),
    data('/v/below', 1),
    data('/constructor/x', 1),
    { dataModelUpdate: { surfaceId: 's', contents: [] } },
  ]) {
    const ui = headless();
    ui.push({ messages: [create([text('root', bind('/v'))], { v: 'one' }), bad, data('/v', 'two')] });
    assert.deepEqual(
      [ui.texts(), ui.seen.error.map(({ severity }) => severity)],
      [['two'], ['error']],
      JSON.stringify(bad),
    );
    ui.seen.send.forEach(assertOutgoing);
  }
});

test('errors to the agent are deduplicated and limited until the user acts again', () => {
  const ui = headless();
  ui.push(create());
  for (let i = 0; i < 5; i++) ui.push(update([text('a', 5)]));
  assert.equal(ui.sent('error').length, 1);
  for (let i = 0; i < 50; i++) ui.push(update([{ id: 'a', component: `Made${i}` }]));
  assert.deepEqual([ui.sent('error').length, ui.seen.error.length], [10, 55]);
  ui.session.send('Try again');
  ui.push(update([text('a', 5)]));
  assert.equal(ui.sent('error').length, 11);
});

test('capabilities and data models fit the official schemas, and only opted-in surfaces are sent', () => {
  const ui = headless();
  const capabilities = ui.session.engine.catalogs.capabilities();
  assert.deepEqual(
    [capabilities['1.0'], capabilities['v0.9.1']],
    [{ supportedCatalogIds: [BASIC] }, { supportedCatalogIds: [BASIC_09] }],
  );
  assertOfficial('v1_0/renderer_capabilities', capabilities);
  assertOfficial('v0_9/client_capabilities', capabilities);
  ui.push(
    create([field('root', 'F', '/f')], {}, { sendDataModel: true }),
    create(undefined, { secret: 1 }, { surfaceId: 'private' }),
  );
  ui.push(create09([text('root', '')], { b: 2 }, { surfaceId: 'old', sendDataModel: true }));
  ui.node('root').write('value', 'typed');
  assert.deepEqual(ui.seen.send, []);
  ui.session.send('Hello');
  const { a2uiRendererDataModel: current, a2uiClientDataModel: old } = ui.seen.send[0].metadata;
  assert.deepEqual([current.surfaces, old.surfaces], [{ s: { f: 'typed' } }, { old: { b: 2 } }]);
  assertOfficial('v1_0/renderer_data_model', current);
  assertOfficial('v0_9/client_data_model', old);
});

test('userMessage and metadata go only to a 1.0 agent', () => {
  const ui = headless();
  const metadata = { extensions: { vendor: 1 } };
  const components = button(
    'root',
    'Go',
    { event: { name: 'go', userMessage: bind('/said') } },
    { '@metadata': metadata },
  );
  ui.push(
    create(components, { said: 'Went' }, { metadata }),
    create09(components, { said: 'Went' }, { surfaceId: 'old' }),
  );
  assert.deepEqual(ui.node('root').props['@metadata'], metadata);
  for (const id of ['s', 'old']) ui.node('root', id).props.action();
  for (const action of ui.seen.action) ui.session.send({ ...action, metadata });
  assert.deepEqual(
    ui.sent('action').map((action) => [action.userMessage, action.metadata]),
    [
      ['Went', undefined],
      [undefined, undefined],
      ['Went', metadata],
      [undefined, undefined],
    ],
  );
  ui.seen.send.forEach(assertOutgoing);
  ui.push(data('/said', 5));
  ui.node('root').props.action();
  assert.equal(ui.seen.action.length, 2);
});

test('a "__proto__" key in data stays data, through a later write beside it too', () => {
  const ui = headless();
  ui.push(JSON.stringify(create([], { user: { a: 1, KEY: { admin: true } } })).replace('KEY', '__proto__'));
  ui.push(data('/user/a', 2));
  const user = ui.data().user;
  assert.deepEqual(
    [JSON.stringify(Object.entries(user).sort()), user.admin],
    ['[["__proto__",{"admin":true}],["a",2]]', undefined],
  );
});
