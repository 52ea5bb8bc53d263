import assert from 'node:assert/strict';
import { test } from 'node:test';
import Big from 'big.js';
import fc from 'fast-check';
import catalog from '../../catalogs/extended/catalog.generated.js';
import { functions } from '../../catalogs/extended/functions.js';
import { toJsonAfter } from '../../src/protocol/json.js';
import { headless, settle } from '../support/engine.js';
import { bind, button, call, column, create, data, field, text } from '../support/messages.js';

const x = (name, args) => ({ ...call(name, args), catalogId: catalog.catalogId });
const local = (name, args) => ({ functionCall: x(name, args) });
const run = (name, args) => functions[name](args, { locale: 'en', spend() {} });

function drawn(components, model) {
  const ui = headless({ catalogs: [{ catalog, functions }] });
  ui.push(create(components, model));
  return ui;
}

function expectAll(...rows) {
  for (const [name, args, expected] of rows) assert.equal(run(name, args), expected, `${name} ${JSON.stringify(args)}`);
}

test('arithmetic has no float noise', () => {
  expectAll(
    ['add', { a: 0.1, b: '0.2' }, 0.3],
    ['subtract', { a: 1000000.1, b: 1000000 }, 0.1],
    ['multiply', { a: 19.99, b: 3 }, 59.97],
    ['multiply', { a: run('divide', { a: 100, b: 3 }), b: 3 }, 100],
    ['multiply', { a: -1, b: 0 }, 0],
    ['divide', { a: 0.3, b: 0.1 }, 3],
    ['round', { value: 1.005, decimals: 2 }, 1.01],
    ['round', { value: -2.5 }, -3],
    ['add', { a: 2 ** 53 - 2, b: 1 }, 2 ** 53 - 1],
    ['sum', { list: [{ p: 1.1, n: 3 }, { p: '2.2', n: 1 }, { p: null }], key: 'p', times: 'n' }, 5.5],
  );
});

test('a sum is exact, whatever the size and the decimals of its terms', () => {
  const number = fc
    .tuple(fc.integer(), fc.integer({ min: -12, max: 6 }))
    .map(([digits, power]) => Number(`${digits}e${power}`));
  const property = fc.property(fc.array(fc.record({ p: number, n: number })), (list) => {
    const exact = list.reduce((total, { p, n }) => total.plus(Big(p).times(n)), Big(0));
    const expected = Number.isInteger(exact.toNumber()) ? exact.toNumber() + 0 : exact.prec(15).toNumber();
    assert.equal(run('sum', { list, key: 'p', times: 'n' }), expected);
  });
  fc.assert(property, { seed: 1 });
});

test('a sum of money is the sum of its cents', () => {
  const property = fc.property(fc.array(fc.integer({ min: -1e9, max: 1e9 })), (cents) => {
    const total = cents.reduce((sum, each) => sum + each, 0);
    assert.equal(run('sum', { list: cents.map((each) => each / 100) }), total / 100);
  });
  fc.assert(property, { seed: 19 });
});

test('a blank counts as zero, and what has no answer never turns into a number', () => {
  expectAll(
    ['add', { a: 5, b: '' }, 5],
    ['subtract', { a: 5 }, 5],
    ['add', { a: 5, b: '1-2' }, null],
    ['add', { a: 5, b: run('divide', { a: 1, b: '' }) }, null],
    ['multiply', { a: 1e308, b: 10 }, null],
    ['sum', { list: [{ p: 1 }, { p: 'n/a' }], key: 'p' }, null],
    ['sum', {}, 0],
  );
});

test('values compare as inputs write them', () => {
  expectAll(
    ['equals', { a: '2.0', b: 2 }, true],
    ['equals', { a: ['post'], b: 'post' }, true],
    ['equals', { a: undefined, b: false }, true],
    ['equals', { a: [], b: '' }, true],
    ['equals', { a: { n: [1, 2] }, b: { n: [1, 2] } }, true],
    ['equals', { a: '', b: 0 }, false],
    ['equals', { a: '01234', b: '1234' }, false],
    ['lessThan', { a: '9', b: '10' }, true],
    ['lessThan', { a: '', b: 18 }, false],
    ['atLeast', { a: '', b: 0 }, false],
    ['atMost', { a: '09:30', b: '10:00' }, true],
    ['greaterThan', { a: '2027-03-01T10:00:00Z', b: '2027-03-01T11:00:00+02:00' }, true],
    ['contains', { value: ['1', '2'], item: 2 }, true],
    ['contains', { value: ['tea pot'], item: 'tea' }, false],
    ['contains', { value: 'Green Tea', item: 'tea' }, true],
    ['count', { list: [1, 2] }, 2],
    ['count', {}, 0],
  );
});

test('"if" runs only the branch that it takes', async () => {
  const set = (path) => x('set', { path, value: true });
  const ui = drawn([
    column('root', ['go', 'text']),
    ...button('go', 'Go', local('if', { condition: false, then: set('/yes'), else: set('/no') })),
    text('text', x('if', { condition: true, then: 'Here', else: call('askAgent', {}) })),
  ]);
  ui.node('go').props.action();
  await settle();
  assert.deepEqual([ui.data(), ui.texts(), ui.seen.send], [{ no: true }, ['Go', 'Here'], []]);
});

test('a text can call these functions, but never change data', () => {
  const say = (value) => drawn([text('root', call('formatString', { value }))], { list: [1, 2] });
  assert.deepEqual(say('${count(list: /list)} ${if(condition: true, then: "items")}').texts(), ['2 items']);
  const ui = say('${set(path: "/list", value: 0)}');
  assert.deepEqual([ui.data(), ui.seen.error.length], [{ list: [1, 2] }, 1]);
});

const ITEMS = [{ name: 'a' }, { name: 'b' }];
const shoppingList = () =>
  drawn(
    [
      column('root', ['rows', 'add']),
      column('rows', { componentId: 'row', path: '/items' }),
      column('row', ['name', 'drop']),
      field('name', 'Name', 'name'),
      ...button('drop', 'Remove', local('remove', { path: '.' })),
      ...button(
        'add',
        'Add',
        local('batch', {
          actions: [
            x('append', { path: '/items', value: { name: bind('/draft') } }),
            x('set', { path: '/draft', value: '' }),
          ],
        }),
      ),
    ],
    { items: ITEMS, draft: 'c' },
  );

test('local actions add and remove items, and tell the agent nothing', () => {
  const ui = shoppingList();
  ui.node('add').props.action();
  ui.node('drop').props.action();
  assert.deepEqual(
    [ui.data(), ui.seen.send, ui.seen.error],
    [{ items: [{ name: 'b' }, { name: 'c' }], draft: '' }, [], []],
  );
});

test('what they did, and what was typed before and after, outlives a repeat of the model', () => {
  const ui = shoppingList();
  const names = () => ui.nodes().filter(({ id }) => id === 'name');
  names()[1].write('value', 'bread');
  ui.node('drop').props.action();
  ui.node('add').props.action();
  names()[1].write('value', 'cheese');
  for (const clock of [1, 2]) {
    ui.push(data('/', { items: ITEMS, draft: 'c', clock }));
    assert.deepEqual(ui.data(), { items: [{ name: 'bread' }, { name: 'cheese' }], draft: '', clock });
  }
});

test('a local action that cannot apply changes nothing, and says why', async () => {
  for (const action of [local('remove', { path: '/name' }), local('append', { path: '/name', value: 1 })]) {
    const ui = drawn(button('root', 'Go', action), { name: 'Ada' });
    await ui.node('root').props.action();
    assert.deepEqual(ui.data(), { name: 'Ada' });
    assert.match(ui.seen.error[0].message, /needs .*list/);
  }
});

test('checks that the limit on steps cuts short have not passed', () => {
  const ui = headless({ limits: { steps: 100 } });
  const checks = [
    { condition: call('regex', { value: bind('/v'), pattern: '^a+$' }) },
    { condition: call('required', { value: bind('/v') }) },
  ];
  ui.push(create([field('root', 'V', '/v', { '@checks': checks })], { v: `${'a'.repeat(500)}b` }));
  assert.deepEqual(ui.node('root').props['@checks'], [{ message: '', severity: 'error' }]);
});

test('a list that an input writes again keeps its records uncopied, and an edit of a repeated one changes it alone', () => {
  const ui = drawn([field('root', 'List', '/list')], { list: [{ n: 1 }] });
  const { model } = ui.session.engine.surfaces.get('s');
  const before = model.get(['list']);
  const after = toJsonAfter(before, [before[0], before[0], { n: NaN }, undefined]);
  assert.equal(after[0], before[0]);
  model.set(['list'], after);
  model.set(['list', '1', 'n'], 2);
  assert.deepEqual([before, ui.data().list], [[{ n: 1 }], [{ n: 1 }, { n: 2 }, { n: null }, null]]);
});
