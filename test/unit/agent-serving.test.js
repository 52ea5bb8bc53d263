import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import express from 'express';
import { WebSocket } from 'ws';
import { createHandler, perConversation } from '../../src/agent/index.js';
import { attachWebSocket, toNodeListener } from '../../src/agent/node.js';
import { desk } from '../support/agents/desk.js';
import { action, connect } from '../support/agents/link.js';
import { serve, until } from '../support/browser.js';
import { data } from '../support/messages.js';

const save = (more) => ({
  version: '1.0',
  action: { ...action('save', { note: 'x' }).action, sourceComponentId: 'save', ...more },
});
const values = ({ received }) => received.flatMap((message) => message.updateDataModel?.value ?? []);
const forms = ({ received }) => received.filter((message) => message.createSurface).length;
const words = (client) => client.said().join('');

async function start(t, options) {
  const state = desk();
  const errors = [];
  const handler = createHandler(state.agent, { onError: (error) => errors.push(error.message), ...options });
  const sockets = [];
  const { origin, server } = await serve(t, (app, server) => {
    app.use('/ui', toNodeListener(handler));
    app.use('/parsed', express.json(), toNodeListener(handler));
    attachWebSocket(server, handler, '/ui');
  });
  server.on('connection', (socket) => sockets.push(socket));
  t.after(handler.close);
  const url = (id = 'c', scheme = 'http') => `${origin.replace('http', scheme)}/ui?a2uiContextId=${id}`;
  return Object.assign(state, {
    handler,
    errors,
    origin,
    url,
    cut: () => sockets.splice(0).forEach((socket) => socket.destroy()),
    async join(id, scheme) {
      const client = connect(t, { url: url(id, scheme) });
      await until(() => forms(client));
      return client;
    },
    post: (body, headers, to = url()) =>
      fetch(to, { method: 'POST', headers, body: typeof body === 'string' ? body : JSON.stringify(body) }),
  });
}

for (const scheme of ['http', 'ws']) {
  test(`${scheme}: a conversation has turns, capabilities and data models of its own`, async (t) => {
    const site = await start(t);
    const [a, b] = [await site.join('a', scheme), await site.join('b', scheme)];
    await a.send(save(), { a2uiRendererDataModel: { version: '1.0', surfaces: { s: { note: 'x' } } } });
    await until(() => values(a).includes('Saved x'));
    const [{ conversationId, dataModels, capabilities }] = site.saves();
    assert.deepEqual(
      [conversationId, dataModels, Object.keys(capabilities)],
      ['a', { s: { note: 'x' } }, ['1.0', 'v0.9', 'v0.9.1']],
    );
    assert.deepEqual(
      [await site.handler.push('b', data('/status', 'Pushed')), await site.handler.push('nobody', 'Hi')],
      [true, false],
    );
    await until(() => values(b).length);
    assert.deepEqual([values(b), words(b)], [['Pushed'], 'Good day']);
  });

  test(`${scheme}: a turn outlives a broken connection, and its words are not repeated`, async (t) => {
    const site = await start(t);
    const client = await site.join('c', scheme);
    let release;
    site.hold = new Promise((resolve) => (release = resolve));
    client.send(save()).catch(() => {});
    await until(() => values(client).length);
    site.cut();
    await client.reaches('offline');
    await client.reaches('open');
    release();
    await until(() => values(client).includes('Saved x'));
    assert.deepEqual([site.turns.length, words(client)], [2, 'Good day']);
    if (scheme === 'http') assert.deepEqual([forms(client), values(client)], [1, ['Saving', 'Saved x']]);
  });
}

test('what was said while a client was away is resumed, or past the buffer drawn afresh', async (t) => {
  const site = await start(t, { limits: { replayLength: 2000 } });
  const client = await site.join();
  site.cut();
  site.handler.push('c', data('/status', 'Missed'));
  await until(() => values(client).length);
  assert.deepEqual([forms(client), values(client)], [1, ['Missed']]);
  site.cut();
  site.handler.push('c', data('/status', 'x'.repeat(3000)));
  await until(() => forms(client) === 2);
});

test('Stop aborts the turn, and a failure tells the client nothing of its cause', async (t) => {
  const site = await start(t);
  const client = await site.join();
  site.hold = new Promise(() => {});
  const sent = client.send(save());
  await until(() => values(client).length);
  client.cancel();
  await sent;
  await until(() => site.saves()[0].signal.aborted);
  site.failure = 'the password is 123';
  await assert.rejects(client.send(save()), ({ message }) => /could not answer/.test(message) && !/123/.test(message));
  assert.deepEqual([site.errors, values(client)], [['the password is 123'], ['Saving']]);
});

test('a bad message never reaches the agent', async (t) => {
  const site = await start(t, { limits: { bodyBytes: 2000, fileBytes: 0 } });
  await site.join();
  for (const [body, status] of [
    ['{', 400],
    ['[]', 400],
    [{ text: 5 }, 400],
    [{ text: 'a', ...save() }, 400],
    [{ version: '1.0', createSurface: {} }, 400],
    [save({ context: 'x' }), 400],
    [save({ timestamp: 'soon' }), 400],
    [`{"error":{"a":${'['.repeat(200)}${']'.repeat(200)}}}`, 400],
    [save({ name: 'refund' }), 409],
    [save({ surfaceId: 'other' }), 409],
    [save({ sourceComponentId: 'note' }), 409],
    [{ text: 'a'.repeat(2000) }, 413],
  ])
    assert.equal((await site.post(body)).status, status, JSON.stringify(body));
  const streamed = { method: 'POST', duplex: 'half', body: new Blob(['a'.repeat(3000)]).stream() };
  assert.equal((await site.handler(new Request(site.url(), streamed))).status, 413);
  assert.equal((await fetch(`${site.url()}&a2uiCapabilities=%7B%221.0%22:1%7D`)).status, 400);
  assert.equal((await fetch(site.url(), { method: 'PUT' })).status, 405);
  site.handler.push('c', { version: '1.0', deleteSurface: { surfaceId: 's' } });
  assert.equal((await site.post(save())).status, 409);
  for (const [frame, code] of [
    ['{', 1008],
    ['a'.repeat(3000), 1009],
  ]) {
    const socket = new WebSocket(site.url('c', 'ws'));
    await once(socket, 'open');
    socket.send(frame);
    assert.equal((await once(socket, 'close'))[0], code);
  }
  assert.equal(site.turns.length, 1);
});

test('a POST with no conversation id is answered in its reply, also behind a body parser', async (t) => {
  const site = await start(t, { anyAction: true });
  const reply = await site.post(save(), { 'Content-Type': 'application/json' }, `${site.origin}/parsed`);
  assert.match(await reply.text(), /Saved x/);
});

test('only the same origin and listed ones get in', async (t) => {
  const site = await start(t, { origins: ['https://shop.example/'] });
  for (const [Origin, status, allowed] of [
    [site.origin, 200, null],
    ['https://shop.example', 200, 'https://shop.example'],
    ['https://shop.example.org', 403, null],
    ['null', 403, null],
  ]) {
    const reply = await site.post({ text: 'Hi' }, { Origin });
    assert.deepEqual([reply.status, reply.headers.get('Access-Control-Allow-Origin')], [status, allowed]);
  }
  const [error] = await once(new WebSocket(site.url('c', 'ws'), { origin: 'https://other.example' }), 'error');
  assert.match(error.message, /403/);
});

test('authorize sees each message, and ties a conversation to its user', async (t) => {
  const site = await start(t, {
    authorize: async (request, message) => message?.text !== 'secret' && request.headers.get('User'),
  });
  const status = async (text, headers) => (await site.post({ text }, headers)).status;
  assert.deepEqual(
    [
      await status('Hi'),
      await status('Hi', { User: 'ada' }),
      await status('secret', { User: 'ada' }),
      await status('Hi', { User: 'bob' }),
    ],
    [403, 200, 403, 403],
  );
  const socket = new WebSocket(site.url('c', 'ws'), { headers: { User: 'ada' } });
  await once(socket, 'open');
  socket.send('{"text":"secret"}');
  assert.equal((await once(socket, 'close'))[0], 1008);
  assert.deepEqual(
    site.turns.map(({ user, message }) => [user, message.text]),
    [
      ['ada', undefined],
      ['ada', 'Hi'],
    ],
  );
});

test('conversations and turns are bounded', async (t) => {
  const site = await start(t, { limits: { conversations: 1, turns: 1, closeTimeout: 0 } });
  await site.join();
  assert.equal((await fetch(site.url('other'))).status, 503);
  site.hold = new Promise(() => {});
  await site.post(save());
  assert.equal((await site.post(save())).status, 429);

  const stateOf = perConversation(() => ({}), { conversations: 2 });
  const [a, b] = ['a', 'b', 'a', 'c'].map((conversationId) => stateOf({ conversationId }));
  assert.deepEqual([stateOf({ conversationId: 'a' }) === a, stateOf({ conversationId: 'b' }) === b], [true, false]);
  assert.notEqual(stateOf({ conversationId: 'a', user: 'bob' }), a);
});

test('streams have heartbeats, and clients that stop reading or answering are dropped', async (t) => {
  const site = await start(t, { limits: { heartbeat: 20, backlogBytes: 5000 } });
  let seen = '';
  for await (const text of (await fetch(site.url())).body.pipeThrough(new TextDecoderStream()))
    if ((seen += text).endsWith(':\n\n:\n\n')) break;
  await once(
    new WebSocket(site.url('c', 'ws'), { autoPong: false }).on('error', () => {}),
    'close',
  );
  const unread = await site.handler(new Request(site.url('slow')));
  for (const piece of Array(10).fill('a'.repeat(1000))) await site.handler.push('slow', piece);
  await assert.rejects(unread.text(), /too slowly/);
});
