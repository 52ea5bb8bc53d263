import assert from 'node:assert/strict';
import { test } from 'node:test';
import { A2UI_SCHEMA_CONTEXT_DESCRIPTION } from '@ag-ui/a2ui-middleware';
import { form } from '../support/agents/desk.js';
import { action } from '../support/agents/link.js';
import { FINISHED, say, scripted, snapshot } from '../support/agents/scripted-ag-ui.js';
import { BASIC_09, data, text, update } from '../support/messages.js';

const delta = (...patch) => ({ type: 'ACTIVITY_DELTA', messageId: 'ui', activityType: 'a2ui-surface', patch });

test('only what changed in an activity is applied', async (t) => {
  const call = { version: '1.0', callRendererFunction: { functionCallId: 'f' } };
  const title = (words) => update([text('status', words)]);
  const client = await scripted(t, [
    snapshot(undefined, { content: { status: 'building' } }),
    snapshot([form(), title('a')]),
    snapshot([form(), title('a'), call, data('/', { x: 1 }), data('/y', 1)]),
    snapshot([form('ignored')], { replace: false }),
    delta({ op: 'replace', path: '/a2ui_operations/1', value: title('b') }),
    delta({ op: 'replace', path: '/a2ui_operations/3/updateDataModel/value/x', value: 2 }),
    delta({ op: 'add', path: '/no/such/place', value: 1 }),
    delta(...Array.from({ length: 60 }, (_, index) => ({ op: 'copy', from: '', path: `/copy${index}` }))),
    snapshot(undefined, { content: { status: 'failed', error: 'gave up' } }),
    FINISHED,
  ]);
  await client.send({ text: 'Hello' });
  assert.deepEqual(client.received, [
    ...[form(), title('a'), call, data('/', { x: 1 }), data('/y', 1)],
    ...[title('b'), data('/', { x: 2 }), data('/y', 1)],
  ]);
  assert.deepEqual(
    client.problems.map((problem) => problem.code),
    ['PARSE_ERROR', 'LIMIT_EXCEEDED', 'AGENT_ERROR'],
  );
});

test('history, state and errors go into the next run, and a failed run leaves no trace', async (t) => {
  const error = { version: '1.0', error: { code: 'X', surfaceId: 's', message: 'No.' } };
  const client = await scripted(
    t,
    [
      say('a', 'Hel'),
      say(undefined, 'lo'),
      { type: 'TOOL_CALL_START', toolCallId: 'c', toolCallName: 'look', parentMessageId: 'a' },
      { type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta: '{}' },
      { type: 'TOOL_CALL_RESULT', messageId: 'r', toolCallId: 'c', content: 'found' },
      snapshot([form()]),
      { type: 'STATE_SNAPSHOT', snapshot: { step: 1 } },
      { type: 'STATE_DELTA', delta: [{ op: 'replace', path: '/step', value: 2 }] },
      FINISHED,
    ],
    [say('b', 'Half'), { type: 'RUN_ERROR', message: 'overloaded' }],
    [FINISHED],
    [FINISHED],
  );
  await client.send({ text: 'Hi' });
  await client.send(error);
  await assert.rejects(client.send({ text: 'Yes' }), /overloaded/);
  await client.send({ text: 'Yes' });
  await client.send(action('save'));

  const [first, failed, retry, last] = client.inputs;
  const [{ description, value }] = first.context;
  const { catalogId, components } = JSON.parse(value);
  assert.deepEqual([description, catalogId], [A2UI_SCHEMA_CONTEXT_DESCRIPTION, BASIC_09]);
  assert.ok(components.Button.properties.action);
  assert.deepEqual(
    retry.messages.map(({ id, ...message }) => message),
    [
      { role: 'user', content: 'Hi' },
      {
        role: 'assistant',
        content: 'Hello',
        toolCalls: [{ id: 'c', type: 'function', function: { name: 'look', arguments: '{}' } }],
      },
      { role: 'tool', content: 'found', toolCallId: 'c' },
      { role: 'user', content: 'Yes' },
    ],
  );
  assert.deepEqual(retry.state, { step: 2 });
  assert.deepEqual(failed.forwardedProps.a2uiErrors, [error]);
  assert.deepEqual(
    [last.messages, last.resume, last.forwardedProps.a2uiErrors],
    [retry.messages, undefined, undefined],
  );
  assert.deepEqual(last.forwardedProps.a2uiAction, { userAction: action('save').action });
});

test('a messages snapshot replaces the history, and shows its UI and new words once', async (t) => {
  const words = { id: 'a', role: 'assistant', content: 'Here' };
  const ui = { id: 'ui', role: 'activity', activityType: 'a2ui-surface', content: { operations: [form()] } };
  const run = [{ type: 'MESSAGES_SNAPSHOT', messages: [words, ui] }, FINISHED];
  const client = await scripted(t, run, run);
  await client.send({ text: 'Hi' });
  await client.send(action('save'));
  assert.deepEqual([client.received, client.said(), client.inputs[1].messages], [[form()], ['Here'], [words]]);
});

const result = (content, toolCallId = 'c') => ({
  type: 'TOOL_CALL_RESULT',
  messageId: `r${toolCallId}`,
  toolCallId,
  content,
});
const start = (toolCallId, parentMessageId) => ({
  type: 'TOOL_CALL_START',
  toolCallId,
  toolCallName: 'look',
  parentMessageId,
});

test("UI in a tool's result is drawn once, however it is wrapped", async (t) => {
  const json = JSON.stringify({ a2ui_operations: [form()] });
  const tagged = `Found it. <a2ui-json>${JSON.stringify([form()])}</a2ui-json>`;
  for (const events of [
    [result(json)],
    [result(JSON.stringify(json))],
    [result(JSON.stringify([form()]))],
    [result([{ type: 'text', text: json }])],
    [result(tagged)],
    [result(json), snapshot([form()])],
    [snapshot([form()]), result(json)],
    [{ type: 'MESSAGES_SNAPSHOT', messages: [{ id: 'r', role: 'tool', toolCallId: 'c', content: json }] }],
  ]) {
    const client = await scripted(t, [result('{"rows":3}', 'other'), ...events, FINISHED]);
    await client.send({ text: 'Hi' });
    assert.deepEqual([client.received, client.said()], [[form()], []]);
  }
});

test("UI in the agent's text is drawn between its words, and a user's text is never read for it", async (t) => {
  const words = `Before.\n\`\`\`a2ui\n${JSON.stringify(form())}\n\`\`\`\nAfter.`;
  const echo = { ...say('u', JSON.stringify(data('/x', 1))), role: 'user' };
  const client = await scripted(t, [echo, ...[...words].map((char) => say('a', char)), FINISHED]);
  await client.send({ text: JSON.stringify(data('/x', 2)) });
  assert.deepEqual([client.received, client.said().map((said) => said.trim())], [[form()], ['Before.', 'After.']]);
});

test('a click reaches the model once in its own run, and stays in the history', async (t) => {
  const clicks = ({ messages }) => messages.filter(({ content }) => content?.includes('"lane":4')).length;
  const byMiddleware = snapshot([form()]);
  for (const [drawn, expected] of [
    [byMiddleware, [0, 0, 1]],
    [result(JSON.stringify(form())), [0, 1, 1]],
  ]) {
    const client = await scripted(t, [drawn, FINISHED], [FINISHED], [FINISHED]);
    for (const message of [{ text: 'Hi' }, action('book', { lane: 4 }), { text: 'Which?' }]) await client.send(message);
    assert.deepEqual(client.inputs.map(clicks), expected);
  }
});

test('reasoning is hidden, and goes back with its signatures, also after a snapshot without it', async (t) => {
  const sign = (subtype, entityId) => ({
    type: 'REASONING_ENCRYPTED_VALUE',
    subtype,
    entityId,
    encryptedValue: entityId,
  });
  const client = await scripted(
    t,
    [
      { type: 'REASONING_MESSAGE_CHUNK', messageId: 'why', delta: 'Hm' },
      sign('message', 'why'),
      sign('message', 'withheld'),
      ...[say('a', 'Hello'), start('c', 'a'), sign('tool-call', 'c'), result('found'), FINISHED],
    ],
    [{ type: 'MESSAGES_SNAPSHOT', messages: [{ id: 'a', role: 'assistant', content: 'Hello' }] }, FINISHED],
    [FINISHED],
  );
  for (const text of ['One', 'Two', 'Three']) await client.send({ text });
  const [, why, withheld, said] = client.inputs[1].messages;
  assert.deepEqual(why, { id: 'why', role: 'reasoning', content: 'Hm', encryptedValue: 'why' });
  assert.deepEqual([withheld.encryptedValue, said.toolCalls[0].encryptedValue], ['withheld', 'c']);
  assert.deepEqual(client.inputs[2].messages.slice(0, 2), [why, withheld]);
  assert.deepEqual(client.said(), ['Hello']);
  assert.deepEqual(
    client.activities.map(({ done = false }) => done),
    [false, true],
  );
});

test("a thread has the host's id, and goes on from what was saved, with Retry under the same message id", async (t) => {
  const started = { type: 'RUN_STARTED' };
  const state = { type: 'STATE_SNAPSHOT', snapshot: { step: 1 } };
  const client = await scripted(t, [started, say('a', 'Hello'), state, FINISHED], [started], [FINISHED]);
  client.conversationId = 'order-7';
  await client.send({ text: 'Hi' }, undefined, 'm1');
  const later = client.reload();
  await assert.rejects(later.send({ text: 'More' }, undefined, 'm2'), { kind: 'network' });
  await later.send({ text: 'More' }, undefined, 'm2');
  const { threadId, messages, state: sent } = client.inputs[2];
  assert.deepEqual([threadId, messages.map(({ id }) => id), sent], ['order-7', ['m1', 'a', 'm2'], { step: 1 }]);
  assert.ok(later.deliveries[0].stages.includes('arrived'));
});
