/** A single-page app that routes to a receipt as soon as Save is pressed. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { kitBehindProxy } from '../support/agents/behind-proxy.js';
import { desk, form } from '../support/agents/desk.js';
import { reported, surface } from '../support/agents/page.js';
import { plainAgent } from '../support/agents/plain.js';
import { visit } from '../support/agents/site.js';
import { until } from '../support/browser.js';

const removeOnAction = (page) =>
  page.evaluate(() => addEventListener('a2ui-action', ({ target }) => (window.gone = target).remove(), { once: true }));
const closes = (page) => page.waitForFunction(() => window.gone.status === 'idle');
const asksBeforeLeaving = (page) =>
  page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

test('an action arrives once, however long the network is down, and a removed element sends nothing', async (t) => {
  const state = desk();
  const { url, proxy } = await kitBehindProxy(t, state.agent);
  const page = await visit(t, surface(url()));
  await page.clock.install();
  await page.shows('Ready');
  await removeOnAction(page);
  proxy.down();
  await page.press('Save');
  await page.waitForFunction(() => window.gone.status === 'offline');
  await page.clock.fastForward('30:00');
  assert.equal(await asksBeforeLeaving(page), true);
  proxy.up();
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await closes(page);
  await until(() => state.saves().length);
  assert.deepEqual([state.saves().length, await asksBeforeLeaving(page)], [1, false]);
  assert.equal(await page.evaluate(() => window.gone.send('Hello')), false);
});

test('an action arrives though the page gives the element another agent', async (t) => {
  const state = desk();
  const { url, proxy } = await kitBehindProxy(t, state.agent);
  const receipt = await plainAgent(t, { get: (response) => response.json(form('Receipt')) });
  const page = await visit(t, surface(url()));
  await page.shows('Ready');
  proxy.down();
  await page.press('Save');
  await page.locator('a2ui-surface').evaluate((element, url) => (element.transport = url), receipt.url);
  await page.shows('Receipt');
  proxy.up();
  await until(() => state.saves().length);
  assert.deepEqual([receipt.received, page.errors], [[], []]);
});

test('a kept chat that comes back meanwhile goes on with the action, and reset() ends one', async (t) => {
  const state = desk();
  const { url, proxy } = await kitBehindProxy(t, state.agent);
  const chat = `<a2ui-chat transport="${url()}"></a2ui-chat>`;
  const page = await visit(t, chat);
  const route = (html) => page.locator('main').evaluate((main, html) => (main.innerHTML = html), html);
  await page.shows('Ready');
  await page.composer().fill('half a thought');
  await removeOnAction(page);
  proxy.down();
  await page.press('Save');
  await route(chat);
  await page.shows('Waiting for the network…');
  proxy.up();
  await page.shows('Saved');
  assert.deepEqual([state.saves().length, await page.composer().inputValue()], [1, 'half a thought']);

  await page.waitForFunction(() => !document.querySelector('a2ui-chat').session.busy);
  await removeOnAction(page);
  proxy.down();
  await page.press('Save');
  await route(`<a2ui-chat launcher persist="none" transport="${url()}" catalogs="none"></a2ui-chat>`);
  await page
    .locator('a2ui-chat')
    .evaluate(async (other) => (other.push([]), await other.updateComplete, other.reset()));
  await closes(page);
  assert.equal(await asksBeforeLeaving(page), false);
});

test('a hand-written server gets what was pressed offline, and the page hears of what may have failed', async (t) => {
  const agent = await plainAgent(t, {
    get: (response) => response.json(form()),
    post: (response, _, count) => response.sendStatus(count === 1 ? 202 : 503),
  });
  const page = await visit(t, surface(agent.url));
  await page.shows('Ready');
  await removeOnAction(page);
  await page.context().setOffline(true);
  await page.waitForFunction(() => !navigator.onLine);
  await page.press('Save');
  await page.waitForFunction(() => window.gone.session.outbox.failed.length);
  await page.context().setOffline(false);
  await closes(page);
  assert.equal(agent.received.length, 1);

  await page.reload();
  await removeOnAction(page);
  await page.press('Save');
  assert.equal((await reported(page, /503/)).code, 'SEND_FAILED');
  await closes(page);
  assert.equal(agent.received.length, 2);
});
