import assert from 'node:assert/strict';
import { test } from 'node:test';
import { desk } from '../support/agents/desk.js';
import { action, connect } from '../support/agents/link.js';
import { serveAgent, SERVERS } from '../support/agents/servers.js';
import { until } from '../support/browser.js';
import { data } from '../support/messages.js';

const ERROR = { version: '1.0', error: { code: 'VALIDATION_FAILED', surfaceId: 's', path: '/', message: 'No.' } };
const RESPONSE = { version: '1.0', rendererFunctionResponse: { functionCallId: 'f', value: 1 } };

for (const [name, server] of Object.entries(SERVERS)) {
  const { protocol } = server;
  const start = async (t, agent) => {
    const { url } = await serveAgent(t, server, agent);
    const client = connect(t, { url, protocol, tool: 'show' });
    await client.reaches('open');
    return client;
  };

  test(`${name}: turns queue, but a function response overtakes them`, async (t) => {
    const order = [];
    let answer;
    const client = await start(t, async function* ({ message }) {
      const kind = message.text ?? message.rendererFunctionResponse?.functionCallId;
      if (kind) order.push(kind);
      if (kind === 'first') await new Promise((resolve) => (answer = resolve));
      if (kind === 'f') answer();
      yield 'Done';
    });
    const turns = [client.send({ text: 'first' }), client.send({ text: 'second' })];
    await until(() => answer);
    await Promise.all([...turns, client.send(RESPONSE)]);
    assert.deepEqual(order, ['first', 'f', 'second']);
  });

  test(`${name}: cancel stops the agent, and the conversation goes on`, async (t) => {
    const state = Object.assign(desk(), { hold: new Promise(() => {}) });
    const client = await start(t, state.agent);
    const turn = client.send(action('save', { note: 1 }));
    await until(() => state.saves().length && (protocol === 'mcp' || client.received.length));
    client.cancel();
    await turn;
    await until(() => state.saves()[0].signal.aborted);
    state.hold = undefined;
    await client.send(action('save', { note: 2 }));
    assert.deepEqual(client.received.at(-1), data('/status', 'Saved 2'));
    assert.equal(new Set(state.turns.map((each) => each.conversationId)).size, 1);
  });

  test(`${name}: renderer errors cannot loop, and add nothing to the transcript`, async (t) => {
    let heard = 0;
    const client = await start(t, function* ({ message }) {
      if (message.error) yield `Sorry ${++heard}`;
    });
    for (let i = 0; i < 6; i++) await client.send(ERROR);
    await client.send({ text: 'Hello' });
    await client.send(ERROR);
    assert.deepEqual([heard, client.said()], [protocol === 'ag-ui' ? 0 : 4, []]);
  });
}
