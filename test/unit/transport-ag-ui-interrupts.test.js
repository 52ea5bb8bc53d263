import assert from 'node:assert/strict';
import { test } from 'node:test';
import { answerTo, question, questions, shownBy } from '../support/agents/questions.js';
import { FINISHED, scripted } from '../support/agents/scripted-ag-ui.js';

const interrupted = (...interrupts) => [{ ...FINISHED, outcome: { type: 'interrupt', interrupts } }];
const custom = (value) => [{ type: 'CUSTOM', name: 'on_interrupt', value }, FINISHED];
const FAILED = [{ type: 'RUN_ERROR', message: 'overloaded' }];

async function asked(t, run, ...later) {
  const client = await scripted(t, run, ...later, [FINISHED], [FINISHED]);
  await client.send({ text: 'Hi' });
  return client;
}

test('each kind of interrupt is answered in the form that it asks for', async (t) => {
  const people = { type: 'object', properties: { seats: { type: 'integer' }, note: { type: 'string' } } };
  const resolved = (payload) => ({ status: 'resolved', payload });
  for (const [interrupt, press, expected] of [
    [{ reason: 'tool_call' }, ['accept'], resolved({ approved: true })],
    [{ reason: 'confirmation' }, ['decline'], resolved({ approved: false })],
    [{ responseSchema: { type: 'boolean' } }, ['accept'], resolved(true)],
    [{ reason: 'input_required' }, ['accept', 'Ada'], resolved('Ada')],
    [{ reason: 'input_required' }, ['decline'], { status: 'cancelled' }],
    [{ responseSchema: { enum: [5, 7] } }, ['accept', ['1']], resolved(7)],
    [{ responseSchema: people }, ['accept', '2', ''], resolved({ seats: 2 })],
    [{ metadata: { langgraph: { raw: 'Go?' } } }, ['decline'], resolved(false)],
  ]) {
    const client = await asked(t, interrupted({ id: 'i', ...interrupt }));
    await client.send(answerTo(question(client), ...press));
    const { resume, messages, forwardedProps } = client.inputs[1];
    assert.deepEqual(resume, [{ interruptId: 'i', ...expected }]);
    assert.deepEqual([messages.length, forwardedProps.a2uiAction], [1, undefined]);
  }
});

test("LangGraph's own interrupts show their question, and are resumed by a command", async (t) => {
  const review = JSON.stringify({ action_requests: [{ name: 'send_mail', args: { to: '*a*' } }] });
  for (const [value, shown, press, expected] of [
    ['Pay now?', ['Pay now?', 'Approve', 'Decline'], ['accept'], true],
    ['Wohin reisen Sie?', ['Wohin reisen Sie?', 'Your answer', 'Submit', 'Decline'], ['accept', 'Wien'], 'Wien'],
    ['お名前は何ですか', ['お名前は何ですか', 'Your answer', 'Submit', 'Decline'], ['accept', 'Ada'], 'Ada'],
    ['Wiederholen?', ['Wiederholen?', 'Approve', 'Decline'], ['accept'], true],
    ['What is your PIN?', ['What is your PIN?', 'Your answer', 'Submit', 'Decline'], ['accept', '42'], '"42"'],
    ['{"question":"Pay?","amount":5}', ['Pay?', '**Amount**: 5', 'Approve', 'Decline'], ['decline'], false],
    [
      review,
      ['Go ahead?', '**Send mail**  \n**To**: *a*', 'Approve', 'Decline'],
      ['decline'],
      { decisions: [{ type: 'reject' }] },
    ],
  ]) {
    const client = await asked(t, custom(value));
    assert.deepEqual(shownBy(client, question(client)), shown);
    await client.send(answerTo(question(client), ...press));
    assert.deepEqual(client.inputs[1].forwardedProps.command, { resume: expected });
  }
});

test('several interrupts are answered in one run, and a second press does nothing', async (t) => {
  const client = await asked(t, interrupted({ id: 'a' }, { id: 'b' }));
  const [a, b] = questions(client);
  for (const press of [answerTo(b, 'decline'), answerTo(b, 'accept'), answerTo(a, 'accept'), answerTo(a, 'accept')])
    await client.send(press);
  assert.equal(client.inputs.length, 2);
  assert.deepEqual(
    client.inputs[1].resume.map(({ payload }) => payload.approved),
    [true, false],
  );
  assert.deepEqual([shownBy(client, a).at(-1), shownBy(client, b).at(-1)], ['Approved', 'Declined']);
});

test('a password that waits for another answer is sent, and never saved', async (t) => {
  const client = await asked(
    t,
    interrupted({ id: 'a', responseSchema: { type: 'string', format: 'password' } }, { id: 'b' }),
  );
  const [a, b] = questions(client);
  await client.send(answerTo(a, 'accept', 'hunter2'));
  assert.doesNotMatch(JSON.stringify([client.saved, client.received]), /hunter2/);
  await client.send(answerTo(b, 'accept'));
  assert.equal(client.inputs[1].resume[0].payload, 'hunter2');
});

test('an answer that fails can be given again', async (t) => {
  const client = await asked(t, interrupted({ id: 'i' }), FAILED);
  await assert.rejects(client.send(answerTo(question(client), 'accept')), { kind: 'agent' });
  assert.ok(shownBy(client, question(client)).includes('Approve'));
  await client.send(answerTo(question(client), 'accept'));
  assert.deepEqual(client.inputs[2].resume, client.inputs[1].resume);
});

test('other text cancels an interrupt and is then sent, even if the agent has forgotten the interrupt', async (t) => {
  for (const cancelling of [[FINISHED], FAILED]) {
    const client = await asked(t, interrupted({ id: 'i' }), cancelling);
    await client.send({ text: 'Something else' });
    const [, cancel, text] = client.inputs;
    assert.deepEqual([cancel.resume, cancel.messages.length], [[{ interruptId: 'i', status: 'cancelled' }], 1]);
    assert.deepEqual([text.resume, text.messages.at(-1).content], [undefined, 'Something else']);
  }
});
