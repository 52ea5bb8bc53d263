import assert from 'node:assert/strict';
import { test } from 'node:test';
import { memoryStore, perConversation } from '../../src/agent/index.js';
import { until } from '../support/browser.js';
import { gate, startKit, Visitor } from '../support/kit/visitor.js';
import { create, data, text, update } from '../support/messages.js';
import { steadyClock } from '../support/steady-clock.js';

const whoAmI = ({ message, user }) => (message.text ? [`You are ${user}`] : []);
const as = (User, scheme) => ({ scheme, headers: { User } });

for (const scheme of ['http', 'ws']) {
  test(`${scheme}: users 41 and 42 are told apart, and an object names nobody`, async (t) => {
    const site = await startKit(t, whoAmI, { authorize: ({ headers }) => JSON.parse(headers.get('User')) });
    const owner = await Visitor.join(t, site, as('41', scheme));
    await owner.ask('Who?');
    assert.deepEqual(owner.rows, ['> Who?', 'You are 41']);
    for (const [user, status] of Object.entries({ 42: 403, true: 403, 0: 403, '{"id":41}': 500, '[]': 500 })) {
      const other = await Visitor.join(t, site, as(user, scheme));
      assert.deepEqual([other.refused, other.rows, await other.post({ end: true })], [status, [], status], user);
    }
    assert.match(site.errors[0], /authorize must return/);
  });

  test(`${scheme}: a revoked user's open link is closed`, async (t) => {
    let user = 'ada';
    const site = await startKit(t, whoAmI, { authorize: () => user, limits: { heartbeat: 200 } });
    const visitor = await Visitor.join(t, site, { scheme });
    user = false;
    await visitor.isDropped();
    await site.handler.push('c', 'Payout 900 EUR');
    assert.deepEqual([(await visitor.join()).refused, visitor.rows], [403, []]);
  });

  test(`${scheme}: signing in claims an anonymous conversation, and closes it to others`, async (t) => {
    const site = await startKit(t, whoAmI, { authorize: ({ headers }) => headers.get('User') ?? true });
    const [visitor, onlooker] = [await Visitor.join(t, site, { scheme }), await Visitor.join(t, site, { scheme })];
    await visitor.ask('Who?');
    visitor.headers = { User: 'ada' };
    assert.equal(await visitor.post({ text: 'And now?' }), 202);
    await Promise.all([visitor.isDropped(), onlooker.isDropped()]);
    await (await visitor.join()).sees('You are ada');
    assert.deepEqual([(await onlooker.join()).refused, onlooker.rows], [403, ['> Who?', 'You are undefined']]);
    assert.equal(await site.handler.push({ user: 'ada' }, 'Hi'), true);
  });
}

test('a message that was sent anonymously does not run as the user who claims its conversation later', async (t) => {
  const claimed = gate();
  const agent = async function* (turn) {
    await claimed;
    yield* whoAmI(turn);
  };
  const site = await startKit(t, agent, { authorize: ({ headers }) => headers.get('User') ?? true });
  const anonymous = await Visitor.join(t, site);
  await anonymous.send({ text: 'First' });
  await anonymous.send({ text: 'Waiting' }, 'm');
  const owner = await Visitor.join(t, site, as('ada'));
  claimed.open();
  await owner.ending('m');
  assert.equal(owner.rows.at(-1), 'You are undefined');
});

test('perConversation outlasts a crowd and a quiet time under a connected user, and ends with its conversation', async (t) => {
  steadyClock(t);
  const counter = perConversation(() => ({ turns: 0 }));
  const limits = { conversations: 5, idleTimeout: 100, heartbeat: 300 };
  const site = await startKit(t, (turn) => [`Turn ${++counter({ ...turn }).turns}`], { limits });
  const visitor = await Visitor.join(t, site);
  for (let id = 0; id < 30; id++)
    await (await fetch(`${site.origin}/?a2uiContextId=${id}&a2uiVouch=1&a2uiPoll=1`)).text();
  await until(() => visitor.frames.filter(({ beat }) => beat).length > 4);
  await visitor.ask('Hi');
  assert.equal(visitor.rows.at(-1), 'Turn 2');
  visitor.leave();
  await until(async () => !(await site.handler.push('c', 'Anyone?')));
  await (await Visitor.join(t, site)).sees('Turn 1');
});

test('an agent that ignores its signal, or never waits, blocks nobody for long', async (t) => {
  const site = await startKit(
    t,
    async function* ({ message }) {
      if (message.text === 'hang') await new Promise(() => {});
      while (message.text === 'spin') yield data('/busy', true);
      while (message.text === 'ramble') yield 'and so on '.repeat(100);
    },
    { limits: { turnTimeout: 1000, textLength: 5000 } },
  );
  const [hanging, spinning] = [await Visitor.join(t, site), await Visitor.join(t, site, { id: 'other' })];
  const endings = await Promise.all([hanging.ask('hang'), spinning.ask('spin'), hanging.ask('ramble')]);
  assert.deepEqual([endings, await hanging.ask('Hi')], [Array(3).fill('failed'), 'done']);
  assert.deepEqual(site.errors.map((error) => /"(\w+)"/.exec(error)[1]).sort(), [
    'textLength',
    'turnTimeout',
    'turnTimeout',
  ]);
});

test('a socket behind a proxy that changed its Host is told the cause, and so is the log', async (t) => {
  const site = await startKit(t, whoAmI);
  const visitor = await Visitor.join(t, site, { scheme: 'ws', headers: { Origin: 'https://shop.example' } });
  assert.equal(visitor.refused, 403);
  for (const words of [visitor.frames[0].refused.error, site.errors[0]]) assert.match(words, /proxy_set_header Host/);
});

test('push checks basic components against their surface, and leaves other catalogs to the renderer', async (t) => {
  const site = await startKit(t, whoAmI);
  await Visitor.join(t, site);
  const custom = [{ id: 'root', component: 'Text', words: 1 }];
  assert.ok(await site.handler.push('c', create(), create(custom, {}, { surfaceId: 'own', catalogId: 'own' })));
  assert.ok(await site.handler.push('c', update(custom, 'own')));
  await assert.rejects(site.handler.push('c', update(custom)), /text/);
});

test('push refuses an invalid message, and then says none of its outputs', async (t) => {
  const site = await startKit(t, whoAmI);
  const visitor = await Visitor.join(t, site);
  for (const output of [
    { version: '1.0', updateDatModel: { surfaceId: 's' } },
    { version: '2.0', createSurface: { surfaceId: 's' } },
    { version: '1.0', createSurface: {} },
    { version: '1.0', updateComponents: { surfaceId: 's', components: [{ id: 'root' }] } },
    data('/__proto__/x', 1),
    { surfaceUpdate: {} },
    create([{ id: 'root', component: 'Text' }]),
    create([{ id: 'root', component: 'Txet', text: 'Hi' }]),
    new Date(),
    null,
  ])
    await assert.rejects(site.handler.push('c', 'Lost', output), Error, JSON.stringify(output));
  await assert.rejects(site.handler.push({ user: undefined }, 'Lost'), TypeError);
  await site.handler.push('c', [create([text('root', 'Hi')])], 'Kept');
  await visitor.sees('Kept');
  assert.deepEqual(visitor.rows, ['[s]', 'Kept']);
});

test('while the store is away nothing is acknowledged, and a running turn loses no word', async (t) => {
  const inner = memoryStore();
  let away = false;
  // The first write of the outage is stored, though its writer never learns that.
  let landsAnyway = true;
  const open = async (...args) => {
    const log = await inner.open(...args);
    const { append, read } = log;
    const fail = () => Promise.reject(new Error('No route'));
    log.read = (after) => (away ? fail() : read.call(log, after));
    log.append = async (...args) => {
      if (!away) return append.apply(log, args);
      if (landsAnyway) await append.apply(log, args);
      landsAnyway = false;
      return fail();
    };
    return log;
  };
  const outage = gate();
  const agent = async function* ({ message }) {
    if (message.text !== 'Fee?') return;
    yield 'The fee ';
    await outage;
    yield* ['is ', '150'];
  };
  const site = await startKit(t, agent, { store: { open, list: async () => [], abandoned: async () => [] } });
  const visitor = await Visitor.join(t, site);
  await visitor.send({ text: 'Fee?' });
  await visitor.sees('The fee ');
  away = true;
  outage.open();
  assert.equal(await visitor.send({ text: 'Hi' }, 'm'), 503);
  await assert.rejects(site.handler.push('c', 'Hi'), /store is away/);
  away = false;
  await visitor.ask('Hi', 'm');
  assert.deepEqual(visitor.rows.toSorted(), ['> Fee?', '> Hi', 'The fee is 150']);
  assert.equal(site.errors.length, 1);
});
