import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createHandler } from '../../src/agent/index.js';
import { testAgent } from '../../src/agent/testing/index.js';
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

test('authorize runs as printed', async (t) => {
  const code = printed('agent-kit', 'js').find((block) => block.includes('findUser'));
  const agent = ({ user }) => [`Hello, ${user}`];
  const findUser = async (token) => (token === 'Bearer ada' ? { id: 41 } : undefined);
  const serve = new Function('createHandler', 'agent', 'findUser', `${code}; return handler`);
  const handler = serve(createHandler, agent, findUser);
  t.after(handler.close);
  assert.equal((await handler(new Request('http://localhost/'))).status, 403);
  const ui = await testAgent(handler, { headers: { Authorization: 'Bearer ada' } });
  assert.equal(await ui.say('Hi'), 'Hello, 41');
  await ui.close();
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
