/** Servers that know nothing of the widget's needs. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { form } from '../support/agents/desk.js';
import { reported, surface } from '../support/agents/page.js';
import { plainAgent, sse, stream } from '../support/agents/plain.js';
import { visit } from '../support/agents/site.js';
import { becomes, TAG, until } from '../support/browser.js';
import { create, text } from '../support/messages.js';

const streaming = (t) => plainAgent(t, { get: (response) => stream(response).write(sse(form())) });

test('seven endless streams on HTTP/1.1 leave a connection for clicks, and the rest wait their turn', async (t) => {
  const agent = await streaming(t);
  const page = await visit(t, [1, 2, 3, 4, 5, 6, 7].map((n) => surface(`${agent.url}?n=${n}`)).join(''));
  const drawn = page.locator('a2ui-surface', { hasText: 'Ready' });
  await reported(page, /HTTP\/1\.1 allows six connections.*HTTP\/2 or a WebSocket/);
  await becomes(() => drawn.count(), 5);
  await page.press('Save');
  await until(() => agent.received.length);
  assert.equal(agent.gets.length, 5);
  await drawn.evaluateAll((elements) => elements.slice(-3).forEach((element) => element.remove()));
  await becomes(() => drawn.count(), 4);
});

test('a hidden tab gives its stream to the one in front, and gets it back on returning', async (t) => {
  const agent = await streaming(t);
  const page = await visit(t, [1, 2, 3, 4, 5].map((n) => surface(`${agent.url}?n=${n}`)).join(''));
  // The driver keeps every tab in front.
  const hide = (tab, value) =>
    tab.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
    }, value);
  const openIn = (tab) => () =>
    tab.$$eval('a2ui-surface', (all) => all.filter(({ status }) => status === 'open').length);
  await becomes(openIn(page), 5);
  await hide(page, true);
  const other = await page.tab();
  await other.shows('Ready');
  await other.close();
  await hide(page, false);
  await becomes(openIn(page), 5);
});

const block = (id) =>
  `<a2ui-json>${JSON.stringify(create([text('root', `Card ${id}`)], {}, { surfaceId: id }))}</a2ui-json>`;
const ANSWER = [
  { text: `Lane 4 is free. ${block('a')} Book it?` },
  ...`Or this: ${block('b')} Quote \`B7\``.match(/.{1,7}/g).map((piece) => ({ text: piece, id: 'answer' })),
];

for (const [name, server] of Object.entries({
  'a stream': { get: (response) => stream(response).write(ANSWER.map((piece) => sse(piece)).join('')) },
  'a reply': { get: (response) => response.sendStatus(204), post: (response) => response.json(ANSWER) },
  'a socket': { socket: (client) => ANSWER.forEach((piece) => client.send(JSON.stringify(piece))) },
})) {
  test(`A2UI inside {text} on ${name} is drawn in its place, and never shown as JSON`, async (t) => {
    const agent = await plainAgent(t, server);
    const page = await visit(t, `<a2ui-chat transport="${agent.url}"></a2ui-chat>`, { head: TAG });
    if (server.post) await page.say('Lanes?');
    const words = async () => (await page.seen('text')).map((piece) => piece.text).join('');
    await becomes(words, 'Lane 4 is free.  Book it?Or this:  Quote `B7`');
    await page.getByRole('log').getByText('B7').waitFor();
    assert.match(await page.getByRole('log').ariaSnapshot(), /Lane 4.*Card a.*Book it.*Or this.*Card b.*Quote/s);
    assert.deepEqual(await page.seen('error'), []);
  });
}
