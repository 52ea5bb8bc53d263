import assert from 'node:assert/strict';
import { test } from 'node:test';
import express from 'express';
import { gate, kitBehindProxy } from '../support/agents/behind-proxy.js';
import { desk, form } from '../support/agents/desk.js';
import { note, surface } from '../support/agents/page.js';
import { plainAgent, sse, stream } from '../support/agents/plain.js';
import { FINISHED, say } from '../support/agents/scripted-ag-ui.js';
import { visit, WITH_CHAT } from '../support/agents/site.js';
import { becomes, TAG, until } from '../support/browser.js';
import { printed } from '../support/docs.js';
import { data } from '../support/messages.js';

const chat = (url, more = '') => `<a2ui-chat transport="${url}" ${more}></a2ui-chat>`;
const stored = (page) => page.evaluate(() => JSON.stringify([sessionStorage, localStorage]));
const idOf = (page) => page.locator('a2ui-chat').evaluate((element) => element.conversationId);
const said = (page) => page.locator('[part~=user-message]').allTextContents();

/** Greets with the desk's form, and answers text in two halves. */
function assistant() {
  const state = desk();
  const agent = async function* (turn) {
    if (!turn.message.text) return yield* state.agent(turn);
    state.turns.push(turn);
    yield `About ${turn.message.text}`;
    await state.pause;
    yield ', yes.';
  };
  return Object.assign(state, { answer: agent });
}

test('a floating chat on the kit comes back whole after a link, Back and a reload, with its unread dot', async (t) => {
  const state = assistant();
  const { url, handler, proxy } = await kitBehindProxy(t, state.answer);
  const page = await visit(t, `<a href="/?next">Next</a>${chat(url(), 'launcher prompt="prices"')}`);
  await page.reload();
  assert.deepEqual([proxy.requests, await stored(page)], [[], '[{},{}]']);
  await page.press('Open chat');
  await page.shows('About prices, yes.');
  state.pause = gate();
  await note(page).fill('half a form');
  await page.say('fees');
  await page.shows('About fees');
  await page.composer().fill('half a thought');
  assert.doesNotMatch(await stored(page), /About/);
  await page.getByRole('link').click();
  await page.waitForURL(/next/);
  await page.shows('About fees');
  state.pause.open();
  await page.shows('About fees, yes.');
  await page.goBack();
  await page.shows('About fees, yes.');
  const inputs = [await note(page).inputValue(), await page.composer().inputValue()];
  assert.deepEqual(
    [await said(page), inputs, state.turns.length],
    [['prices', 'fees'], ['half a form', 'half a thought'], 3],
  );

  const id = await idOf(page);
  await page.locator('[part~=close-button]').click();
  await page.reload();
  await page.locator('[part~=user-message]').first().waitFor({ state: 'attached' });
  assert.equal(await page.button('Open chat').count(), 1);
  await page.goto('about:blank');
  await handler.push(id, 'Your payout is approved.');
  await page.goBack();
  await page.press('Open chat: New message');
  await page.press('New conversation');
  await until(async () => (await said(page)).join() === 'prices');
  assert.notEqual(await idOf(page), id);
  await becomes(() => handler.push(id, 'Gone?'), false);
  assert.deepEqual(page.errors, []);
});

test('the next user never sees the last one’s words, and reset() reaches every tab', async (t) => {
  let user = 'ann';
  const { url } = await kitBehindProxy(t, assistant().answer, { authorize: () => user });
  const page = await visit(t, chat(url('ws')));
  await page.say('my secret');
  await page.shows('About my secret, yes.');
  await page.composer().fill('secret draft');
  await page.addInitScript(() => {
    const look = () => {
      const root = document.querySelector('a2ui-chat')?.shadowRoot;
      window.leaked ||= /secret/.test(`${root?.textContent} ${root?.querySelector('textarea')?.value}`);
      setTimeout(look);
    };
    look();
  });
  user = 'bob';
  await page.reload();
  await page.shows('Ready');
  assert.deepEqual([await page.evaluate(() => window.leaked), await page.seen('error')], [false, []]);
  assert.doesNotMatch(await stored(page), /secret/);

  const tabs = [page, await page.tab()];
  for (const tab of tabs) {
    await tab.say('payout');
    await tab.shows('About payout, yes.');
    await tab.composer().fill('payout draft');
  }
  await page.locator('a2ui-chat').evaluate((element) => element.reset());
  for (const tab of tabs) {
    await until(async () => !(await said(tab)).length);
    await tab.shows('Ready');
    assert.equal(await tab.composer().inputValue(), '');
    assert.doesNotMatch(await stored(tab), /payout/);
  }
});

test('the docs’ example keeps a conversation across tabs, for its user only', async (t) => {
  const agent = await plainAgent(t, {
    get: (response) => response.sendStatus(204),
    post: (response, { text }) => response.json({ text: `About ${text}` }),
  });
  const [, example] = printed('persistence', 'html');
  const page = await visit(t, example.replace('https://agent.example/ui', agent.url));
  await page.say('one');
  await until(async () => /About one/.test(await stored(page)));
  const other = await page.tab();
  await other.say('two');
  await page.shows('About two');
  await page.say('three');
  await other.shows('About three');
  assert.deepEqual([await said(page), await said(other)], Array(2).fill(['one', 'two', 'three']));
  assert.equal(new Set(agent.posts.map(({ query }) => query.a2uiContextId)).size, 1);
  await page.locator('a2ui-chat').evaluate((element) => (element.user = 'someone else'));
  await until(async () => !(await said(page)).length && !(await said(other)).length);
  assert.doesNotMatch(await stored(page), /About/);

  // The other tab still names the last user, and must not disturb the new one.
  await page.say('four');
  await other.say('five');
  await Promise.all([page.shows('About four'), other.shows('About five')]);
  await until(async () => /About four/.test(await stored(page)));
  assert.deepEqual([await said(page), /five/.test(await stored(page))], [['four'], false]);
});

test('a page in the back-forward cache holds no words, and asks the agent again when it returns', async (t) => {
  const { url } = await kitBehindProxy(t, assistant().answer);
  const page = await visit(t, chat(url()));
  // The driver turns that cache off, so the page gets its events from here.
  const transition = (type) =>
    page.evaluate((type) => dispatchEvent(new PageTransitionEvent(type, { persisted: true })), type);
  await page.say('fees');
  await page.shows('About fees, yes.');
  await page.composer().fill('draft');
  await transition('pagehide');
  assert.deepEqual([await said(page), await page.composer().inputValue()], [[], '']);
  await transition('pageshow');
  await page.shows('About fees, yes.');
  assert.deepEqual([await said(page), await page.composer().inputValue()], [['fees'], 'draft']);
});

test('a lone surface starts afresh unless it has persist, and conversation-id names it', async (t) => {
  const agent = await plainAgent(t, {
    get: (response) => response.json(form()),
    post: (response) => response.json(data('/status', 'Saved')),
  });
  const page = await visit(
    t,
    surface(`${agent.url}?a`) + surface(agent.url, 'persist="tab" conversation-id="claim-7"'),
  );
  const elements = await page.locator('a2ui-surface').all();
  for (const element of elements) {
    await element.getByRole('button').click();
    await element.getByText('Saved').waitFor();
    await note(element).fill('draft');
  }
  await page.reload();
  await Promise.all([elements[0].getByText('Ready').waitFor(), elements[1].getByText('Saved').waitFor()]);
  assert.deepEqual([await note(elements[0]).inputValue(), await note(elements[1]).inputValue()], ['', 'draft']);
  assert.equal(agent.posts[1].query.a2uiContextId, 'claim-7');
});

test('with storage blocked the chat works, and asks before leaving an action that has not arrived', async (t) => {
  const { url, proxy } = await kitBehindProxy(t, desk().agent);
  const block = `<script>for (const name of ['localStorage', 'sessionStorage'])
    Object.defineProperty(window, name, { get() { throw new DOMException('Blocked.', 'SecurityError'); } });</script>`;
  const page = await visit(t, chat(url()), { head: block + WITH_CHAT });
  const asks = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  await page.shows('Ready');
  proxy.down();
  await page.press('Save');
  await page.shows('Waiting for the network…');
  assert.equal(await asks(), true);
  proxy.up();
  await page.shows('Saved');
  await becomes(asks, false);
  await page.locator('a2ui-chat').evaluate((element) => element.reset());
  await page.shows('Ready');
  assert.deepEqual(page.errors, []);
});

test('the inspector loads a log that it saved', async (t) => {
  const head = `${WITH_CHAT}<script src="/dist/a2ui-inspector.min.js"></script>`;
  const page = await visit(t, '<a2ui-chat id="c"></a2ui-chat><a2ui-inspector for="c"></a2ui-inspector>', { head });
  await page.push([{ text: 'Then' }, form('Earlier')], '#c');
  const saved = await page.locator('a2ui-inspector').evaluate((inspector) => inspector.toJsonl());
  await page.push([{ text: 'Now' }, data('/status', 'Later')], '#c');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.press('Load')]);
  const buffer = Buffer.from(`\uFEFF${saved.replaceAll('\n', '\r\n')}`);
  await chooser.setFiles({ name: 'a2ui-log.jsonl', mimeType: 'application/jsonl', buffer });
  await page.getByRole('log').getByText('Earlier').waitFor();
  assert.deepEqual((await page.getByRole('log').ariaSnapshot()).match(/Then|Now|Earlier|Later/g), ['Then', 'Earlier']);
  assert.deepEqual(await page.seen('error'), []);
});

test('a page that names its user a moment late keeps the conversation, and one that never does wipes it', async (t) => {
  const { url } = await kitBehindProxy(t, assistant().answer);
  const page = await visit(t, chat(url()));
  const signIn = () => page.locator('a2ui-chat').evaluate((element) => (element.user = 'ann'));
  const reload = async () => {
    await page.reload();
    await page.locator('a2ui-chat').evaluate((element) => element.updateComplete);
  };
  await signIn();
  await page.say('fees');
  await page.shows('About fees, yes.');
  await page.clock.install({ time: Date.now() });
  await page.clock.pauseAt(Date.now() + 60_000);
  await reload();
  assert.deepEqual(await said(page), []);
  await signIn();
  await until(async () => (await said(page)).join() === 'fees');

  await reload();
  await page.clock.resume();
  await page.clock.fastForward(5000);
  await page.shows('Ready');
  assert.deepEqual([await said(page), /"ann/.test(await stored(page))], [[], false]);
});

test('on a phone, a chat that comes back open has the focus on its transcript, and raises no keyboard', async (t) => {
  const { url } = await kitBehindProxy(t, assistant().answer);
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
  const head = `<meta name="viewport" content="width=device-width">${TAG}`;
  const page = await visit(t, chat(url(), 'launcher'), { ...phone, head });
  await page.button('Open chat').tap();
  await page.say('fees');
  await page.shows('About fees, yes.');
  await page.reload();
  await page.shows('About fees, yes.');
  await becomes(() => page.locator('.panel:modal [part~=transcript]:focus').count(), 1);
});

test('two tabs that are in a turn at once both stay in the history that an AG-UI agent is sent', async (t) => {
  const [inputs, both] = [[], gate()];
  const routes = (app) =>
    app.post('/agent', express.json(), async ({ body }, response) => {
      const question = body.messages.at(-1).content;
      stream(response).write(sse({ type: 'RUN_STARTED' }));
      if (inputs.push(body) === 3) both.open();
      if (inputs.length === 2) await both;
      response.end(sse(say(question, `Re ${question}`)) + sse(FINISHED));
    });
  const page = await visit(t, chat('/agent', 'protocol="ag-ui" persist="browser"'), { routes });
  await page.say('one');
  await until(async () => /Re one/.test(await stored(page)));
  const other = await page.tab();
  await other.shows('Re one');
  await page.say('two');
  await other.say('three');
  for (const tab of [page, other]) await Promise.all([tab.shows('Re two'), tab.shows('Re three')]);
  const history = () =>
    page.evaluate(
      () => JSON.parse(Object.entries(localStorage).find(([key]) => key.endsWith('snapshot'))[1]).kept.protocol.history,
    );
  await until(async () => (await history()).length === 6);
  await page.reload();
  await page.say('four');
  await page.shows('Re four');
  const contents = inputs[3].messages.map(({ content }) => content);
  assert.deepEqual(contents.toSorted(), ['Re one', 'Re three', 'Re two', 'four', 'one', 'three', 'two']);
});
