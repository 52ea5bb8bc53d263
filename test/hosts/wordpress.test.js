import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { becomes, newPage, serve, until } from '../support/browser.js';
import { createHandler } from '../../src/agent/index.js';
import { toNodeListener } from '../../src/agent/node.js';
import { bind, create, text } from '../support/messages.js';
import { codeBlocks } from '../support/docs.js';
import { assertRestyled, send, serveFeedback } from './support/feedback.js';
import { run, TARBALL, temporaryFolder } from './support/project.js';
import { PASSWORD, startWordPress } from './support/wordpress.js';

/** All that WordPress's filters like to change. */
const AWKWARD = `Fish & chips <3 "so" it's -- [gallery] :) 1 < 2 > 0 &amp; back\\slash`;
const AWKWARD_MESSAGES = JSON.stringify(create([text('root', `\`${AWKWARD}\``)]), null, 2);

/** The widget's parts that a page names in preload links. */
const preloaded = (page) =>
  page.$$eval('link[rel=modulepreload][href*="/a2ui/"]', (links) =>
    links.map(({ href }) => /a2ui\/(\w+)-/.exec(href)[1]),
  );

/** Repeats what it is told. */
function* parrot({ message }) {
  if (message.text) yield `You wrote ${message.text}`;
}

test('WordPress', async (t) => {
  const wordpress = await startWordPress(t);
  const { origin } = wordpress;
  t.diagnostic(`WordPress ${await wordpress.php('echo $wp_version;')}`);
  const [listed, unlisted] = [await serve(t), await serve(t)];
  const agent = serveFeedback(t, listed.app, { origins: [origin] });
  const stranger = serveFeedback(t, unlisted.app, { origins: [origin] });
  const agentUrl = `${listed.origin}/hosts/agent`;
  const chat = createHandler(parrot, { origins: [origin] });
  t.after(chat.close);
  listed.app.use('/chat', toNodeListener(chat));
  const printed = (language) =>
    codeBlocks('hosts/cms')
      .find((block) => block.heading === 'WordPress' && block.language === language)
      .code.replaceAll('https://agent.example/ui', agentUrl);

  const signIn = (page, user) =>
    page.request.post(`${origin}/wp-login.php`, { form: { log: user, pwd: PASSWORD }, maxRedirects: 0 });

  async function logIn(user, path) {
    const page = await newPage(t);
    page.setDefaultTimeout(90_000);
    await signIn(page, user);
    await page.goto(`${origin}/wp-admin/${path}`);
    return page;
  }

  const admin = await logIn('admin', 'plugin-install.php?tab=upload');

  await t.test('the owner uploads the zip and lists an agent', async (t) => {
    const folder = temporaryFolder(t);
    await run(folder, ['tar', '-xf', TARBALL]);
    await admin.locator('#pluginzip').setInputFiles(`${folder}/package/dist/a2ui-surface-wordpress.zip`);
    await admin.getByRole('button', { name: 'Install Now' }).click();
    await admin.getByRole('link', { name: 'Activate Plugin' }).click();
    await admin.getByText('Plugin activated.').waitFor();

    await admin.goto(`${origin}/wp-admin/options-general.php?page=a2ui-surface`);
    await admin.getByLabel('Agents').fill(`${agentUrl}\n\n/wp-json/agent "><b>x agent.example`);
    await admin.getByLabel('Media origins').fill('https://*.cdn.example');
    await admin.getByRole('button', { name: 'Save Changes' }).click();
    await admin.getByText('Left out, as it is not a valid address: "><b>x').waitFor();
    assert.equal(await admin.getByLabel('Agents').inputValue(), `${agentUrl}\n/wp-json/agent`);
    writeFileSync(`${wordpress.site}/wp-content/mu-plugins/theme.php`, printed('php'));
  });

  const author = await logIn('author', 'post-new.php');
  const reader = await newPage(t);
  const logged = [];
  reader.on('console', (message) => logged.push(message.text()));

  const createPost = (content) =>
    author.evaluate(
      (content) => window.wp.apiFetch({ path: '/wp/v2/posts', method: 'POST', data: { content, status: 'publish' } }),
      content,
    );

  /** Types a block into the author's empty post, and resolves to the editor's canvas, which is a frame since 6.3. */
  async function addBlock(name) {
    const frame = 'iframe[name=editor-canvas]';
    await author.locator(`${frame}, .editor-post-title`).waitFor();
    const canvas = (await author.locator(frame).count()) ? author.frameLocator(frame) : author;
    await canvas.getByLabel('Add default block').click();
    await author.keyboard.type('/a2ui');
    await author.getByRole('option', { name }).click();
    return canvas;
  }

  async function publishFromEditor() {
    const button = { name: 'Publish', exact: true };
    await author.getByRole('button', button).click();
    const panel = author.getByRole('region', { name: 'Editor publish' });
    await panel.getByRole('button', button).click();
    await reader.goto(await panel.getByRole('link', { name: /^View Post/ }).getAttribute('href'));
  }

  /** Publishes as the author, and opens the post as a reader. Resolves to the content as WordPress stored it. */
  async function publish(content) {
    const post = await createPost(content);
    await reader.goto(post.link);
    return post.content.raw;
  }

  await t.test('a page with no surface loads no script', async () => {
    await publish('<p>Plain words.</p>');
    assert.doesNotMatch(await reader.content(), /a2ui\.js|data-a2ui-agents/);
  });

  await t.test('the block warns of an unlisted agent and of broken JSON, and previews', async () => {
    await author
      .getByRole('dialog')
      .getByRole('button', { name: /^Close/ })
      .click();
    const canvas = await addBlock('A2UI Surface');
    const warnings = canvas.locator('.components-notice');
    await canvas.getByLabel('Agent URL').fill(`${unlisted.origin}/hosts/agent`);
    await warnings.getByText('this agent is not listed').waitFor();
    await canvas.getByLabel('A2UI messages').fill('{"version": "1.0", "createSurface": }');
    await warnings.getByText(/JSON/).waitFor();

    await canvas.getByLabel('Agent URL').fill(agentUrl);
    await canvas.getByLabel('A2UI messages').fill(AWKWARD_MESSAGES);
    assert.equal(await canvas.getByLabel('A2UI messages').inputValue(), AWKWARD_MESSAGES);
    await becomes(() => canvas.locator('a2ui-surface code').textContent(), AWKWARD);
    await becomes(() => warnings.count(), 0);
    assert.deepEqual(agent.requests, []);
    await canvas.getByRole('button', { name: 'Preview with the agent' }).click();
    await canvas.getByText('How was your delivery?').waitFor();
  });

  await t.test("an author's block streams a card, is restyled, and fires its action at the theme", async () => {
    await publishFromEditor();
    await send(reader, 3);
    await assertRestyled(reader);
    assert.equal(await reader.locator('code').textContent(), AWKWARD);
    await until(() => logged.includes('The reader chose rate'));
    assert.equal(await reader.locator(`script[src^="${origin}/wp-content/plugins/a2ui-surface/"]`).count(), 1);
    assert.deepEqual(await preloaded(reader), ['tag', 'core']);
  });

  await t.test('the chat block previews, and talks to its agent on the page', async () => {
    await author.goto(`${origin}/wp-admin/post-new.php`);
    const canvas = await addBlock('A2UI Chat');
    await canvas.getByLabel('Agent URL').fill(agentUrl);
    await canvas.getByLabel('Heading').fill('Ask us');
    await canvas.getByRole('group', { name: 'Ask us' }).waitFor();
    await publishFromEditor();
    await reader.getByRole('log').getByRole('button', { name: 'Send' }).click();
    await reader.getByRole('heading', { name: 'Thank you for 3 of 5' }).waitFor();
  });

  await t.test('tables and charts draw', async () => {
    const extended = { '@catalogId': 'urn:a2ui-surface:extended:v1' };
    const components = [
      { id: 'root', component: 'Column', children: ['table', 'chart'] },
      {
        id: 'table',
        component: 'Table',
        ...extended,
        rows: bind('/rows'),
        columns: [{ key: 'month', label: 'Month' }],
      },
      {
        id: 'chart',
        component: 'Chart',
        ...extended,
        title: 'Sales',
        data: bind('/rows'),
        labelKey: 'month',
        series: [{ key: 'n', label: 'Sales' }],
      },
    ];
    const messages = JSON.stringify(create(components, { rows: [{ month: 'May', n: 3 }] }));
    await publish(`<!-- wp:a2ui/surface ${JSON.stringify({ messages })} /-->`);
    await reader.getByRole('cell', { name: 'May' }).waitFor();
    await reader.locator('canvas').waitFor();
  });

  await t.test('an excerpt has the post’s words, and not what stands in for a surface', async () => {
    const content = `<p>Before.</p><div data-a2ui-surface data-transport="/a"><div>Loading…</div> now</div><p>After.</p>`;
    const { excerpt } = await createPost(content);
    assert.match(excerpt.rendered, /^<p>Before\.\s*After\.<\/p>/);
  });

  await t.test('the shortcode works, and its attributes stay text', async () => {
    await publish(printed('text'));
    await send(reader, 3);

    const prompt = `" onmouseover="alert(1)" x="`;
    await publish(
      `[a2ui_surface strict prompt='${prompt}' onclick="alert(1)" with-credentials="1" allowed-origins="*"]`,
    );
    const attributes = await reader.$eval('[data-a2ui-surface]', (div) =>
      Object.fromEntries([...div.attributes].map(({ name, value }) => [name, value])),
    );
    assert.deepEqual(attributes, { 'data-a2ui-surface': '', 'data-strict': '', 'data-prompt': prompt });
    assert.equal(await reader.$eval('a2ui-surface', (element) => element.allowedOrigins), 'https://*.cdn.example');
  });

  await t.test("the div forms of the guide survive WordPress's filters, and the element doesn't", async () => {
    const divs = codeBlocks('hosts/cms').find(({ heading }) => heading === 'The div').code;
    const stored = await publish(
      `<!-- wp:html -->${divs.replace('https://agent.example/ui', agentUrl)}<a2ui-surface></a2ui-surface><!-- /wp:html -->`,
    );
    assert.doesNotMatch(stored, /<a2ui-surface/);
    await send(reader, 3);
    await reader.getByText('We deliver until 6 pm.').waitFor();
  });

  await t.test('JSON in a hand-written div keeps every sign that is escaped as the guide says', async () => {
    const escaped = AWKWARD.replace(/['"<>&[\\]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
    const json = JSON.stringify(create([text('root', '`SIGNS`')])).replace('SIGNS', escaped);
    await publish(`<div data-a2ui-surface data-messages='${json}'></div>`);
    assert.equal(await reader.locator('code').textContent(), AWKWARD);
  });

  await t.test('an author can neither reach an unlisted agent nor list it', async () => {
    const url = `${unlisted.origin}/hosts/agent`;
    await publish(`<script data-a2ui-agents="${url}"></script>
      <div data-a2ui-agents="${url}" data-a2ui-surface data-transport="${url}">Fallback</div>`);
    await until(() => logged.some((line) => line.includes(`${url} is not in data-a2ui-agents`)));
    assert.ok(await reader.getByText('Fallback').isVisible());
    assert.deepEqual(stranger.requests, []);

    await author.goto(`${origin}/wp-admin/options-general.php?page=a2ui-surface`);
    await author.getByText('not allowed to access this page').waitFor();
  });

  await t.test('the floating chat follows a visitor from page to page, and is theirs alone', async () => {
    await admin.getByLabel('Agent URL').fill(`${listed.origin}/chat`);
    await admin.getByLabel('Heading').fill('Help & more');
    await admin.getByRole('button', { name: 'Save Changes' }).click();
    await admin.getByText('Settings saved.').waitFor();

    const visitor = await newPage(t);
    const conversation = visitor.getByRole('dialog', { name: 'Help & more' }).getByRole('log');
    async function say(words) {
      await visitor.$eval('a2ui-chat', (element) => element.updateComplete);
      if (!(await conversation.isVisible())) await visitor.getByRole('button', { name: 'Open chat' }).click();
      await visitor.getByRole('textbox', { name: 'Message' }).fill(words);
      await visitor.keyboard.press('Enter');
      await conversation.getByText(`You wrote ${words}`).waitFor();
    }
    await visitor.goto(`${origin}/?p=1`);
    assert.deepEqual(await preloaded(visitor), ['tag']);
    await signIn(visitor, 'author');
    await visitor.goto(origin);
    await say('my secret');
    await visitor.goto(`${origin}/?p=1`);
    await conversation.getByText('You wrote my secret').waitFor();

    for (const next of [() => signIn(visitor, 'admin'), () => visitor.context().clearCookies()]) {
      await next();
      await visitor.reload();
      await say('hello');
      assert.doesNotMatch(await conversation.ariaSnapshot(), /secret|You wrote hello[^]*You wrote hello/);
    }
  });

  await t.test('no cookie went to the agent, and the plugin logs nothing and leaves nothing behind', async () => {
    assert.ok(agent.requests.length && agent.requests.every((headers) => !headers.cookie));
    assert.deepEqual([reader.errors, reader.blocked], [[], []]);
    await wordpress.php(
      `require_once 'wp-admin/includes/plugin.php'; uninstall_plugin('a2ui-surface/a2ui-surface.php');`,
    );
    assert.equal(await wordpress.php(`var_export(get_option('a2ui_surface_agents'));`), 'false');
    assert.equal(await wordpress.php(`var_export(get_option('a2ui_surface_chat_agent'));`), 'false');
    assert.doesNotMatch(readFileSync(wordpress.log, { encoding: 'utf8', flag: 'a+' }), /a2ui[-_]surface/i);
  });
});
