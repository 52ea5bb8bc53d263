import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { desk } from '../support/agents/desk.js';
import { until } from '../support/browser.js';
import { gate, startKit, Visitor } from '../support/kit/visitor.js';
import { create, data, remove, text } from '../support/messages.js';

const timestamp = '2027-01-01T00:00:00.000Z';
const save = {
  version: '1.0',
  action: { name: 'save', surfaceId: 's', sourceComponentId: 'save', timestamp, context: { note: 'secret' } },
};
const echo = ({ message }) => [message.text ?? 'Hello'];

for (const scheme of ['http', 'ws']) {
  test(`${scheme}: an id runs once, even when its action is no longer on offer`, async (t) => {
    const { agent, saves } = desk();
    const site = await startKit(t, agent);
    const visitor = await Visitor.join(t, site, { scheme });
    await visitor.sees('[s]');
    assert.deepEqual(await Promise.all([visitor.send(save, 'm'), visitor.send(save, 'm')]), [202, 202]);
    await visitor.ending('m');
    await site.handler.push('c', remove());
    assert.deepEqual([await visitor.send(save, 'm'), await visitor.send(save, 'n')], [202, 409]);
    assert.deepEqual(
      saves().map((turn) => turn.messageId),
      ['m'],
    );
    assert.doesNotMatch(JSON.stringify(visitor.frames.filter(({ said }) => said)), /secret/);
  });

  test(`${scheme}: a client resumes with every word, and is not greeted again`, async (t) => {
    const [dropped, said] = [gate(), gate()];
    const site = await startKit(t, async function* ({ message }) {
      if (!message.text) return yield 'Hello';
      yield 'Do ';
      await dropped;
      yield* ['NOT ', 'take both'];
      said.open();
    });
    const visitor = await Visitor.join(t, site, { scheme });
    await visitor.send({ text: 'Both?' }, 'm');
    await visitor.sees('Do ');
    visitor.leave();
    dropped.open();
    await said;
    await visitor.join();
    assert.equal(await visitor.ending('m'), 'done');
    assert.deepEqual(visitor.rows, ['Hello', '> Both?', 'Do NOT take both']);
    assert.equal(visitor.frames.filter(({ snapshot }) => snapshot).length, 1);
  });

  test(`${scheme}: Stop ends the turn that it names, and a withdrawn message never runs`, async (t) => {
    const site = await startKit(t, async function* ({ message }) {
      if (message.text) yield `On ${message.text}`;
      if (message.text === 'first') await new Promise(() => {});
    });
    const visitor = await Visitor.join(t, site, { scheme });
    for (const id of ['first', 'second', 'third']) await visitor.send({ text: id }, id);
    for (const command of [{ withdraw: 'third' }, { withdraw: 'late' }, { stop: 'second' }, { stop: 'first' }])
      assert.equal(await visitor.send(command), 202);
    await visitor.send({ text: 'late' }, 'late');
    await visitor.ask('last');
    const endings = await Promise.all(['first', 'second', 'third'].map(visitor.ending));
    assert.deepEqual(endings, ['stopped', 'stopped', 'done']);
    assert.deepEqual(
      visitor.rows.filter((row) => /^On|late/.test(row)),
      ['On first', 'On third', 'On last'],
    );
  });

  test(`${scheme}: a restarted or wrong process says 410, and the log names the cause`, async (t) => {
    const [right, wrong] = [await startKit(t, echo), await startKit(t, echo)];
    const visitor = await Visitor.join(t, right, { scheme });
    assert.equal(await new Visitor(t, wrong).post({ text: 'Hi' }), 425);
    assert.equal(await visitor.post({ text: 'Hi' }, 'm', wrong), 410);
    await Visitor.join(t, wrong);
    assert.equal((await visitor.join(wrong)).refused, 410);
    assert.equal(wrong.errors.length, 1);
    assert.match(wrong.errors[0], /several behind one address.*redisStore/);
  });

  test(`${scheme}: ending a conversation tells its other tabs`, async (t) => {
    const site = await startKit(t, echo);
    const [one, other] = [await Visitor.join(t, site, { scheme }), await Visitor.join(t, site, { scheme })];
    await one.ask('Hi');
    await other.sees('> Hi');
    await one.send({ end: true });
    await other.isDropped();
    const reloaded = await Object.assign(new Visitor(t, site, { scheme }), { at: '0' }).join();
    assert.deepEqual([other.refused, reloaded.refused, site.errors], [410, 410, []]);
  });
}

test('a client that is far behind, or new, gets the present state', async (t) => {
  const site = await startKit(t, ({ message }) =>
    message.text ? [data('/step', 3), ...Array(600).fill(data('/log', 'x'.repeat(1000)))] : [create([], { step: 1 })],
  );
  const [first, behind] = [await Visitor.join(t, site), await Visitor.join(t, site)];
  behind.leave();
  await first.ask('Go');
  await behind.join();
  await behind.sees('> Go');
  for (const { history, rows } of [first, behind, await Visitor.join(t, site)]) {
    assert.deepEqual([history.surfaces.get('s').messages()[1].updateDataModel.value.step, rows], [3, ['[s]', '> Go']]);
  }
});

test('a poll ends at once with what was missed', async (t) => {
  const visitor = new Visitor(t, await startKit(t, echo));
  const poll = async () => (await visitor.join(undefined, { a2uiPoll: 1 })).isDropped();
  await poll();
  await visitor.send({ text: 'Hi' });
  await until(async () => (await poll()) && visitor.rows.length === 3);
  assert.deepEqual(visitor.rows, ['Hello', '> Hi', 'Hi']);
});

test('a turn that throws has failed, keeps its state, and tells the client nothing of why', async (t) => {
  const site = await startKit(t, function* ({ message, state }) {
    if (message.text === 'recall') yield `Paid ${state.paid}`;
    if (message.text === 'circle') state.circle = state;
    if (message.text !== 'pay') return;
    state.paid = true;
    throw new Error('The key is sk-123');
  });
  const visitor = await Visitor.join(t, site);
  for (const words of ['pay', 'circle', 'recall']) await visitor.ask(words);
  assert.deepEqual(visitor.rows, ['> pay', '(failed)', '> circle', '(failed)', '> recall', 'Paid true']);
  assert.deepEqual(site.errors, ['The key is sk-123', 'turn.state must be JSON.']);
  assert.doesNotMatch(JSON.stringify(visitor.frames), /sk-123/);
});

test('close marks an answer that it has to cut', async (t) => {
  const site = await startKit(t, async function* ({ message, signal }) {
    if (!message.text) return;
    yield 'The fee is 15';
    await pause(60_000, null, { signal });
  });
  const visitor = await Visitor.join(t, site);
  await visitor.send({ text: 'Fee?' });
  await visitor.sees('The fee is 15');
  await Promise.all([site.handler.close(), visitor.isDropped()]);
  assert.deepEqual(visitor.rows, ['> Fee?', 'The fee is 15', '(interrupted)']);
});

test('1,000 long turns stay within bounds: the oldest surfaces are retired, and their actions refused', async (t) => {
  const limits = { keptLength: 400_000, surfaces: 300, turns: 1000 };
  const site = await startKit(
    t,
    ({ message: { text: id } }) =>
      id
        ? [
            'word '.repeat(200),
            create([text('root', 'x'.repeat(1000), { action: { event: { name: 'save' } } })], {}, { surfaceId: id }),
          ]
        : [],
    { limits },
  );
  const visitor = await Visitor.join(t, site, { scheme: 'ws' });
  for (let turn = 1; turn < 1000; turn++) visitor.socket.send(JSON.stringify({ text: `s${turn}` }));
  await visitor.ask('s1000');
  const reloaded = await Visitor.join(t, site);
  const press = (surfaceId) => reloaded.send({ action: { ...save.action, surfaceId, sourceComponentId: 'root' } });
  assert.ok(JSON.stringify(reloaded.frames).length < 1_200_000);
  assert.ok(visitor.rows.includes('[s1 retired]') && reloaded.rows.includes('[s1000]'));
  assert.deepEqual([await press('s1'), await press('s1000')], [409, 202]);
});
