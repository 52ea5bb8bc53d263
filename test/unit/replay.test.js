import assert from 'node:assert/strict';
import { test } from 'node:test';
import { headless, settle } from '../support/engine.js';
import { bind, button, column, create, create09, data, event, field, remove } from '../support/messages.js';

const components = [
  column('root', ['f', 'go']),
  field('f', 'F', '/f'),
  ...button('go', 'Go', event('go', { f: bind('/f') })),
];

/** A form with an edit in a field that no longer has focus. */
function edited(stream, send = () => {}) {
  let link;
  const ui = headless({ connection: { connect: (given) => void (link = given), send } });
  ui.session.open();
  ui.push(stream);
  ui.node('f').write('value', 'typed');
  return { ...ui, replay: (...messages) => (link.replay(), ui.push(...messages), ui.data().f) };
}

for (const [name, stream] of Object.entries({
  'inline data': [create(components, { f: '' })],
  'separate data': create09(components, { f: '' }),
  'data that changed': [create(components, { f: 'first' }), data('/f', 'second')],
  'a deletion first': [remove(), create(components, { f: '' })],
})) {
  test(`an unsent edit outlives a replay with ${name}, but not a new write`, () => {
    const ui = edited(stream);
    assert.deepEqual([ui.replay(...stream), ui.replay(...stream)], ['typed', 'typed']);
    ui.push(data('/f', 'new'));
    assert.equal(ui.data().f, 'new');
  });
}

test('an edit outlives the first, empty data of a stream that was cut before it', () => {
  const stream = create09(components, { f: '' });
  assert.equal(edited(stream.slice(0, 2)).replay(...stream), 'typed');
});

test('a sent edit outlives a replay, and the agent can still clear the form', () => {
  const form = create(components, { f: '' });
  for (const [replayed, answer] of [
    [[form], data('/f', '')],
    [[], data('/f', '')],
    [undefined, form],
  ]) {
    const ui = edited([form]);
    ui.node('go').props.action();
    if (replayed) assert.equal(ui.replay(...replayed), 'typed');
    ui.push(answer);
    assert.equal(ui.data().f, '');
  }
});

test('an edit whose action failed is unsent, and the action goes again only when asked', async () => {
  const attempts = [];
  const form = create(components, { f: '' });
  const ui = edited([form], (message) => assert.ok(attempts.push(message) > 1, 'Down.'));
  ui.node('go').props.action();
  await settle();
  assert.deepEqual(
    [ui.replay(form, data('/f', '')), attempts.length, ui.problems()[0]],
    ['typed', 1, 'error SEND_FAILED'],
  );
  await Promise.all([ui.session.resend(), ui.session.resend()]);
  assert.deepEqual([attempts, ui.seen.action.length], [[attempts[0], attempts[0]], 1]);
});

test('an edit outlives first data that is late and empty, but not a later write or the answer to an action', async () => {
  const ui = edited([create(components)]);
  ui.push(data('/', { f: '' }));
  assert.equal(ui.data().f, 'typed');
  ui.push(data('/f', ''));
  assert.equal(ui.data().f, '');

  const reset = edited([create(components)]);
  reset.node('go').props.action();
  reset.push(data('/', { f: '' }));
  assert.equal(reset.data().f, '');
});

test("an edit outlives its field's starting value, unless the user has spoken since", async () => {
  for (const first of ['', 'Ada']) {
    const ui = edited([create(components)]);
    ui.push(data('/f', first));
    assert.equal(ui.data().f, 'typed');

    const asked = edited([create(components)]);
    await asked.session.send('Fill it in for me');
    asked.push(data('/f', first));
    assert.equal(asked.data().f, first);
  }
});

test('an unsent edit outlives any rewrite of the model that only repeats the earlier value', async () => {
  for (const first of ['', 'Ada']) {
    const ui = edited([create(components, { f: first, clock: 0 })]);
    ui.push(data('/', { f: first, clock: 1 }), data('/', { f: first, clock: 2 }));
    await ui.session.send('What does F mean?');
    ui.push(data('/', { f: first, clock: 3 }));
    assert.deepEqual(ui.data(), { f: 'typed', clock: 3 });
    ui.push(data('/', { f: 'corrected' }));
    assert.equal(ui.data().f, 'corrected');
  }
});

test('the agent clears a field by naming it, or in answer to an action of the same surface', () => {
  const withReset = [...components, ...button('reset', 'Reset', event('reset')), column('root', ['f', 'reset'])].slice(
    1,
  );
  const other = create(button('root', 'Other', event('other')), {}, { surfaceId: 'other' });
  const ui = edited([create(withReset, { f: '' }), other]);
  ui.node('root', 'other').props.action();
  ui.push(data('/', { f: '' }));
  assert.equal(ui.data().f, 'typed');
  ui.node('reset').props.action();
  ui.push(data('/', { f: '' }));
  assert.equal(ui.data().f, '');
  ui.node('f').write('value', 'again');
  ui.push(data('/f', ''));
  assert.equal(ui.data().f, '');
});

test('an edit of a value that the agent has echoed outlives a repeat of that echo', () => {
  const ui = edited([create(components, { f: '' })]);
  ui.node('go').props.action();
  ui.push(data('/', { f: 'typed' }));
  ui.node('f').write('value', 'typed more');
  ui.push(data('/', { f: 'typed' }));
  assert.equal(ui.data().f, 'typed more');
});
