import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import express from 'express';
import { CONTENT_SECURITY_POLICY } from '../../demo/server.js';
import { plainAgent, sse, stream } from '../support/agents/plain.js';
import { open, SCRIPT, serve, TAG } from '../support/browser.js';
import { printedFiles } from '../support/docs.js';
import { BASIC, bind, column, create, data, field, text } from '../support/messages.js';
import { openWithTag } from '../support/module-tag.js';

const EXTENDED = 'urn:a2ui-surface:extended:v1';
const badge = { id: 'badge', component: 'Badge', '@catalogId': EXTENDED, label: bind('/state') };
const chart = {
  id: 'root',
  component: 'Chart',
  '@catalogId': EXTENDED,
  data: bind('/months'),
  labelKey: 'month',
  series: [{ key: 'sales', label: 'Sales' }],
};

/** Lets a test refuse or hold back the parts whose names match. */
async function intercept(page, pattern) {
  const gate = { refusing: false, held: Promise.resolve() };
  await page.route(pattern, async (route) => {
    await gate.held;
    await (gate.refusing ? route.abort() : route.continue());
  });
  return gate;
}

test('each part is fetched when the page first needs it, and updateComplete waits for it', async (t) => {
  const page = await openWithTag(t);
  await page.push(create([text('root', 'Plain')]));
  const lazy = ['markdown/markdown', 'elements/text-field', 'extended/', 'chart.js', 'transport/a2a', 'chat/panel'];
  for (const source of [...lazy, 'languages/de', 'inspector/', 'node_modules/ajv'])
    assert.equal(await page.has(source), false, source);

  const components = [column('root', ['bold', 'name', 'badge']), text('bold', '**Bold**'), field('name', 'Name', '/n')];
  await page.push([create([...components, badge], {}, { surfaceId: 'b' }), data('/state', 'Paid', 'b')]);
  for (const shown of [page.locator('strong'), page.getByLabel('Name'), page.getByText('Paid')])
    assert.ok(await shown.isVisible());
  assert.equal(await page.has('chart.js'), false);

  await page.push(create([chart], { months: [{ month: 'May', sales: 3 }] }, { surfaceId: 'c' }));
  assert.ok(await page.has('chart.js'));
  assert.deepEqual([page.errors, await page.seen('error')], [[], []]);
});

test('it announces what the classic scripts do, before any of it is loaded', async (t) => {
  const announced = (page) =>
    page.$eval('a2ui-surface', async (element) => {
      await element.updateComplete;
      return Object.entries(element.capabilities).map(([key, each]) => [key, each.supportedCatalogIds.sort()]);
    });
  const head = SCRIPT + ['extended', 'hours'].map((name) => SCRIPT.replace('surface', name)).join('');
  const [page, classic] = [await openWithTag(t), await openWithTag(t, undefined, { head })];
  assert.deepEqual(await announced(page), await announced(classic));
  assert.equal(await page.has('extended/'), false);
});

test('Markdown never shows as its source while the parser is on its way', async (t) => {
  const page = await openWithTag(t);
  const gate = await intercept(page, /markdown-/);
  let release;
  gate.held = new Promise((resolve) => (release = resolve));
  const pushed = page.push(create([column('root', ['a', 'b']), text('a', 'Plain'), text('b', '**Bold**')]));
  await page.getByText('Plain').waitFor();
  assert.equal(await page.getByText('Bold').count(), 0);
  release();
  await pushed;
  assert.equal(await page.locator('strong').textContent(), 'Bold');
});

for (const [part, pattern, components, shown] of [
  ['a component', /text-field-/, [field('root', 'Name', '/n')], 'Name'],
  ['Markdown', /markdown-/, [text('root', '**Bold**')], 'Bold'],
  ['a catalog', /extended-/, [{ ...badge, id: 'root' }], 'Paid'],
  ['the body', /core-/, [text('root', 'Plain')], 'Plain'],
]) {
  test(`${part} that fails to load gives a notice, and Retry brings it with nothing lost`, async (t) => {
    const page = await openWithTag(t, '');
    const gate = await intercept(page, pattern);
    gate.refusing = true;
    await page.$eval('main', (main) => main.append(document.createElement('a2ui-surface')));
    await page.push([create(components), data('/state', 'Paid')]);
    await page.getByRole('alert').getByText('This content could not be loaded.').waitFor();
    assert.equal((await page.seen('error'))[0].code, 'LOAD_FAILED');
    gate.refusing = false;
    await page.getByRole('button', { name: 'Retry' }).click();
    await page.getByText(shown).waitFor();
    assert.equal(await page.getByRole('alert').count(), 0);
  });
}

test('it works from another origin, with a query, twice, and under the strict policy', async (t) => {
  const cdn = await serve(t, (app) =>
    app.use(express.static('dist', { setHeaders: (response) => response.set('Access-Control-Allow-Origin', '*') })),
  );
  const agent = await plainAgent(t, {
    get: (response) => stream(response).write(sse(create([field('root', 'Name', '/n')])) + sse({ text: '**Hi**' })),
  });
  const tag = (query) => TAG.replace('/dist', cdn.origin).replace('.js', `.js?ver=${query}`);
  const policy = CONTENT_SECURITY_POLICY.replace("'self'", `'self' ${cdn.origin} ${agent.origin}`);
  const page = await openWithTag(t, `<a2ui-chat transport="${agent.url}"></a2ui-chat>`, {
    head: tag(1) + tag(2),
    headers: { 'Content-Security-Policy': policy },
    lang: 'de',
  });
  await page.locator('strong').getByText('Hi').waitFor();
  await page.getByLabel('Name').fill('Ada');
  await page.getByRole('button', { name: 'Senden' }).waitFor();
  assert.deepEqual([page.errors, await page.seen('error')], [[], []]);
});

test('a closed floating chat fetches no body and contacts nobody, and opens with the focus in its composer', async (t) => {
  const agent = await plainAgent(t, { get: (response) => stream(response).write(sse({ text: 'Welcome' })) });
  const page = await openWithTag(t, `<a2ui-chat launcher transport="${agent.url}"></a2ui-chat>`);
  await page.$eval('a2ui-chat', (chat) => chat.updateComplete);
  assert.deepEqual([await page.has('src/state/'), await page.has('chat/panel'), agent.gets], [false, false, []]);
  await page.getByRole('button', { name: 'Open chat' }).click();
  await page.getByRole('log').getByText('Welcome').waitFor();
  await page.keyboard.type('Hello');
  assert.equal(await page.getByRole('textbox', { name: 'Message' }).inputValue(), 'Hello');
});

test('a language and the inspector come when the page has them', async (t) => {
  const page = await openWithTag(t, '<a2ui-surface id="s"></a2ui-surface>');
  await page.push(create([{ id: 'root', component: 'Image', url: 'https://pictures.example/a.png' }]));
  await page.evaluate(() => (document.documentElement.lang = 'de-AT'));
  await page.getByText('Von pictures.example laden').waitFor();
  assert.equal(await page.has('languages/fr'), false);
  await page.$eval('main', (main) => main.insertAdjacentHTML('beforeend', '<a2ui-inspector for="s"></a2ui-inspector>'));
  await page.locator('a2ui-inspector:defined').waitFor();
});

test('on a phone, a part that comes late does not take the focus from a visitor who is writing', async (t) => {
  const card = `<script type="application/a2ui+json">${JSON.stringify(create([field('root', 'Name', '/n')]))}</script>`;
  const page = await open(t, `<a2ui-chat launcher>${card}</a2ui-chat>`, { head: TAG, hasTouch: true });
  const gate = await intercept(page, /text-field-/);
  let release;
  gate.held = new Promise((resolve) => (release = resolve));
  await page.getByRole('button', { name: 'Open chat' }).tap();
  await page.getByRole('textbox', { name: 'Message' }).tap();
  release();
  await page.$eval('a2ui-chat', (element) => element.updateComplete);
  assert.equal(await page.locator('textarea:focus').count(), 1);
});

test('an inspector that fails to load says so, in its place and to the page', async (t) => {
  const page = await openWithTag(t, '<a2ui-surface id="s"></a2ui-surface>');
  (await intercept(page, /inspector-/)).refusing = true;
  await page.$eval('main', (main) => main.insertAdjacentHTML('beforeend', '<a2ui-inspector for="s"></a2ui-inspector>'));
  await page.getByRole('alert').getByText('The inspector could not be loaded.').waitFor();
  assert.deepEqual([(await page.seen('error')).map(({ code }) => code), page.errors], [['LOAD_FAILED'], []]);
});

test('push keeps what it was given, not the object, while it waits for code or for a catalog', async (t) => {
  const page = await openWithTag(t, '');
  await page.evaluate(
    async ([catalogs, message]) => {
      for (const waitsForCatalog of [false, true]) {
        const element = document.querySelector('main').appendChild(document.createElement('a2ui-surface'));
        const copy = structuredClone(message);
        if (waitsForCatalog) element.catalogs = catalogs;
        element.push(copy);
        copy.createSurface.components[0].text = 'Changed';
        await element.updateComplete;
      }
      A2UI.registerCatalog({ catalog: { format: 1, catalogId: 'late', components: {}, functions: {} } });
    },
    [`${BASIC} late`, create([text('root', 'Given')])],
  );
  await page.getByText('Given').nth(1).waitFor();
});

test('the docs’ page with a catalog of its own works, and fetches the compiler by itself', async (t) => {
  const files = printedFiles('catalogs');
  const routes = (app) => {
    for (const name of ['likes.js', 'catalog.json'])
      app.get(`/${name}`, (_, response) => response.type(name).send(files[name]));
    app.get('/agent', (_, response) => response.type('json').send(files['message.json']));
  };
  const page = await openWithTag(t, files['own-catalog.html'], { head: '', routes });
  await page.getByRole('button', { name: '41 likes' }).click();
  await page.getByRole('button', { name: '42 likes' }).waitFor();
});

test('an add-on that is queued gets the whole API', async (t) => {
  const queue =
    '<script>A2UI_ADD_ONS = [({ CatalogElement, lit }) => (window.got = !!CatalogElement && !!lit.html)]</script>';
  const page = await openWithTag(t, '', { head: queue + TAG });
  await page.waitForFunction(() => window.got && A2UI.CatalogElement);
});

test('every script for browsers is ASCII, and has a source map', () => {
  const scripts = ['dist', 'dist/a2ui'].flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name.endsWith('.js'))
      .map((name) => `${folder}/${name}`),
  );
  assert.ok(scripts.includes('dist/a2ui-surface.min.js'));
  for (const script of scripts) {
    // Modules are always read as UTF-8.
    if (script.endsWith('.min.js'))
      assert.equal(/.{0,40}[^\0-\x7f]/.exec(readFileSync(script, 'utf8'))?.[0], undefined);
    assert.ok(JSON.parse(readFileSync(`${script}.map`, 'utf8')).mappings, script);
  }
});
