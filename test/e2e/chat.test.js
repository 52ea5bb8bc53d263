import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { build } from 'esbuild';
import { desk } from '../support/agents/desk.js';
import { note, press } from '../support/agents/page.js';
import { line, plainAgent, sse, stream } from '../support/agents/plain.js';
import { serveAgent, SERVERS } from '../support/agents/servers.js';
import { violations } from '../support/axe.js';
import { open, SCRIPT, until } from '../support/browser.js';
import { bind, button, column, create, event, field, text } from '../support/messages.js';
import { printed } from '../support/docs.js';

const ADD_ONS = '<script src="/dist/a2ui-chat.min.js"></script><script src="/dist/a2ui-inspector.min.js"></script>';
const head = SCRIPT + ADD_ONS;
const chat = (attributes) =>
  `<a2ui-chat id="chat" ${attributes}></a2ui-chat><a2ui-inspector for="chat"></a2ui-inspector>`;

const shows = (scope, words) => scope.getByText(words, { exact: true }).first().waitFor();

async function say(page, words) {
  await page.getByRole('textbox', { name: 'Message' }).fill(words);
  await page.keyboard.press('Enter');
}

for (const name of ['A2A 0.3', 'A2A 1.0', 'AG-UI', 'MCP with sessions']) {
  test(`${name}: ask, act, fail, retry and stop, with the inspector beside it`, async (t) => {
    const agent = desk();
    const { protocol } = SERVERS[name];
    const { url } = await serveAgent(t, SERVERS[name], (turn) =>
      Object.keys(turn.message).length ? agent.agent(turn) : [],
    );
    const page = await open(t, chat(`protocol="${protocol}" transport="${url}" tool="show"`), { head });
    const log = page.getByRole('log');
    await say(page, 'Hello');
    await shows(log, 'Ready');
    assert.match(await log.ariaSnapshot(), /You said: Hello.*said:.*Good day.*Ready.*Note/s);

    agent.failure = 'Down';
    await note(log).fill('milk');
    await press(log, 'Save');
    await shows(log, 'The assistant could not complete that.');
    await press(log, 'Save');
    await shows(log, 'Saved milk');

    agent.hold = new Promise(() => {});
    await note(log).fill('tea');
    await press(log, 'Save');
    await until(() => agent.saves().length === 3);
    await press(page, 'Stop');
    await shows(log, 'Stopped.');
    await until(() => agent.saves()[2].signal.aborted);

    const sent = page.locator('.entry.out b');
    await until(async () => (await sent.count()) === 4);
    assert.deepEqual(await sent.allTextContents(), ['text', 'action', 'action', 'action']);
    assert.match(await page.locator('.entry.error').innerText(), /Down/);
    assert.deepEqual(page.errors, []);
  });
}

test('a plain stream that starts again after a break says nothing twice', async (t) => {
  const story = sse({ text: 'Welcome' }) + sse(create([text('root', 'Card')]));
  const agent = await plainAgent(t, {
    get: (response, count) => stream(response).write(story + (count > 1 ? sse({ text: 'Back' }) : '')),
    post: (response, body) => stream(response, 'application/jsonl').end(line({ text: `Got ${body.text}` })),
  });
  const page = await open(t, chat(`transport="${agent.url}"`), { head });
  const log = page.getByRole('log');
  await shows(log, 'Card');
  agent.open.forEach((response) => response.socket.end());
  await shows(log, 'Back');
  await say(page, 'this');
  await shows(log, 'Got this');
  assert.deepEqual((await log.ariaSnapshot()).match(/Welcome|Card|Back|Got/g), ['Welcome', 'Card', 'Back', 'Got']);
});

test('a message written while the agent is down goes once it is up', async (t) => {
  let up = false;
  const agent = desk();
  const routes = (app, _, origin) =>
    app.use(
      '/a2a',
      (_, response, next) => (up ? next() : response.sendStatus(503)),
      SERVERS['A2A 1.0'].router(agent.agent, origin),
    );
  const page = await open(t, chat('protocol="a2a" transport="/a2a"'), { head, routes });
  await shows(page, 'The assistant can’t be reached.');
  await say(page, 'Hello');
  await page.getByRole('button', { name: 'Edit' }).waitFor();
  up = true;
  await press(page, 'Retry');
  await shows(page.getByRole('log'), 'Ready');
  assert.deepEqual([agent.turns.length, await page.locator('[part~=user-message]').count()], [1, 1]);
});

test('the examples in the docs work as printed', async (t) => {
  const agent = desk();
  const { url } = await serveAgent(t, SERVERS['A2A 1.0'], agent.agent);
  const show = (code) => open(t, code.replace('https://agent.example/a2a', url), { head: '' });
  const [inline, floating, words] = printed('chat');
  let page = await show(inline);
  await press(page, 'Where is my bag?');
  await shows(page, 'Ready');
  page = await show(floating);
  await press(page, 'Open chat');
  await shows(page, 'Ready');
  await shows(await show(words), 'Ask about your trip');
  assert.deepEqual(
    agent.turns.map(({ message }) => message.text),
    ['Where is my bag?', 'Hello'],
  );

  const [inspector, replay] = printed('inspector');
  page = await show(inspector);
  await note(page).fill('milk');
  await page.evaluate(replay);
  assert.equal(await note(page).nth(1).inputValue(), 'milk');
});

const CONVERSATION = [
  {
    text: `## Options\n\nSee [the terms](https://example.com) and \`${'x'.repeat(60)}\`.\n\n| A | B |\n|---|---|\n| 1 | 2 |`,
  },
  create(
    [
      column('root', ['pin', 'go', 'bad']),
      field('pin', 'PIN', '/pin', { variant: 'obscured', colour: 'red' }),
      ...button('go', 'Go', event('go', { pin: bind('/pin') })),
      { id: 'bad', component: 'Nope' },
    ],
    { pin: '', count: 2 },
    { surfaceId: `a-long-id-${'x'.repeat(40)}` },
  ),
];

test('under a strict policy, with the add-ons first, a saved file is masked and serves as a transport', async (t) => {
  const headers = {
    'Content-Security-Policy': "default-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html",
  };
  let saved;
  const routes = (app) => app.get('/log.jsonl', (_, response) => response.type('application/jsonl').send(saved));
  const page = await open(t, chat('launcher'), { head: ADD_ONS + SCRIPT + ADD_ONS, headers, routes });
  const refusals = [];
  page.on('console', (message) => /Content Security|Trusted/.test(message.text()) && refusals.push(message.text()));
  await page.reload();
  await press(page, 'Open chat');
  await page.push(CONVERSATION, 'a2ui-chat');
  await page.getByLabel('PIN').fill('hunter2');
  await press(page, 'Go');
  await page.keyboard.press('Escape');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save')]);
  saved = readFileSync(await download.path(), 'utf8');
  assert.doesNotMatch(saved, /hunter2/);
  await page.$eval('a2ui-chat', (element) => Object.assign(element, { transport: '/log.jsonl', open: true }));
  await page.getByRole('heading', { name: 'Options' }).waitFor();
  await until(async () => (await page.getByLabel('PIN').inputValue()) === '••••••••');
  assert.deepEqual([refusals, page.errors, page.blocked], [[], [], []]);
});

for (const [theme, dir] of [
  ['light', 'ltr'],
  ['dark', 'rtl'],
]) {
  test(`no axe violations and no overflow at 320px: ${theme}, ${dir}`, async (t) => {
    const page = await open(
      t,
      `<div dir="${dir}">${chat(`heading="Care" suggestions='["A question that is too long for one line of a phone"]'`)}</div>`,
      {
        head: head + (theme === 'dark' ? '<style>html{background:#111;color:#eee}</style>' : ''),
        viewport: { width: 320, height: 1200 },
        reducedMotion: 'reduce',
      },
    );
    async function check(state) {
      await page.$eval('a2ui-inspector', (element) => element.updateComplete);
      assert.deepEqual(await violations(page), [], state);
      const wide = await page.$$eval(
        'html, .panel, .scroller',
        (boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).length,
      );
      assert.equal(wide, 0, state);
    }
    await check('empty');
    await page.$eval('a2ui-chat', async (element) => {
      element.connection = {
        connect() {},
        cancel() {},
        send: ({ text }) => (text === 'Fails' ? Promise.reject(new Error('Down')) : text && new Promise(() => {})),
      };
      await element.send('Fails');
    });
    await page.push(CONVERSATION, 'a2ui-chat');
    await say(page, 'y'.repeat(80));
    await page.locator('summary').first().click();
    await check('talking');
    const tops = await page.getByRole('tab').evaluateAll((tabs) => tabs.map((tab) => tab.offsetTop));
    assert.equal(new Set(tops).size, 1, 'the tabs are on one line');
    for (const name of ['Problems', 'Tree', 'Data']) {
      await page.getByRole('tab', { name }).click();
      await check(name);
    }
    await page.$eval('a2ui-chat', (element) => (element.launcher = true));
    await check('closed');
    await press(page, 'Open chat');
    await page.getByLabel('PIN').waitFor();
    await check('floating');
    await page.push(create([text('root', 'More')]), 'a2ui-chat');
    await page.locator('dialog [aria-live=polite]', { hasText: 'New content' }).waitFor({ state: 'attached' });
  });
}

test('the modules import in Node, and the chat alone is enough for a bundler', async (t) => {
  const entry = (name) => new URL(`../../dist/esm/${name}.js`, import.meta.url);
  assert.equal(new (await import(entry('chat'))).ChatElement().status, 'idle');
  assert.equal(new (await import(entry('index'))).SurfaceElement().status, 'idle');
  assert.ok((await import(entry('inspector'))).InspectorElement);
  const { outputFiles } = await build({
    entryPoints: [entry('chat').pathname],
    bundle: true,
    write: false,
    logLevel: 'error',
  });
  const routes = (app) => app.get('/app.js', (_, response) => response.type('js').send(outputFiles[0].text));
  const page = await open(t, '<a2ui-chat></a2ui-chat>', { head: '<script src="/app.js"></script>', routes });
  await page.push(create([text('root', 'Bundled')]), 'a2ui-chat');
  await shows(page, 'Bundled');
});
