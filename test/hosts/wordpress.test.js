import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { newPage, serve, until } from '../support/browser.js';
import { create, text } from '../support/messages.js';
import { codeBlocks } from '../support/docs.js';
import { assertRestyled, send, serveFeedback } from './support/feedback.js';
import { run, TARBALL, temporaryFolder } from './support/project.js';
import { PASSWORD, startWordPress } from './support/wordpress.js';

/** All that WordPress's filters like to change. */
const AWKWARD = `Fish & chips <3 "so" it's -- [gallery] :) 1 < 2 > 0 &amp; back\\slash`;
const AWKWARD_MESSAGES = JSON.stringify(create([text('root', `\`${AWKWARD}\``)]), null, 2);

test('WordPress', async (t) => {
  const wordpress = await startWordPress(t);
  const { origin } = wordpress;
  const [listed, unlisted] = [await serve(t), await serve(t)];
  const agent = serveFeedback(t, listed.app, { origins: [origin] });
  const stranger = serveFeedback(t, unlisted.app, { origins: [origin] });
  const agentUrl = `${listed.origin}/hosts/agent`;
  const printed = (language) =>
    codeBlocks('hosts/cms')
      .find((block) => block.heading === 'WordPress' && block.language === language)
      .code.replaceAll('https://agent.example/ui', agentUrl);

  async function logIn(user, path) {
    const page = await newPage(t);
    page.setDefaultTimeout(90_000);
    await page.request.post(`${origin}/wp-login.php`, { form: { log: user, pwd: PASSWORD }, maxRedirects: 0 });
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

  /** Publishes as the author, and opens the post as a reader. Resolves to the content as WordPress stored it. */
  async function publish(content) {
    const post = await author.evaluate(
      (content) => window.wp.apiFetch({ path: '/wp/v2/posts', method: 'POST', data: { content, status: 'publish' } }),
      content,
    );
    await reader.goto(post.link);
    return post.content.raw;
  }

  await t.test('a page with no surface loads no script', async () => {
    await publish('<p>Plain words.</p>');
    assert.doesNotMatch(await reader.content(), /a2ui-surface\.min\.js|data-a2ui-agents/);
  });

  await t.test("an author's block streams a card, is restyled, and fires its action at the theme", async () => {
    await author
      .getByRole('dialog')
      .getByRole('button', { name: /^Close/ })
      .click();
    await author.getByRole('button', { name: 'Add default block' }).click();
    await author.keyboard.type('/a2ui');
    await author.getByRole('option', { name: 'A2UI Surface' }).click();
    await author.getByLabel('Agent URL').fill(agentUrl);
    await author.getByLabel('A2UI messages').fill(AWKWARD_MESSAGES);
    assert.equal(await author.getByLabel('A2UI messages').inputValue(), AWKWARD_MESSAGES);
    await author.getByRole('button', { name: 'Publish', exact: true }).click();
    await author
      .getByRole('region', { name: 'Editor publish' })
      .getByRole('button', { name: 'Publish', exact: true })
      .click();
    await reader.goto(await author.getByRole('link', { name: 'View Post', exact: true }).first().getAttribute('href'));

    await send(reader, 3);
    await assertRestyled(reader);
    assert.equal(await reader.locator('code').textContent(), AWKWARD);
    await until(() => logged.includes('The reader chose rate'));
    assert.equal(await reader.locator(`script[src^="${origin}/wp-content/plugins/a2ui-surface/"]`).count(), 1);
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

  await t.test('no cookie went to the agent, and the plugin logs nothing and leaves nothing behind', async () => {
    assert.ok(agent.requests.length && agent.requests.every((headers) => !headers.cookie));
    assert.deepEqual([reader.errors, reader.blocked], [[], []]);
    await wordpress.php(`require 'wp-admin/includes/plugin.php'; uninstall_plugin('a2ui-surface/a2ui-surface.php');`);
    assert.equal(await wordpress.php(`var_export(get_option('a2ui_surface_agents'));`), 'false');
    assert.doesNotMatch(readFileSync(wordpress.log, { encoding: 'utf8', flag: 'a+' }), /a2ui[-_]surface/i);
  });
});
