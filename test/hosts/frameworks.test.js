import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import express from 'express';
import { becomes, newPage, serve, until } from '../support/browser.js';
import { codeBlocks } from '../support/docs.js';
import { assertRestyled, serveFeedback } from './support/feedback.js';
import { install, ROOT, run, TARBALL, temporaryFolder } from './support/project.js';

/** Vue warns of a hydration mismatch, and React's Strict Mode runs effects twice, only in development builds. */
const DEVELOPMENT = { NODE_ENV: 'development' };

/** `misuse` has a wrong value, a wrong field of an event and a wrong flag. The type checker must name all three. */
const FRAMEWORKS = {
  Vue: {
    env: DEVELOPMENT,
    rendersOnServer: true,
    checker: ['vue-tsc'],
    misuse: [
      'misuse.vue',
      `<script setup lang="ts">import { A2uiSurface } from 'a2ui-surface/vue';</script>
      <template>
        <A2uiSurface protocol="smtp" />
        <A2uiSurface @surface-change="void $event.detail.missing" />
        <A2uiSurface :limits="{ unheardOf: 1 }" />
      </template>`,
    ],
  },
  React: {
    env: DEVELOPMENT,
    rendersOnServer: true,
    checker: ['tsc'],
    misuse: [
      'misuse.tsx',
      `import { A2uiSurface } from 'a2ui-surface/react';
      <A2uiSurface protocol="smtp" />;
      <A2uiSurface onSurfaceChange={(event) => event.detail.missing} />;
      <A2uiSurface limits={{ unheardOf: 1 }} />;`,
    ],
  },
  Angular: {
    checker: ['ngc'],
    misuse: [
      'misuse.ts',
      `import { Component } from '@angular/core';
      import { A2uiSurface } from 'a2ui-surface/angular';
      @Component({
        imports: [A2uiSurface],
        template: '<a2ui-surface strict protocol="smtp" (a2uiSurfaceChange)="$event.detail.missing" [limits]="{ unheardOf: 1 }" />',
      })
      export class Misuse {}`,
    ],
  },
};

for (const [title, { env, rendersOnServer, checker, misuse }] of Object.entries(FRAMEWORKS)) {
  const name = title.toLowerCase();

  test(title, async (t) => {
    const examples = temporaryFolder(t);
    const folder = `${examples}/${name}`;
    cpSync(`${ROOT}demo/hosts`, examples, { recursive: true, filter: (path) => !/\/(node_modules|dist)$/.test(path) });
    await install(folder, TARBALL);
    await run(folder, ['npm', 'run', 'build'], env);

    const script = `process.stdout.write(await (await import('./dist/server/server.js')).render())`;
    const rendered = rendersOnServer ? await run(folder, ['node', '--input-type=module', '-e', script]) : '';
    const html = readFileSync(`${folder}/dist/index.html`, 'utf8').replace('<div id="app">', `$&${rendered}`);
    const { app, origin } = await serve(t);
    const agent = serveFeedback(t, app);
    app.use(`/hosts/${name}`, express.static(`${folder}/dist`, { index: false }), (_, response) => response.send(html));

    const page = await newPage(t);
    const complaints = [];
    page.on('console', (message) => ['warning', 'error'].includes(message.type()) && complaints.push(message.text()));
    await page.addInitScript(() =>
      document.addEventListener('readystatechange', () => (window.parsed ??= document.querySelector('a2ui-surface'))),
    );
    await page.goto(`${origin}/hosts/${name}/`);

    await t.test('is restyled through a part', () => assertRestyled(page));

    if (rendersOnServer) {
      await t.test('renders its slots on the server, and hydrates the same element', async () => {
        assert.match(rendered, /<a2ui-surface>.*<div slot="loading">Asking the agent…/);
        assert.ok(await page.evaluate(() => window.parsed === document.querySelector('a2ui-surface')));
      });
    }

    await t.test('streams a card with a component of its own, and routes to a receipt with what was sent', async () => {
      await page.getByRole('button', { name: '4 of 5' }).click();
      await page.getByRole('button', { name: '4 of 5', pressed: true }).waitFor();
      await page.getByRole('button', { name: 'Send' }).click();
      await page.getByText('You gave order 1042 4 stars.').waitFor();
      assert.match(page.url(), /\/receipt\?stars=4$/);
    });

    await t.test('shows pushed messages on another route, and leaves no connection behind', async () => {
      for (let visit = 0; visit < 3; visit++) {
        await until(() => agent.streams.size === 0);
        await page.getByRole('link', { name: 'Feedback' }).click();
        await page.getByRole('button', { name: 'Send' }).waitFor();
        assert.equal(agent.streams.size, 1);
        await page.getByRole('link', { name: 'Receipt' }).click();
        await page.getByText('No rating yet.').waitFor();
      }
    });

    await t.test('connects once for each visit, and never before it has its fetch', async () => {
      // Four streams and one action.
      await becomes(() => agent.requests.map((headers) => headers.authorization), Array(5).fill('Bearer example'));
    });

    await t.test('reports no fault', async () => {
      const warnings = complaints.filter((text) => !text.startsWith('Lit is in dev mode'));
      assert.deepEqual([warnings, page.errors, page.blocked, await page.seen('error')], [[], [], [], []]);
    });

    await t.test('has types that catch misuse', async () => {
      writeFileSync(`${folder}/src/${misuse[0]}`, misuse[1]);
      await assert.rejects(run(folder, ['npx', '--no', ...checker]), ({ message }) => {
        for (const word of ['smtp', 'missing', 'unheardOf']) assert.match(message, RegExp(`error.*${word}`));
        return true;
      });
    });

    await t.test('is the app that the guide prints', () => {
      const files = readdirSync(`${folder}/src`).map((file) => `${folder}/src/${file}`);
      const sources = files.map((file) => readFileSync(file, 'utf8'));
      const blocks = codeBlocks(`hosts/${name}`);
      assert.ok(blocks.length >= 4);
      for (const { code } of blocks)
        assert.ok(
          sources.some((source) => source.includes(code)),
          code,
        );
    });
  });
}
