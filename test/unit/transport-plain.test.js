import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { DEFAULT_LIMITS } from '../../src/protocol/limits.js';
import { read } from '../../src/transport/stream.js';
import { action, connect } from '../support/agents/link.js';
import { line, plainAgent, sse, stream } from '../support/agents/plain.js';
import { until } from '../support/browser.js';
import { data } from '../support/messages.js';

const [A, B, C] = ['é😀', 'b', 'c'].map((value) => data('/x', value));
const BIG = data('/x', 'x'.repeat(2000));

/** Reads a body that arrives cut at the given bytes. */
async function readCut(type, text, cuts) {
  const bytes = Buffer.from(text);
  const edges = [0, ...cuts.map((cut) => cut % bytes.length).sort((a, b) => a - b), bytes.length];
  const body = ReadableStream.from(edges.slice(1).map((end, index) => bytes.subarray(edges[index], end)));
  const seen = [];
  const cursor = {};
  const link = { limits: { ...DEFAULT_LIMITS, messageBytes: 1000 }, report: ({ code }) => seen.push(code) };
  await read(link, new Response(body, { headers: { 'Content-Type': type } }), {
    cursor,
    value: (value) => seen.push(value),
  });
  return { seen, cursor };
}

const everyCut = (type, text, expected) =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.nat(100_000), { maxLength: 200, size: 'max' }), async (cuts) =>
      assert.deepEqual(await readCut(type, text, cuts), expected),
    ),
    { seed: 7, numRuns: 25 },
  );

test('SSE gives the same result wherever it is cut, past bad and oversized events', async () => {
  const pretty = JSON.stringify(B, null, 1).replace(/^/gm, 'data:');
  const manyLines = 'data: 0123456789\n'.repeat(300);
  const text = `\uFEFFretry: 250\n: hello\n${sse(A, 1)}data\n\ndata: {oops\n\n${sse(BIG)}${pretty}\n\n${manyLines}\n${sse(C)}id: 9\n\nid: 10\ndata: {"cut":`;
  const seen = [A, 'PARSE_ERROR', 'LIMIT_EXCEEDED', B, 'LIMIT_EXCEEDED', C];
  for (const end of ['\n', '\r\n', '\r'])
    await everyCut('text/event-stream', text.replaceAll('\n', end), { seen, cursor: { id: '9', retry: 250 } });
});

test('JSONL and JSON give the same result wherever they are cut', async () => {
  const lines = `\uFEFF${line(A)}\r\n${line(BIG)}{oops\n${JSON.stringify(B)}`;
  await everyCut('application/jsonl', lines, { seen: [A, 'LIMIT_EXCEEDED', 'PARSE_ERROR', B], cursor: {} });
  await everyCut('application/json', `[${line(A)},\n${line(B)}]`, { seen: [[A, B]], cursor: {} });
  await everyCut('application/json', line(A) + line(B), { seen: [A, B], cursor: {} });
  await assert.rejects(readCut('application/json', JSON.stringify(BIG), []), /messageBytes/);
});

test('JSONL that is labelled as JSON still streams', async (t) => {
  const agent = await plainAgent(t, { get: (response) => stream(response, 'application/json').write(line(A)) });
  const client = connect(t, agent);
  await until(() => client.received.length);
  assert.deepEqual(client.received, [A]);
});

test('an id outside Latin-1 resumes as UTF-8, and 204 ends the stream', async (t) => {
  const agent = await plainAgent(t, {
    get: (response, nth) => (nth > 1 ? response.sendStatus(204) : stream(response).end(`retry: 1\n${sse(A, '№1')}`)),
  });
  await connect(t, agent).reaches('closed');
  assert.equal(Buffer.from(agent.gets[1].headers['last-event-id'], 'latin1').toString(), '№1');
});

test('a finite SSE response is applied once, then as far as it grows, and whole if it changes', async (t) => {
  const bodies = [[A], [A], [A, B], [A, C]].map(
    (messages) => `retry: 0\n${messages.map((each) => sse(each)).join('')}`,
  );
  bodies[3] += 'event: done\ndata: {}\n\n';
  const client = connect(t, await plainAgent(t, { get: (response) => stream(response).end(bodies.shift()) }));
  await client.reaches('closed');
  assert.deepEqual([client.received, client.replays], [[A, B, A, C], 3]);
  assert.ok(!client.statuses.includes('offline'));
});

test('named events carry text, UI and failures, and heartbeats are ignored', async (t) => {
  const body = [
    ['text', '{"text":"One "}'],
    ['text', 'two'],
    ['ping', 'now'],
    ['ping', '{"at":1}'],
    ['update', JSON.stringify(A)],
    ['error', '{"message":"no model"}'],
    ['done', '{}'],
  ].map(([name, text]) => `event: ${name}\ndata: ${text}\n\n`);
  const reply = (response) => stream(response).end(body.join(''));
  const client = connect(t, await plainAgent(t, { get: reply, post: reply }));
  await client.reaches('closed');
  assert.deepEqual([client.said(), client.received], [['One two'], [A]]);
  assert.deepEqual(client.problems, [
    { code: 'AGENT_ERROR', message: 'The agent failed: no model', severity: 'error' },
  ]);
  await assert.rejects(client.send({ text: 'again' }), /no model/);
});

test('a receipt for a POST is no message, and a sign-in page is no receipt', async (t) => {
  const replies = ['OK', { ok: true }, '', A, '<!doctype html>'];
  const client = connect(
    t,
    await plainAgent(t, {
      get: (response) => response.sendStatus(204),
      post: (response) => response.send(replies.shift()),
    }),
  );
  while (replies.length > 1) await client.send(action('go'));
  assert.deepEqual([client.received, client.problems], [[A], []]);
  await assert.rejects(client.send(action('go')), /HTML page/);
});

test('an action whose reply breaks off has arrived; cancel resolves a send, and closing rejects it', async (t) => {
  const agent = await plainAgent(t, {
    get: (response) => response.sendStatus(204),
    post: (response, _, nth) => stream(response).write(sse(A), () => nth === 1 && response.socket.end()),
  });
  const client = connect(t, agent);
  await assert.rejects(client.send(action('pay')), /dropped/);
  assert.equal(client.deliveries[0].stages.at(-1), 'arrived');
  client.received.length = 0;
  const cancelled = client.send({ text: 'slow' });
  await until(() => client.received.length);
  client.cancel();
  await cancelled;
  const closed = client.send({ text: 'slow' });
  client.close();
  await assert.rejects(closed, /closed/);
});

test('mixed content is named, without the query, and is not tried again', async (t) => {
  const fetch = () => Promise.reject(new TypeError('Failed to fetch'));
  const client = connect(t, { url: 'http://agent.example/ui?key=secret', pageUrl: 'https://shop.example/', fetch });
  await client.reaches('failed');
  assert.match(client.reasons[0], /agent\.example\/ui\. .*mixed content/);
});

test('a malformed URL fails in every protocol, and throws in none', async (t) => {
  const fetch = (url) => Promise.reject(new URL(url));
  for (const url of ['http://', 'ws://']) await connect(t, { url, fetch }).reaches('failed');
  for (const protocol of ['a2a', 'ag-ui', 'mcp'])
    await assert.rejects(connect(t, { url: 'http://', protocol, tool: 'show', fetch }).send({ text: 'Hi' }));
});

test('an unknown protocol fails and lists the known ones', async (t) => {
  const client = connect(t, { url: 'http://agent.example/', protocol: 'agui' });
  await client.reaches('failed');
  assert.match(client.reasons[0], /"agui".*ag-ui/);
});

test('the outbox is bounded, keeps its order, and is refused when the socket fails for good', async (t) => {
  const agent = await plainAgent(t, { socket: (socket) => socket.send(Buffer.from(line(BIG) + line(A))) });
  agent.refusing = true;
  const client = connect(t, agent, { outbox: 2, messageBytes: 1000 });
  const waiting = [client.send({ text: '1' }), client.send({ text: '2' })];
  await assert.rejects(client.send({ text: '3' }), /"outbox" limit of 2/);
  await client.reaches('offline');
  agent.refusing = false;
  await Promise.all(waiting);
  await until(() => agent.received.length === 2 && client.received.length);
  assert.deepEqual(agent.received, [{ text: '1' }, { text: '2' }]);
  assert.deepEqual([client.problems[0].code, client.received], ['LIMIT_EXCEEDED', [A]]);

  agent.open.forEach((socket) => socket.close(4401, 'expired'));
  await client.reaches('failed');
  assert.match(client.reasons.at(-1), /4401\. expired/);
  await assert.rejects(client.send({ text: '4' }), /closed/);
});

test('a socket that closed in good order opens again to send', async (t) => {
  const agent = await plainAgent(t, { socket: (socket, nth) => nth === 1 && socket.close(1000) });
  const client = connect(t, agent);
  await client.reaches('closed');
  await client.send({ text: 'more' });
  await until(() => agent.received.length);
  assert.equal(agent.gets[1].url, agent.gets[0].url);
});

test('a burst of frames arrives whole and in order, even if the socket closes right behind it', async (t) => {
  const burst = Array.from({ length: 500 }, (_, i) => data('/x', i));
  const agent = await plainAgent(t, {
    socket(client) {
      burst.forEach((message, i) => client.send(JSON.stringify(message), { binary: i % 2 === 0 }));
      client.close(1000);
    },
  });
  const client = connect(t, { url: agent.url });
  await client.reaches('closed');
  assert.deepEqual(client.received, burst);
});
