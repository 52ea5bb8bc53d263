import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open, serve, until } from '../support/browser.js';
import { BASIC, bind, button, call, column, create, data, event, field, text } from '../support/messages.js';
import { draw, shown } from '../support/screen.js';

const PIXEL = 'data:image/gif;base64,R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=';
const image = (id, url) => ({ id, component: 'Image', url, description: id });
const all = (...components) => [
  column(
    'root',
    components.map(({ id }) => id).filter((id) => !id.endsWith('_label')),
  ),
  ...components,
];

/** A second site, which notes every request. */
async function otherSite(t) {
  const requests = [];
  const { origin } = await serve(t, (app) =>
    app.use((request, response) => {
      if (request.url !== '/favicon.ico') requests.push([request.url, request.headers.referer]);
      response
        .set('access-control-allow-origin', '*')
        .type(request.path === '/agent' ? 'json' : 'gif')
        .send(request.path === '/agent' ? '[]' : Buffer.from(PIXEL.split(',')[1], 'base64'));
    }),
  );
  return { origin, requests };
}

test('media from another origin waits for a click, so typed text cannot leave in a URL', async (t) => {
  const { origin, requests } = await otherSite(t);
  const url = call('formatString', { value: `${origin}/p?q=\${/typed}` });
  const page = await draw(t, [
    create(
      all(
        field('f', 'Field', '/typed'),
        image('pic', url),
        text('md', `![md](${origin}/md)`),
        { id: 'v', component: 'Video', url, posterUrl: url },
        { id: 'a', component: 'AudioPlayer', url },
        image('bare', `${origin.slice(5)}/bare`),
      ),
    ),
    create(undefined, undefined, { surfaceId: 'other', catalogId: `${origin}/catalog.json` }),
  ]);
  await page.getByLabel('Field').pressSequentially('ab');
  assert.equal(await page.getByRole('button', { name: new URL(origin).host }).count(), 5);
  await page.getByRole('button', { name: /^pic/ }).click();
  await until(() => requests.length);
  await page.getByLabel('Field').press('c');
  await page.getByRole('button', { name: /^pic/ }).waitFor();
  assert.deepEqual(requests, [['/p?q=ab', undefined]]);
  assert.ok((await page.seen('trace')).some(({ policy }) => policy?.kind === 'media' && policy.decision === 'blocked'));
});

test('media loads by itself from the page, the agent, allowed origins and raster data only', async (t) => {
  const [agent, cdn] = [await otherSite(t), await otherSite(t)];
  const page = await open(
    t,
    `<a2ui-surface transport="${agent.origin}/agent" allowed-origins="${cdn.origin} https://*.example.org"></a2ui-surface>`,
  );
  const allowed = ['/own.gif', `${agent.origin}/a.gif`, `${cdn.origin}/c.gif`, PIXEL, 'https://a.b.example.org/x'];
  const held = [
    'https://example.org/x',
    'https://badexample.org/x',
    'http://a.example.org/x',
    'https://a.example.org:8443/x',
    'https://a.example.org.other.example/x',
    'https://a.example.org@other.example/x',
    '/\\other.example/x',
    'data:image/svg+xml,<svg/>',
  ];
  const never = ['javascript:void 0', 'data:text/html,x', 'ftp://a.example.org/x'];
  const decisions = await page.$eval(
    'a2ui-surface',
    async (element, messages) => {
      element.push(messages);
      await element.updateComplete;
      const shadows = [...element.shadowRoot.querySelectorAll('[part~=image]')].map((host) => host.shadowRoot);
      return shadows.map((shadow) => shadow.querySelector('img, button')?.localName ?? 'none');
    },
    create(all(...[...allowed, ...held, ...never].map((url, i) => image(`i${i}`, url)))),
  );
  assert.deepEqual(decisions, [...allowed.map(() => 'img'), ...held.map(() => 'button'), ...never.map(() => 'none')]);
});

test('openUrl and links open on a click only, with no referrer or opener, and the host may route them', async (t) => {
  const { origin, requests } = await otherSite(t);
  const page = await draw(t, [
    create(
      all(
        ...button('go', 'Terms', { functionCall: call('openUrl', { url: bind('/url') }) }),
        text('md', `[guide](${origin}/guide) [bad](javascript:void(0))`),
      ),
      { url: `${origin}/one` },
    ),
    data('/url', `${origin}/two`),
  ]);
  for (const target of [page.getByRole('button'), page.getByRole('link')]) {
    const [tab] = await Promise.all([page.context().waitForEvent('page'), target.click()]);
    await tab.waitForLoadState();
    assert.equal(await tab.evaluate(() => opener), null);
    await tab.close();
  }
  await page.push(data('/url', 'javascript:void(0)'));
  await page.getByRole('button').click();
  assert.match((await page.seen('error'))[0].message, /http/);
  await page.evaluate(() => addEventListener('a2ui-navigate', (event) => event.preventDefault()));
  await page.getByRole('link').click();
  assert.deepEqual(
    (await page.seen('navigate')).map(({ url }) => new URL(url).pathname),
    ['/two', '/guide', '/guide'],
  );
  assert.deepEqual(
    [requests, await page.seen('send'), page.context().pages().length],
    [
      [
        ['/two', undefined],
        ['/guide', undefined],
      ],
      [],
      1,
    ],
  );
});

test('markup from the agent stays text', async (t) => {
  const markup = '<img src="/x" onerror="window.ran=1"><style>*{color:red}</style>';
  const page = await draw(
    t,
    create(
      all(text('a', markup), text('b', `**B** ${markup}`), field('c', markup, '/c'), {
        id: 'd',
        component: 'Icon',
        name: { svgPath: `"/>${markup}` },
      }),
    ),
  );
  assert.equal((await shown(page)).join('').split(markup).length - 1, 3);
  assert.equal(await page.locator('a2ui-surface img').count(), 0);
});

test('a trace names what happened and holds no user data', async (t) => {
  const page = await draw(
    t,
    create(
      all(
        field('f', 'Field', '/f'),
        ...button('go', 'Go', event('save', { f: bind('/f') })),
        text('bad', ['SECRET']),
        text('loop', call('@index', {})),
        image('i', 'https://other.example/SECRET'),
      ),
      { f: 'SECRET' },
      { sendDataModel: true },
    ),
  );
  await page.getByRole('button', { name: 'Go' }).click();
  const traces = await page.seen('trace');
  const common = {
    protocolVersion: '1.0',
    surfaceId: 's',
    catalogId: BASIC,
    rendererVersion: traces[0].rendererVersion,
  };
  assert.deepEqual(traces[0], {
    ...common,
    direction: 'in',
    messageType: 'createSurface',
    errors: [{ code: 'VALIDATION_FAILED', severity: 'error' }],
  });
  assert.deepEqual(traces.at(-1), { ...common, direction: 'out', messageType: 'action', actionName: 'save' });
  assert.ok(traces.some(({ direction, errors }) => direction === 'local' && errors?.[0].code === 'EXPRESSION_ERROR'));
  assert.doesNotMatch(JSON.stringify(traces), /SECRET/);
});

test('the strict attribute refuses a whole message', async (t) => {
  const page = await draw(t, create(all(text('a', 'A'), text('b', 'B', { color: 'red' }))), { attributes: 'strict' });
  assert.deepEqual([await shown(page), (await page.seen('error')).map(({ severity }) => severity)], [[], ['error']]);
});
