/** What a visitor sees and can do on a bad network. test/unit/delivery.test.js has the cases that need no page. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gate, kitBehindProxy } from '../support/agents/behind-proxy.js';
import { desk, form } from '../support/agents/desk.js';
import { note, surface } from '../support/agents/page.js';
import { plainAgent, sse, stream } from '../support/agents/plain.js';
import { visit, WITH_CHAT } from '../support/agents/site.js';
import { violations } from '../support/axe.js';
import { until } from '../support/browser.js';
import { bind, button, column, create, data, event, field, text, update } from '../support/messages.js';

const notice = (page) => page.locator('[part~=notice]');
const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  });

test('a double click is one click, though the agent has put another button there in between', async (t) => {
  const page = await visit(t, '<a2ui-surface></a2ui-surface>');
  await page.push(create(button('root', 'Next', event('next'))));
  await page.evaluate(
    (answer) => addEventListener('a2ui-send', ({ target }) => target.push(answer)),
    update(button('root', 'Pay!', event('pay'))),
  );
  await page.button('Next').dblclick();
  await page.press('Pay!');
  assert.deepEqual(
    (await page.seen('action')).map(({ name }) => name),
    ['next', 'pay'],
  );
});

test('a Select that is moved down, down and up ends with its last choice at the agent', async (t) => {
  const picked = [];
  const select = { id: 'root', component: 'Select', label: 'Size', options: ['S', 'M', 'L'], value: bind('/size') };
  const page = await visit(t, '', { head: `${WITH_CHAT}<script src="/dist/a2ui-extended.min.js"></script>` });
  const { catalogId } = (await import('../../catalogs/extended/catalog.generated.js')).default;
  const { url, proxy } = await kitBehindProxy(t, function* ({ message }) {
    if (message.action) picked.push(message.action.context.size);
    else yield create([{ ...select, action: event('pick', { size: bind('/size') }) }], { size: 'S' }, { catalogId });
  });
  await page.locator('main').evaluate((main, html) => (main.innerHTML = html), surface(url()));
  await page.getByLabel('Size').focus();
  proxy.delay = 50;
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowUp']) await page.keyboard.press(key);
  await until(() => picked.length > 1 && picked.at(-1) === 'M');
});

test('a hand-written server on another origin needs only the documented headers, and notices are in reach', async (t) => {
  const rows = Array.from({ length: 150 }, (_, id) => ({ id }));
  const screen = create(
    [
      column('root', ['modal', 'list']),
      { id: 'modal', component: 'Modal', trigger: 'open', content: 'pay' },
      text('open', 'Checkout'),
      ...button('pay', 'Pay', event('pay')),
      column('list', { componentId: 'pick', path: '/rows' }),
      ...button('pick', 'Pick', event('pick', { id: bind('id') })),
    ],
    { rows },
  );
  let up = false;
  const agent = await plainAgent(t, {
    get: (response) => stream(response).write(sse(screen, 1)),
    post: (response) => response.sendStatus(up ? 202 : 503),
  });
  const page = await visit(t, `<div style="overflow: hidden">${surface(agent.url)}</div>`);
  for (const presses of [['Pick'], ['Checkout', 'Pay']]) {
    up = false;
    for (const name of presses) await page.press(name);
    await until(() => isInView(notice(page)));
    up = true;
    const count = agent.received.length;
    await page.press('Retry');
    await until(() => agent.received.length > count);
    await notice(page).waitFor({ state: 'detached' });
    assert.equal(await page.evaluate(() => scrollY), 0);
  }
  assert.deepEqual([agent.received[1], agent.received[3]], [agent.received[0], agent.received[2]]);
  assert.deepEqual(Object.keys(agent.received[0]), ['version', 'action']);
});

test('a forgotten conversation is inert, keeps what was typed, and can start again', async (t) => {
  const kit = await kitBehindProxy(t, desk().agent);
  const page = await visit(t, `<a2ui-chat transport="${kit.url()}"></a2ui-chat>`);
  await page.press('Save');
  await page.shows('Saved');
  await note(page).fill('typed');
  await kit.restart();
  await page.shows('This conversation has ended.');
  await page.say('Hello?');
  const input = page.locator('[part~=surface] input');
  assert.deepEqual([await input.inputValue(), await page.locator('.surface[inert]').count()], ['typed', 1]);
  assert.deepEqual(await violations(page), []);
  await page.keyboard.press('Enter');
  await page.shows('Ready');
  assert.deepEqual([await page.composer().inputValue(), await notice(page).count()], ['Hello?', 0]);
});

test('the chat shows a running tool, a coming card and a message that waits, which Cancel gives back', async (t) => {
  const pause = gate();
  const { url, proxy } = await kitBehindProxy(t, async function* ({ message }) {
    if (!message.text) return;
    yield* [{ activity: { kind: 'tool', label: 'Checking <b>' } }, { activity: { kind: 'card' } }];
    await pause;
    yield form();
  });
  const page = await visit(t, `<a2ui-chat transport="${url('ws')}"></a2ui-chat>`);
  await page.say('Go');
  await Promise.all([page.shows('Checking <b>'), page.shows('Preparing a card…'), page.button('Stop').waitFor()]);
  pause.open();
  await page.shows('Ready');
  await page.locator('.activity').first().waitFor({ state: 'detached' });
  proxy.down();
  await page.say('Later');
  await page.shows('Waiting for the network…');
  await page.press('Cancel');
  assert.deepEqual(await page.locator('[part~=user-message]').allTextContents(), ['Go']);
  assert.equal(await page.composer().inputValue(), 'Later');
});

test('with eight elements and tabs on one HTTP/1.1 origin, clicks and the site’s own requests get through', async (t) => {
  const state = desk();
  const { url, proxy } = await kitBehindProxy(t, state.agent);
  const page = await visit(t, [1, 2].map((n) => surface(`${url()}?n=${n}`)).join(''));
  const tabs = [page, await page.tab(), await page.tab(), await page.tab()];
  for (const tab of tabs) {
    for (const element of await tab.locator('a2ui-surface').all()) {
      await element.getByRole('button', { name: 'Save' }).click();
      await element.getByText('Saved').waitFor();
    }
  }
  await page.evaluate((url) => fetch(url, { mode: 'no-cors', method: 'HEAD' }), proxy.origin);
  assert.equal(state.saves().length, 8);
});

test('a surface that is created again in a later turn moves down into view', async (t) => {
  const page = await visit(t, '<a2ui-chat></a2ui-chat>');
  const card = create([text('root', bind('/words'))], { words: 'Locker 14' });
  await page.push([card, { text: 'Note\n\n'.repeat(30) }], 'a2ui-chat');
  await page.say('And tomorrow?');
  await page.push([card, data('/words', 'Locker 9')], 'a2ui-chat');
  assert.match(await page.getByRole('log').ariaSnapshot(), /And tomorrow\?.*Locker 9/s);
  await until(() => isInView(page.getByText('Locker 9')));
});

test('after more than 1,000 turns of 50 results, the newest card draws and an old one does on demand', async (t) => {
  const page = await visit(t, '<a2ui-chat></a2ui-chat>');
  const results = [
    column('root', ['name', 'list']),
    field('name', 'Name', '/name'),
    column('list', { componentId: 'row', path: '/rows' }),
    text('row', bind('title')),
  ];
  await page.locator('a2ui-chat').evaluate(async (chat, message) => {
    for (let turn = 0; turn < 1010; turn++) {
      const dataModel = {
        name: `Turn ${turn}`,
        rows: Array.from({ length: 50 }, (_, i) => ({ title: `Result ${turn}.${i}` })),
      };
      chat.push({ ...message, createSurface: { ...message.createSurface, surfaceId: `s${turn}`, dataModel } });
      // The first are drawn one by one, until some have to be put away.
      if (turn < 30 || turn % 100 === 0) await chat.updateComplete;
      chat.limits ??= { elements: 5000 };
    }
  }, create(results));
  await page.shows('Result 1009.49');
  await page.locator('.seat').nth(12).scrollIntoViewIfNeeded();
  await page.shows('Result 12.0');
  assert.equal(await page.locator('[part~=retired]').count(), 11);
  assert.deepEqual([await page.seen('error'), page.errors], [[], []]);
});
