import assert from 'node:assert/strict';
import { beforeEach, test } from 'node:test';
import { compileCatalog } from '../../src/compiler/index.js';
import { headless, settle } from '../support/engine.js';
import {
  BASIC,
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
  text,
  update,
} from '../support/messages.js';
import { assertOutgoing } from '../support/schemas.js';

const KIT = 'example.com:kit';
const ref = (name) => ({ $ref: `common_types.json#/$defs/${name}` });
const declare = (properties, more) => ({
  properties: { args: { type: 'object', properties, required: Object.keys(properties), additionalProperties: false } },
  ...more,
});
const type = (properties, more) => ({ type: 'object', properties, ...more });
const catalog = compileCatalog({
  catalogId: KIT,
  protocolVersion: '1.0',
  components: {
    Shelf: type({ children: ref('ChildList') }, { allowedChildren: ['Book'], allowedParents: ['Surface', 'Column'] }),
    Book: type({ text: ref('DynamicString'), metadata: { type: 'string' } }, { allowedParents: ['Shelf'] }),
  },
  functions: {
    stock: declare({ sku: ref('DynamicString') }),
    price: declare({ count: ref('DynamicNumber') }),
    serial: declare({}),
    slow: declare({ value: ref('DynamicString') }),
    twice: declare({ n: ref('DynamicNumber') }, { allowedCallers: 'rendererOrAgent' }),
    wipe: declare({}, { allowedCallers: 'agentOnly' }),
    fail: declare({}, { allowedCallers: 'rendererOrAgent' }),
  },
});
const kit = (name, args = {}) => ({ ...call(name, args), catalogId: KIT });

function start(messages, options) {
  const runs = { serial: 0, wipe: 0 };
  const functions = {
    serial: () => `n${++runs.serial}`,
    slow: async ({ value }) => `${value}!`,
    twice: ({ n }) => n * 2,
    wipe: () => void runs.wipe++,
    fail: () => assert.fail('Broken.'),
  };
  const ui = headless({ catalogs: [{ catalog, functions }], ...options });
  ui.push(messages);
  const calls = async () => (await settle(), ui.seen.send.forEach(assertOutgoing), ui.sent('callAgentFunction'));
  const answer = async (index, result) => {
    ui.push({
      version: '1.0',
      agentFunctionResponse: { functionCallId: (await calls()).at(index).functionCallId, ...result },
    });
    await settle();
  };
  return { ...ui, runs, calls, answer };
}

const stock = kit('stock', { sku: bind('/sku') });
const shop = create([column('root', ['a', 'b']), text('a', stock), text('b', call('formatNumber', { value: stock }))], {
  sku: 'x',
});
const failure = { error: { code: 'UNKNOWN_FUNCTION', message: 'No.' } };

beforeEach((t) => t.mock.timers.enable({ apis: ['setTimeout', 'Date'], now: 1e12 }));

test('bindings share a call, keep their value while waiting, drop superseded answers and cache', async () => {
  const ui = start(shop);
  assert.deepEqual(
    (await ui.calls()).map(({ surfaceId, callFunction }) => [surfaceId, callFunction]),
    [['s', kit('stock', { sku: 'x' })]],
  );
  assert.deepEqual(ui.texts(), ['', '']);
  await ui.answer(0, { value: 1200 });
  for (const sku of ['y', 'z']) {
    ui.push(data('/sku', sku));
    await settle();
  }
  await ui.answer(1, { value: 1 });
  assert.deepEqual(ui.texts(), ['1200', '1,200']);
  await ui.answer(2, { value: 2 });
  assert.deepEqual(ui.texts(), ['2', '2']);
  ui.push(data('/sku', 'x'));
  assert.deepEqual([ui.texts(), (await ui.calls()).length, ui.problems()], [['1200', '1,200'], 3, []]);
});

test('an error or a timeout empties the binding and is not cached; deleting cancels silently', async (t) => {
  const ui = start(create([text('root', stock)], { sku: 'x' }));
  await ui.answer(0, failure);
  ui.push(data('/sku', 'y'));
  await ui.answer(1, { value: 5 });
  ui.push(data('/sku', 'x'));
  assert.equal((await ui.calls()).length, 3);
  t.mock.timers.tick(30_000);
  assert.deepEqual(ui.texts(), ['']);
  assert.match(ui.seen.error[1].message, /callTimeout/);
  ui.push(data('/sku', 'z'), remove());
  t.mock.timers.tick(30_000);
  await ui.answer(-1, { value: 1 });
  assert.deepEqual(ui.problems(), Array(2).fill('error EXPRESSION_ERROR /components/0/text'));
});

test('a component that comes after a call has failed asks again, whatever becomes of the first', async () => {
  const ui = start(create([column('root', ['a', 'b']), text('a', stock)], { sku: 'x' }));
  await ui.answer(0, failure);
  ui.push(update([text('b', stock)]));
  assert.equal((await ui.calls()).length, 2);
  ui.push(update([text('a', 'Gone'), column('root', ['a', 'b', 'c']), text('c', stock)]));
  await ui.answer(1, { value: 7 });
  assert.deepEqual([ui.texts(), (await ui.calls()).length], [['Gone', '7', '7'], 2]);
  assert.equal(ui.seen.error.length, 1);
});

test('a check on the agent waits for a pause in typing, and is valid meanwhile', async (t) => {
  const ui = start(create([field('root', 'SKU', '/sku', { '@checks': [{ condition: stock }] })]));
  await ui.answer(0, { value: true });
  for (const value of ['a', 'ab', 'abc']) {
    ui.node('root').write('value', value);
    await settle();
    t.mock.timers.tick(250);
  }
  t.mock.timers.tick(250);
  assert.deepEqual(
    (await ui.calls()).map(({ callFunction }) => callFunction.args),
    [{ sku: '' }, { sku: 'abc' }],
  );
  assert.deepEqual(ui.node('root').props['@checks'], []);
  await ui.answer(1, { value: { valid: false, message: 'Taken', code: 'TAKEN' } });
  assert.deepEqual(ui.node('root').props['@checks'], [{ message: 'Taken', severity: 'error', code: 'TAKEN' }]);
});

test('checks list their failures in order, with severity and the right message', () => {
  const conditions = [bind('/soft'), bind('/fine'), bind('/text'), call('email', { value: '' }), kit('fail')];
  const ui = start(
    create([field('root', 'F', '/f', { '@checks': conditions.map((condition) => ({ condition, message: 'Rule' })) })], {
      soft: { valid: false, severity: 'warning', message: 'Own' },
      fine: { valid: true },
      text: 'false',
    }),
  );
  assert.deepEqual(
    ui.node('root').props['@checks'].map(({ severity, message }) => `${severity} ${message}`),
    ['warning Own', 'error Rule', 'error Rule', 'error Rule'],
  );
});

test('an action waits for its calls, runs each once, sees the data of the click, and ignores a second click', async () => {
  const context = { stock: kit('stock', { sku: kit('serial') }), slow: kit('slow', { value: 'a' }), sku: bind('/sku') };
  const ui = start(create(button('root', 'Buy', event('buy', context)), { sku: 'then' }));
  ui.node('root').props.action();
  ui.node('root').props.action();
  ui.push(data('/sku', 'later'));
  await ui.answer(0, { value: 3 });
  assert.deepEqual(
    [ui.sent('action').map((action) => action.context), ui.runs.serial],
    [[{ stock: 3, slow: 'a!', sku: 'then' }], 1],
  );
  ui.push(data('/sku', 'again'));
  await settle();
  ui.node('root').props.action();
  await ui.answer(1, failure);
  assert.deepEqual([ui.sent('action').length, ui.problems()], [1, ['error EXPRESSION_ERROR']]);
});

test('a repeat is the same action within half a second, with no word from the agent between', (t) => {
  const ui = start(create(button('root', 'Go', event('go'))));
  const click = () => (ui.node('root').props.action(), ui.seen.action.length);
  assert.deepEqual([click(), click()], [1, 1]);
  ui.push(data('/x', 1));
  assert.deepEqual([click(), click()], [2, 2]);
  t.mock.timers.tick(500);
  assert.equal(click(), 3);
});

test('some calls fail here and never reach the agent', async () => {
  for (const messages of [
    create09([text('root', call('lookUp', {}))]),
    create([text('root', call('formatString', { value: '${lookUp()}' }))]),
    create([text('root', kit('price', { count: bind('/words') }))], { words: 'many' }),
    create([text('root', kit('stock', { sku: 5 }))]),
    create([text('root', kit('wipe'))]),
    create([text('root', call('', {}))]),
    create([text('root', call(' ', {}))]),
    create([text('root', call('@index', {}))]),
    create([text('root', call('openUrl', { url: '/x' }))]),
    create09([text('root', call('formatString', { value: "${openUrl(url:'/x')}" }))]),
  ]) {
    const ui = start(messages);
    assert.deepEqual(
      [await ui.calls(), ui.seen.navigate, ui.runs.wipe, ui.seen.error.at(-1).severity],
      [[], [], 0, 'error'],
    );
  }
});

test('openUrl runs from an action, with user activation only', async () => {
  for (const active of [true, false]) {
    const ui = start(create(button('root', 'Go', { functionCall: call('openUrl', { url: '/terms' }) })), {
      activated: () => active,
    });
    await ui.node('root').props.action();
    assert.deepEqual([ui.seen.navigate, ui.seen.send], [active ? ['/terms'] : [], []]);
  }
});

test('one failing part leaves the other tabs and the rest of a template string', () => {
  const tabs = [
    { title: kit('fail'), child: 'a' },
    { title: 'Two', child: 'a' },
  ];
  const ui = start(
    create([{ id: 'root', component: 'Tabs', tabs }, text('a', call('formatString', { value: 'a${nope()}b' }))]),
  );
  assert.deepEqual([ui.node('root').props.tabs.map(({ title }) => title), ui.texts()[0]], [['', 'Two'], 'ab']);
});

test('callRendererFunction is always answered, under the agent’s permissions', async () => {
  const refused = 'INVALID_FUNCTION_CALL';
  for (const [callFunction, surfaceId, expected] of [
    [kit('twice', { n: bind('/n') }), 's', 42],
    [kit('twice', { n: kit('twice', { n: 1 }) }), undefined, 4],
    [kit('wipe'), undefined, null],
    [kit('fail'), 's', 'EXECUTION_ERROR'],
    [kit('twice', { n: call('@index', {}) }), 's', 'EXECUTION_ERROR'],
    [kit('twice', { n: bind('/n') }), undefined, refused],
    [kit('twice', { n: 'x' }), 's', refused],
    [kit('twice', { n: 1 }), 'gone', refused],
    [kit('twice', { n: kit('serial') }), 's', refused],
    [kit('twice', { n: stock }), 's', refused],
    [kit('nope'), 's', refused],
    [{ ...kit('twice', { n: 1 }), catalogId: 'other' }, 's', refused],
    [{ ...call('openUrl', { url: '/x' }), catalogId: BASIC }, 's', refused],
  ]) {
    const ui = start([
      create(undefined, { n: 21 }),
      { version: '1.0', callRendererFunction: { functionCallId: 'c', surfaceId, callFunction } },
    ]);
    assert.deepEqual(await ui.calls(), []);
    assert.deepEqual(
      ui
        .sent('rendererFunctionResponse')
        .map(({ functionCallId, value, error }) => [functionCallId, error?.code ?? value]),
      [['c', expected]],
    );
  }
});

test('a malformed callRendererFunction gets a top-level error, and a replayed one does not run again', async () => {
  const request = (callFunction, version = '1.0') => ({
    version,
    callRendererFunction: { functionCallId: 'c', callFunction },
  });
  for (const message of [request(call('wipe', {})), request('wipe'), request(kit('wipe'), 'v0.9')]) {
    const ui = start(message);
    await ui.calls();
    assert.deepEqual(
      ui.sent('error').map(({ code, functionCallId }) => [code, functionCallId]),
      [['INVALID_FUNCTION_CALL', 'c']],
    );
  }
  const ui = start(request(kit('wipe')));
  ui.session.engine.expectReplay();
  ui.push(request(kit('wipe')));
  await settle();
  assert.deepEqual([ui.runs.wipe, ui.sent('rendererFunctionResponse').length], [1, 2]);
});

const shelf = (id, children) => ({ id, component: 'Shelf', '@catalogId': KIT, children });
const book = (id, more) => ({ id, component: 'Book', '@catalogId': KIT, text: id, ...more });

test('each component and call names its own catalog, and inherits none', () => {
  const ui = start(
    create([
      column('root', ['shelf']),
      shelf('shelf', ['a', 'b']),
      book('a', { text: call('formatNumber', { value: 1000 }), metadata: 'own' }),
      book('b', { '@catalogId': undefined }),
    ]),
  );
  assert.deepEqual(
    [ui.texts(), ui.node('a').props.metadata, ui.problems()],
    [['1,000'], 'own', ['error VALIDATION_FAILED /components/3/component']],
  );
  const mixed = start(create09([shelf('root', [])]), { strict: true });
  assert.match(mixed.seen.error[0].message, /is for version 1\.0/);
});

test('allowedParents and allowedChildren hold in whatever order the two arrive', () => {
  for (const [messages, problem] of [
    [[create([book('root')])], 'UNALLOWED_PARENT /components/0'],
    [[create([column('root', ['a']), book('a')])], 'UNALLOWED_PARENT /components/1'],
    [[create([column('root', ['a'])]), update([book('a')])], 'UNALLOWED_PARENT /components/0'],
    [[create([shelf('root', ['t']), text('t', 'T')])], 'UNALLOWED_CHILD /components/0/children/0'],
    [
      [create([text('t', 'T')]), update([shelf('root', { componentId: 't', path: '/x' })])],
      'UNALLOWED_CHILD /components/0/children/componentId',
    ],
  ]) {
    const ui = start(messages);
    assert.deepEqual([ui.texts(), ui.problems(), ui.sent('error').length], [[], [`error ${problem}`], 1]);
    ui.seen.send.forEach(assertOutgoing);
  }
  assert.deepEqual(start(create([shelf('root', ['a', 't', 'b']), book('a'), text('t', 'T'), book('b')])).texts(), [
    'a',
    'b',
  ]);
});

test('a row that moves keeps its action function, which follows its item until the action is redefined', async () => {
  const ui = headless();
  const pick = (name) => button('pick', 'Pick', event(name, { id: bind('id') }));
  const rows = [{ id: 'a' }, { id: 'b' }];
  ui.push(create([column('root', { componentId: 'pick', path: '/rows' }), ...pick('first')], { rows }));
  const node = ui.node('pick');
  const { props } = node;
  ui.push(data('/rows', rows.toReversed()));
  assert.equal(node.props, props);
  void props.action();
  ui.push(update(pick('second')));
  void node.props.action();
  await settle();
  assert.deepEqual(
    ui.seen.action.map(({ name, context }) => `${name} ${context.id}`),
    ['first a', 'second a'],
  );
});
