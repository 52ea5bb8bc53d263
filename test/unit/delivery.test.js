/** What becomes of a visitor's presses and an agent's answers on a bad network, over real sockets. */
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { gate, kitBehindProxy } from '../support/agents/behind-proxy.js';
import { desk, form } from '../support/agents/desk.js';
import { plainAgent, sse, stream } from '../support/agents/plain.js';
import { serveAgent, SERVERS } from '../support/agents/servers.js';
import { until } from '../support/browser.js';
import { bind, create, data, event, text } from '../support/messages.js';
import { posts, streams } from '../support/proxy.js';
import { visitor } from '../support/visitor.js';

const notes = (state) => state.saves().map(({ message }) => message.action.context.note);

async function atDesk(t, scheme, options) {
  const state = desk();
  const kit = await kitBehindProxy(t, state.agent, options);
  const ui = visitor(t, kit.url(scheme));
  await ui.shows('Ready');
  return { state, kit, ui, proxy: kit.proxy };
}

/** An agent that answers any text with `before`, waits at the gate, and goes on with `after`. */
async function midSentence(t, scheme, before, after, options) {
  const pause = gate();
  t.after(pause.open);
  const agent = async function* ({ message }) {
    if (!message.text) return;
    yield before;
    await pause;
    yield* after;
  };
  const kit = await kitBehindProxy(t, agent, options);
  const ui = visitor(t, kit.url(scheme));
  const sent = ui.session.send('Well?');
  await until(() => ui.rows().includes(before));
  return { kit, ui, pause, sent };
}

for (const scheme of ['http', 'ws']) {
  describe(`the kit over ${scheme}`, { concurrency: true }, () => {
    test('three presses while the server is down are one action', async (t) => {
      const { state, ui, proxy } = await atDesk(t, scheme);
      proxy.down();
      await ui.reaches('offline');
      for (let i = 0; i < 3; i++) {
        ui.press('save');
        ui.push({ text: 'The time for a repeat is over.' });
      }
      await ui.tells('waiting cancel');
      await ui.session.resend();
      proxy.up();
      await ui.settles();
      assert.deepEqual([notes(state), ui.seen.action.length, ui.notices()], [[''], 1, []]);
    });

    test('a spinning button does nothing, even with other values', async (t) => {
      const { state, ui } = await atDesk(t, scheme);
      state.hold = gate();
      ui.press('save');
      await ui.shows('Saving');
      ui.press('save');
      ui.type('note', 'more');
      ui.press('save');
      state.hold.open();
      await ui.settles();
      assert.deepEqual([notes(state), ui.data().note], [[''], 'more']);
    });

    test('a reply that is cut after the agent has acted does not make it act again', async (t) => {
      const { state, ui, proxy } = await atDesk(t, scheme);
      proxy.tamper = (pipe, direction) => direction === 'down' && (pipe.muted = true);
      ui.press('save');
      await until(() => state.saves().length);
      proxy.tamper = undefined;
      proxy.cut();
      await ui.shows('Saved ');
      await ui.settles();
      assert.deepEqual([notes(state), ui.rows().filter((row) => row === '> save').length], [[''], 1]);
    });

    test('new values take the place of ones that have not arrived, and Cancel takes those back', async (t) => {
      const { state, ui, proxy } = await atDesk(t, scheme);
      proxy.tamper = (pipe, direction) => direction === 'up' && pipe.cut();
      for (const note of ['old', 'new']) {
        ui.type('note', note);
        ui.press('save');
        await ui.tells('waiting cancel');
      }
      const regretted = ui.session.send('Never mind');
      await until(() => ui.session.notices[0].letters.length === 2);
      ui.session.dismiss([[...ui.session.outbox.letters.values()].at(-1)]);
      proxy.tamper = undefined;
      await ui.shows('Saved new');
      await ui.settles();
      assert.deepEqual([notes(state), state.turns.length, await regretted, ui.notices()], [['new'], 2, false, []]);
    });

    test('every word comes through a break, and a sentence that is said twice shows twice', async (t) => {
      const { kit, ui, pause } = await midSentence(t, scheme, 'Do ', ['NOT ', 'take both']);
      kit.proxy.down();
      pause.open();
      await ui.reaches('offline');
      kit.proxy.up();
      await ui.settles();
      await kit.handler.push(ui.session.line.conversationId, 'Do NOT take both');
      await until(() => ui.rows().length === 3);
      assert.deepEqual(ui.rows(), ['> Well?', 'Do NOT take both', 'Do NOT take both']);
    });

    test('a link that goes silent is noticed, and the press that went into it arrives', async (t) => {
      const { state, ui, proxy } = await atDesk(t, scheme, { limits: { heartbeat: 400 } });
      proxy.mute();
      ui.press('save');
      await ui.shows('Saved ');
      assert.deepEqual(notes(state), ['']);
      assert.ok(ui.seen.error.some(({ message }) => /went silent/.test(message)));
    });

    test('an answer that a shutdown cuts short is marked', async (t) => {
      const { kit, ui } = await midSentence(t, scheme, 'The fee is 15', ['0'], { limits: { closeTimeout: 10 } });
      await kit.handler.close();
      await ui.tells('cutShort dismiss');
      assert.deepEqual(ui.rows(), ['> Well?', 'The fee is 15', '(interrupted)']);
    });

    test('a client that is 600 KB behind, and a second one, get the present state and keep their edits', async (t) => {
      const { kit, ui, proxy } = await atDesk(t, scheme);
      const id = ui.session.line.conversationId;
      const surface = ui.session.engine.surfaces.get('s');
      ui.type('note', 'mine');
      ui.push({ text: 'From the page' });
      proxy.down();
      for (let i = 0; i < 6; i++) await kit.handler.push(id, data('/bulk', `${i}`.repeat(100_000)));
      await kit.handler.push(id, data('/status', 'Step 3'), 'Done');
      proxy.up();
      const second = visitor(t, `${kit.url(scheme)}?a2uiContextId=${id}`);
      await Promise.all([ui.shows('Step 3'), second.shows('Step 3')]);
      assert.deepEqual([ui.data().note, ui.session.engine.surfaces.get('s') === surface], ['mine', true]);
      assert.deepEqual([ui.rows(), ui.seen.text.at(-1).text], [['Good day', '[s]', 'From the page', 'Done'], 'Done']);
      assert.deepEqual(second.rows(), ['Good day', '[s]', 'Done']);
      await kit.handler.push(id, data('/note', ''));
      await until(() => ui.data().note === '');
    });

    test('an agent that acts and then throws has failed, and Retry sends nothing', async (t) => {
      const { state, ui } = await atDesk(t, scheme);
      state.failure = 'Out of paper';
      ui.press('save');
      await ui.tells('agentFailed dismiss');
      await ui.session.resend();
      assert.equal(state.saves().length, 1);
      ui.press('save');
      await ui.shows('Saved ');
      assert.deepEqual(ui.notices(), []);
    });

    test('a conversation that the agent has forgotten has ended, unless nothing was said in it', async (t) => {
      const { state, kit, ui } = await atDesk(t, scheme);
      ui.type('note', 'draft');
      await kit.restart();
      await until(() => state.turns.length === 2 && ui.session.status === 'open' && ui.rows().length === 2);
      ui.press('save');
      await ui.shows('Saved draft');
      await kit.restart();
      await ui.tells('ended startAgain');
      assert.deepEqual([await ui.session.send('Hello?'), ui.data().note], [false, 'draft']);
      assert.ok(ui.seen.error.some(({ status }) => status === 410));
    });

    test('Stop ends the running turn, and the one that waits goes on', async (t) => {
      const { ui, pause } = await midSentence(t, scheme, 'One', [' two']);
      const second = ui.session.send('And?');
      await until(() => [...ui.session.outbox.letters.values()].every(({ recorded }) => recorded));
      ui.session.cancel();
      await until(() => ui.rows().includes('(stopped)'));
      pause.open();
      await second;
      assert.deepEqual(ui.rows(), ['> Well?', 'One', '(stopped)', '> And?', 'One two']);
    });

    test('a visitor who is signed out is told, and Retry delivers the press once they are back', async (t) => {
      let user = 'ann';
      const { state, ui } = await atDesk(t, scheme, { authorize: () => user });
      user = false;
      ui.press('save');
      await until(() => ui.notices().some((notice) => notice.startsWith('signedOut retry')));
      user = 'ann';
      await ui.session.resend();
      assert.deepEqual([notes(state), ui.notices()], [[''], []]);
    });

    test('a message that is too large is given up alone', async (t) => {
      const { ui } = await atDesk(t, scheme, { limits: { bodyBytes: 2000, fileBytes: 10 } });
      assert.equal(await ui.session.send('x'.repeat(50_000)), false);
      await ui.press('save');
      assert.deepEqual([ui.texts()[0], ui.notices()], ['Saved ', ['refused dismiss']]);
    });

    test('an action that is no longer on offer is given up, with no Retry', async (t) => {
      const { ui } = await atDesk(t, scheme);
      const action = { name: 'steal', surfaceId: 's', sourceComponentId: 'save', timestamp: '2027-01-01T00:00:00Z' };
      assert.equal(await ui.session.send({ ...action, context: {} }), false);
      assert.deepEqual([ui.notices(), ui.seen.error.at(-1).status], [['refused dismiss'], 409]);
    });
  });
}

describe('over HTTP', { concurrency: true }, () => {
  test('a proxy that drops only the POSTs stops no turn, and loses no queued action', async (t) => {
    const { state, ui, proxy } = await atDesk(t, 'http');
    state.hold = gate();
    ui.press('save');
    await ui.shows('Saving');
    proxy.tamper = (pipe, direction) => {
      if (direction !== 'down' || !posts(pipe)) return;
      proxy.tamper = undefined;
      proxy.cut(posts);
    };
    const queued = ui.session.send('Again');
    await until(() => !proxy.tamper);
    state.hold.open();
    assert.equal(await queued, true);
    assert.equal(state.turns.length, 3);
    assert.deepEqual([ui.rows().filter((row) => row.startsWith('(')), proxy.open(streams).length], [[], 1]);
  });

  test('the last of a picker’s quick choices arrives, and last', async (t) => {
    const picked = [];
    const agent = function* ({ message }) {
      if (message.action) picked.push(message.action.context.size);
      else
        yield create([
          { id: 'root', component: 'Button', child: 't', action: event('pick', { size: bind('/size') }) },
          text('t', 'Size'),
        ]);
    };
    const kit = await kitBehindProxy(t, agent);
    const ui = visitor(t, kit.url());
    await ui.shows('Size');
    const surface = ui.session.engine.surfaces.get('s');
    kit.proxy.delay = 20;
    for (const size of ['M', 'L', 'XL', 'M']) {
      surface.userWrite(['size'], size, () => true);
      surface.lastChoice = { componentId: 'root', value: size };
      ui.press('root');
    }
    await ui.settles();
    assert.deepEqual([picked[0], picked.at(-1), picked.length], ['M', 'M', 2]);
  });

  test('on a plain server, presses and Retry repeat one action, and an edit replaces it', async (t) => {
    let up = false;
    const agent = await plainAgent(t, {
      get: (response) => stream(response).write(sse(form())),
      post: (response) => response.sendStatus(up ? 202 : 503),
    });
    const ui = visitor(t, agent.url);
    await ui.shows('Ready');
    for (let i = 0; i < 3; i++) await ui.press('save');
    assert.deepEqual([ui.notices(), ui.session.outbox.failed.length], [['notSent retry dismiss'], 1]);
    assert.deepEqual(agent.received, Array(3).fill(agent.received[0]));
    up = true;
    ui.type('note', 'new');
    await ui.press('save');
    await ui.session.resend();
    assert.deepEqual([agent.received.slice(3).map(({ action }) => action.context.note), ui.notices()], [['new'], []]);
  });

  test('a page follows an agent that begins to vouch, and is told when it no longer does', async (t) => {
    const plain = await plainAgent(t, { get: (response) => stream(response).write(sse(form('Plain'))) });
    const { url, proxy, origin } = await kitBehindProxy(t, desk().agent);
    const deploy = (target) => ((proxy.targets = [target]), proxy.cut());
    deploy(plain.origin);
    const ui = visitor(t, url());
    await ui.shows('Plain');
    deploy(origin);
    await ui.shows('Ready');
    await ui.press('save');
    assert.deepEqual([ui.texts()[0], ui.problems().filter((problem) => problem.startsWith('error'))], ['Saved ', []]);
    deploy(plain.origin);
    await ui.tells('ended startAgain');
  });

  test('Retry-After is waited for, by the stream and by messages', async (t) => {
    const busy = (response) => response.set('Retry-After', '60').sendStatus(429);
    const agent = await plainAgent(t, { get: busy, post: busy });
    // This one shows how often a client tries when it is not asked to wait.
    const other = await plainAgent(t, { get: (response) => response.sendStatus(429) });
    const ui = visitor(t, agent.url);
    visitor(t, other.url);
    await ui.session.send('Hello');
    void ui.session.resend();
    await until(() => other.gets.length > 2);
    assert.deepEqual([agent.gets.length, agent.posts.length, ui.notices()], [1, 1, ['tooManyRequests cancel']]);
    assert.deepEqual(new Set(ui.seen.error.map(({ status }) => status)), new Set([429]));
  });

  test('over A2A, "Stopped" stands by the turn that was stopped', async (t) => {
    const agent = async function* ({ message, signal }) {
      yield `On ${message.text}`;
      if (message.text === 'one') await new Promise((resolve) => signal.addEventListener('abort', resolve));
    };
    const ui = visitor(t, { protocol: 'a2a', url: (await serveAgent(t, SERVERS['A2A 1.0'], agent)).url });
    const turns = [ui.session.send('one'), ui.session.send('two')];
    await until(() => ui.rows().includes('On one'));
    ui.session.cancel();
    await Promise.all(turns);
    assert.deepEqual(ui.rows(), ['> one', 'On one', '(stopped)', '> two', 'On two']);
  });
});
