import assert from 'node:assert/strict';
import { test } from 'node:test';
import { form } from '../support/agents/desk.js';
import { action, connect } from '../support/agents/link.js';
import { mcpSessionRouter } from '../support/agents/mcp-sessions.js';
import { serve, until } from '../support/browser.js';
import { data } from '../support/messages.js';

const tool = (name, more) => ({ name, inputSchema: { type: 'object' }, ...more });
const words = (text) => ({ type: 'text', text });
const resource = (value) => ({ uri: 'a2ui://form', mimeType: 'application/a2ui+json', text: JSON.stringify(value) });

async function start(t, options, tools, ...results) {
  const calls = [];
  const router = mcpSessionRouter({
    tools,
    call: (call) => (calls.push([call.name, call.arguments]), results.shift() ?? { content: [] }),
    read({ uri }) {
      if (uri !== 'a2ui://form') throw new Error(`No resource ${uri}`);
      return { contents: [resource([form()])] };
    },
  });
  const { origin } = await serve(t, (app) => app.use(router));
  return Object.assign(connect(t, { url: origin, protocol: 'mcp', ...options }), { calls, sessions: router.sessions });
}

test('an action reaches only a tool that the page has listed', async (t) => {
  const client = await start(t, { resource: 'a2ui://form', tools: ['save'] }, [tool('wipe'), tool('save')]);
  await client.send(action('save', { note: 1 }));
  await assert.rejects(client.send(action('wipe')), /does not list "wipe"/);
  await assert.rejects(client.send({ text: 'Hi' }), /"tool" attribute/);
  await client.send({ version: '1.0', error: { code: 'X' } });
  assert.deepEqual([client.received, client.calls], [[form()], [['save', { note: 1 }]]]);
});

test('a2ui_action gets the fields that its schema takes', async (t) => {
  const inputSchema = { type: 'object', properties: { name: {}, context: {} }, additionalProperties: false };
  const client = await start(t, { tool: 'show', arguments: '{"n":1}' }, [
    tool('show'),
    tool('a2ui_action', { inputSchema }),
  ]);
  await client.send(action('wipe', { all: true }));
  assert.deepEqual(client.calls, [
    ['show', { n: 1 }],
    ['a2ui_action', { name: 'wipe', context: { all: true } }],
  ]);
});

test('UI is found wherever servers put it, once', async (t) => {
  const [a, b, c, hidden] = [1, 2, 3, 4].map((value) => data('/x', value));
  const client = await start(
    t,
    { tool: 'show' },
    [tool('show', { _meta: { ui: { resourceUri: 'a2ui://form' } } })],
    { content: [words('[1] Hello'), words(JSON.stringify([a]))], structuredContent: { a2ui: { messages: [a] } } },
    { content: [words('{"rows":3}')], structuredContent: { a2ui: { messages: [b] } } },
    {
      content: [
        { type: 'resource', resource: resource(hidden), annotations: { audience: ['assistant'] } },
        { type: 'resource', resource: resource(c) },
      ],
    },
  );
  await client.send({ text: 'more' });
  await client.send({ text: 'more' });
  assert.deepEqual([client.received, client.said()], [[form(), a, b, c], ['[1] Hello']]);
});

test('a forgotten session is started again, and closing ends it', async (t) => {
  const client = await start(t, { tool: 'show' }, [tool('show')]);
  await client.reaches('open');
  client.sessions.clear();
  await client.send({ text: 'Hi' });
  assert.deepEqual([client.calls.length, client.sessions.size], [2, 1]);
  client.close();
  await until(() => !client.sessions.size);
});

test('a bad start says what is wrong', async (t) => {
  for (const [options, reason] of [
    [{}, /"tool" or "resource"/],
    [{ tool: 'show', arguments: '{n: 1}' }, /JSON object/],
    [{ resource: 'a2ui://gone' }, /No resource a2ui:\/\/gone/],
  ]) {
    const client = await start(t, options, []);
    await client.reaches('failed');
    assert.match(client.reasons[0], reason);
  }
});

test('blobs, links and text are read for UI, and other files are offered', async (t) => {
  const [a, b] = [1, 2].map((value) => data('/x', value));
  const blob = Buffer.from(JSON.stringify([data('/x', 'é')])).toString('base64');
  const client = await start(t, { tool: 'show' }, [tool('show')], {
    content: [
      { type: 'resource', resource: { uri: 'a2ui://x', mimeType: 'application/a2ui+json', blob } },
      { type: 'resource_link', uri: 'a2ui://form', name: 'Form' },
      words(`Look: <a2ui-json>${JSON.stringify([a, b])}</a2ui-json>`),
      { type: 'resource_link', uri: 'https://files.example/a b.pdf', name: 'Bill]' },
      { type: 'resource_link', uri: 'file:///notes', name: 'Notes' },
      { type: 'image', mimeType: 'image/png', data: 'AAAA' },
    ],
  });
  await client.reaches('open');
  assert.equal(client.received.pop().createSurface.components[0].url, 'data:image/png;base64,AAAA');
  assert.deepEqual(client.received, [data('/x', 'é'), form(), a, b]);
  assert.deepEqual(client.said(), ['Look: ', '[Bill\\]](<https://files.example/a%20b.pdf>)', 'Notes']);
});
