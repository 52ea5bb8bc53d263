/** What an app cannot do. Every app and server here is our own, on loopback. */
import assert from 'node:assert/strict';
import {
  frameHtml,
  IFRAME,
  mcpApp,
  mcpHtml,
  serveElsewhere,
  srcdocApp,
  surfaceOf,
  testInBrowsers,
} from '../support/apps.js';
import { until } from '../support/browser.js';
import { field, update } from '../support/messages.js';

const FILLS_FRAME = 'style="position:fixed;inset:0;width:100%"';

testInBrowsers('an app reaches no page, cookie or storage, even from the page’s own origin', async (_t, open) => {
  const page = await open({ sandbox: '/dist/a2ui/sandbox.html' });
  const app = frameHtml(({ write }) => {
    const attempts = {
      page: () => top.document.title,
      sandbox: () => parent.document.title,
      cookie: () => document.cookie,
      storage: () => localStorage.getItem('secret'),
      database: () => indexedDB.open('secret'),
      otherApps: () => top.frames.length,
      leave: () => (top.location = 'about:blank'),
    };
    const reached = Object.keys(attempts).filter((name) => {
      try {
        return attempts[name]();
      } catch {
        return false;
      }
    });
    write('found', { reached, origin });
  });
  await page.push(surfaceOf([srcdocApp(app), srcdocApp('<p>Another app', { id: 'other' })]));
  assert.deepEqual(await page.value('found'), { reached: [], origin: 'null' });
  assert.deepEqual(await page.seen('violation'), []);
});

testInBrowsers('an app reaches only origins that it declares and the owner allows', async (t, open) => {
  const [allowed, declaredOnly, ownerOnly] = await Promise.all([1, 2, 3].map(() => serveElsewhere(t)));
  const page = await open({ attributes: `app-origins="${allowed.origin} ${ownerOnly.origin}"` });
  const main = async ({ write, next }) => {
    const { params } = await next((message) => message.params?.key === 'targets');
    const element = (tag, properties) =>
      new Promise((onload) =>
        document.body.append(Object.assign(document.createElement(tag), { onload, onerror: onload }, properties)),
      );
    const tryAll = (origin) =>
      [
        () => fetch(`${origin}/fetch`),
        () => import(`${origin}/import`),
        () => element('img', { src: `${origin}/image` }),
        () => element('script', { src: `${origin}/script` }),
        () => element('link', { rel: 'stylesheet', href: `${origin}/style` }),
        () => void element('link', { rel: 'prefetch', href: `${origin}/prefetch` }),
        () => void new Worker(URL.createObjectURL(new Blob([`fetch('${origin}/worker')`]))),
        () => navigator.sendBeacon(`${origin}/beacon`),
        () => new Promise((onerror) => Object.assign(new WebSocket(`ws${origin.slice(4)}/socket`), { onerror })),
        () => void element('iframe', { src: `${origin}/frame` }),
        () => void element('object', { data: `${origin}/object` }),
      ].map(async (attempt) => attempt());
    for (const origin of params.value) await Promise.allSettled(tryAll(origin));
    write('found', true);
  };
  const loosened = `<meta http-equiv="Content-Security-Policy" content="default-src * 'unsafe-inline'"><body>`;
  const declared = [allowed.origin, declaredOnly.origin, '*', `${allowed.origin}; connect-src *`];
  const app = mcpApp(mcpHtml(main, loosened), {
    csp: { connectDomains: declared, resourceDomains: declared },
    data: { paths: { targets: '/targets' } },
  });
  await page.push(surfaceOf([app], { targets: [declaredOnly.origin, ownerOnly.origin, allowed.origin] }));
  await page.value('found');
  for (const path of ['/fetch', '/image', '/script']) assert.ok(allowed.hits.includes(path), path);
  for (const path of ['/frame', '/object']) assert.ok(!allowed.hits.includes(path), path);
  assert.deepEqual([declaredOnly.hits, ownerOnly.hits], [[], []]);
  assert.ok((await page.problem(/"app-origins" attribute lacks/)).message.includes(declaredOnly.origin));
  assert.deepEqual(await page.seen('violation'), []);
});

testInBrowsers('an app cannot submit a form or take its frame elsewhere', async (t, open) => {
  const elsewhere = await serveElsewhere(t);
  const page = await open({ attributes: `app-origins="${elsewhere.origin}"` });
  await page.push(
    surfaceOf([srcdocApp(`<form action="${elsewhere.origin}"></form><script>document.forms[0].submit()</script>`)]),
  );
  await page.problem(/kept the app from|tried to leave/);
  for (const html of [
    `<script>location = '${elsewhere.origin}/script'</script>`,
    `<meta http-equiv="refresh" content="0;url=${elsewhere.origin}/refresh">`,
  ]) {
    await page.tab.evaluate(() => (window.seen.error = []));
    await page.push(update([srcdocApp(html)]));
    await page.problem(/tried to leave/);
    assert.equal(await page.frames(), 0);
  }
  assert.deepEqual(elsewhere.hits, []);
});

testInBrowsers('links go through a2ui-navigate, and open no window by themselves', async (t, open) => {
  const elsewhere = await serveElsewhere(t);
  const page = await open();
  const markup = `<a ${FILLS_FRAME} target="_blank" href="${elsewhere.origin}/link">Link</a>`;
  const main = ({ request, write }) => {
    document.links[0].addEventListener(
      'click',
      async ({ target }) => {
        await request('ui/open-link', { url: 'javascript:alert(1)' });
        await request('ui/open-link', { url: `${target.origin}/asked` });
        // This one the sandbox's own script does not see.
        document.open(`${target.origin}/window`, '_blank', '');
      },
      { once: true },
    );
    write('found', true);
  };
  await page.push(surfaceOf([mcpApp(mcpHtml(main, markup))]));
  await page.value('found');
  await page.clickApp(async () => (await page.seen('navigate')).some(({ url }) => url.endsWith('/asked')));
  const opened = new Set((await page.seen('navigate')).map(({ url }) => url));
  assert.deepEqual([...opened].sort(), [`${elsewhere.origin}/asked`, `${elsewhere.origin}/link`]);
  await page.problem(/A link needs/);
  assert.deepEqual(elsewhere.hits, []);
});

testInBrowsers('a click elsewhere on the page is no gesture for an app', async (_t, open) => {
  const page = await open();
  const main = async ({ request, write, next }) => {
    write('found', true);
    await next(({ params }) => params?.key === 'name');
    const url = 'https://example.com/';
    const replies = [
      await request('ui/open-link', { url }),
      await request('ui/requests/function-call', { call: 'openUrl', args: { url } }),
      await request('ui/message', { role: 'user', content: [{ type: 'text', text: 'Yes' }] }),
    ];
    write(
      'replies',
      replies.map(({ error }) => /needs a user gesture/.test(error?.message)),
    );
  };
  const app = mcpApp(mcpHtml(main), {
    allowedFunctions: { openUrl: {} },
    data: { paths: { name: '/name', replies: '/replies' } },
  });
  await page.push(surfaceOf([field('name', 'Name', '/name'), app]));
  await page.value('found');
  await page.tab.click('>>> input');
  await page.tab.keyboard.type('A');
  assert.deepEqual(await page.value('replies'), [true, true, true]);
  assert.deepEqual([await page.seen('navigate'), await page.seen('action')], [[], []]);
});

testInBrowsers('whatever the component does not list is denied', async (_t, open) => {
  const page = await open();
  const main = async ({ post, write, next }) => {
    const act = (action, data) => post({ type: 'a2ui_action', action, data });
    const call = (callId, name, args) => {
      post({ type: 'a2ui_function_call', callId, call: name, args });
      return next((message) => message.callId === callId);
    };
    act('unlisted', {});
    act('constructor', {});
    act('save', { code: 'lower' });
    act('save', { code: 'AB', extra: { '@path': '/secret' } });
    write('readOnly', 2);
    write('secret', 2);
    write('cart', 'many', '/count');
    write('cart', true, '/__proto__/polluted');
    write('cart', 2, '/count');
    const replies = [
      await call('a', 'formatString', { value: '${/secret}' }),
      await call('b', 'formatNumber', { value: 'x' }),
      await call('c', 'formatNumber', { value: 1200 }),
    ];
    write(
      'found',
      replies.map(({ status, result }) => result ?? status),
    );
  };
  const app = srcdocApp(frameHtml(main), {
    data: { paths: { readOnly: '/readOnly', cart: '/cart' } },
    mutableData: { cart: { properties: { count: { type: 'integer' } } }, secret: {} },
    allowedEvents: { save: { properties: { code: { pattern: '^[A-Z]+$' } } } },
    allowedFunctions: { formatNumber: { properties: { value: { type: 'number' } } } },
  });
  await page.push(surfaceOf([app], { secret: 1, readOnly: 1, cart: { count: 1 } }));
  await page.value('found');
  assert.deepEqual(await page.data(), {
    secret: 1,
    readOnly: 1,
    cart: { count: 2 },
    found: ['error', 'error', '1,200'],
  });
  const actions = (await page.seen('action')).map(({ name, context }) => [name, context]);
  assert.deepEqual(actions, [['save', { code: 'AB', extra: { '@path': '/secret' } }]]);
  assert.equal(await page.tab.evaluate(() => 'polluted' in {}), false);
  await page.problem(/"unlisted" is not in allowedEvents/);
  assert.deepEqual(await page.seen('violation'), []);
});

testInBrowsers('messages are bounded in size, depth and rate', async (_t, open) => {
  const page = await open();
  const main = async ({ request, notify, write, next }) => {
    const call = (args) => request('tools/call', { name: 'save', arguments: args });
    const deep = Array.from({ length: 50 }).reduce((inner) => ({ inner }), {});
    const circular = {};
    circular.self = circular;
    const bad = [await call({ text: 'x'.repeat(1_100_000) }), await call(deep), await call(circular)];
    const many = await Promise.all(Array.from({ length: 500 }, (_, n) => call({ n })));
    write('found', { bad: bad.map(({ error }) => !!error), refused: many.filter(({ error }) => error).length });
    await next((message) => message.params?.key === 'flood');
    for (let i = 0; i < 20_000; i++) notify('ui/notifications/size-changed', { height: 100 });
  };
  const app = mcpApp(mcpHtml(main), { allowedTools: ['save'], data: { paths: { flood: '/flood' } } });
  await page.push(surfaceOf([app]));
  const { bad, refused } = await page.value('found');
  assert.deepEqual(bad, [true, true, true]);
  assert.ok(refused > 0);
  assert.equal((await page.seen('action')).length, 500 - refused);

  await page.push({ version: '1.0', updateDataModel: { surfaceId: 's', path: '/flood', value: true } });
  await page.problem(/too many messages/);
  assert.equal(await page.frames(), 0);
  await page.tab.click('>>> [part=notice-button]');
  await until(async () => (await page.seen('action')).length > 500 - refused, 'Retry starts it again');
});

testInBrowsers('an app at a URL loads only from an allowed origin, and cannot be led off it', async (t, open) => {
  const elsewhere = await serveElsewhere(t);
  const main = ({ write, init }) => write('found', { config: init.config, origin, query: location.search });
  const allowed = await serveElsewhere(t, (app) => {
    app.get('/app', (_, response) => response.send(frameHtml(main)));
    app.get('/moved', (_, response) => response.redirect(elsewhere.origin));
  });
  const page = await open({ attributes: `app-origins="${allowed.origin}"` });
  const at = (url) => ({
    id: 'app',
    component: 'WebAppFrameUrl',
    '@catalogId': IFRAME,
    url,
    config: { unit: 'km' },
    data: { paths: { found: '/found' } },
    mutableData: { found: {} },
  });
  await page.push(surfaceOf([at(`${allowed.origin}/app`)]));
  const query = `?${new URLSearchParams({ origin: page.origin })}`;
  assert.deepEqual(await page.value('found'), { config: { unit: 'km' }, origin: 'null', query });

  await page.push(update([at(`${allowed.origin}/moved`)]));
  await page.problem(/tried to leave/);
  await page.push(update([at(elsewhere.origin)]));
  await page.problem(/"app-origins" attribute lacks/);
  await page.push(update([at('javascript:alert(1)')]));
  await page.problem(/must be an http or https address/);
  assert.deepEqual([elsewhere.hits, await page.frames()], [[], 0]);
});
