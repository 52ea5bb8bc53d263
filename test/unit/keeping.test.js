/** Storing a conversation and taking it up again, with no DOM. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { Keeper } from '../../src/session/keeping/keeper.js';
import { LIFETIME, sweep } from '../../src/session/keeping/record.js';
import { gate, kitBehindProxy } from '../support/agents/behind-proxy.js';
import { desk, form } from '../support/agents/desk.js';
import { plainAgent, sse, stream } from '../support/agents/plain.js';
import { serveAgent, SERVERS } from '../support/agents/servers.js';
import { until } from '../support/browser.js';
import { headless, settle } from '../support/engine.js';
import { bind, button, column, create, create09, data, event, field, text } from '../support/messages.js';
import { visitor } from '../support/visitor.js';

const KEY = 'a2ui a2ui https://agent.example/ui [0,0,0,0]';
const SNAPSHOT = `${KEY} snapshot`;

/** Like a browser's, its own keys are what it holds. */
class Shelf {
  #room = Infinity;
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    if (value.length > this.#room) throw new DOMException('Full.', 'QuotaExceededError');
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
  limit(room) {
    this.#room = room;
  }
}

function keep(t, session, storage, more) {
  const options = { storage, key: KEY, anyAgent: true, user() {}, view() {}, resetAt: () => 0 };
  const keeper = new Keeper(session, { ...options, ...more });
  t.after(() => keeper.stop('wipe'));
  return Object.assign(keeper, { outcome: keeper.start() });
}

/** A page on a real connection. `leave` ends it as a reload does. */
function page(t, options, storage, more) {
  let keeper;
  const ui = visitor(t, options, (session) => (keeper = keep(t, session, storage, more)));
  const leave = () => (keeper.stop('keep'), ui.session.close());
  return Object.assign(ui, { keeper, leave });
}

/** A page whose agent echoes each text, and is otherwise played by the test. */
function tab(t, storage, more) {
  let link;
  const connect = (given) => void (link = given).identify(link.conversationId ?? 'c');
  const ui = headless({ connection: { connect, send: ({ text }) => void (text && link.text(`Re ${text}`)) } });
  const keeper = keep(t, ui.session, storage, more);
  ui.session.open();
  const words = () => [...ui.session.transcript.entries].map((row) => row.said?.text ?? row.text ?? row.surface);
  return Object.assign(ui, { keeper, link, words, type: (id, value) => ui.node(id).write('value', value) });
}

for (const scheme of ['http', 'ws']) {
  describe(`a reload on the kit over ${scheme}`, { concurrency: true }, () => {
    test('brings back a draft, goes on with an answer, and keeps the button busy', async (t) => {
      const [state, storage] = [desk(), new Shelf()];
      const { url } = await kitBehindProxy(t, state.agent);
      const first = page(t, url(scheme), storage, { anyAgent: false });
      await first.shows('Ready');
      state.hold = gate();
      first.press('save');
      await first.shows('Saving');
      first.type('note', 'draft');
      first.leave();
      assert.deepEqual([Object.keys(storage), /Good day|Saving/.test(storage[KEY])], [[KEY], false]);

      const second = page(t, url(scheme), storage, { anyAgent: false });
      assert.deepEqual(second.rows(), []);
      await second.shows('Saving');
      second.press('save');
      state.hold.open();
      await second.shows('Saved ');
      await second.settles();
      assert.deepEqual([second.rows(), second.data().note, state.turns.length], [first.rows(), 'draft', 2]);
    });

    test('keeps a value that was sent, unless the agent has cleared it meanwhile', async (t) => {
      for (const [answer, expected] of [
        [[], 'sent'],
        [[data('/note', '')], ''],
      ]) {
        const [storage, pause] = [new Shelf(), gate()];
        let finished = false;
        const { url } = await kitBehindProxy(t, async function* ({ message }) {
          if (!message.action) return yield form();
          yield data('/status', 'Saving');
          await pause;
          yield* [...answer, data('/status', 'Saved')];
          finished = true;
        });
        const first = page(t, url(scheme), storage);
        await first.shows('Ready');
        first.type('note', 'sent');
        first.press('save');
        await first.shows('Saving');
        first.leave();
        pause.open();
        await until(() => finished);
        const second = page(t, url(scheme), storage);
        await second.shows('Saved');
        assert.equal(second.data().note, expected);
      }
    });

    test('delivers once an action that was on its way, whether or not it had arrived', async (t) => {
      for (const lost of ['up', 'down']) {
        const [state, storage] = [desk(), new Shelf()];
        const { url, proxy } = await kitBehindProxy(t, state.agent);
        const first = page(t, url(scheme), storage);
        await first.shows('Ready');
        proxy.tamper = (pipe, direction) => direction === lost && (pipe.muted = true);
        first.type('note', 'once');
        first.press('save');
        await until(() => proxy.open(({ muted }) => muted).length);
        first.leave();
        proxy.tamper = undefined;
        proxy.cut();
        const second = page(t, url(scheme), storage);
        await second.shows('Saved once');
        await second.settles();
        assert.equal(state.saves().length, 1);
      }
    });
  });
}

describe('any other agent', { concurrency: true }, () => {
  for (const name of ['A2A 1.0', 'AG-UI', 'MCP with sessions']) {
    test(`${name}: the conversation comes back, and the agent sees the same one`, async (t) => {
      const [state, storage] = [desk(), new Shelf()];
      const { url } = await serveAgent(t, SERVERS[name], state.agent);
      const options = { url, protocol: SERVERS[name].protocol, tool: 'show' };
      const first = page(t, options, storage);
      if (!name.startsWith('MCP')) await first.session.send('Hello');
      await first.shows('Ready');
      await first.settles();
      first.type('note', 'draft');
      first.leave();
      const second = page(t, options, storage);
      assert.deepEqual([second.rows(), second.data().note], [first.rows(), 'draft']);
      await second.press('save');
      await second.shows('Saved draft');
      assert.deepEqual([state.turns.length, new Set(state.turns.map((turn) => turn.conversationId)).size], [2, 1]);
    });
  }

  test('a hand-written server’s first page does not undo the second, and a doubtful action waits for Retry', async (t) => {
    const storage = new Shelf();
    const agent = await plainAgent(t, {
      get: (response) => response.json(form()),
      post: (response, _, nth) => nth !== 2 && response.json(data('/status', `Step ${nth + 1}`)),
    });
    const first = page(t, agent.url, storage);
    await first.shows('Ready');
    await first.press('save');
    first.press('save');
    await until(() => agent.received.length === 2);
    first.leave();
    const second = page(t, agent.url, storage);
    await second.reaches('closed');
    assert.deepEqual([second.texts()[0], second.notices()], ['Step 2', ['notSent retry dismiss']]);
    await second.session.resend();
    assert.deepEqual(agent.received[2].action, agent.received[1].action);
    assert.equal(agent.gets[1].query.a2uiContextId, agent.gets[0].query.a2uiContextId);
  });

  test('a stream resumes from its last event, and nothing is stored unless that is asked for', async (t) => {
    const [storage, unasked] = [new Shelf(), new Shelf()];
    const agent = await plainAgent(t, { get: (response) => stream(response).write(sse(form(), 7)) });
    for (const ui of [page(t, agent.url, storage), page(t, agent.url, unasked, { anyAgent: false })]) {
      await ui.shows('Ready');
      ui.leave();
    }
    page(t, agent.url, storage);
    await until(() => agent.gets.length === 3);
    assert.deepEqual([agent.gets[2].headers['last-event-id'], Object.keys(unasked)], ['7', []]);
  });
});

test('obscured values and the contents of files are never stored', async (t) => {
  const storage = new Shelf();
  const ui = tab(t, storage);
  const file = {
    fileId: 'inline://1',
    fileName: 'a.txt',
    fileSize: 3,
    mimeType: 'text/plain',
    inlineData: 'data:,SECRET',
  };
  const components = [
    column('root', ['name', 'pin', 'go']),
    field('name', 'Name', '/name'),
    field('pin', 'PIN', '/pin', { variant: 'obscured' }),
    ...button('go', 'Go', event('go', { pin: bind('/pin') })),
  ];
  ui.link.receive(create(components, { name: '', pin: '' }));
  ui.type('name', 'Ann');
  ui.type('pin', 'SECRET-1');
  ui.session.engine.surfaces.get('s').userWrite(['files'], [file], () => false);
  ui.node('go').props.action();
  assert.doesNotMatch(JSON.stringify(storage), /SECRET/);
  await settle();
  ui.link.receive([{ text: 'You gave SECRET-1' }, data('/echo', 'SECRET-1')]);
  ui.link.remember({ history: ['pin: SECRET-1'] });
  ui.type('pin', 'SECRET-2');
  ui.keeper.save();
  assert.doesNotMatch(JSON.stringify(storage), /SECRET/);
  const { name, pin, files } = tab(t, storage).data();
  assert.deepEqual([name, pin, files], ['Ann', '', []]);
});

test('two tabs that write without having seen each other keep both turns', async (t) => {
  const storage = new Shelf();
  const a = tab(t, storage);
  await a.session.send('0');
  a.keeper.save();
  const b = tab(t, storage);
  await Promise.all([a.session.send('A'), b.session.send('B')]);
  b.link.receive(create09([text('root', 'Card')]));
  const before = storage[SNAPSHOT];
  a.keeper.save();
  storage[SNAPSHOT] = before;
  b.keeper.save();
  for (const each of [a, b]) (each.keeper.catchUp(), each.keeper.save());
  const expected = ['0', 'Re 0', 'B', 'Re B', 's', 'A', 'Re A'];
  assert.deepEqual(
    [a.words(), b.words(), tab(t, storage).words(), a.texts()],
    [expected, expected, expected, ['Card']],
  );
});

test('typing and streaming do not write the snapshot each time', async (t) => {
  const storage = new Shelf();
  const ui = tab(t, storage);
  ui.link.receive(form());
  await ui.session.send('Hello');
  const writes = t.mock.method(Shelf.prototype, 'setItem');
  for (let i = 0; i < 100; i++) (ui.link.text('word ', 'a'), ui.type('note', `${i}`), ui.keeper.saveSoon());
  assert.equal(writes.mock.callCount(), 0);
  await until(() => storage[SNAPSHOT].includes('word '.repeat(100)));
});

test('storage that is full costs only the next page', async (t) => {
  const storage = new Shelf();
  const ui = tab(t, storage);
  await ui.session.send('Short');
  ui.keeper.save();
  storage.limit(1000);
  for (const letter of 'xy') (await ui.session.send(letter.repeat(1000)), ui.keeper.save());
  assert.deepEqual([ui.words().length, ui.problems(), Object.keys(storage)], [6, ['warning STORAGE_ERROR'], []]);
  storage.limit(Infinity);
  ui.keeper.save();
  assert.deepEqual(tab(t, storage).words(), ui.words());
});

function fixture(name, change = (stored) => stored) {
  const stored = JSON.parse(readFileSync(new URL('../fixtures/browser-storage-1.json', import.meta.url), 'utf8'))[name];
  const { record, snapshot } = change({ ...stored, record: { ...stored.record, used: Date.now() } });
  const asText = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
  return Object.assign(new Shelf(), { [KEY]: asText(record) }, snapshot && { [SNAPSHOT]: asText(snapshot) });
}

test('format 1 opens whole', (t) => {
  const views = [];
  const view = () => ({ save: () => ({}), restore: (saved) => views.push(saved.composer) });
  const ui = tab(t, fixture('whole'), { user: () => 'ann', view });
  assert.deepEqual(
    [ui.words(), ui.data(), views],
    [['Hello', 'Good day', 's', 'Still there?'], { note: 'milk' }, ['And']],
  );
  assert.deepEqual(
    [ui.link.conversationId, ui.link.saved, ui.session.notices[0].cause],
    ['c1', { lastEventId: '7' }, 'notSent'],
  );
  const vouched = tab(t, fixture('vouched'), { view });
  assert.deepEqual([vouched.link.conversationId, vouched.link.ledger.resuming, views.length], ['c2', true, 1]);
});

test('what is damaged, newer, expired, reset or another user’s is wiped, and the page starts afresh', (t) => {
  const record = (more) => (stored) => ({ ...stored, record: { ...stored.record, ...more } });
  for (const [change, more, warns] of [
    [(stored) => ({ ...stored, record: '{"format":1,"id' }), {}, true],
    [record({ letters: [{ id: 1 }] }), {}, true],
    [record({ format: 2 }), {}, true],
    [(stored) => ({ ...stored, snapshot: 'null' }), {}, true],
    [(stored) => ({ ...stored, snapshot: { ...stored.snapshot, format: 2 } }), {}, true],
    [record({ used: Date.now() - LIFETIME - 1000 }), {}, false],
    [undefined, { resetAt: () => Date.now() - 1000 }, false],
    [undefined, { user: () => 'bob' }, false],
    [undefined, { user() {} }, false],
  ]) {
    const storage = fixture('whole', change);
    const ui = tab(t, storage, { user: () => 'ann', ...more });
    assert.deepEqual([ui.keeper.outcome, ui.words(), Object.keys(storage)], ['fresh', [], []]);
    assert.deepEqual(ui.problems(), warns ? ['warning STORAGE_ERROR'] : []);
  }
  const storage = Object.assign(fixture('whole', record({ used: 0 })), { theme: 'dark' });
  sweep(storage, 'a2ui another agent');
  assert.deepEqual(Object.keys(storage), ['theme']);
  assert.deepEqual([...sweep(fixture('whole'), 'a2ui a2ui ', 'bob')], ['ann']);
});
