/** What goes with a message when the `sendDataModel` surfaces are too much for one. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { modelAgent } from '../../src/agent/ai/index.js';
import { serveModel } from '../support/agents/model.js';
import { headless } from '../support/engine.js';
import { talkTo } from '../support/kit/talk.js';
import { button, column, create, event, field } from '../support/messages.js';

const FORM = (id) => [column('root', ['note', 'go']), field('note', 'Note', '/note'), ...button('go', id, event('go'))];
const card = (id, bulk) => create(FORM(id), { note: `on ${id}`, bulk }, { surfaceId: id, sendDataModel: true });

function withCards(bulks) {
  const ui = headless();
  for (const [id, bulk] of Object.entries(bulks)) ui.push(card(id, bulk));
  const last = () => {
    const { a2uiRendererDataModel, a2uiOmittedDataModels } = ui.seen.send.at(-1).metadata;
    return [Object.keys(a2uiRendererDataModel.surfaces), a2uiOmittedDataModels];
  };
  return {
    ...ui,
    edit: (id) => ui.node('note', id).write('value', 'edited'),
    say: async () => (await ui.session.send('More'), last()),
    press: async (id) => (await ui.node('go', id).props.action(), last()),
  };
}
const letters = (count) => 'x'.repeat(count);

test('all that fit go, counted in bytes, and the agent and the host hear which do not', async () => {
  const ui = withCards({ a: '', b: '語'.repeat(100_000), c: letters(300_000) });
  assert.deepEqual([await ui.say(), ui.problems()], [[['a', 'b', 'c'], undefined], []]);
  ui.push(card('d', letters(300_000)));
  assert.deepEqual(await ui.say(), [['a', 'c', 'd'], ['b']]);
  await ui.say();
  assert.deepEqual(ui.problems(), ['warning LIMIT_EXCEEDED']);
  assert.match(ui.seen.error[0].message, /"b"/);
});

test('the surface that is acted on always goes, however large it or an edited one is', async () => {
  const ui = withCards({ a: letters(900_000), b: letters(900_000), c: '' });
  ui.edit('a');
  assert.deepEqual(await ui.press('b'), [['b', 'c'], ['a']]);
});

test('edits come before newer surfaces, and one that has no room goes with a later message', async () => {
  const ui = withCards({ a: letters(500_000), b: letters(500_000), c: letters(500_000) });
  ui.edit('a');
  assert.deepEqual(await ui.press('b'), [['b'], ['a', 'c']]);
  assert.deepEqual(await ui.say(), [['a'], ['b', 'c']]);
});

test('a model reads the surface that was acted on first, and is told what was left out', async (t) => {
  const { model, requests } = await serveModel(t, ['Done.']);
  const answer = modelAgent({ model });
  const ui = await talkTo(t, (turn) =>
    turn.message.action
      ? answer(turn)
      : [card('a', letters(500_000)), card('b', ''), card('c', letters(500_000))].flat(),
  );
  await ui.click('b');
  assert.match(requests[0].messages.at(-1).content, /by surface: {"b":{"note":"on b"[^]*Too much to send: \["a"]/);
});
