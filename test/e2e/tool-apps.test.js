/** The apps of an MCP server's tools, in the chat. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createMcpHandler, Server } from '@modelcontextprotocol/server';
import { createServer as basicServer } from '@modelcontextprotocol/server-basic-vanillajs';
import { createServer as budgetServer } from '@modelcontextprotocol/server-budget-allocator';
import { toNodeListener } from '../../src/agent/node.js';
import { mcpApp, mcpHtml, serveSandbox, strictPolicy, surfaceOf } from '../support/apps.js';
import { becomes, clickInFrame, open, TAG, until } from '../support/browser.js';
import { printedFiles } from '../support/docs.js';
import { remove } from '../support/messages.js';

const SANDBOX = 'https://sandbox.example/sandbox.html';
const docs = printedFiles('apps');

/** A page under the strict policy, with a server at /mcp. `page.calls` lists the tools that were called. */
async function openWith(t, createServer, markup) {
  const sandbox = await serveSandbox(t);
  const handler = createMcpHandler(() => createServer());
  const calls = [];
  async function mcp(request) {
    const body = request.method === 'POST' ? await request.clone().json() : {};
    if (body.method === 'tools/call') calls.push(body.params);
    return handler.fetch(request);
  }
  const page = await open(t, markup.replace(SANDBOX, sandbox), {
    head: TAG,
    headers: { 'Content-Security-Policy': strictPolicy(sandbox) },
    routes: (app) => app.use('/mcp', toNodeListener(mcp)),
  });
  return Object.assign(page, { calls, app: page.frameLocator('iframe').last().frameLocator('iframe') });
}

const chatFor = (tool, more = '') => docs['mcp.html'].replace('tool="get-time"', `tool="${tool}" ${more}`);

test('the counter in the docs counts', async (t) => {
  const page = await openWith(t, basicServer, docs['page.html']);
  await page.push(docs['message.json']);
  await clickInFrame(page.app.getByRole('button', { name: 'Add' }));
  await page.getByText('1', { exact: true }).waitFor();
  assert.deepEqual(await page.seen('error'), []);
});

test('the official basic app shows its result, calls its tool, opens a link and speaks', async (t) => {
  const page = await openWith(t, basicServer, docs['mcp.html']);
  const time = () => page.app.locator('#server-time').textContent();
  const first = await until(async () => /^\d{4}-/.test(await time()) && time());
  await clickInFrame(page.app.getByRole('button', { name: 'Get Server Time' }));
  await until(async () => (await time()) > first, 'the time moves on');
  assert.deepEqual(
    page.calls.map(({ name }) => name),
    ['get-time', 'get-time'],
  );
  assert.equal(await page.locator('iframe').count(), 1);

  await page.evaluate(() => addEventListener('a2ui-navigate', (event) => event.preventDefault()));
  await page.app.getByRole('button', { name: 'Open Link' }).click();
  await until(async () => (await page.seen('navigate')).length);
  await page.app.locator('#message-text').fill('What time is it?');
  await page.app.getByRole('button', { name: 'Send Message' }).click();
  await page.getByText('What time is it?').waitFor();
  await page.locator('iframe').nth(1).waitFor();
  assert.deepEqual(page.calls.at(-1).arguments, { text: 'What time is it?' });
  assert.deepEqual([await page.seen('error'), page.errors, page.blocked], [[], [], []]);
});

test('an app whose card is deleted from the chat may still save on the server', async (t) => {
  const page = await openWith(t, basicServer, docs['mcp.html']);
  await page.app.locator('#server-time').waitFor();
  const main = async ({ request, write, next }) => {
    write('found', true);
    const { id } = await next(({ method }) => method === 'ui/resource-teardown');
    await request('tools/call', { name: 'get-time', arguments: { last: true } });
    parent.postMessage({ jsonrpc: '2.0', id, result: {} }, '*');
  };
  const push = (input) => page.$eval('a2ui-chat', (chat, input) => chat.push(input), input);
  await push(surfaceOf([mcpApp(mcpHtml(main), { allowedTools: ['get-time'] })]));
  await page.waitForFunction(() => document.querySelector('a2ui-chat').getDataModel('s')?.found);
  await push(remove());
  await until(() => page.calls.at(-1).arguments?.last);
  await becomes(() => page.locator('iframe').count(), 1);
});

test('the official budget app draws its data and follows its sliders', async (t) => {
  const page = await openWith(t, budgetServer, chatFor('get-budget-data'));
  await page.app.getByText('Marketing').first().waitFor();
  const before = await page.app.locator('body').innerText();
  await page.app.getByRole('slider').first().press('ArrowRight');
  await until(async () => (await page.app.locator('body').innerText()) !== before);
  assert.deepEqual([await page.seen('error'), page.errors, page.blocked], [[], [], []]);
});

test('without `sandbox`, the tool’s text shows and the error names the attribute', async (t) => {
  const page = await openWith(t, basicServer, docs['mcp.html'].replace(/ sandbox="\S+"/, ''));
  await page
    .getByText(/^\d{4}-\d\d-\d\dT/)
    .first()
    .waitFor();
  assert.match((await page.seen('error'))[0].message, /"sandbox" attribute/);
  assert.equal(page.frames().length, 1);
});

test('an app calls only listed tools and those made for apps, and reads resources', async (t) => {
  const VISIBILITY = {
    start: undefined,
    listed: undefined,
    unlisted: undefined,
    forApps: ['app'],
    forModel: ['model'],
  };
  const main = async ({ request, next }) => {
    const { params } = await next(({ method }) => method === 'ui/notifications/tool-input');
    const allowed = [];
    for (const name of params.arguments.names) if ((await request('tools/call', { name })).result) allowed.push(name);
    const { result } = await request('resources/read', { uri: 'notes://today' });
    document.body.textContent = `${allowed} ${result.contents[0].text}`;
  };
  function createServer() {
    const server = new Server({ name: 'ours', version: '1' }, { capabilities: { tools: {}, resources: {} } });
    const tools = Object.entries(VISIBILITY).map(([name, visibility]) => ({
      name,
      inputSchema: { type: 'object' },
      _meta: { ui: { visibility, resourceUri: name === 'start' ? 'ui://app' : undefined } },
    }));
    const app = {
      mimeType: 'text/html;profile=mcp-app',
      blob: Buffer.from(mcpHtml(main, '<body>é')).toString('base64'),
    };
    server.setRequestHandler('tools/list', () => ({ tools }));
    server.setRequestHandler('tools/call', () => ({ content: [] }));
    server.setRequestHandler('resources/read', ({ params: { uri } }) => ({
      contents: [{ uri, ...(uri === 'ui://app' ? app : { text: 'Note' }) }],
    }));
    return server;
  }
  const names = JSON.stringify({ names: Object.keys(VISIBILITY) });
  const page = await openWith(t, createServer, chatFor('start', `tools="listed forModel" arguments='${names}'`));
  await page.app.getByText('start,listed,forApps Note').waitFor();
  assert.deepEqual(
    page.calls.map(({ name }) => name),
    ['start', 'start', 'listed', 'forApps'],
  );
  assert.match((await page.seen('error'))[0].message, /"unlisted".*"tools" attribute/);
});
