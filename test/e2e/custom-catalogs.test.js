import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { build } from 'esbuild';
import express from 'express';
import { open, SCRIPT, until } from '../support/browser.js';
import { common, kit, own, ROOT, STRICT_POLICY, workspace } from '../support/catalogs.js';
import { bind, column, create, create09, data, event, field, text, update } from '../support/messages.js';
import { dataModel, shown } from '../support/screen.js';
import { printedFiles } from '../support/docs.js';

const COMPILER = '<script src="/dist/a2ui-compiler.min.js"></script>';
const MANUAL = printedFiles('catalogs');
const API_PAGE = printedFiles('component-api');
const SURFACE = '<a2ui-surface transport="/agent" catalogs="example.com:social"></a2ui-surface>';

const bundle = async (contents, resolveDir = ROOT) =>
  (
    await build({
      stdin: { contents, resolveDir },
      bundle: true,
      write: false,
      alias: { 'a2ui-surface': `${ROOT}dist/esm/index.js`, 'a2ui-surface/catalog': `${ROOT}dist/esm/catalog.js` },
      nodePaths: [`${ROOT}node_modules`],
      define: { 'process.env.NODE_ENV': '"production"', __VUE_PROD_DEVTOOLS__: 'false' },
      logLevel: 'error',
    })
  ).outputFiles[0].text;

/** A page beside the manual's files, with an agent that sends the manual's message. */
const site = (t, folder, body, options) =>
  open(t, body, {
    head: '',
    routes(app) {
      app.get('/agent', (_, response) => response.type('json').send(MANUAL['message.json']));
      app.use(express.static(folder), express.static(`${ROOT}dist`));
    },
    ...options,
  });

async function like(page) {
  await page.getByRole('button', { name: '41 likes' }).click();
  await page.getByRole('button', { name: '42 likes' }).waitFor();
  assert.deepEqual([await dataModel(page, 'post'), page.errors, await page.seen('error')], [{ likes: 42 }, [], []]);
}

async function assertStyleable(page) {
  await page.addStyleTag({ content: 'a2ui-surface::part(likes-control) { color: rgb(1, 2, 3) }' });
  await until(() => page.getByRole('button').evaluate((button) => getComputedStyle(button).color === 'rgb(1, 2, 3)'));
}

describe("the manual's component", () => {
  test('is ten lines, and runs with no build', async (t) => {
    assert.equal(MANUAL['likes.js'].trim().split('\n').length, 10);
    const page = await site(t, workspace(t, MANUAL).folder, MANUAL['no-build.html']);
    await like(page);
    await assertStyleable(page);
  });

  test('runs with a build, under a strict policy', async (t) => {
    const { folder, run } = workspace(t, MANUAL);
    run(MANUAL['compile.sh']);
    writeFileSync(`${folder}/app.js`, await bundle(MANUAL['main.js'], folder));
    await like(await site(t, folder, `<script src="app.js"></script>${SURFACE}`, { headers: STRICT_POLICY }));
  });

  test('runs from a classic script that comes before the widget', async (t) => {
    const register = `(window.A2UI_ADD_ONS ??= []).push((A2UI) => A2UI.registerCatalog({ catalog: social, components: { Likes: 'like-counter' } }))`;
    const { folder, run } = workspace(t, { ...MANUAL, 'register.js': register });
    run('compile catalog.json --global social');
    const scripts = ['catalog.compiled', 'register', 'a2ui-surface.min', 'likes'].map(
      (name) => `<script src="${name}.js"></script>`,
    );
    await like(await site(t, folder, scripts.join('') + SURFACE, { headers: STRICT_POLICY }));
  });

  test('runs as a Vue element', async (t) => {
    const { folder } = workspace(t, { ...MANUAL, 'likes.js': await bundle(API_PAGE['vue.js']) });
    const page = await site(t, folder, MANUAL['no-build.html']);
    await like(page);
    await assertStyleable(page);
  });

  test('runs on CatalogElement', async (t) => {
    const { folder, run } = workspace(t, { ...MANUAL, 'likes.js': API_PAGE['likes.js'] });
    run(MANUAL['compile.sh']);
    writeFileSync(`${folder}/app.js`, await bundle(MANUAL['main.js'], folder));
    const page = await site(t, folder, `<script src="app.js"></script>${SURFACE}`);
    await like(page);
    await assertStyleable(page);
  });

  const register = `A2UI.registerCatalog({ catalog: ${MANUAL['catalog.json']}, components: { Likes: 'like-counter' } })`;
  const OWN = '<script src="register.js"></script><script src="likes.js"></script>';
  const withScripts = (t, scripts, options) =>
    site(t, workspace(t, { ...MANUAL, 'register.js': register }).folder, SURFACE + scripts, options);

  test('takes plain JSON in any order of scripts', async (t) => {
    for (const scripts of [COMPILER + SCRIPT + OWN, SCRIPT + OWN + COMPILER]) await like(await withScripts(t, scripts));
  });

  test('names the command if plain JSON cannot be compiled', async (t) => {
    for (const [scripts, headers] of [[SCRIPT + COMPILER + OWN, STRICT_POLICY], [SCRIPT + OWN]]) {
      const page = await withScripts(t, scripts, { headers });
      assert.match(await until(() => page.errors[0]), /a2ui-surface compile catalog\.json/);
    }
  });
});

/** A page with the catalog `kit`, each of whose types is the element `x-type` that `define` defines. */
async function withKit(t, components, define, more) {
  const page = await open(t, undefined, { head: SCRIPT + COMPILER });
  await page.evaluate(define);
  const tags = Object.fromEntries(Object.keys(components).map((type) => [type, `x-${type.toLowerCase()}`]));
  await page.evaluate((registration) => A2UI.registerCatalog(registration), {
    catalog: kit(components, more),
    components: tags,
  });
  return page;
}

test("a property named like one of the DOM's never reaches the DOM", async (t) => {
  const values = {
    title: 'T',
    hidden: 'yes',
    innerHTML: '<b>no</b>',
    onclick: 'window.ran = true',
    style: 'color:red',
    className: 'c',
    remove: 'r',
    href: '/away',
  };
  const names = Object.keys(values);
  const props = Object.fromEntries(names.map((name) => [name, common('DynamicString')]));
  const script = await bundle(`
    import { defineCustomElement, h } from 'vue';
    customElements.define('x-vue', defineCustomElement({ inheritAttrs: false, props: ['title', 'innerHTML', 'onclick', 'style'], setup: (props) => () => h('p', props.title) }));
    customElements.define('x-plain', class extends HTMLElement {});
    customElements.define('x-link', class extends HTMLAnchorElement {}, { extends: 'a' });
    class Own extends HTMLElement { got = {}; }
    for (const name of ${JSON.stringify(names)}) Object.defineProperty(Own.prototype, name, { set(value) { this.got[name] = value; } });
    customElements.define('x-own', Own);`);
  const types = ['Plain', 'Link', 'Own', 'Vue'];
  const page = await withKit(t, Object.fromEntries(types.map((type) => [type, props])), script);
  const bound = Object.fromEntries(names.map((name) => [name, bind(`/${name}`)]));
  // The second values meet elements that are connected, and so have all their accessors.
  await page.push(
    create([column('root', types), ...types.map((type) => own(type, type, bound))], {
      title: 'First',
      onclick: 'window.ran = 1',
    }),
  );
  await page.push(data('/', values));
  await page.locator('x-vue p', { hasText: /^T$/ }).click();
  const found = await page
    .locator('x-plain, a[part=link], x-own, x-vue')
    .evaluateAll((elements) =>
      elements.map((element) => [
        element.getAttributeNames().filter((name) => !/part/.test(name)),
        element.childNodes.length,
        element.got ?? element.title,
      ]),
    );
  assert.deepEqual(found, [
    [[], 0, 'T'],
    [[], 0, 'T'],
    [[], 0, values],
    [['title'], 0, 'T'],
  ]);
  assert.deepEqual([await page.evaluate(() => window.ran), page.errors, await page.seen('error')], [undefined, [], []]);
});

test('a Lit element gets slots, templates, checks, actions and nested writes, even if defined late', async (t) => {
  const props = {
    children: common('ChildList'),
    footer: common('Child'),
    items: common('DynamicValue'),
    pick: common('Action'),
  };
  const page = await withKit(
    t,
    { Box: { ...props, '@checks': { type: 'array', items: common('CheckRule') } } },
    () => {},
  );
  const box = own('root', 'Box', {
    children: { componentId: 'row', path: '/items' },
    footer: 'name',
    items: bind('/items'),
    pick: event('pick', { name: bind('name') }),
    '@checks': [{ condition: bind('/items/1/done'), message: 'Unfinished' }],
  });
  await page.push(
    create([box, text('row', bind('name')), field('name', 'Name', '/items/0/name')], {
      items: [{ name: 'a' }, { name: 'b' }],
    }),
  );
  await page.evaluate(() => {
    const { html, LitElement } = A2UI.lit;
    class Box extends LitElement {
      static properties = { footer: {}, pick: {}, checks: {} };
      finish() {
        this.dispatchEvent(new CustomEvent('a2ui-write', { detail: { property: 'items/1/done', value: true } }));
        this.pick({ item: 'items/1' });
      }
      render() {
        return html`<slot name=${this.footer}></slot><slot></slot>${this.checks.map(({ message }) => html`<p part="late">${message}</p>`)}<button @click=${this.finish}>Finish</button>`;
      }
    }
    customElements.define('x-box', Box);
  });
  await page.getByRole('textbox').fill('z');
  assert.deepEqual(await shown(page), ['Name', '[z]', 'z', 'b', 'Unfinished', 'Finish']);
  assert.equal(await page.locator('x-box').getAttribute('exportparts'), 'late,late:box-late');
  await page.getByRole('button').click();
  assert.deepEqual(await shown(page), ['Name', '[z]', 'z', 'b', 'Finish']);
  assert.deepEqual((await page.seen('action'))[0].context, { name: 'b' });
  assert.deepEqual((await dataModel(page)).items, [{ name: 'z' }, { name: 'b', done: true }]);
});

test('a component that throws leaves the rest standing', async (t) => {
  const page = await withKit(t, { Maker: {}, Setter: { a: {}, b: {} }, Drawer: {} }, () => {
    const fail = () => {
      throw new Error('Broken');
    };
    customElements.define(
      'x-maker',
      class extends HTMLElement {
        field = fail();
      },
    );
    customElements.define(
      'x-setter',
      class extends HTMLElement {
        set a(_) {
          fail();
        }
        set b(text) {
          this.textContent = text;
        }
      },
    );
    customElements.define(
      'x-drawer',
      class extends A2UI.lit.LitElement {
        render = fail;
      },
    );
  });
  await page.push(
    create([
      column('root', ['m', 's', 'd', 't']),
      own('m', 'Maker'),
      own('s', 'Setter', { a: 1, b: 'Set' }),
      own('d', 'Drawer'),
      text('t', 'Standing'),
    ]),
  );
  await page.push(update([text('t', 'Still standing')]));
  assert.deepEqual(await shown(page), ['Set', 'Still standing']);
  assert.deepEqual(
    (await page.seen('error')).map(({ code, message }) => `${code} ${message}`),
    ['Maker', 'Setter', 'Drawer'].map((type) => `COMPONENT_ERROR ${type} failed: Broken`),
  );
});

test('a plain element can use the URL policy before it is connected', async (t) => {
  const page = await withKit(t, { Photo: { url: {} } }, () =>
    customElements.define(
      'x-photo',
      class extends HTMLElement {
        set url(url) {
          this.textContent = `${this.a2ui.media(url)?.allowed} ${!!this.a2ui.link(url)}`;
        }
      },
    ),
  );
  const urls = ['/own.png', 'https://elsewhere.example/a.png', 'javascript:void 0'];
  await page.push(
    create([
      column(
        'root',
        urls.map((_, i) => `p${i}`),
      ),
      ...urls.map((url, i) => own(`p${i}`, 'Photo', { url })),
    ]),
  );
  assert.deepEqual(await shown(page), ['true true', 'false true', 'undefined false']);
});

test('a copy of TextField keeps its repairs, so a password stays hidden', async (t) => {
  const page = await open(t, undefined, { head: SCRIPT + COMPILER });
  await page.evaluate((catalog) => A2UI.registerCatalog({ catalog }), JSON.parse(MANUAL['with-basic.json']));
  await page.push(
    create09([field('root', 'Secret', '/secret', { variant: 'password' })], {}, { catalogId: 'example.com:all' }),
  );
  assert.equal(await page.getByLabel('Secret').getAttribute('type'), 'password');
});

test('a v0.9 catalog draws the basic components that it takes in', async (t) => {
  const page = await open(t, undefined, { head: SCRIPT + COMPILER });
  await page.evaluate((catalog) => A2UI.registerCatalog({ catalog }), JSON.parse(MANUAL['with-basic.json']));
  await page.push(
    create09(
      [column('root', ['a', 'b']), field('a', 'Name', '/name'), text('b', bind('/name'))],
      {},
      { catalogId: 'example.com:all' },
    ),
  );
  await page.getByLabel('Name').fill('Ada');
  assert.deepEqual([await shown(page), await page.seen('error')], [['Name', '[Ada]', 'Ada'], []]);
});
