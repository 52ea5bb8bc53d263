/** Apps inside a surface, as a page and its visitor use them. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createHandler } from '../../src/agent/index.js';
import { toNodeListener } from '../../src/agent/node.js';
import {
  APP_SCRIPTS,
  frameHtml,
  IFRAME,
  MCP,
  mcpApp,
  mcpHtml,
  srcdocApp,
  surfaceOf,
  testInBrowsers,
} from '../support/apps.js';
import { becomes, open as openPlain, TAG, until } from '../support/browser.js';
import { bind, column, create09, data, field, remove, text, update } from '../support/messages.js';
import { openWithTag } from '../support/module-tag.js';

testInBrowsers('an MCP App shares data both ways, and hears only what is new to it', async (_t, open) => {
  const page = await open();
  const main = async ({ request, write, next, heard }) => {
    await next(({ method }) => method === 'ui/notifications/tool-result');
    write('player', 1, '/score');
    await request('ui/update-model-context', { structuredContent: { level: 2 } });
    await next(({ params }) => params?.value === 'Ada!');
    const price = await request('ui/requests/function-call', { call: 'formatNumber', args: { value: 1200 } });
    const news = heard.filter(({ method }) => /tool-|data-model/.test(method)).map(({ params }) => params);
    write('found', { news, price: price.result });
  };
  const app = mcpApp(mcpHtml(main), {
    allowedFunctions: { formatNumber: {} },
    data: { paths: { player: '/player', toolInput: '/input', toolResult: '/result', modelContext: '/context' } },
  });
  const model = { player: { name: 'Ada', score: 0 }, input: { game: 'go' }, result: { won: true } };
  await page.push(surfaceOf([field('name', 'Name', '/player/name'), app], model));
  assert.deepEqual(await page.value('context'), { level: 2 });
  await page.tab.click('>>> input');
  await page.tab.keyboard.press('End');
  await page.tab.keyboard.type('!');
  assert.deepEqual(await page.value('found'), {
    news: [
      { arguments: { game: 'go' } },
      { key: 'player', value: { name: 'Ada', score: 0 } },
      { content: [{ type: 'text', text: '{"won":true}' }], structuredContent: { won: true } },
      { key: 'player', subpath: '/name', value: 'Ada!' },
    ],
    price: { status: 'success', result: '1,200' },
  });
  assert.deepEqual((await page.data()).player, { name: 'Ada!', score: 1 });
  assert.deepEqual([await page.seen('error'), await page.seen('violation')], [[], []]);
});

testInBrowsers('an app follows the theme and the language, and sets its height', async (_t, open) => {
  const page = await open({ head: TAG });
  const main = async ({ host, notify, write, next }) => {
    write('found', host.hostContext);
    notify('ui/notifications/size-changed', { height: 1e6 });
    await next(({ params }) => params?.theme === 'dark');
    await next(({ params }) => params?.styles?.variables['--color-text-primary'] === 'rgb(244, 244, 245)');
    await next((message) => message.params?.locale === 'de');
    write('dark', true);
  };
  await page.push(surfaceOf([mcpApp(mcpHtml(main), { title: 'Map', data: { paths: { dark: '/dark' } } })]));
  const { theme, locale } = await page.value('found');
  assert.deepEqual([theme, locale], ['light', 'en']);
  await page.inSurface((element) => Object.assign(element, { theme: 'dark', lang: 'de' }) && null);
  await page.value('dark');
  assert.deepEqual(await page.tab.$eval('>>> iframe', (frame) => [frame.title, frame.offsetHeight]), ['Map', 2000]);
});

testInBrowsers(
  'an app keeps its state while its siblings change, works after a move, and ends with its surface',
  async (_t, open) => {
    const page = await open();
    const main = async ({ init, write, next }) => {
      const run = Math.random();
      for (let round = init.initialData.round; ; round++) {
        write('found', { run, round });
        await next(({ key, value }) => key === 'round' && value > round);
      }
    };
    async function runInRound(round) {
      await page.push(data('/round', round));
      await until(async () => (await page.data()).found?.round === round, `round ${round}`);
      return (await page.data()).found.run;
    }
    const app = srcdocApp(frameHtml(main), { data: { paths: { round: '/round' } } });
    await page.push(surfaceOf([text('one', 'One'), text('two', 'Two'), app], { round: 1 }));
    const run = await runInRound(1);
    await page.push(
      update([column('root', ['new', 'app', 'two', 'one']), text('new', 'New'), { ...app, height: 150 }]),
    );
    assert.equal(await runInRound(2), run);
    const drawn = await page.tab.$eval('>>> a2s-column', ({ children }) =>
      [...children].map(({ props }) => props.text ?? props.height),
    );
    assert.deepEqual(drawn, ['New', 150, 'Two', 'One']);
    assert.equal(await page.tab.$eval('>>> iframe', (frame) => frame.offsetHeight), 150);

    await page.push(update([column('root', ['one', 'box']), column('box', ['app'])]));
    await runInRound(3);
    await page.push(remove());
    assert.equal(await page.frames(), 0);
  },
);

testInBrowsers('an MCP App may save before it is replaced or removed, and is hidden meanwhile', async (_t, open) => {
  const page = await open();
  const main = async ({ request, write, next }) => {
    write('found', document.title);
    const { id } = await next(({ method }) => method === 'ui/resource-teardown');
    write('draft', `Draft of ${document.title}`);
    await request('tools/call', { name: 'save', arguments: { from: document.title } });
    parent.postMessage({ jsonrpc: '2.0', id, result: {} }, '*');
  };
  const app = (name) =>
    mcpApp(mcpHtml(main, `<title>${name}</title>`), { allowedTools: ['save'], data: { paths: { draft: `/${name}` } } });
  async function show(name) {
    await page.push(update([column('root', ['box']), column('box', ['app']), app(name)]));
    await becomes(async () => (await page.data()).found, name);
  }
  const inView = () => page.tab.$$eval('>>> iframe', (frames) => frames.filter((each) => each.offsetHeight).length);

  await page.push(surfaceOf([]));
  await show('first');
  await show('second');
  assert.deepEqual([await page.value('first'), await inView()], ['Draft of first', 1]);
  await page.push(update([column('root', [])]));
  assert.deepEqual([await inView(), await page.value('second')], [0, 'Draft of second']);
  await becomes(page.frames, 0);

  await show('third');
  await page.push(remove());
  assert.equal(await inView(), 0);
  await page.problem(/surface has been deleted/);
  await becomes(() => page.tab.$$eval('>>> [part=surface]', (all) => all.length), 0);
  assert.deepEqual(
    (await page.seen('action')).map(({ context }) => context.from),
    ['first', 'second'],
  );
});

const withSandbox = (t, sandbox = '/dist/a2ui/sandbox.html') =>
  openPlain(t, `<a2ui-surface sandbox="${sandbox}"></a2ui-surface>`, { head: APP_SCRIPTS });
const announced = (page) => page.$eval('a2ui-surface', ({ capabilities }) => JSON.stringify(capabilities));

test('an MCP App that never says it has saved is ended all the same', async (t) => {
  const page = await withSandbox(t);
  await page.push(surfaceOf([mcpApp(mcpHtml(({ write }) => write('found', true)))]));
  await page.waitForFunction(() => document.querySelector('a2ui-surface').getDataModel()?.found);
  await page.clock.install();
  await page.push(remove());
  await page.clock.fastForward(15_000);
  await becomes(() => page.locator('iframe').count(), 0);
});

test('without `sandbox`, apps are not announced, and the error names the attribute', async (t) => {
  const page = await openPlain(t, undefined, { head: APP_SCRIPTS });
  assert.doesNotMatch(await announced(page), /mcp|iframe/);
  await page.push(surfaceOf([text('note', 'Still here'), mcpApp('<p>App')]));
  await page.getByText('Still here').waitFor();
  assert.match((await page.seen('error'))[0].message, /"sandbox" attribute/);
  assert.equal(page.frames().length, 1);

  await page.$eval('a2ui-surface', (element) => element.setAttribute('sandbox', '/dist/a2ui/sandbox.html'));
  for (const id of [MCP, IFRAME]) assert.ok((await announced(page)).includes(id));
});

test('an agent on the kit gets each action that its apps list, and its answer reaches them', async (t) => {
  const frame = async ({ post, write, next }) => {
    for (const n of [1, 2]) post({ type: 'a2ui_action', action: 'pick', data: { n } });
    write('found', (await next(({ key }) => key === 'done')).value);
  };
  const components = [
    srcdocApp(frameHtml(frame), { allowedEvents: { pick: {} }, data: { paths: { done: '/done' } } }),
    mcpApp(
      mcpHtml(({ request }) => request('tools/call', { name: 'save', arguments: { n: 3 } })),
      { id: 'mcp', allowedTools: ['save'] },
    ),
  ];
  const heard = [];
  const handler = createHandler(function* ({ message: { action } }) {
    if (!action) return yield surfaceOf(components);
    if (heard.push(`${action.name} ${action.context.n}`) === 3) yield data('/done', 'All three');
  });
  t.after(handler.close);
  const page = await openPlain(
    t,
    '<a2ui-surface transport="/agent" sandbox="/dist/a2ui/sandbox.html"></a2ui-surface>',
    {
      head: APP_SCRIPTS,
      routes: (app) => app.use('/agent', toNodeListener(handler)),
    },
  );
  await until(() => page.$eval('a2ui-surface', (element) => element.getDataModel()?.found === 'All three'));
  assert.deepEqual(heard.sort(), ['pick 1', 'pick 2', 'save 3']);
  assert.deepEqual(await page.seen('error'), []);
});

test('a CMS div cannot turn apps on', async (t) => {
  const div = '<div data-a2ui-surface data-sandbox="/dist/a2ui/sandbox.html" data-app-origins="*"></div>';
  const page = await openPlain(t, div, { head: APP_SCRIPTS });
  await page.locator('a2ui-surface').waitFor({ state: 'attached' });
  assert.doesNotMatch(await announced(page), /mcp|iframe/);
});

test('the module tag fetches nothing for apps until one is drawn, and the bridge only for an MCP App', async (t) => {
  const page = await openWithTag(t, '<a2ui-surface sandbox="/dist/a2ui/sandbox.html"></a2ui-surface>');
  await page.push(surfaceOf([text('note', 'A card')]));
  assert.ok((await announced(page)).includes(MCP));
  for (const source of ['src/apps/', 'catalogs/mcp/', 'catalogs/iframe/']) assert.equal(await page.has(source), false);
  await page.push(surfaceOf([srcdocApp('<p>App')]));
  assert.deepEqual([await page.has('src/apps/'), await page.has('ext-apps')], [true, false]);
});

test('a sandbox that does not answer gives a notice, and an error with the likely causes', async (t) => {
  const page = await withSandbox(t, '/missing.html');
  await page.push(surfaceOf([srcdocApp('<p>App')]));
  await page.getByText('This app has stopped.').waitFor();
  assert.match((await page.seen('error'))[0].message, /did not answer.*frame-src/);
});

test('apps in a template have their own rows, in v0.9 too, and only so many run at once', async (t) => {
  const page = await withSandbox(t);
  const { '@catalogId': _, ...app } = srcdocApp(
    `url_encoded:${encodeURIComponent(frameHtml(({ init, write }) => write('found', init.initialData.n * 2)))}`,
    { height: bind('n'), data: { paths: { found: 'double', n: 'n' } } },
  );
  const rows = Array.from({ length: 26 }, (_, i) => ({ n: i + 1 }));
  const list = column('root', { componentId: 'app', path: '/rows' });
  await page.push(create09([list, app], { rows }, { catalogId: IFRAME.replace('v1_0', 'v0_9') }));
  const doubles = () => page.$eval('a2ui-surface', (element) => element.getDataModel().rows.map((row) => row.double));
  await until(async () => (await doubles()).filter(Boolean).length === 24);
  assert.deepEqual(
    await doubles(),
    rows.map(({ n }) => (n > 2 ? n * 2 : undefined)),
  );
  await page.getByRole('button', { name: 'Start it' }).first().click();
  await until(async () => (await doubles())[0] === 2);
  assert.equal(await page.locator('iframe').count(), 24);
});
