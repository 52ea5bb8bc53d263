/** A chat in a browser, two real processes behind a round-robin proxy, and a real Redis. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { press } from '../support/agents/page.js';
import { actionOn } from '../support/agents/desk.js';
import { open, SCRIPT, until } from '../support/browser.js';
import { printed } from '../support/docs.js';
import { startServer } from '../support/kit.js';
import { startRedis } from '../support/kit/redis-server.js';
import { Visitor } from '../support/kit/visitor.js';
import { faultyProxy } from '../support/proxy.js';

const head = `${SCRIPT}<script src="/dist/a2ui-chat.min.js"></script>`;

const startProcess = (t, redis) =>
  startServer(t, ['--import', 'tsx', 'test/support/kit/claims-process.js'], { REDIS_URL: redis.url });

async function deploy(t, scheme) {
  const redis = await startRedis();
  t.after(redis.stop);
  const everyProcess = [];
  async function startPair() {
    const pair = await Promise.all([startProcess(t, redis), startProcess(t, redis)]);
    everyProcess.push(...pair);
    return pair;
  }
  const pair = await startPair();
  const proxy = await faultyProxy(t, ...pair.map(({ origin }) => origin));
  const page = await open(t, `<a2ui-chat transport="${proxy.origin.replace('http', scheme)}"></a2ui-chat>`, { head });

  return {
    redis,
    pair,
    page,
    startPair,
    route: (processes) => (proxy.targets = processes.map(({ origin }) => origin)),
    /** Every turn that was started anywhere. */
    runs: () => everyProcess.flatMap(({ lines }) => lines.map((line) => line.replace('ran ', ''))).sort(),
    runnerOf: (words) => until(() => everyProcess.find(({ lines }) => lines.includes(`ran ${words}`))),
    shows: (words) => page.locator('a2ui-chat').getByText(words).first().waitFor(),
    save: () => press(page, 'Save'),
    async say(words) {
      await page.getByRole('textbox', { name: 'Message' }).fill(words);
      await page.keyboard.press('Enter');
    },
  };
}

for (const scheme of ['http', 'ws']) {
  test(`${scheme}: a conversation outlives a deploy, a crash and a restart of Redis`, async (t) => {
    const { redis, pair, page, startPair, route, runs, runnerOf, shows, save, say } = await deploy(t, scheme);
    const note = page.getByLabel('Note');
    let next;

    await t.test('both processes are replaced under a half-filled form and a streaming answer', async () => {
      await note.fill('half');
      await say('The fee');
      await shows('The fee is 15');
      route((next = await startPair()));
      for (const { child } of pair) child.kill('SIGTERM');
      assert.deepEqual(await Promise.all(pair.map(({ exited }) => exited)), Array(2).fill([0, null]));
      await shows('The fee is 150 EUR');
      await save();
      await shows('Saved half, number 1');
    });

    await t.test('Redis is killed in an answer, and a press waits for it', async () => {
      await say('The tax');
      await shows('The tax is 15');
      await redis.kill();
      (await runnerOf('The tax')).child.stdin.write('Go on\n');
      await note.fill('meanwhile');
      await save();
      await shows('Waiting for the network');
      await redis.start();
      await shows('The tax is 150 EUR');
      await shows('Saved meanwhile, number 2');
    });

    await t.test('a process is killed in an answer, with an acknowledged press behind it', async () => {
      await say('The fine');
      await shows('The fine is 15');
      await note.fill('queued');
      await save();
      const victim = await runnerOf('The fine');
      const id = await page.$eval('a2ui-chat', (chat) => chat.conversationId);
      const otherTab = await Visitor.join(t, victim, { id });
      await until(() => otherTab.history.turns.size === 2);
      route(next.filter((each) => each !== victim));
      victim.child.kill('SIGKILL');
      await shows('The answer was cut short.');
      await shows('Saved queued, number 3');
    });

    await page.reload();
    await Promise.all(['The fee is 150 EUR', 'The answer was cut short.', 'Saved queued, number 3'].map(shows));
    assert.deepEqual(runs(), ['The fee', 'The fine', 'The tax', 'half', 'meanwhile', 'opening', 'queued']);
    assert.deepEqual(page.errors, []);
  });
}

test('a press that waited behind the turn of a killed process runs, though its visitor has left', async (t) => {
  const redis = await startRedis();
  t.after(redis.stop);
  const first = await startProcess(t, redis);
  const visitor = await Visitor.join(t, first);
  await visitor.sees('[s]');
  await visitor.send({ text: 'The fine' });
  await visitor.sees('The fine is 15');
  assert.equal(await visitor.send(actionOn('save', { note: 'queued' })), 202);
  visitor.leave();
  first.child.kill('SIGKILL');

  const restarted = await startProcess(t, redis);
  await until(() => restarted.lines.length);
  await (await visitor.join(restarted)).sees('(interrupted)');
  assert.deepEqual(restarted.lines, ['ran queued']);
});

test("the docs' server runs as printed, and its successor goes on with its conversations", async (t) => {
  const redis = await startRedis();
  t.after(redis.stop);
  const visitor = new Visitor(t);
  for (const words of ['One', 'Two']) {
    const args = ['--input-type=module', '-e', printed('deploying', 'js')[0]];
    const server = await startServer(t, args, { REDIS_URL: redis.url });
    await (await visitor.join(server)).ask(words);
    server.child.kill('SIGTERM');
    assert.deepEqual(await server.exited, [0, null]);
  }
  assert.equal(visitor.rows.at(-1), 'That was question 2.');
});
