/** The kit's A2A, AG-UI and MCP adapters, under the official clients. */
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { Message, Task } from '@a2a-js/sdk';
import { ClientFactory, JsonRpcTransportFactory } from '@a2a-js/sdk/client';
import { HttpAgent } from '@ag-ui/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import * as legacy from 'a2a-sdk-0.3/client';
import { createHandler } from '../../src/agent/index.js';
import { toNodeListener } from '../../src/agent/node.js';
import { a2aHandler } from '../../src/agent/protocols/a2a.js';
import { agUiHandler } from '../../src/agent/protocols/ag-ui.js';
import { mcpHandler } from '../../src/agent/protocols/mcp.js';
import { form } from '../support/agents/desk.js';
import { serve, until } from '../support/browser.js';
import { data } from '../support/messages.js';

const save = (more) => ({
  name: 'save',
  surfaceId: 's',
  sourceComponentId: 'save',
  timestamp: '2027-01-01T00:00:00Z',
  context: {},
  ...more,
});
const fetchAs = (User) => (url, init) =>
  fetch(url, { ...init, headers: { ...Object.fromEntries(new Headers(init?.headers)), User } });

async function start(t) {
  const turns = [];
  async function* agent(turn) {
    const { message, state, user, signal } = turn;
    turns.push(turn);
    if (message.text === 'fail') throw new Error('The key is sk-123');
    if (message.action) return yield data('/status', `Saved ${(state.saves = (state.saves ?? 0) + 1)}`);
    yield* ['Hello ', user, { activity: { kind: 'card' } }, form()];
    if (message.text === 'wait') await pause(60_000, null, { signal });
  }
  const authorize = ({ headers }) => headers.get('User') !== 'nobody' && headers.get('User');
  const handler = createHandler(agent, { authorize, onError() {}, limits: { closeTimeout: 0 } });
  const { origin } = await serve(t, (app) => {
    app.use('/a2a', toNodeListener(a2aHandler(handler)));
    app.use('/ag-ui', toNodeListener(agUiHandler(handler)));
    app.use('/mcp', toNodeListener(mcpHandler(handler)));
  });
  t.after(handler.close);
  return { origin, turns, handler };
}

const a2aClient = ({ origin }, user, sdk = { ClientFactory, JsonRpcTransportFactory }) =>
  new sdk.ClientFactory({ transports: [new sdk.JsonRpcTransportFactory({ fetchImpl: fetchAs(user) })] }).createFromUrl(
    `${origin}/a2a/.well-known/agent-card.json`,
    '',
  );

const a2aMessage = (part, messageId = randomUUID(), contextId = 'c') => ({
  message: Message.fromJSON({ role: 'ROLE_USER', messageId, contextId, parts: [part] }),
});

function readTask({ status, artifacts = [] }) {
  if (/failed/i.test(status.state)) throw new Error(status.message.parts[0].text);
  return artifacts.flatMap(({ parts }) => parts.map((part) => part.text ?? part.data));
}

/** Each sends text or an action in the conversation "c", and gives the reply's texts and messages. */
const CLIENTS = {
  async 'A2A 1.0'(site, user, { text, action, id }) {
    const part = action ? { data: { version: '1.0', action } } : { text };
    return readTask(Task.toJSON(await (await a2aClient(site, user)).sendMessage(a2aMessage(part, id))));
  },
  async 'A2A 0.3'(site, user, { text, action, id: messageId = randomUUID() }) {
    const part = action ? { kind: 'data', data: { version: '1.0', action } } : { kind: 'text', text };
    const message = { kind: 'message', role: 'user', messageId, contextId: 'c', parts: [part] };
    return readTask(await (await a2aClient(site, user, legacy)).sendMessage({ message }));
  },
  async 'AG-UI'({ origin }, User, { text: content, action, id = randomUUID() }) {
    const initialMessages = action ? [] : [{ id, role: 'user', content }];
    const agent = new HttpAgent({ url: `${origin}/ag-ui`, threadId: 'c', headers: { User }, initialMessages });
    let failure;
    const forwardedProps = action ? { a2uiAction: { userAction: action } } : {};
    const { newMessages } = await agent.runAgent(
      { forwardedProps },
      { onRunErrorEvent: ({ event }) => void (failure = event.message) },
    );
    if (failure) throw new Error(failure);
    return newMessages.flatMap((message) => message.content.a2ui_operations ?? message.content);
  },
  async MCP({ origin }, user, { text, action, id }) {
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(new StreamableHTTPClientTransport(new URL(`${origin}/mcp`), { fetch: fetchAs(user) }));
    const call = action ? { name: 'a2ui_action', arguments: action } : { name: 'show', arguments: { text } };
    const _meta = { a2ui: { contextId: 'c', messageId: id } };
    const { content, isError } = await client.callTool({ ...call, _meta }).finally(() => client.close());
    if (isError) throw new Error(content[0].text);
    return content.map((block) => block.text ?? JSON.parse(block.resource.text));
  },
};

for (const [name, send] of Object.entries(CLIENTS)) {
  test(`${name}: a repeated message runs once and gets its answer again, and a push comes with the next reply`, async (t) => {
    const site = await start(t);
    for (let tries = 0; tries < 2; tries++) {
      assert.deepEqual(await send(site, 'ada', { text: 'Hi', id: 'm1' }), ['Hello ada', form()]);
      assert.deepEqual(await send(site, 'ada', { action: save(), id: 'm2' }), [data('/status', 'Saved 1')]);
    }
    await site.handler.push({ user: 'ada' }, 'News');
    const later = (year) => send(site, 'ada', { action: save({ timestamp: `${year}-01-01T00:00:00Z` }) });
    assert.deepEqual(await later(2028), ['News', data('/status', 'Saved 2')]);
    assert.deepEqual([await later(2029), site.turns.length], [[data('/status', 'Saved 3')], 4]);
  });

  test(`${name}: strangers, other users and actions that are not on offer are refused, and no error leaks`, async (t) => {
    t.mock.method(console, 'error', () => {});
    const site = await start(t);
    await send(site, 'ada', { text: 'Hi', id: 'm1' });
    for (const user of ['nobody', 'bob'])
      await assert.rejects(send(site, user, { text: 'Hi', id: 'm1' }), /403|Not allowed/);
    await assert.rejects(send(site, 'ada', { action: save({ name: 'refund' }) }), /409|not on offer/);
    await assert.rejects(send(site, 'ada', { action: save({ context: 5 }) }), /400|not valid/);
    await assert.rejects(send(site, 'ada', { text: 'fail' }), { message: 'The agent could not answer.' });
    assert.equal(site.turns.length, 2);
  });
}

test('A2A: a task streams, outlives its request, and only its user can read, follow or cancel it', async (t) => {
  const site = await start(t);
  const [ada, bob] = [await a2aClient(site, 'ada'), await a2aClient(site, 'bob')];
  const { payload } = (await ada.sendMessageStream(a2aMessage({ text: 'wait' })).next()).value;
  const { id } = payload.value;
  await until(async () => (await ada.getTask({ id })).artifacts.length === 2);
  for (const attempt of [
    () => bob.getTask({ id }),
    () => bob.cancelTask({ id }),
    () => bob.resubscribeTask({ id }).next(),
  ])
    await assert.rejects(attempt, (error) => /Not allowed/.test(error.message + JSON.stringify(error)));
  await assert.rejects(bob.listTasks({}), /not supported/i);
  await assert.rejects(ada.getTask({ id: 'none' }), /not found/i);

  const events = ada.resubscribeTask({ id });
  assert.deepEqual(readTask(Task.toJSON((await events.next()).value.payload.value)), ['Hello ada', form()]);
  assert.equal(Task.toJSON(await ada.cancelTask({ id })).status.state, 'TASK_STATE_CANCELED');
  assert.deepEqual([(await events.next()).value.payload.$case, site.turns[0].signal.aborted], ['statusUpdate', true]);
});

test('A2A: a first message that is sent again, with no context yet, runs once for each user', async (t) => {
  const site = await start(t);
  const contexts = [];
  for (const user of ['ada', 'ada', 'bob'])
    contexts.push((await (await a2aClient(site, user)).sendMessage(a2aMessage({ text: 'Hi' }, '1', ''))).contextId);
  assert.deepEqual([contexts[0] === contexts[1], contexts[0] === contexts[2], site.turns.length], [true, false, 2]);
});

test('AG-UI and MCP: dropping the request stops an answer, and other origins are refused', async (t) => {
  const site = await start(t);
  const call = { name: 'show', arguments: { text: 'wait' }, _meta: { a2ui: {} } };
  for (const [path, body] of Object.entries({
    'ag-ui': { threadId: 'c', runId: 'r', messages: [{ id: 'm', role: 'user', content: 'wait' }] },
    mcp: { jsonrpc: '2.0', id: 1, method: 'tools/call', params: call },
  })) {
    const stop = new AbortController();
    const headers = { User: 'ada', 'Content-Type': 'application/json', Accept: 'application/json, text/event-stream' };
    const post = (more) =>
      fetch(`${site.origin}/${path}`, {
        method: 'POST',
        body: JSON.stringify(body),
        headers: { ...headers, ...more },
        signal: stop.signal,
      });
    assert.equal((await post({ Origin: 'https://other.example' })).status, 403);
    post().catch(() => {});
    const turn = await until(() => site.turns.pop());
    stop.abort();
    await until(() => turn.signal.aborted, `${path} stops`);
  }
});
