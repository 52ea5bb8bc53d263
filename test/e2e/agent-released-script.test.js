/** The scripts of release 0.1.0, as they were published, against today's kit. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { desk } from '../support/agents/desk.js';
import { open, until, whenIdle } from '../support/browser.js';
import { gate, startKit } from '../support/kit/visitor.js';
import { data } from '../support/messages.js';
import { faultyProxy } from '../support/proxy.js';

const head = ['surface', 'chat'].map((name) => `<script src="/0.1.0/a2ui-${name}.min.js"></script>`).join('');
const routes = (app) =>
  app.get('/0.1.0/:file', ({ params }, response) => {
    const script = readFileSync(new URL(`../fixtures/0.1.0/${params.file}.gz`, import.meta.url));
    response.type('js').set('Content-Encoding', 'gzip').send(script);
  });

async function openChat(t, transport, more = '') {
  const page = await open(t, `<a2ui-chat transport="${transport}" ${more}></a2ui-chat>`, { head, routes });
  return Object.assign(page, {
    press: (name) => whenIdle(page.getByRole('button', { name, exact: true })).click(),
    shows: (words) => page.getByRole('log').getByText(words).first().waitFor(),
  });
}

for (const scheme of ['http', 'ws']) {
  test(`${scheme}: it is greeted once, acts, resumes to the present state and hears of a failure`, async (t) => {
    const state = desk();
    const site = await startKit(t, state.agent, { origins: ['*'] });
    const proxy = await faultyProxy(t, site.origin);
    const page = await openChat(t, `${proxy.origin.replace('http', scheme)}/?a2uiContextId=c`);
    await page.getByLabel('Note').fill('one');
    await page.press('Save');
    await page.shows('Saved one');

    await page.getByLabel('Note').fill('half typed');
    proxy.down();
    await until(async () => (await page.seen('status')).at(-1).status === 'offline');
    await site.handler.push(
      'c',
      'While you were away',
      ...Array(100).fill(data('/log', 'x'.repeat(1000))),
      data('/status', 'Step 3'),
    );
    proxy.up();
    await Promise.all([page.shows('Step 3'), page.shows('While you were away')]);
    assert.equal(await page.getByLabel('Note').inputValue(), 'half typed');
    assert.equal(await page.getByRole('log').getByText('Good day').count(), 1);

    state.failure = 'The key is sk-123';
    await page.press('Save');
    await page.shows(scheme === 'ws' ? 'could not answer' : 'may not have been sent');
    assert.deepEqual([state.turns.length, page.errors], [3, []]);
  });
}

test('its Stop button stops a turn', async (t) => {
  const state = Object.assign(desk(), { hold: gate() });
  const page = await openChat(t, (await startKit(t, state.agent, { origins: ['*'] })).origin);
  await page.press('Save');
  await page.shows('Saving');
  await page.press('Stop');
  await until(() => state.saves()[0].signal.aborted);
});

test('a message that reaches another process than its stream fails visibly, and the log names the cause', async (t) => {
  const start = () => startKit(t, desk().agent, { origins: ['*'] });
  const [right, wrong] = [await start(), await start()];
  const page = await openChat(t, right.origin, `action-url="${wrong.origin}"`);
  await page.getByRole('textbox', { name: 'Message' }).fill('Hello?');
  await page.press('Send');
  await page.shows('may not have been sent');
  assert.match(wrong.errors[0], /several behind one address/);
});
