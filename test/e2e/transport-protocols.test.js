import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runRouter } from '../support/agents/sdk/ag-ui.js';
import { desk, form } from '../support/agents/desk.js';
import { example } from '../support/agents/manual.js';
import { mcpSessionRouter } from '../support/agents/mcp-sessions.js';
import { note, press, reported, shows, surface } from '../support/agents/page.js';
import { serveAgent, SERVERS } from '../support/agents/servers.js';
import { open, until } from '../support/browser.js';
import { button, column, event, field, text } from '../support/messages.js';
import { TAG_CATALOGS } from '../support/module-tag.js';

const embed = ({ heading, protocol }, url) => example(heading).replace(`https://agent.example/${protocol}`, url);

/** Sets `hasRead` once the page reads from its next response. A browser drops unread bytes when a stream breaks. */
function noteReading() {
  const { fetch } = window;
  window.fetch = async (...args) => {
    window.fetch = fetch;
    const response = await fetch(...args);
    const transform = (chunk, queue) => (queue.enqueue(chunk), (window.hasRead = true));
    return new Response(response.body.pipeThrough(new TransformStream({ transform })), response);
  };
}

for (const [name, kind] of Object.entries(SERVERS)) {
  test(`${name}: draw, click, update, error and a dropped stream, across origins`, async (t) => {
    const state = desk();
    const server = await serveAgent(t, kind, state.agent);
    const page = await open(t, embed(kind, server.url), { head: '' });
    const save = async (words) => {
      await note(page).fill(words);
      await press(page, 'Save');
    };

    await save('one');
    await shows(page, 'Saved one');
    assert.deepEqual(state.turns[0].capabilities['1.0'].supportedCatalogIds.toSorted(), TAG_CATALOGS.toSorted());
    assert.deepEqual(state.saves()[0].dataModels, { s: { status: 'Ready', note: 'one' } });
    assert.match(JSON.stringify(await page.seen('text')), /Good .*day/);
    assert.deepEqual(await page.seen('error'), []);

    state.failure = 'The desk is closed';
    await save('two');
    await reported(page, /The desk is closed/);
    assert.equal(await note(page).inputValue(), 'two');
    await shows(page, 'The assistant could not complete that.');
    await press(page, 'Save');
    await shows(page, 'Saved two');

    let release;
    state.hold = new Promise((resolve) => (release = resolve));
    const priming = kind.protocol === 'mcp' && kind.resumes;
    if (priming) await page.evaluate(noteReading);
    await save('three');
    if (priming) await page.waitForFunction(() => window.hasRead);
    await (kind.protocol === 'mcp' ? until(() => state.saves().length === 4) : shows(page, 'Saving'));
    server.cut();
    if (!kind.resumes) await shows(page, /cut short|may not have been sent/);
    release();
    if (!kind.resumes) await press(page, 'Save');
    await shows(page, 'Saved three');

    const sent = state.saves().map((turn) => turn.message.action.context.note);
    assert.deepEqual(sent, ['one', 'two', 'two', 'three', ...(kind.resumes ? [] : ['three'])]);
    assert.equal(new Set(state.turns.map((turn) => turn.conversationId)).size, 1);
    assert.deepEqual(page.errors, []);
  });
}

test('AG-UI: a surface that the middleware builds from streamed arguments keeps what is typed into it', async (t) => {
  const components = [
    column('root', ['status', 'note', 'save']),
    text('status', { path: '/status' }),
    field('note', 'Note', '', { value: { path: '/note' } }),
    ...button('save', 'Save', event('save', { note: { path: '/note' } })),
  ];
  const inputs = [];
  let release;
  const router = () =>
    runRouter(async function* (input) {
      if (inputs.push(input) > 1) return;
      const piece = (delta) => ({ type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta });
      yield { type: 'TOOL_CALL_START', toolCallId: 'c', toolCallName: 'render_a2ui' };
      yield piece(`{"surfaceId":"s","components":${JSON.stringify(components)},"data":{"items":[{"n":1}`);
      await new Promise((resolve) => (release = resolve));
      yield piece(',{"n":2}');
      await new Promise((resolve) => (release = resolve));
      yield piece('],"status":"Built","note":""}}');
      yield { type: 'TOOL_CALL_END', toolCallId: 'c' };
    });
  const server = await serveAgent(t, { ...SERVERS['AG-UI'], router });
  const page = await open(t, embed(SERVERS['AG-UI'], server.url), { head: '' });
  await note(page).fill('early');
  await note(page).blur();
  release();
  await page.waitForFunction(() => document.querySelector('a2ui-surface').getDataModel().items.length === 2);
  await note(page).focus();
  release();
  await shows(page, 'Built');
  await press(page, 'Save');
  await until(() => inputs.length === 2);
  assert.match(inputs[1].messages.at(-1).content, /User performed action "save" on surface "s".*"note":"early"/);
  assert.deepEqual([(await page.seen('surface-change')).length, await page.seen('error')], [1, []]);
});

test("agents on one page never see each other's data, though their surfaces share an id", async (t) => {
  const agents = [];
  for (const name of ['A2A 1.0', 'A2A 0.3', 'AG-UI', 'MCP without sessions']) {
    const { protocol } = SERVERS[name];
    const state = desk();
    const { url } = await serveAgent(t, SERVERS[name], state.agent);
    agents.push({
      state,
      html: surface(url, `protocol="${protocol}" ${protocol === 'mcp' ? 'tool="show"' : 'prompt="Hi"'}`),
    });
  }
  const page = await open(t, agents.map(({ html }) => html).join(''));
  const elements = await page.locator('a2ui-surface').all();
  for (const [index, element] of elements.entries()) await note(element).fill(`secret${index}`);
  for (const [index, element] of elements.entries()) {
    await press(element, 'Save');
    await shows(element, `Saved secret${index}`);
  }
  agents.forEach(({ state }, index) =>
    assert.deepEqual(new Set(JSON.stringify(state.turns).match(/secret\d/g)), new Set([`secret${index}`])),
  );
});

test('MCP: the resource and tools attributes draw a form and let its action call that tool', async (t) => {
  const calls = [];
  const router = () =>
    mcpSessionRouter({
      tools: [],
      call: (call) => (calls.push([call.name, call.arguments]), { content: [] }),
      read: ({ uri }) => ({ contents: [{ uri, mimeType: 'application/json+a2ui', text: JSON.stringify(form()) }] }),
    });
  const server = await serveAgent(t, { ...SERVERS['MCP with sessions'], router });
  const page = await open(t, surface(server.url, 'protocol="mcp" resource="a2ui://form" tools="book save"'));
  await note(page).fill('aisle');
  await press(page, 'Save');
  await until(() => calls.length);
  assert.deepEqual(calls, [['save', { note: 'aisle' }]]);
  await page.$eval('a2ui-surface', (element) => element.remove());
  await until(() => !server.router.sessions.size);
});
