import assert from 'node:assert/strict';
import { test } from 'node:test';
import { UrlElicitationRequiredError } from '@modelcontextprotocol/sdk/types.js';
import express from 'express';
import { reloadable } from '../support/agents/link.js';
import { mcpSessionRouter } from '../support/agents/mcp-sessions.js';
import { answerTo, question, shownBy } from '../support/agents/questions.js';
import { serve, until } from '../support/browser.js';

const words = (value) => ({ content: [{ type: 'text', text: `Got ${JSON.stringify(value)}` }] });
const NAME = { type: 'object', properties: { name: { type: 'string' } }, required: ['name'] };
const WHO = { message: 'Who?', requestedSchema: NAME };

/** The first tool is `show`, on the official SDK. Text is echoed. */
async function start(t, show) {
  const router = mcpSessionRouter({
    tools: [{ name: 'show', inputSchema: { type: 'object' } }],
    call: (call, _, extra) => (call.arguments.text ? words(call.arguments.text) : show(extra, call)),
  });
  const { origin } = await serve(t, (app) => app.use(router));
  const client = reloadable(t, { url: origin, protocol: 'mcp', tool: 'show' }, {}, { kept: true });
  await client.reaches('open');
  return Object.assign(client, { sessions: router.sessions });
}

test('a ping is answered, an unknown request is refused, and progress shows while a tool runs', async (t) => {
  const client = await start(t, async ({ server, sendNotification }, { _meta: { progressToken } }) => {
    await server.ping();
    await sendNotification({
      method: 'notifications/progress',
      params: { progressToken, progress: 1, message: 'Reading' },
    });
    return words(await server.listRoots().catch(({ code }) => code));
  });
  assert.deepEqual(client.said(), ['Got -32601']);
  assert.deepEqual(
    client.activities.map(({ label, done }) => label ?? done),
    ['Reading', true],
  );
});

test("the first tool's elicitations are answered one after another", async (t) => {
  const client = await start(t, async ({ server }) =>
    words([await server.elicitInput(WHO), await server.elicitInput(WHO)]),
  );
  await client.send(answerTo(question(client), 'accept', 'Ada'));
  await client.send(answerTo(question(client), 'decline'));
  assert.deepEqual(
    client.said(),
    words([{ action: 'accept', content: { name: 'Ada' } }, { action: 'decline' }]).content.map(({ text }) => text),
  );
});

test('other text cancels an elicitation, and so can the server', async (t) => {
  let answer;
  const client = await start(t, async ({ server }) => words((answer = await server.elicitInput(WHO))));
  await client.send({ text: 'Hi' });
  assert.deepEqual([answer, client.said().at(-1)], [{ action: 'cancel' }, 'Got "Hi"']);

  const withdraw = new AbortController();
  const other = await start(t, async ({ server }) => {
    await server.ping();
    return words(await server.elicitInput(WHO, withdraw).catch(() => 'nothing'));
  });
  withdraw.abort();
  await until(() => shownBy(other, question(other)).includes('Not answered'));
});

test('a tool that needs a page visited shows its address, and is called again', async (t) => {
  let calls = 0;
  const page = { mode: 'url', message: 'Connect first.', url: 'https://id.example/go', elicitationId: 'e' };
  const client = await start(t, () => {
    if (!calls++) throw new UrlElicitationRequiredError([page]);
    return words('it');
  });
  assert.deepEqual(shownBy(client, question(client)), [
    'Connect first.',
    `[${page.url}](<${page.url}>)`,
    'Continue',
    'Decline',
  ]);
  await client.send(answerTo(question(client), 'accept'));
  assert.deepEqual(client.said(), ['Got "it"']);
});

test('a reload goes on in the same session, and does not call the first tool again', async (t) => {
  const client = await start(t, () => words('started'));
  const sessions = [...client.sessions.keys()];
  const later = client.reload();
  await later.send({ text: 'Hi' });
  assert.deepEqual([later.said(), [...client.sessions.keys()]], [['Got "Hi"'], sessions]);
});

test('2026-07-28: input_required is answered by a second call, and marked arguments go as headers', async (t) => {
  const calls = [];
  const header = (name, type) => ({ type, 'x-mcp-header': name });
  const properties = { site: header('Site', 'string'), at: { properties: { lane: header('Lane', 'integer') } } };
  const results = [
    { resultType: 'input_required', requestState: 'one' },
    {
      resultType: 'input_required',
      requestState: 'two',
      inputRequests: { who: { method: 'elicitation/create', params: WHO } },
    },
    words('it'),
  ];
  const { origin } = await serve(t, (app) =>
    app.post('/', express.json(), ({ body: { id, method, params }, headers }, response) => {
      if (method === 'initialize') return response.status(400).json({ id, error: { code: -32022 } });
      if (method !== 'tools/call')
        return response.json({
          id,
          result: { capabilities: { tools: {} }, tools: [{ name: 'show', inputSchema: { properties } }] },
        });
      calls.push([params.requestState, params.inputResponses, headers['mcp-param-site'], headers['mcp-param-lane']]);
      response.json({ id, result: results.shift() });
    }),
  );
  const client = reloadable(t, {
    url: origin,
    protocol: 'mcp',
    tool: 'show',
    arguments: '{"site":"Köln","at":{"lane":4}}',
  });
  await client.reaches('open');
  const later = client.reload();
  await later.send(answerTo(question(client), 'accept', 'Ada'));
  const headers = ['=?base64?S8O2bG4=?=', '4'];
  assert.deepEqual(calls, [
    [undefined, undefined, ...headers],
    ['one', undefined, ...headers],
    ['two', { who: { action: 'accept', content: { name: 'Ada' } } }, ...headers],
  ]);
  assert.deepEqual(later.said(), ['Got "it"']);
});
