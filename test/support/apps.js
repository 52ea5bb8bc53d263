/** Small apps of our own, and a page that shows them in Chromium and in Firefox. */
import { after, test } from 'node:test';
import express from 'express';
import puppeteer from 'puppeteer-core';
import { CHROMIUM_FLAGS, findChromium, findFirefox } from '../../scripts/browsers.js';
import { serve, until } from './browser.js';
import { column, create } from './messages.js';

export const MCP = 'https://a2ui.org/specification/v1_0/catalogs/mcp/catalog.json';
export const IFRAME = 'https://a2ui.org/specification/v1_0/catalogs/iframe/catalog.json';
export const APP_SCRIPTS =
  '<script src="/dist/a2ui-surface.min.js"></script><script src="/dist/a2ui-apps.min.js"></script>';

const dist = express.static(new URL('../../dist', import.meta.url).pathname);

const LAUNCH = {
  Chromium: { executablePath: findChromium(), args: CHROMIUM_FLAGS },
  Firefox: { browser: 'firefox', executablePath: findFirefox() },
};
const browsers = new Map();
after(() => Promise.all([...browsers.values()].map(async (browser) => (await browser).close())));

/** Serves `sandbox.html` on an origin of its own, and returns its address. */
export async function serveSandbox(t) {
  const { origin } = await serve(t, (app) => app.use(dist));
  return `${origin}/a2ui/sandbox.html`;
}

/** The policy that the docs give for a page with apps. */
export const strictPolicy = (sandbox) =>
  `default-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html; frame-src ${sandbox}`;

/** A server that only notes what reaches it. */
export async function serveElsewhere(t, routes) {
  const hits = [];
  const { origin } = await serve(t, (app, server) => {
    server.on('upgrade', (request, socket) => (hits.push(request.url), socket.destroy()));
    app.use((request, response, next) => {
      hits.push(request.path);
      response.set('Access-Control-Allow-Origin', '*');
      next();
    });
    routes?.(app);
    app.use((_, response) => response.send('ok'));
  });
  return { origin, hits };
}

const RECORDER = `
  window.seen = { action: [], error: [], navigate: [], violation: [] };
  for (const name of ['action', 'error', 'navigate'])
    addEventListener('a2ui-' + name, (event) => seen[name].push(event.detail));
  addEventListener('a2ui-navigate', (event) => event.preventDefault());
  addEventListener('securitypolicyviolation', (event) => seen.violation.push(event.effectiveDirective));
  document.cookie = 'secret=1';
  localStorage.secret = '1';`;

async function openPage(t, browser, { attributes = '', head = APP_SCRIPTS, sandbox, routes } = {}) {
  sandbox ??= await serveSandbox(t);
  const site = await serve(t, (app, _server, origin) => {
    app.use('/dist', dist);
    app.get('/recorder.js', (_, response) => response.type('js').send(RECORDER));
    app.get('/', (_, response) =>
      response.set('Content-Security-Policy', strictPolicy(new URL(sandbox, origin).href)).send(
        `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title><script src="/recorder.js"></script>
          ${head}<a2ui-surface sandbox="${sandbox}" ${attributes}></a2ui-surface>`,
      ),
    );
    routes?.(app);
  });
  const tab = await browser.newPage();
  t.after(() => tab.close());
  await tab.goto(site.origin);
  const inSurface = (work, ...args) => tab.$eval('a2ui-surface', work, ...args);
  const page = {
    tab,
    origin: site.origin,
    inSurface,
    push: (input) => inSurface((element, input) => (element.push(input), element.updateComplete), input),
    data: () => inSurface((element) => element.getDataModel()),
    seen: (name) => tab.evaluate((name) => window.seen[name], name),
    /** Waits for a value in the data model. */
    value: (key) => until(async () => (await page.data())?.[key], `/${key} is set`),
    /** Waits for an `a2ui-error` whose message matches. */
    problem: (pattern) =>
      until(async () => (await page.seen('error')).find(({ message }) => pattern.test(message)), String(pattern)),
    frames: () => tab.$$eval('>>> iframe', (frames) => frames.length),
    /** Clicks the middle of the app until `done`, as a frame takes no input before it is first painted. */
    async clickApp(done) {
      const { x, y, width, height } = await tab.$eval('>>> iframe', (frame) => frame.getBoundingClientRect().toJSON());
      return until(async () => (await done()) || tab.mouse.click(x + width / 2, y + height / 2), 'the click lands');
    },
  };
  return page;
}

/** Declares a test for each browser that is installed. It gets the test's context and a function that opens a page. */
export function testInBrowsers(name, body) {
  for (const [browser, options] of Object.entries(LAUNCH)) {
    const skip = !options.executablePath || (process.env.BROWSER ?? browser) !== browser;
    test(`${name} (${browser})`, { skip }, async (t) => {
      if (!browsers.has(browser)) browsers.set(browser, puppeteer.launch({ ...options, timeout: 120_000 }));
      await body(t, async (settings) => openPage(t, await browsers.get(browser), settings));
    });
  }
}

/** A page in the iframe catalog's protocol. `main` runs in it with `{init, port, post, write, heard, next}`. */
export const frameHtml = (main, markup = '') => `${markup}<script>
  addEventListener('message', ({ data, ports: [port] }) => {
    if (data?.type !== 'a2ui_app_frame_init') return;
    const heard = [];
    port.onmessage = (event) => heard.push(event.data);
    const post = (message) => port.postMessage(message);
    const write = (key, value, subpath) => post({ type: 'a2ui_data_model_change', key, value, subpath });
    const next = async (fits) => {
      while (!heard.some(fits)) await new Promise((resolve) => setTimeout(resolve, 10));
      return heard.find(fits);
    };
    (${main})({ init: data.value, post, write, heard, next });
  });
  parent.postMessage({ type: 'a2ui_app_frame_ready' }, '*');
</script>`;

/** An MCP App. `main` runs in it with `{host, request, notify, write, heard, next}`. A request gives the whole reply. */
export const mcpHtml = (main, markup = '') => `${markup}<script type="module">
  const heard = [];
  addEventListener('message', (event) => heard.push(event.data));
  const next = async (fits) => {
    while (!heard.some(fits)) await new Promise((resolve) => setTimeout(resolve, 10));
    return heard.find(fits);
  };
  const notify = (method, params, id) => parent.postMessage({ jsonrpc: '2.0', method, params, ...(id && { id }) }, '*');
  let last = 0;
  const request = (method, params, id = ++last) => (notify(method, params, id), next((message) => message.id === id));
  const write = (key, value, subpath) => notify('ui/notifications/data-model-change', { key, value, ...(subpath && { subpath }) });
  const { result: host } = await request('ui/initialize', {
    appInfo: { name: 'Test', version: '1' }, appCapabilities: {}, protocolVersion: '2026-01-26',
  });
  notify('ui/notifications/initialized', {});
  (${main})({ host, request, notify, write, heard, next });
</script>`;

/** Each app may write what it has found to `/found`. */
const paths = (more) => ({ paths: { found: '/found', ...more?.data?.paths } });

export const srcdocApp = (html, more) => ({
  id: 'app',
  component: 'WebAppFrameSrcdoc',
  '@catalogId': IFRAME,
  htmlContent: html,
  ...more,
  data: paths(more),
  mutableData: { found: {}, ...more?.mutableData },
});

export const mcpApp = (html, more) => ({
  id: 'app',
  component: 'McpApp',
  '@catalogId': MCP,
  htmlContent: html,
  ...more,
  data: paths(more),
});

/** A surface with these components in a column. */
export const surfaceOf = (components, dataModel) =>
  create(
    [
      column(
        'root',
        components.map(({ id }) => id),
      ),
      ...components,
    ],
    dataModel,
  );
