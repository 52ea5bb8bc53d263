import assert from 'node:assert/strict';
import { test } from 'node:test';
import express from 'express';
import { form } from '../support/agents/desk.js';
import { reloadable } from '../support/agents/link.js';
import { sse, stream } from '../support/agents/plain.js';
import { serve, until } from '../support/browser.js';
import { data } from '../support/messages.js';

const HOLD = Symbol('the stream stays open');
let ids = 0;
const partsOf = (parts) => [parts].flat().map((part) => (typeof part === 'string' ? { text: part } : part));
const message = (parts, messageId = `m${ids++}`) => ({ role: 'agent', messageId, parts: partsOf(parts) });
const status = (state, parts, id) => ({
  taskId: 't',
  contextId: 'c',
  status: { state, message: parts && message(parts, id) },
});
const working = (parts, id) => status('working', parts, id);
const artifact = (parts, more) => ({ taskId: 't', artifact: { artifactId: 'a', parts: partsOf(parts) }, ...more });
const task = (state, more) => ({ id: 't', status: { state }, ...more });
const ui = (value) => ({ data: value, metadata: { mimeType: 'application/a2ui+json' } });
const DONE = status('completed');

/** Answers each request with the next list of events. An Error stands for a JSON-RPC error. */
async function scripted(t, replies, limits) {
  const requests = [];
  const { origin } = await serve(t, (app) =>
    app
      .get(/agent-card/, (_, response) => response.json({ url: '/a2a/', capabilities: { streaming: true } }))
      .post(/^\/a2a\/$/, express.json(), ({ body }, response) => {
        requests.push(body);
        const events = replies.shift() ?? [HOLD];
        stream(response);
        for (const event of events.filter((item) => item !== HOLD))
          response.write(
            sse(event instanceof Error ? { error: { code: -32603, message: event.message } } : { result: event }),
          );
        if (!events.includes(HOLD)) response.end();
      }),
  );
  return Object.assign(reloadable(t, { url: `${origin}/a2a`, protocol: 'a2a' }, limits), { requests });
}

async function answered(t, events) {
  const client = await scripted(t, [[...events, DONE]]);
  await client.send({ text: 'Hi' });
  return client;
}

const WHOLE = 'It opens at 7. Bring a towel.';
const TOKENS = ['It', ' opens', ' at ', '7', '.', ' Bring', ' a towel.'];
const thought = { text: 'Hm.', metadata: { adk_thought: true } };

test('an answer shows once, however it is streamed and repeated', async (t) => {
  const tokens = (id) => TOKENS.map((token) => working(token, id));
  const chunks = TOKENS.map((token, index) => artifact(token, { append: index > 0 }));
  const growing = (id) => TOKENS.map((_, index) => working(TOKENS.slice(0, index + 1).join(''), id));
  const streams = {
    'new ids': tokens(),
    'one id': tokens('m'),
    'all so far, each time': growing(),
    'all so far, under one id': growing('m'),
    'pieces, then the whole with its thought': [working(thought), ...tokens(), working([thought, WHOLE])],
    'statuses, then an artifact': [...tokens(), artifact(`${WHOLE}\n`)],
    'statuses, then an artifact in pieces': [...tokens(), ...chunks],
    'both at once': tokens().flatMap((token, index) => [token, chunks[index]]),
    'an artifact that finishes what the statuses began': [...tokens().slice(0, 3), artifact(WHOLE)],
    'an artifact, then the last status': [...chunks, status('completed', WHOLE)],
    'the last piece in the last status': [...tokens().slice(0, -1), status('completed', TOKENS.at(-1))],
    'a draft that is replaced': [artifact('It is shut.'), artifact(WHOLE)],
    'a finished task': [
      task('completed', { history: TOKENS.map((token) => message(token, 'm')), artifacts: [artifact(WHOLE).artifact] }),
    ],
  };
  for (const [name, events] of Object.entries(streams))
    assert.deepEqual(
      (await answered(t, events)).said().map((said) => said.trim()),
      [WHOLE],
      name,
    );
});

test('remarks stay apart, and an answer that only starts like one is shown', async (t) => {
  const remarks = ['Looking up the rates...', 'Found 3 good offers', '42 are being checked.'];
  const client = await answered(t, [working(remarks[0]), working(remarks[1]), status('input-required', remarks[2])]);
  assert.deepEqual(client.said(), remarks);
  assert.deepEqual((await answered(t, [working('Ask about Open'), working('AI')])).said(), ['Ask about OpenAI']);
  assert.deepEqual((await answered(t, [working(remarks[2]), artifact('42')])).said(), [remarks[2], '42']);
  assert.deepEqual(
    (
      await answered(
        t,
        ['ha', '-', 'ha', '-', 'ha'].map((ha) => working(ha, 'm')),
      )
    ).said(),
    ['ha-ha-ha'],
  );
});

test('UI is drawn once when it comes again, but an update that restores a value is applied', async (t) => {
  const [off, on] = [data('/busy', false), data('/busy', true)];
  const parts = [ui(form()), ui(off)];
  assert.deepEqual((await answered(t, [working(parts), artifact(parts)])).received, [form(), off]);
  const restored = await answered(t, [working(parts), working(ui(on)), status('completed', ui(off))]);
  assert.deepEqual(restored.received, [form(), off, on, off]);

  const tagged = `Here.<a2ui-json>${JSON.stringify([form(), off])}</a2ui-json>`;
  const pieces = tagged.match(/[^]{1,7}/g).map((piece) => working(piece));
  const converted = await answered(t, [...pieces, working(['Here.', ...parts]), artifact(['Here.', ...parts])]);
  assert.deepEqual([converted.received, converted.said()], [[form(), off], ['Here.']]);
});

test('a part that is all A2UI is drawn after other words, unless they have opened a code fence', async (t) => {
  const json = JSON.stringify([form()]);
  for (const events of [[working('Look:'), working(json)], [working(['Look:', json])], [artifact(['Look:', json])]]) {
    const client = await answered(t, events);
    assert.deepEqual([client.received, client.said()], [[form()], ['Look:']]);
  }
  assert.deepEqual((await answered(t, [working('```json\n'), working(json), working('\n```')])).received, []);
});

test('files are offered once, in both versions, and only as web links', async (t) => {
  const parts = [
    { file: { name: 'a', uri: 'https://files.example/a' } },
    { filename: 'b', url: 'https://files.example/b' },
    { filename: 'c', url: 'javascript:alert(1)' },
    { filename: 'd.exe', raw: 'AAAA' },
  ];
  assert.deepEqual((await answered(t, [working(parts), artifact(parts)])).said(), [
    '[a](<https://files.example/a>)',
    '[b](<https://files.example/b>)',
    'c',
    'd\\.exe',
  ]);
});

test('a sign-in link shows, and the answer is fetched later, also by the next page', async (t) => {
  const asking = { ...status('auth-required', { data: { auth: { authUri: 'https://id.example/go' } } }), final: true };
  const finished = task('completed', { history: [asking.status.message], artifacts: [artifact('Welcome').artifact] });
  const client = await scripted(t, [[asking], [HOLD], [finished]]);
  await client.send({ text: 'Hi' });
  assert.deepEqual(client.said(), ['[Sign in at id\\.example](<https://id.example/go>)']);
  await until(() => client.requests.length === 2);
  const later = client.reload();
  await until(() => later.said().length);
  assert.deepEqual(later.said(), ['Welcome']);
});

test('each unhappy end has its own cause', async (t) => {
  for (const [events, kind] of [
    [[status('failed', 'Traceback')], 'agent'],
    [[status('rejected')], 'agent'],
    [[status('auth-required')], 'signed-out'],
    [[working(), HOLD], 'agent'],
    [[], 'network'],
  ]) {
    const client = await scripted(t, [events], events.includes(HOLD) ? { silentTask: 20 } : {});
    await assert.rejects(client.send({ text: 'Hi' }), { kind });
    assert.deepEqual(client.said(), []);
  }
});

test('after a reload, the rest of an answer is read, and a waiting task is continued', async (t) => {
  const first = working('It opens');
  const rest = [task('working', { history: [first.status.message] }), working(' at 7.'), status('input-required')];
  const client = await scripted(t, [[first, HOLD], rest, [new Error('The task has ended')], [DONE]]);
  client.conversationId = 'order-7';
  client.send({ text: 'Hi' }).catch(() => {});
  await until(() => client.said().length);
  const later = client.reload();
  await later.follow();
  assert.deepEqual([...later.texts], [[[...client.texts.keys()][0], ' at 7.']]);

  await later.reload().send({ text: 'Thanks' }, undefined, 'id-2');
  const sent = client.requests.flatMap(({ params }) => params.message ?? []);
  assert.deepEqual(
    sent.map(({ contextId, taskId }) => [contextId, taskId]),
    [
      ['order-7', undefined],
      ['c', 't'],
      ['c', undefined],
    ],
  );
  assert.equal(sent[2].messageId, 'id-2');
});

test('an agent that refuses capabilities keyed by version gets them flat from then on', async (t) => {
  const refusal = status('failed', 'Invalid client capabilities format: Extra inputs are not permitted');
  const client = await scripted(t, [[refusal], [DONE], [DONE]]);
  await client.send({ text: 'Hi' });
  await client.send({ text: 'More' });
  const keys = client.requests.map(({ params }) => Object.keys(params.message.metadata.a2uiClientCapabilities)[0]);
  assert.deepEqual(keys, ['v0.9', 'supportedCatalogIds', 'supportedCatalogIds']);
});
