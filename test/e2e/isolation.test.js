import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open, serve, until } from '../support/browser.js';
import { bind, button, create, data, event, text } from '../support/messages.js';
import { officialExamples } from '../support/official.js';

const SURFACE = '<a2ui-surface></a2ui-surface>';
const HOSTILE = `html { font-size: 62.5% }
  * { margin: 0; padding: 0; box-sizing: content-box; line-height: 3; font-weight: 900; font-size: 9px; color: purple }
  body { text-transform: uppercase; letter-spacing: 4px; word-spacing: 9px; text-align: right; font-style: italic;
    text-indent: 3em; white-space: pre; text-shadow: 1px 1px red; font-variant: small-caps; word-break: break-all }
  div:empty, span, label { display: none } button, input, p, h2, svg { all: unset !important }`;

test('a hostile page changes no pixel', async (t) => {
  const pictures = [];
  for (const style of ['', HOSTILE]) {
    const page = await open(
      t,
      `<style>body { margin: 0; width: 420px; font-family: sans-serif } ${style}</style>${SURFACE}`,
    );
    for (const { file, messages } of officialExamples('v1_0'))
      if (/login|markdown|recipe|invitation/.test(file)) await page.push(messages);
    pictures.push(await page.locator('a2ui-surface').screenshot());
  }
  assert.ok(pictures[0].equals(pictures[1]));
});

test('nothing outside the element changes', async (t) => {
  const page = await open(t, `<p>Host text</p><a2ui-surface theme="dark"></a2ui-surface>`, { colorScheme: 'dark' });
  const outside = () =>
    page.evaluate(() => [
      document.documentElement.outerHTML.replace(/<a2ui-surface.*surface>/, ''),
      document.adoptedStyleSheets.length,
      getComputedStyle(document.querySelector('p')).color,
    ]);
  const before = await outside();
  for (const { messages } of officialExamples('v1_0')) await page.push(messages);
  assert.deepEqual(await outside(), before);
  assert.deepEqual(before.slice(1), [0, 'rgb(0, 0, 0)']);
});

test('a dialog escapes a clipped and transformed box', async (t) => {
  const page = await open(t, `<div style="height:60px;overflow:hidden;transform:scale(.9)">${SURFACE}</div>`);
  await page.push(
    create([
      { id: 'root', component: 'Modal', trigger: 'b', content: 't' },
      ...button('b', 'Fees', event('fees')),
      text('t', 'No fee'),
    ]),
  );
  await page.getByRole('button', { name: 'Fees' }).click();
  // A click needs its target to be on top and in view.
  await page.getByText('No fee').click();
  assert.ok((await page.getByText('No fee').boundingBox()).y > 100);
});

test('a click loads that one URL, with no referrer, and not its poster or successor', async (t) => {
  const requests = [];
  const other = await serve(t, (app) =>
    app.use((request, response) => {
      requests.push([request.url, request.headers.referer]);
      // A video that never arrives keeps its player on screen.
      if (request.path === '/a') response.type('svg').send('<svg xmlns="http://www.w3.org/2000/svg"/>');
    }),
  );
  const page = await open(t);
  const offer = page.getByRole('button', { name: /Load from 127/ });
  await page.push(create([{ id: 'root', component: 'Image', url: bind('/url') }], { url: `${other.origin}/a` }));
  await offer.press('Enter');
  await until(() => requests.length);
  await page.locator('img:focus').waitFor();
  await page.push(data('/url', `${other.origin}/a?secret`));
  await offer.waitFor();
  assert.deepEqual(requests, [['/a', undefined]]);

  const video = { id: 'root', component: 'Video', url: `${other.origin}/v`, posterUrl: `${other.origin}/poster` };
  await page.push(create([video], undefined, { surfaceId: 'v' }));
  await page.getByRole('button', { name: /Video/ }).click();
  assert.equal(await page.locator('video').getAttribute('poster'), null);
});

test('every example draws under a strict policy with Trusted Types', async (t) => {
  const policy = "default-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html";
  const page = await open(t, SURFACE, { headers: { 'content-security-policy': policy } });
  const refusals = [];
  page.on('console', (message) => /Content Security|Trusted/.test(message.text()) && refusals.push(message.text()));
  for (const { messages } of officialExamples('v1_0')) await page.push(messages);
  await page.push(create([text('root', 'Caf&eacute;')]));
  await page.getByText('Café', { exact: true }).waitFor();
  assert.deepEqual([refusals, page.errors], [[], []]);
});
