import assert from 'node:assert/strict';
import { test } from 'node:test';
import { send, serveFeedback } from '../hosts/support/feedback.js';
import { open } from '../support/browser.js';
import { create, text } from '../support/messages.js';

test('properties and listeners set before the script loads are kept, as is a push right after', async (t) => {
  let agent;
  const page = await open(t, undefined, { head: '', routes: (app) => (agent = serveFeedback(t, app)) });
  await page.$eval(
    'a2ui-surface',
    (element, message) => {
      element.transport = '/hosts/agent';
      element.fetch = (url, init) => fetch(url, { ...init, headers: { ...init.headers, Authorization: 'Early' } });
      element.addEventListener('a2ui-action', ({ detail }) => (window.heard = detail.name));
      customElements.whenDefined('a2ui-surface').then(() => element.push(message));
    },
    create([text('root', 'Pushed')]),
  );
  await page.addScriptTag({ url: '/dist/a2ui-surface.min.js' });
  await send(page, 3);
  assert.ok(await page.getByText('Pushed').isVisible());
  assert.equal(await page.evaluate(() => window.heard), 'rate');
  assert.deepEqual(
    agent.requests.map((headers) => headers.authorization),
    ['Early', 'Early'],
  );
});
