import assert from 'node:assert/strict';
import { test } from 'node:test';
import { A2UI_SCHEMA_CONTEXT_DESCRIPTION } from '@ag-ui/a2ui-middleware';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import express from 'express';
import { form } from '../support/agents/desk.js';
import { action, connect } from '../support/agents/link.js';
import { sse, stream } from '../support/agents/plain.js';
import { serve } from '../support/browser.js';
import { BASIC_09, data, text, update } from '../support/messages.js';

const FINISHED = { type: 'RUN_FINISHED' };
const say = (messageId, delta) => ({ type: 'TEXT_MESSAGE_CHUNK', messageId, delta });
const snapshot = (operations, more) => ({
  type: 'ACTIVITY_SNAPSHOT',
  messageId: 'ui',
  activityType: 'a2ui-surface',
  content: { a2ui_operations: operations },
  ...more,
});
const delta = (...patch) => ({ type: 'ACTIVITY_DELTA', messageId: 'ui', activityType: 'a2ui-surface', patch });

/** Answers each run with the next list of events. `inputs` have passed the official schema. */
async function scripted(t, ...runs) {
  const inputs = [];
  const { origin } = await serve(t, (app) =>
    app.post('/', express.json(), (request, response) => {
      inputs.push(RunAgentInputSchema.parse(request.body));
      stream(response);
      for (const event of runs.shift()) response.write(sse(event));
      response.end();
    }),
  );
  return Object.assign(connect(t, { url: origin, protocol: 'ag-ui' }, { messageBytes: 100_000 }), { inputs });
}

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

test('history, state, errors and interrupts go into the next run, and a failed run leaves no trace', async (t) => {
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
      { ...FINISHED, outcome: { type: 'interrupt', interrupts: [{ id: 'i' }] } },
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
  assert.deepEqual(first.context, [
    { description: A2UI_SCHEMA_CONTEXT_DESCRIPTION, value: `{"catalogId":"${BASIC_09}"}` },
  ]);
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
  assert.deepEqual(retry.resume, [{ interruptId: 'i', status: 'resolved', payload: 'Yes' }]);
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
