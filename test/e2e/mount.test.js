import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import block from '../../src/hosts/wordpress/surface-block.json' with { type: 'json' };
import { codeBlocks } from '../support/docs.js';
import { assertRestyled, send, serveFeedback } from '../hosts/support/feedback.js';
import { open, SCRIPT, serve, TAG, until } from '../support/browser.js';
import { create, text } from '../support/messages.js';

const CODE = readFileSync(new URL('../../dist/a2ui-surface.min.js', import.meta.url), 'utf8');
const OWNERS_ONLY = 'allowed-origins app-origins conversation-id limits sandbox upload-url user with-credentials'.split(
  ' ',
);

const div = (attributes, fallback = '') => `<div data-a2ui-surface ${attributes}>${fallback}</div>`;
const messages = (...components) => `data-messages='${JSON.stringify(create(components))}'`;
const list = (agents) => `<script type="application/json" data-a2ui-agents="${agents}">{}</script>`;
const add = (page, html) => page.$eval('main', (main, html) => main.insertAdjacentHTML('beforeend', html), html);

async function otherAgent(t) {
  const { app, origin } = await serve(t);
  return { app, origin, url: `${origin}/hosts/agent`, ...serveFeedback(t, app, { origins: ['*'] }) };
}

/** A page with an agent on its own origin, and a visitor who has a cookie. */
async function site(t, body, options) {
  let agent;
  const routes = (app) => (agent = serveFeedback(t, app));
  return Object.assign(await open(t, body, { routes, headers: { 'Set-Cookie': 'visitor=1' }, ...options }), { agent });
}

test('a div mounts once, also when it is added later, moved or copied', async (t) => {
  const page = await site(t, div(messages(text('root', 'First')), '<p>Fallback</p>'));
  await page.getByText('First').waitFor();
  assert.equal(await page.getByText('Fallback').isVisible(), false);

  await add(page, `<section>Words<p></p>${div('data-transport="/hosts/agent"')}</section>`);
  await send(page, 3);
  await page.$eval('section', (section) => document.body.prepend(section));
  assert.equal(await page.locator('a2ui-surface').count(), 2);

  // As a page cache restores it.
  await page.$eval('section', (section) => (section.outerHTML = `${section.outerHTML}`));
  await page.getByRole('heading', { name: 'How was your delivery?' }).waitFor();
  await until(() => page.agent.streams.size === 1);
  assert.deepEqual(page.errors, []);
});

test("every attribute has a data- form, here and in the plugin, except the owner's", async (t) => {
  const page = await open(t, '');
  const names = await page.evaluate(() => customElements.get('a2ui-surface').observedAttributes);
  const values = { limits: '{}', strings: '{}', 'allowed-origins': '*' };
  await add(page, div(names.map((name) => `data-${name}='${values[name] ?? '/x'}'`).join(' ')));
  const unset = await page.$eval(
    'a2ui-surface',
    (element, names) => names.filter((name) => !element[name.replace(/-(.)/g, (_, letter) => letter.toUpperCase())]),
    names,
  );
  // The conversation has an id of its own once it is connected.
  assert.deepEqual([...new Set([...unset, 'conversation-id'])].sort(), OWNERS_ONLY);
  assert.notEqual(await page.$eval('a2ui-surface', (element) => element.conversationId), '/x');
  assert.deepEqual([...Object.keys(block.attributes), ...OWNERS_ONLY].sort(), [...names, 'messages'].sort());
});

for (const [way, head] of Object.entries({
  'the tag': TAG,
  'the scripts': SCRIPT + SCRIPT.replace('surface', 'chat'),
})) {
  test(`a chat div works with ${way}, and only the owner names its user`, async (t) => {
    const owner = '<script type="application/json" data-a2ui-user="ada">{}</script>';
    const chat = `<div data-a2ui-chat data-heading="Help" data-user="eve" ${messages(text('root', 'Hello'))}></div>`;
    const page = await open(t, owner + chat, { head });
    await page.getByRole('group', { name: 'Help' }).getByText('Hello').waitFor();
    assert.equal(await page.$eval('a2ui-chat', (element) => element.user), 'ada');
  });
}

test("the owner's empty user says that nobody is signed in", async (t) => {
  const page = await open(
    t,
    '<script type="application/json" data-a2ui-user="">{}</script><div data-a2ui-surface></div>',
  );
  assert.equal(await page.locator('a2ui-surface').getAttribute('user'), '');
});

test("only the page's origin and listed addresses are reached", async (t) => {
  const page = await open(
    t,
    list('https://agent.example/ui\n wss://live.example https://shared.example/?team=1 /socket'),
  );
  const { origin, host } = new URL(page.url());
  const cases = {
    '/anywhere': true,
    'https://agent.example/ui': true,
    'HTTPS://Agent.Example:443/ui?x=1': true,
    'https://agent.example/ui/below': true,
    'wss://live.example/any': true,
    'https://shared.example/?team=1': true,
    'https://shared.example/?team=12': false,
    'https://agent.example/': false,
    'https://agent.example/ui-other': false,
    'https://agent.example/ui/../other': false,
    'https://agent.example/ui/%2e%2e/other': false,
    'http://agent.example/ui': false,
    'wss://live.example.other.example': false,
    'wss://live.example@other.example': false,
    '//other.example': false,
    '/\\other.example': false,
    [`${origin}@other.example`]: false,
    [`ws://${host}/socket`]: false,
    [`blob:${origin}/x`]: false,
    'data:application/json,{}': false,
    'https://': false,
  };
  for (const name of ['transport', 'actionUrl']) {
    const mounted = await page.evaluate(
      async ([name, urls]) => {
        const divs = urls.map((url) => {
          const div = document.createElement('div');
          Object.assign(div.dataset, { a2uiSurface: '', [name]: url });
          return div;
        });
        // Gone again before the observer runs, so that none connects.
        document.body.append(...divs);
        divs.forEach((div) => div.remove());
        await null;
        return Object.fromEntries(divs.map((div, i) => [urls[i], !!div.firstChild]));
      },
      [name, Object.keys(cases)],
    );
    assert.deepEqual(mounted, cases);
  }
  assert.deepEqual([page.errors, page.blocked], [[], []]);
});

test("the visitor's cookies go only to a listed address on the page's origin", async (t) => {
  const other = await otherAgent(t);
  for (const [agents, cookie] of [
    ['', undefined],
    ['/hosts/agent', 'visitor=1'],
  ]) {
    const page = await site(t, div('data-transport="/hosts/agent"') + list(agents));
    await send(page, 3);
    assert.deepEqual(
      page.agent.requests.map((headers) => headers.cookie),
      [cookie, cookie],
    );
  }
  await send(await site(t, div(`data-transport="${other.url}" data-with-credentials`) + list(other.url)), 3);
  assert.ok(other.requests.every((headers) => !headers.cookie));
});

test('neither a redirect nor an agent card leads to an unlisted origin', async (t) => {
  const other = await otherAgent(t);
  const page = await open(
    t,
    div('data-transport="/redirect"') + div('data-transport="/upload.json" data-protocol="a2a" data-prompt="Hello"'),
    {
      routes(app) {
        app.all('/redirect', (_, response) => response.redirect(307, other.url));
        app.get('/upload.json', (_, response) => response.json({ url: other.url }));
      },
    },
  );
  await until(async () => (await page.seen('error')).length >= 2);
  assert.deepEqual(other.requests, []);
});

test("markup cannot forge the owner's lists", async (t) => {
  const other = await otherAgent(t);
  const lists = `data-a2ui-agents="${other.url}" data-a2ui-allowed-origins="*"`;
  const image = (id, host) => ({ id, component: 'Image', url: `https://${host}/a.png` });
  const page = await open(
    t,
    `<img name="currentScript" ${lists}><form name="scripts" ${lists}></form><meta ${lists}>
    ${div(`${lists} data-transport="${other.url}"`, 'Refused')}
    ${div(`${lists} data-allowed-origins="*" ${messages({ id: 'root', component: 'Row', children: ['a', 'b'] }, image('a', 'other.example'), image('b', 'cdn.example'))}`)}`,
    { head: SCRIPT.replace('>', ' data-a2ui-allowed-origins="https://cdn.example">') },
  );
  await page.getByText('other.example').waitFor();
  await until(() => page.blocked.length);
  assert.ok(await page.getByText('Refused').isVisible());
  assert.deepEqual([other.requests, [...new Set(page.blocked)]], [[], ['https://cdn.example/a.png']]);
});

test('the list survives an optimiser', async (t) => {
  const other = await otherAgent(t);
  other.app.get('/joined.js', (_, response) => response.type('js').send(`window.before = 1\n${CODE}\n${CODE}`));
  const joined = `src="${other.origin}/joined.js"`;
  for (const head of [
    `<script ${joined}></script>${SCRIPT}`,
    `<script defer ${joined}></script>`,
    `<script async ${joined}></script>`,
    SCRIPT.replace('>', ' type="module">'),
  ]) {
    const page = await open(t, div(`data-transport="${other.url}"`) + list(other.url), { head });
    await send(page, 3);
    assert.deepEqual([await page.locator('a2ui-surface').count(), page.errors], [1, []]);
  }
});

test("the guide's HTML runs", async (t) => {
  const other = await otherAgent(t);
  other.app.get('/a2ui-surface.min.js', (_, response) => response.type('js').send(CODE));
  const printed = (heading) =>
    codeBlocks('hosts/cms')
      .filter((block) => block.heading === heading && /html|liquid/.test(block.language))
      .map(({ code }) => code)
      .join('')
      .replaceAll('https://agent.example/ui', other.url)
      .replaceAll('https://agent.example', other.origin)
      .replace(`{{ 'a2ui-surface.min.js' | asset_url }}`, `${other.origin}/a2ui-surface.min.js`);
  const head = '<style>a2ui-surface::part(button) { border-radius: 999px }</style>';
  for (const body of [printed('The div') + printed('The list of agents'), printed('Shopify'), printed('Webflow')]) {
    const page = await open(t, body, { head });
    await send(page, 3);
    await assertRestyled(page);
  }
});
