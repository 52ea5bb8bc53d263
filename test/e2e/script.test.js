import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { open, SCRIPT, until } from '../support/browser.js';
import { create, text } from '../support/messages.js';
import { printed } from '../support/docs.js';

const source = readFileSync(new URL('../../dist/a2ui-surface.min.js', import.meta.url));
const inline = (tag = 'a2ui-surface') =>
  `<${tag}><p>Fallback</p><script type="application/a2ui+json">${JSON.stringify(create([text('root', 'Grüße **there**')]))}</script></${tag}>`;

for (const [way, head] of Object.entries({
  'in the head': SCRIPT,
  deferred: SCRIPT.replace('src', 'defer src'),
  async: SCRIPT.replace('src', 'async src'),
  'as a module': SCRIPT.replace('src', 'type="module" src'),
  twice: SCRIPT + SCRIPT,
  'joined to other scripts': '<script src="/joined.js"></script>',
})) {
  test(`the script works ${way}, with no further request`, async (t) => {
    const requests = [];
    const routes = (app) => {
      app.get('/joined.js', (_, response) =>
        response
          .type('text/javascript; charset=latin1')
          .send(Buffer.from(`var before = 1${source}\n${source}\n[before]`)),
      );
      app.use((request, _, next) => (requests.push(request.url), next()));
    };
    const page = await open(t, inline(), { head, routes });
    await page.getByText('Grüße there').waitFor();
    assert.equal(await page.getByText('Fallback').isVisible(), false);
    assert.equal((await page.seen('surface-change')).length, 1);
    assert.deepEqual([page.errors, page.blocked, requests.filter((url) => url !== '/favicon.ico')], [[], [], []]);
  });
}

test('a tag that another library has taken gets one warning, and define() gives another name', async (t) => {
  const foreign =
    '<script>warnings = []; console.warn = (text) => warnings.push(text); customElements.define("a2ui-surface", class extends HTMLElement {})</script>';
  const page = await open(t, `${inline('my-surface')}<script>A2UI.define('my-surface')</script>`, {
    head: foreign + SCRIPT + SCRIPT,
  });
  await page.getByText('Grüße there').waitFor();
  assert.match((await page.evaluate('warnings')).join('|'), /^[^|]*A2UI\.define[^|]*$/);
  assert.deepEqual(page.errors, []);
});

test('the protocol page’s messages draw', async (t) => {
  const page = await open(t);
  await page.push(printed('protocol', 'json')[0]);
  await page.getByText('Hello').waitFor();
  assert.deepEqual(await page.seen('error'), []);
});

test('the conformance page’s example refuses a message that would be repaired', async (t) => {
  const nearMiss = printed('protocol', 'json')[0].replace('"@path"', '"path"');
  const routes = (app) => app.get('/agent', (_, response) => response.type('application/jsonl').send(nearMiss));
  const page = await open(t, printed('conformance', 'html')[0], { routes });
  const { code, severity } = await until(async () => (await page.seen('error'))[0]);
  assert.deepEqual([code, severity], ['VALIDATION_FAILED', 'error']);
});

test('the element page’s example asks before it sends an action', async (t) => {
  const page = await open(t, printed('element', 'html')[1]);
  for (const [answer, sent] of [
    ['dismiss', 0],
    ['accept', 1],
  ]) {
    page.once('dialog', (dialog) => dialog[answer]());
    await page.getByRole('button', { name: 'Cancel order' }).click();
    assert.equal((await page.seen('send')).length, sent);
    // The agent's word ends the time in which a second click would be a repeat.
    await page.push({ text: 'Anything else?' });
  }
});
