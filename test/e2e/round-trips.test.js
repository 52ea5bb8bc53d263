/** What the module tag asks for side by side, where one after the other would cost a round trip. */
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import express from 'express';
import { chromium } from 'playwright-core';
import { CHROMIUM_FLAGS, findChromium } from '../../scripts/browsers.js';
import { plainAgent, stream } from '../support/agents/plain.js';
import { serve, TAG, until } from '../support/browser.js';
import { codeBlocks } from '../support/docs.js';
import { gate } from '../support/kit/visitor.js';
import { create, field, text } from '../support/messages.js';
import { openWithTag } from '../support/module-tag.js';

/** Resolves to the function that lets the matching parts through. */
async function holdBack(page, pattern) {
  const released = gate();
  await page.route(pattern, (route) => released.then(() => route.continue()));
  return released.open;
}

test('a part is asked for together with what it imports', async (t) => {
  const page = await openWithTag(t);
  const release = await holdBack(page, /text-field-/);
  const base = page.waitForRequest(/text-input-/);
  const drawn = page.push(create([field('root', 'Name', '/n')]));
  await base;
  release();
  await drawn;
  await page.getByLabel('Name').fill('Ada');
});

test('a chat asks for its transport and storage beside its body, and for Markdown before any text', async (t) => {
  const agent = await plainAgent(t, { get: (response) => stream(response) });
  const page = await openWithTag(t, `<a2ui-chat launcher transport="${agent.url}"></a2ui-chat>`);
  const release = await holdBack(page, /core-/);
  await page.getByRole('button', { name: 'Open chat' }).click();
  await until(async () => (await page.has('over-http')) && page.has('keeping/keeper'));
  assert.deepEqual(agent.gets, []);
  release();
  await until(() => page.has('markdown/lexer'));
});

test('a connection to an agent on another origin is opened while the body is on its way', async (t) => {
  const agent = await serve(t);
  let connections = 0;
  agent.server.on('connection', () => connections++);
  // The body never comes.
  const routes = (app) => app.get(/^\/slow\/core-/, () => {}).use('/slow', express.static('dist/a2ui'));
  const site = await serve(t, routes);
  site.app.get('/', (_, response) =>
    response.send(`${TAG.replace('/dist/a2ui', '/slow')}<a2ui-surface transport="${agent.origin}"></a2ui-surface>`),
  );
  // A private window, which other tests use, takes no such hints.
  const profile = await chromium.launchPersistentContext('', { executablePath: findChromium(), args: CHROMIUM_FLAGS });
  t.after(() => profile.close());
  const page = await profile.newPage();
  await page.goto(site.origin, { waitUntil: 'commit' });
  await until(() => connections > 0);
});

test('the docs’ preload links name two files, which are all that a pushed card needs besides the tag', async (t) => {
  const { code } = codeBlocks('loading').find(({ code }) => code.includes('modulepreload'));
  const named = [];
  const links = code.replace(/\/a2ui\/(\w+)-HASH\.js/g, (_, part) => {
    const files = readdirSync('dist/a2ui').filter((name) => name.startsWith(`${part}-`) && name.endsWith('.js'));
    named.push(...files.map((name) => `/dist/a2ui/${name}`));
    return named.at(-1);
  });
  const page = await openWithTag(t, undefined, { head: links + TAG });
  await page.push(create([text('root', 'Hello')]));
  assert.equal(named.length, 2);
  assert.deepEqual((await page.parts()).sort(), ['/dist/a2ui/a2ui.js', ...named].sort());
});
