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
  await reset.session.send('Start again');
  reset.push(data('/', { f: '' }));
  assert.equal(reset.data().f, '');
});
