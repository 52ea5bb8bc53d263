import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { until } from '../browser.js';
import { actionOn, form } from '../agents/desk.js';
import { headless } from '../engine.js';
import { bind, button, call, column, create, data, event, field, text, update } from '../messages.js';
import { steadyClock } from '../steady-clock.js';
import { everythingIn, gate, startKit, Visitor } from './visitor.js';

const start = (epoch, lifetime = 60_000) => ({ epoch, checkpoint: `start of ${epoch}`, lifetime });
const authorize = ({ headers }) => headers.get('User') ?? true;

const signIn = () =>
  create(
    [
      column('root', ['name', 'password', 'pin', 'enter', 'note']),
      field('name', 'Name', '/name'),
      field('password', 'Password', '/password', { variant: 'obscured' }),
      field('pin', 'PIN', '/card/pin', { variant: 'obscured' }),
      ...button('enter', 'Sign in', {
        event: {
          ...event('enter', { who: bind('/name'), word: bind('/password'), card: bind('/card') }).event,
          userMessage: call('formatString', { value: 'I am ${/name}, ${/password}' }),
        },
      }),
    ],
    {},
    { sendDataModel: true },
  );

/** What every store must do. `sharedStore(t)` gives a function that connects one more handler to the same data. */
export function storeSuite(sharedStore) {
  async function twoStores(t) {
    const connect = await sharedStore(t);
    const stores = [connect(), connect()];
    t.after(() => Promise.all(stores.map((store) => store.close?.())));
    return stores;
  }

  async function twoKits(t, agent, options) {
    const connect = await sharedStore(t);
    const kit = (name) => startKit(t, (turn) => agent(turn, name), { store: connect(), authorize, ...options });
    return [await kit('a'), await kit('b')];
  }

  test('a conversation is created once, and its records are numbered in one order', async (t) => {
    const [a, b] = await twoStores(t);
    assert.equal(await a.open('c'), undefined);
    const [one, other] = await Promise.all([a.open('c', start('x')), b.open('c', start('y'))]);
    assert.equal(one.epoch, other.epoch);
    const heads = await Promise.all([one.append(['1', '2']), other.append(['é', '😀'])]);
    const records = heads[0] === 2 ? ['1', '2', 'é', '😀'] : ['é', '😀', '1', '2'];
    assert.deepEqual(heads.toSorted(), [2, 4]);
    assert.deepEqual(await other.read(-1), { checkpoint: `start of ${one.epoch}`, records, head: 4 });
    assert.deepEqual(await one.read(3), { records: records.slice(3), head: 4 });
    assert.deepEqual(await one.read(4), { records: [], head: 4 });
  });

  test('only a newer checkpoint replaces the records before it', async (t) => {
    const [store] = await twoStores(t);
    const log = await store.open('c', start('x'));
    await log.append(['1', '2', '3', '4']);
    for (const position of [2, 3, 1]) await log.compact(position, `at ${position}`);
    assert.deepEqual(await log.read(0), { checkpoint: 'at 3', records: ['4'], head: 4 });
    assert.deepEqual([await log.append(['5']), (await log.read(3)).records], [5, ['4', '5']]);
  });

  test('watchers hear of appends and deletion, and a deleted log never reaches its successor', async (t) => {
    const [a, b] = await twoStores(t);
    const old = await a.open('c', start('x'));
    const heads = [];
    const stop = await (await b.open('c')).watch((head) => heads.push(head));
    await old.touch(60_000, 'ada');
    assert.deepEqual([await b.list('ada'), await b.list('bob')], [['c'], []]);
    await old.append(['1']);
    await until(() => heads.includes(1));
    await old.delete();
    await until(() => heads.at(-1) === Infinity);
    stop();
    const next = await b.open('c', start('y'));
    assert.deepEqual([await old.append(['2']), await old.read(-1), await b.list('ada')], [undefined, undefined, []]);
    await old.delete();
    assert.deepEqual(await next.read(-1), { checkpoint: 'start of y', records: [], head: 0 });
  });

  test('an enclosure outlasts its record, and stays until it is settled', async (t) => {
    const [a, b] = await twoStores(t);
    const log = await a.open('c', start('x'));
    const held = () => Promise.all([1, 2, 3, 4].map((position) => log.enclosure(position)));
    assert.deepEqual(await b.abandoned(0), []);
    await log.append(['1', '2', '3', '4'], ['one', undefined, 'three', 'four']);
    for (const position of [3, 4]) await log.compact(position, `at ${position}`);
    await log.settle(3, [1], false);
    assert.deepEqual(await held(), ['one', undefined, undefined, 'four']);
    assert.deepEqual([await b.abandoned(60_000), await b.abandoned(0)], [[], ['c']]);
    await log.settle(4, [1], true);
    assert.deepEqual(await b.abandoned(0), ['c']);
    await log.settle(4, [1], false);
    assert.deepEqual([await held(), await b.abandoned(0)], [['one', undefined, undefined, undefined], []]);
  });

  test('a conversation expires, by its last touch', async (t) => {
    const [store] = await twoStores(t);
    await store.open('kept', start('x'));
    await store.open('brief', start('y', 30));
    await (await store.open('touched', start('z'))).touch(30);
    await until(async () => !(await store.open('brief')) && !(await store.open('touched')));
    assert.ok(await store.open('kept'));
  });

  test('messages that reach two handlers run once each and in order, and share their state', async (t) => {
    let running = 0;
    const [a, b] = await twoKits(t, async function* ({ message, state }) {
      if (!message.text) return;
      assert.equal(++running, 1);
      state.seen = [...(state.seen ?? []), message.text];
      await pause(5);
      yield state.seen.join('');
      running--;
    });
    const visitor = await Visitor.join(t, a);
    const otherTab = await Visitor.join(t, b, { scheme: 'ws' });
    for (const id of '123456') {
      const sites = id % 2 ? [a, b] : [b, a];
      assert.deepEqual(await Promise.all(sites.map((site) => visitor.post({ text: id }, id, site))), [202, 202]);
    }
    await Promise.all([visitor.ending('6'), otherTab.ending('6')]);
    const answers = visitor.rows.filter((row) => row[0] !== '>');
    assert.deepEqual(answers, ['1', '12', '123', '1234', '12345', '123456']);
    assert.deepEqual([otherTab.rows, a.errors, b.errors], [visitor.rows, [], []]);
  });

  test('Stop reaches the handler that runs the turn, which saves its state', async (t) => {
    const [a, b] = await twoKits(t, async function* ({ message, state, signal }) {
      if (message.text === 'recall') yield `Was ${state.step}`;
      if (message.text !== 'work') return;
      state.step = 'begun';
      yield 'Working';
      await pause(60_000, null, { signal });
    });
    const visitor = await Visitor.join(t, a);
    await visitor.send({ text: 'work' }, 'm');
    await visitor.sees('Working');
    await visitor.join(b);
    await visitor.send({ stop: 'm' });
    await visitor.ask('recall');
    assert.deepEqual(visitor.rows, ['> work', 'Working', '(stopped)', '> recall', 'Was begun']);
  });

  test("push and end reach a user's conversations anywhere, and a push waits for one who is away", async (t) => {
    const [a, b] = await twoKits(t, () => []);
    const as = (User, id) => Visitor.join(t, a, { id, headers: { User } });
    const [here, away, stranger] = [await as('41', 'here'), await as('41', 'away'), await as('42', 'other')];
    away.leave();
    const pushes = [b.handler.push({ user: 41 }, 'Payout'), b.handler.push({ user: 41 }, '900 EUR')];
    assert.deepEqual(await Promise.all([...pushes, b.handler.push({ user: 7 }, 'Hi')]), [true, true, false]);
    await away.join(b);
    await Promise.all([here.sees('900 EUR'), away.sees('900 EUR')]);
    assert.deepEqual([here.rows, away.rows], Array(2).fill(['Payout', '900 EUR']));

    assert.equal(await b.handler.end({ user: '41' }), true);
    await Promise.all([here.isDropped(), away.isDropped()]);
    assert.deepEqual([here.refused, away.refused, (await here.join(a)).refused], [410, 410, 410]);
    assert.deepEqual([await a.handler.push('here', 'Hi'), await stranger.ask('Hi')], [false, 'done']);
    assert.deepEqual(stranger.rows, ['> Hi']);
  });

  test('a closing handler finishes its turn, and the conversation goes on with the other', async (t) => {
    const rest = gate();
    const [a, b] = await twoKits(
      t,
      async function* ({ message }, name) {
        if (!message.text) return yield 'Hello';
        yield `${name}: the fee is 15`;
        await rest;
        yield '0';
      },
      { limits: { closeTimeout: 30_000 } },
    );
    const visitor = await Visitor.join(t, a);
    await visitor.send({ text: 'Fee?' });
    await visitor.sees('a: the fee is 15');
    const closed = a.handler.close();
    assert.equal(await visitor.send({ text: 'Again?' }, 'm'), 503);
    rest.open();
    await Promise.all([closed, visitor.isDropped()]);
    await visitor.join(b);
    await visitor.ask('Again?', 'm');
    assert.deepEqual(visitor.rows, ['Hello', '> Fee?', 'a: the fee is 150', '> Again?', 'b: the fee is 150']);
  });

  test('an endless opening turn runs while a client is on any handler, and moves when its own closes', async (t) => {
    steadyClock(t);
    const runs = [];
    const [a, b] = await twoKits(
      t,
      async function* (turn, name) {
        runs.push({ name, ...turn });
        if (!turn.resumed) yield create([text('root', 'Live')]);
        for (let tick = 0; ; tick++) yield await pause(20, data('/tick', tick), { signal: turn.signal });
      },
      { limits: { heartbeat: 500 } },
    );
    const visitor = await Visitor.join(t, a);
    await visitor.sees('[s]');
    await visitor.join(b);
    await until(() => visitor.frames.filter(({ beat }) => beat).length > 2);
    assert.deepEqual([runs.length, runs[0].signal.aborted], [1, false]);
    await a.handler.close();
    await until(() => runs.length === 2);
    visitor.leave();
    await until(() => runs[1].signal.aborted);
    await visitor.join();
    await until(() => runs.length === 3);
    assert.deepEqual(
      runs.map(({ name, resumed }) => `${name} ${resumed}`),
      ['a false', 'b true', 'b true'],
    );
  });

  test('a waiting turn runs on another handler though its visitor has left, and its password is then gone', async (t) => {
    const connect = await sharedStore(t);
    const seen = [];
    async function* agent({ message: { text: words, action }, dataModels }) {
      if (words) await new Promise(() => {});
      if (!action) return yield signIn();
      seen.push([action.context, dataModels.s]);
      yield* ['Hello ada, hunt', 'er2 is weak, and so is 43', '21. Go hunt', data('/', dataModels.s)];
      yield update([text('note', 'Signed in with hunter2')]);
    }
    const [store, limits] = [connect(), { heartbeat: 100 }];
    const first = await startKit(t, agent, { store: connect() });
    const visitor = await Visitor.join(t, first);
    await visitor.sees('[s]');
    await visitor.send({ text: 'Hang' });
    const typed = { name: 'ada', password: 'hunter2', card: { pin: '4321' } };
    const context = { who: 'ada', word: 'hunter2', card: typed.card };
    const metadata = { a2uiRendererDataModel: { surfaces: { s: typed } } };
    await visitor.send({ ...actionOn('enter', context, { userMessage: 'I am ada, hunter2' }), metadata }, 'm');
    visitor.leave();
    await first.handler.close();
    assert.deepEqual(seen, []);

    const next = await startKit(t, agent, { store, limits });
    await until(() => seen.length);
    assert.deepEqual(seen, [[context, typed]]);
    const otherTab = await Visitor.join(t, await startKit(t, agent, { store: connect() }));
    await otherTab.sees('Hello ada, •••••••• is weak, and so is ••••••••. Go hunt');
    await until(() => !otherTab.history.turns.size);
    const [, { updateDataModel }] = otherTab.history.surfaces.get('s').messages();
    assert.deepEqual(updateDataModel.value, { name: 'ada' });
    await until(async () => !/hunter2|"4321"/.test(await everythingIn(store)));
    assert.doesNotMatch(JSON.stringify([visitor.frames, otherTab.frames]), /hunter2/);
    assert.deepEqual([await store.abandoned(0), seen.length, next.errors], [[], 1, []]);
  });

  test('a replacement that the widget refuses leaves the last good component, which still works', async (t) => {
    const [a, b] = await twoKits(t, function* ({ message }) {
      if (message.action) yield 'Saved';
      else if (!message.text) yield form();
      else yield* [update([text('save_label', 5), { id: 'save', component: 'Button' }]), 'long words '.repeat(4000)];
    });
    await (await Visitor.join(t, a)).ask('Spoil it');
    const reloaded = await Visitor.join(t, b);
    const widget = headless();
    widget.push(reloaded.history.surfaces.get('s').messages());
    assert.deepEqual([widget.texts(), widget.seen.error], [['Ready', 'Save'], []]);
    assert.equal(await reloaded.send(actionOn('save', { note: '' })), 202);
    await reloaded.sees('Saved');
  });

  test('a long conversation is restored from its checkpoint, with its state and the ids that it has run', async (t) => {
    const [a, b] = await twoKits(t, function* ({ message, state }) {
      if (!message.text) return yield create([text('root', 'Steps')]);
      state.step = (state.step ?? 0) + 1;
      yield* [...Array(50).fill('long words '.repeat(20)), data('/step', state.step)];
    });
    const visitor = await Visitor.join(t, a);
    for (let turn = 0; turn < 12; turn++) await visitor.ask('Next', `m${turn}`);
    const reloaded = await Visitor.join(t, b);
    assert.deepEqual([reloaded.rows, reloaded.hello.fresh], [visitor.rows, false]);
    await reloaded.send({ text: 'Next' }, 'm0');
    await reloaded.ask('Next');
    assert.deepEqual(reloaded.history.surfaces.get('s').messages()[1].updateDataModel.value, { step: 13 });
  });
}
