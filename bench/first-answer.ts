/** `npm run bench:first-answer`: how long a visitor on a slow phone waits for an agent's first answer and form. */
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import express from 'express';
import { launchChromium } from '../scripts/browsers.js';
import { createHandler, type Output } from '../src/agent/index.js';
import { toNodeListener } from '../src/agent/node.js';
import { memoize } from '../src/protocol/json.js';
import { firstParts, tagFile } from './bundles.js';
import { becomePhone, median } from './measure.js';
import { form } from './messages.js';

const RUNS = 5;
const TAG = '<script type="module" src="/a2ui/a2ui.js"></script>';
const LINKS = firstParts().map((href) => `<link rel="modulepreload" href="${href}">`);
const HEADS = { 'The tag': TAG, 'With the preload links': LINKS.join('') + TAG };
const ELEMENTS = ['a2ui-surface', 'a2ui-chat'];

const handler = createHandler(function* () {
  yield 'Please **check** these.';
  yield* form(3) as Output[];
});
const gzipped = memoize((path) => gzipSync(tagFile(path)));
let html = '';
const server = express()
  .use('/agent', toNodeListener(handler))
  .get('/a2ui/:file', ({ path }, response) => response.type('js').set('Content-Encoding', 'gzip').send(gzipped(path)))
  .get('/', (_, response) => response.send(`<!doctype html><html lang="en"><link rel="icon" href="data:,">${html}`))
  .listen(0, '127.0.0.1');
await once(server, 'listening');
const browser = await launchChromium();

/** It runs in the page, and gives the time from the page's arrival until the last field and all text is painted. */
const UNTIL_PAINTED = `(async () => {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const element = document.querySelector('[transport]');
  while (element.shadowRoot?.querySelectorAll('a2s-text-field').length !== 3) await frame();
  await element.updateComplete;
  await frame();
  return performance.now() - performance.getEntriesByType('navigation')[0].responseEnd;
})()`;

async function measure(head: string, element: string): Promise<number> {
  html = `${head}<${element} transport="/agent"></${element}>`;
  const page = await browser.newPage();
  await becomePhone(await page.context().newCDPSession(page));
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  return page.evaluate<number>(UNTIL_PAINTED).finally(() => page.close());
}

console.log(`| Page | ${ELEMENTS.join(' | ')} |\n| --- | --- | --- |`);
for (const [name, head] of Object.entries(HEADS)) {
  const cells = [];
  for (const element of ELEMENTS) {
    const times = [];
    for (let run = 0; run < RUNS; run++) times.push(await measure(head, element));
    cells.push(Math.round(median(times)));
  }
  console.log(`| ${name} | ${cells.join(' | ')} |`);
}
await Promise.all([browser.close(), handler.close()]);
server.close().closeAllConnections();
