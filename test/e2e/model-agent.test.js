import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { serveModel } from '../support/agents/model.js';
import { printed } from '../support/docs.js';
import { block } from '../support/express.js';
import { cli, runNode, startNode } from '../support/kit.js';

const run = (code) => ['--input-type=module', '-e', code];

test("the README's model example runs as printed", async (t) => {
  const { env, requests } = await serveModel(t, [
    `Where to?${block('root = Button(Text("Oslo"), _, Event("go", {city: "Oslo"}))')}`,
    'Oslo it is.',
  ]);
  const code = printed('../README', 'js').find((each) => each.includes('modelAgent'));
  const agent = startNode(run(code), { ...env, PORT: '0' });
  t.after(() => agent.kill());
  const url = String(await once(agent.stdout, 'data')).trim();
  const { out, err } = await cli(['connect', url, '--wait', '1'], 'Plan a trip\n1\n');
  assert.match(out, /Where to\?.*\[1\] Oslo.*Oslo it is\./s);
  assert.deepEqual([err, requests[0].authorization], ['', 'Bearer test-key']);
});

test("the docs' agent with a tool, and their test, run as printed", async (t) => {
  const { env, requests } = await serveModel(t, [['send_money', { payee: 'Ada', euros: 40 }], 'Sent.']);
  const talk = `
    const ui = await (await import('a2ui-surface/agent/testing')).testAgent(agent);
    console.log(ui.reply, await ui.say('Pay Ada 40'), await ui.click('Approve'));
    await ui.close();`;
  assert.deepEqual(await runNode(run(printed('models', 'js')[0] + talk), '', env), {
    out: 'How can I help?  Sent.\n',
    err: '',
    code: 0,
  });
  assert.match(requests[1].messages.at(-1).content, /"balance":60/);
  assert.deepEqual(await runNode(run(printed('testing', 'js')[0])), { out: '', err: '', code: 0 });
});

test('the evaluation counts what compiles at first and after a retry', async (t) => {
  const good = block('root = Column([Text("Hello"), Text("and a good deal more to read")])');
  const { env } = await serveModel(t, [good, block('root = Nope()'), good, 'No UI', 'Still none']);
  const { out, code } = await runNode(['--import', 'tsx', 'bench/eval/run.ts', '--first', '3'], '', env);
  assert.match(
    out,
    /of 3 requests, 1 compiled at first and 2 after a retry\.\nWritten before first content: median 4\d%/,
  );
  assert.equal(code, 0);
});
