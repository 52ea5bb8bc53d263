import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readSnapshot } from '../../src/core.js';
import { connect } from '../support/agents/link.js';
import { until } from '../support/browser.js';
import { printed } from '../support/docs.js';
import { startServer } from '../support/kit.js';
import { startKit, Visitor } from '../support/kit/visitor.js';

const AsyncFunction = (async () => {}).constructor;

test('the adapters run as printed, and the widget reaches each', async (t) => {
  const { origin } = await startServer(t, ['--input-type=module', '-e', printed('serving-protocols', 'js')[0]]);
  for (const protocol of ['a2a', 'ag-ui', 'mcp']) {
    const client = connect(t, { url: `${origin}/${protocol}`, protocol, tool: 'show' });
    await client.send({ text: 'Hi' });
    await until(() => client.said().includes('You said: Hi'), protocol);
  }
});

test('state, push, end and close run as printed', async (t) => {
  const block = (words) => printed('agent-kit', 'js').find((code) => code.includes(words));
  const agent = new Function(`return ${block('state.questions')}`)();
  const site = await startKit(t, agent, { authorize: () => 41 });
  const visitor = await Visitor.join(t, site);
  for (const words of ['One', 'Two']) await visitor.ask(words);
  await new AsyncFunction('handler', block('handler.end'))(site.handler);
  await visitor.isDropped();
  assert.deepEqual(
    [visitor.rows.slice(-2), visitor.refused],
    [['That was question 2.', 'Your payout is approved.'], 410],
  );
});

test("the specification's snapshot can be read, and its stream is the kit's", async (t) => {
  assert.equal(readSnapshot(JSON.parse(printed('vouching', 'json')[0])).history.transcript.size, 5);
  const visitor = await Visitor.join(
    t,
    await startKit(t, ({ message }) => (message.text ? ['The fee is ', '150.'] : [])),
  );
  await visitor.ask('What is the fee?', 'm1');
  const documented = [...printed('vouching', 'text')[0].matchAll(/data: (.*)/g)].map(([, json]) => JSON.parse(json));
  const ofTurn = (frames) =>
    frames
      .filter((frame) => JSON.stringify(frame).includes('"m1"'))
      .map(({ at, output, ...rest }) => [rest, output?.text]);
  assert.deepEqual([visitor.hello, ofTurn(visitor.frames)], [documented[0], ofTurn(documented)]);
});
