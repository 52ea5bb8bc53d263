import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { judge } from '../../src/agent/log/check-output.js';
import { History, readSnapshot, writeSnapshot } from '../../src/core.js';
import { headless } from '../support/engine.js';
import { bind, column, create, data, remove, respell, text, update } from '../support/messages.js';

const ids = fc.constantFrom('a', 'b');
const paths = fc.constantFrom('/', '/x', '/x/y', '/list', '/list/0', '/list/1/y');
const values = fc.constantFrom('one', 2, null, { y: 'deep' }, { x: 'top', list: ['i', { y: 'j' }] }, ['k']);

const modern = (version) =>
  fc
    .oneof(
      fc.constant([create(), update([column('root', ['a', 'b'])])]),
      fc.constant([remove()]),
      fc.tuple(ids, paths).map(([id, path]) => [update([text(id, bind(path))])]),
      ids.map((id) => [update([{ id, component: 'Text' }])]),
      ids.map((id) => [update([{ id, component: 'Txet', text: 'Misspelt' }])]),
      ids.map((id) => [{ ...update([text(id, 'Two in one')]), ...remove() }]),
      { weight: 3, arbitrary: fc.tuple(paths, values).map(([path, value]) => [data(path, value)]) },
    )
    .map((messages) => (version === '1.0' ? messages : messages.map((message) => respell(message, version))));

const components = (...list) => ({ surfaceUpdate: { surfaceId: 's', components: list } });
const legacy = fc.oneof(
  fc.constant([
    components({ id: 'root', component: { Column: { children: { explicitList: ['a', 'b'] } } } }),
    { beginRendering: { surfaceId: 's', root: 'root' } },
  ]),
  fc.constant([{ deleteSurface: { surfaceId: 's' } }]),
  fc
    .tuple(ids, fc.constantFrom('/k', '/x/k'))
    .map(([id, path]) => [components({ id, component: { Text: { text: { path } } } })]),
  fc
    .tuple(fc.constantFrom('/', '/x', '/x/y'), fc.constantFrom('k', 'other'), fc.string())
    .map(([path, key, valueString]) => [
      { dataModelUpdate: { surfaceId: 's', path, contents: [{ key, valueString }] } },
    ]),
);

function screenOf(messages) {
  const { push, session, texts, data } = headless();
  push(...messages);
  return session.engine.surfaces.has('s') && [texts(), data()];
}

const reread = (history) => readSnapshot(JSON.parse(JSON.stringify(writeSnapshot(history))), history.judge).history;

for (const [version, steps] of Object.entries({ '1.0': modern('1.0'), 'v0.9.1': modern('v0.9.1'), 'v0.8': legacy })) {
  test(`${version}: a snapshot draws what its messages drew, wherever it was stored and read on the way`, () => {
    const property = fc.property(fc.array(fc.tuple(steps, fc.boolean()), { maxLength: 25, size: 'max' }), (run) => {
      let history = new History(judge);
      for (const [messages, isStored] of run) {
        for (const output of structuredClone(messages)) history.apply({ output });
        if (isStored) history = reread(history);
      }
      const standing = writeSnapshot(reread(history)).surfaces.flatMap(({ messages }) => messages);
      assert.deepEqual(screenOf(standing), screenOf(run.flatMap(([messages]) => messages)));
    });
    fc.assert(property, { seed: 15, numRuns: 200 });
  });
}

test('where only the renderer knows the catalog, a snapshot leaves it the last good component', () => {
  for (const history of [new History(), new History(judge)]) {
    const take = (...components) => components.forEach((each) => history.apply({ output: update([each]) }));
    history.apply({ output: create([text('root', 'First')]) });
    for (let count = 0; count < 50; count++) take(text('root', `Good ${count}`));
    take(...[1, 2, 3].map((stars) => ({ id: 'root', component: 'Rating', '@catalogId': 'example.com:own', stars })));
    const messages = reread(history).surfaces.get('s').messages();
    assert.deepEqual([screenOf(messages)[0], messages.length], [['Good 49'], 6]);
  }
});

test('a damaged snapshot, or one from a newer release, is refused with its cause', () => {
  const empty = writeSnapshot(new History());
  for (const other of [null, [], { ...empty, format: 2 }]) assert.throws(() => readSnapshot(other), /format 1, not/);
  for (const damage of [
    { transcript: [5] },
    { transcript: [{ said: {} }] },
    { surfaces: [{ id: 's' }] },
    { turns: null },
  ])
    assert.throws(() => readSnapshot({ ...empty, ...damage }), /damaged/);
});
