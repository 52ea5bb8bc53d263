import assert from 'node:assert/strict';
import { once } from 'node:events';
import { after } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import express from 'express';

const ROOT = new URL('../../', import.meta.url).pathname;
export const SCRIPT = '<script src="/dist/a2ui-surface.min.js"></script>';
export const TAG = '<script type="module" src="/dist/a2ui/a2ui.js"></script>';
const EVENTS = ['action', 'send', 'navigate', 'error', 'text', 'status', 'surface-change', 'trace'];

let browser;
/** Many tests open no page, and need not load the driver. */
const launch = async () => (await import('../../scripts/browsers.js')).launchChromium();
after(async () => (await browser)?.close());

/** Starts an Express app on loopback until the test ends. */
export async function serve(t, routes) {
  const app = express();
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  t.after(() => server.close().closeAllConnections());
  await routes?.(app, server, origin);
  return { app, server, origin };
}

/** A page that can reach loopback only. `page.blocked` and `page.errors` list refused URLs and uncaught errors. */
export async function newPage(t, options) {
  const context = await (await (browser ??= launch())).newContext(options);
  t.after(() => context.close());
  context.setDefaultTimeout(60_000);
  const page = Object.assign(await context.newPage(), { blocked: [], errors: [] });
  await context.route(
    (url) => !['127.0.0.1', 'localhost'].includes(url.hostname),
    (route) => (page.blocked.push(route.request().url()), route.abort()),
  );
  page.on('pageerror', (error) => page.errors.push(error.message));
  await context.addInitScript((names) => {
    window.seen = Object.fromEntries(names.map((name) => [name, []]));
    for (const name of names) addEventListener(`a2ui-${name}`, (event) => window.seen[name].push(event.detail));
  }, EVENTS);
  return Object.assign(page, {
    /** The details of every `a2ui-NAME` event so far. */
    seen: (name) => page.evaluate((name) => window.seen[name], name),
    push: (input, selector = 'a2ui-surface') =>
      page.$eval(selector, (element, input) => (element.push(input), element.updateComplete), input),
  });
}

async function serveSource({ path }, response, next) {
  const { fromSource } = await import('../../scripts/from-source.js');
  const code = await fromSource(path);
  if (code) response.type('js').send(code);
  else next();
}

/** Opens a plain page holding `body`, on a server that also has /dist and any `routes`. */
export async function open(
  t,
  body = '<a2ui-surface></a2ui-surface>',
  { routes, head = SCRIPT, headers = {}, lang = 'en', ...options } = {},
) {
  const site = await serve(t, (app, ...rest) => {
    if (process.env.AGAINST === 'source') app.use(serveSource);
    app.use('/dist', express.static(`${ROOT}dist`));
    // Where the docs put the module tag.
    app.get('/a2ui/a2ui.js', (_, response) => response.redirect('/dist/a2ui/a2ui.js'));
    app.get('/', (_, response) =>
      response
        .set(headers)
        .send(
          `<!doctype html><html lang="${lang}"><meta charset="utf-8"><title>Test</title>${head}<main>${body}</main>`,
        ),
    );
    return routes?.(app, ...rest);
  });
  const page = Object.assign(await newPage(t, options), { site });
  await page.goto(site.origin);
  return page;
}

/** Gives the first truthy value of `check`, or nothing after a minute or more. */
async function poll(check) {
  for (let tries = 0; tries < 3000; tries++) {
    const value = await check();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

/** Waits until `check` gives a truthy value, and returns it. */
export async function until(check, what = String(check)) {
  return (await poll(check)) ?? assert.fail(`Never happened: ${what}`);
}

/** Waits until `read` gives the expected value. If it never does, the failure shows what it gave last. */
export async function becomes(read, expected) {
  let actual;
  await poll(async () => isDeepStrictEqual((actual = await read()), expected));
  assert.deepEqual(actual, expected);
}

/** A button once it takes a press. One that is busy ignores it, and its turn may end later than its answer shows. */
export const whenIdle = (button) => button.and(button.page().locator(':not([aria-busy=true])'));

/** A frame takes no input before it is first painted, and the driver does not notice a click that is lost so. */
export async function clickInFrame(target) {
  await until(async () => {
    await target.hover();
    return target.evaluate((element) => element.matches(':hover'));
  });
  await target.click();
}
