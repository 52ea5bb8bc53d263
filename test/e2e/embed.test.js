/** The widget as an MCP App, in a host that knows nothing of A2UI. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { createMcpHandler, Server } from '@modelcontextprotocol/server';
import { hoursAgent } from '../../demo/hours/agent.js';
import { createHandler } from '../../src/agent/index.js';
import { toNodeListener } from '../../src/agent/node.js';
import { mcpHandler } from '../../src/agent/protocols/mcp.js';
import { openHost } from '../support/apps-host.js';
import { clickInFrame, until } from '../support/browser.js';
import { workspace } from '../support/catalogs.js';
import { printedFiles } from '../support/docs.js';
import { bind, button, column, create, data, event, text } from '../support/messages.js';

function throughKit(t, agent, options) {
  const handler = createHandler(agent);
  t.after(() => handler.close());
  return openHost(t, toNodeListener(mcpHandler(handler, options)));
}

/** A server that follows upstream's contract and no more. `answer` gives the payload for a call. */
function contractServer(answer) {
  const uri = 'ui://a2ui/app.html';
  const inputSchema = { type: 'object' };
  const handler = createMcpHandler(() => {
    const server = new Server({ name: 'other', version: '1' }, { capabilities: { tools: {}, resources: {} } });
    server.setRequestHandler('tools/list', () => ({
      tools: [
        { name: 'report', inputSchema, _meta: { ui: { resourceUri: uri } } },
        { name: 'a2ui_action', inputSchema, _meta: { ui: { visibility: ['app'] } } },
      ],
    }));
    server.setRequestHandler('resources/read', () => ({
      contents: [{ uri, mimeType: 'text/html;profile=mcp-app', text: readFileSync('dist/a2ui/embed.html', 'utf8') }],
    }));
    server.setRequestHandler('tools/call', ({ params }) => ({
      content: [{ type: 'text', text: 'For the model' }],
      structuredContent: { a2ui: { contractVersion: '1.3', ...answer(params) } },
    }));
    return server;
  });
  return toNodeListener((request) => handler.fetch(request));
}

const frameHeight = (page) => page.$eval('iframe', (frame) => frame.offsetHeight);

test('the hours agent works in an MCP Apps host, whose model gets text only', async (t) => {
  const page = await throughKit(t, hoursAgent({}));
  const sees = (words) => page.app.getByText(words, { exact: true }).first().waitFor();
  const { result, tools, mimeType } = await page.callAsModel('show');
  assert.equal(mimeType, 'text/html;profile=mcp-app');
  assert.deepEqual(
    tools.filter(({ _meta }) => !_meta.ui.visibility).map(({ name }) => name),
    ['show'],
  );
  assert.deepEqual(
    result.content.map(({ type }) => type),
    ['text'],
  );
  assert.doesNotMatch(result.content[0].text, /createSurface|component/);
  await sees('31');
  assert.equal(await page.app.locator('hours-week-grid').count(), 1);
  await until(async () => (await frameHeight(page)) > 200, 'the frame grows');

  // The next call opens a new view, of a turn that changes only data.
  const [, conversationId] = /conversationId: (\w+)/.exec(result.content[0].text);
  await page.callAsModel('show', { text: 'Log 3 hours on Contoso on Friday', conversationId });
  await sees('34');
  await clickInFrame(page.app.getByRole('button', { name: 'Approve week', exact: true }));
  await sees('Approved');
  await until(async () => (await page.heard('context')).length, 'the model hears of it');
  assert.deepEqual([page.faults, page.errors, page.blocked], [[], [], []]);

  await page.callAsModel('show', { conversationId: 'made-up' });
  await sees('31');
});

test('the page follows the contract, the theme and the language, and leaves links to the host', async (t) => {
  const calls = [];
  const card = create(
    [
      column('root', ['total', 'link', 'more', 'modal']),
      text('total', bind('/total')),
      text('link', '[Terms](https://example.com/terms)'),
      ...button('more', 'More', event('more', { from: bind('/total') })),
      { id: 'modal', component: 'Modal', trigger: 'help', content: 'advice' },
      text('help', 'Help'),
      text('advice', 'Some advice'),
    ],
    { total: 'Twelve' },
  );
  const server = contractServer((call) => {
    calls.push(call.arguments);
    return call.name === 'report'
      ? { messages: [card] }
      : { messages: [data('/total', 'Twenty')], followUp: { text: 'Go on' } };
  });
  const page = await openHost(t, server);
  const variables = { '--color-text-primary': 'rgb(250, 240, 200)', '--of-a-later-version': '1' };
  await page.callAsModel('report', {}, { theme: 'dark', locale: 'de', styles: { variables } });
  const colour = (words) => page.app.getByText(words).evaluate((element) => getComputedStyle(element).color);
  await until(async () => (await colour('Twelve')) === variables['--color-text-primary']);
  assert.equal(await page.app.locator('.frame').getAttribute('data-scheme'), 'dark');
  await page.evaluate(() =>
    window.bridge.sendHostContextChange({ theme: 'light', styles: { variables: { '--color-text-primary': '#000' } } }),
  );
  await page.app.locator('.frame[data-scheme=light]').waitFor();

  await clickInFrame(page.app.getByRole('button', { name: 'More' }));
  await page.app.getByText('Twenty').waitFor();
  assert.deepEqual(calls[1], { name: 'more', surfaceId: 's', sourceComponentId: 'more', context: { from: 'Twelve' } });
  await page.app.getByRole('link').click();
  await until(async () => (await page.heard('links')).length && (await page.heard('messages')).length);
  assert.deepEqual(
    [await page.heard('links'), await page.heard('messages')],
    [['https://example.com/terms'], ['Go on']],
  );
  assert.equal(await page.app.getByText('For the model').count(), 0);

  await page.app.getByText('Help').click();
  await until(async () => (await frameHeight(page)) >= 560, 'the dialog has room');
  await page.app.getByRole('button', { name: 'Schließen' }).click();
  await until(async () => (await frameHeight(page)) < 560, 'the room is given back');
  assert.deepEqual([page.faults, page.errors], [[], []]);
});

test('a result of another major version gives a notice, and Retry calls the tool again', async (t) => {
  const versions = ['2.0', '1.0'];
  const page = await openHost(
    t,
    contractServer(() => ({ contractVersion: versions.shift(), messages: [create([text('root', 'Hello')])] })),
  );
  await page.callAsModel('report');
  await clickInFrame(page.app.getByRole('button', { name: 'Retry' }));
  await page.app.getByText('Hello').waitFor();
  assert.deepEqual(versions, []);
});

test('the CLI builds a catalog into the page, as the docs show', async (t) => {
  const files = { ...printedFiles('catalogs'), ...printedFiles('embed'), 'module.js': "import 'lit';" };
  files['likes.js'] = `\uFEFF${files['likes.js']}\r\nconsole.debug('</script><!--<script>');`;
  const { run, read } = workspace(t, files);
  assert.equal(run(files['embed.sh']).status, 0);
  assert.match(run('embed --script module.js --out other.html').stderr, /module\.js.*one classic script/);
  assert.deepEqual(Object.keys(JSON.parse(read('app.catalog.json')).catalogs), ['example.com:social']);

  function* agent({ capabilities }) {
    if (capabilities['1.0'].supportedCatalogIds.includes('example.com:social')) yield JSON.parse(files['message.json']);
  }
  const page = await throughKit(t, agent, { page: read('app.html') });
  await page.callAsModel('show');
  await clickInFrame(page.app.getByRole('button', { name: '41 likes' }));
  await page.app.getByRole('button', { name: '42 likes' }).waitFor();
  assert.deepEqual([page.faults, page.errors], [[], []]);
});
