import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import type { CDPSession, Page } from 'playwright-core';
import { WebSocketServer } from 'ws';
import { launchChromium } from '../scripts/browsers.js';
import { memoize } from '../src/protocol/json.js';
import { firstParts, glue, OURS, tagFile } from './bundles.js';

export interface Workload {
  name: string;
  /** Loading the script is part of the job. */
  load?: boolean;
  /** Ours comes through the module tag, and not as the classic script. */
  tag?: boolean;
  /** The page also names the parts of a first card in `modulepreload` links. */
  preload?: boolean;
  /** On a slow phone, and by the clock until the expected texts are painted. */
  phone?: boolean;
  /** Messages drawn before the clock starts. */
  setup?: unknown[];
  /** The messages of each frame. */
  frames?: unknown[][];
  /** Each message, or list of them, comes in a task of its own, as from a socket. */
  singly?: boolean;
  /** The page scrolls to its end after each frame. */
  follow?: boolean;
  /** Messages that a server on loopback sends, in place of `frames`. */
  stream?: { over: 'sse' | 'ws'; messages: unknown[] };
  /** What the user does, in place of `frames`. */
  act?(page: Page): Promise<void>;
  /** Texts that must be drawn at the top of the page afterwards, and at its end. */
  expect: string[];
  expectAtEnd?: string[];
}

/** It runs in the page. The text of inputs counts. */
const HELPERS = `
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const task = () => scheduler.postTask(() => {});
  const load = (src) => new Promise((onload) => document.head.append(Object.assign(document.createElement('script'), { src, onload })));
  const preload = (href) => document.head.append(Object.assign(document.createElement('link'), { rel: 'modulepreload', href }));
  const words = (node) => node.nodeType === 3 ? node.data.trim() : node.localName === 'style' ? '' :
    (node.localName === 'input' ? node.value : '') + [...node.shadowRoot?.childNodes ?? [], ...node.childNodes].map(words).join('');
  const missing = (texts) => { const all = words(document.body); return texts.filter((text) => !all.includes(text)); };
  async function play(frames, singly, follow) {
    for (const messages of frames) {
      if (!singly) renderer(messages);
      else for (const message of messages) await task(renderer([message].flat()));
      await frame();
      if (follow) scrollTo(0, 1e9);
    }
    // Our script may be fetching a part, and React goes on working in later tasks.
    await document.querySelector('a2ui-surface')?.updateComplete;
    await new Promise((resolve) => requestIdleCallback(resolve));
    await frame();
    await frame();
  }
  async function untilPainted(loading, messages, texts) {
    const start = performance.now();
    await loading();
    renderer(messages);
    await document.querySelector('a2ui-surface')?.updateComplete;
    do await frame(); while (missing(texts).length);
    return performance.now() - start;
  }
  function listen(transport) {
    const element = Object.assign(document.querySelector('a2ui-surface'), { transport });
    return new Promise((resolve) => element.addEventListener('a2ui-text', resolve)).then(() => play([]));
  }`;

/** 150 ms for each round trip, 1.6 Mbit/s, and a quarter of the CPU. */
const PHONE_NETWORK = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 90_000 };
const PHONE_SLOWDOWN = 4;

export async function becomePhone(devtools: CDPSession): Promise<void> {
  await devtools.send('Network.enable');
  await devtools.send('Network.emulateNetworkConditions', PHONE_NETWORK);
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: PHONE_SLOWDOWN });
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** A browser and a server for the given scripts. */
export async function startRig(scripts: Record<string, string>) {
  let stream: string[] = [];
  const gzipped = memoize((url) => gzipSync(url.startsWith('/a2ui/') ? tagFile(url) : scripts[url.slice(1, -3)]));
  const server = createServer(({ url = '' }, response) => {
    if (url.startsWith('/sse')) {
      response.setHeader('Content-Type', 'text/event-stream');
      for (const message of stream) response.write(`data: ${message}\n\n`);
    } else if (url.endsWith('.js'))
      response
        .writeHead(200, { 'Content-Type': 'text/javascript; charset=utf-8', 'Content-Encoding': 'gzip' })
        .end(gzipped(url));
    else {
      // The page has text of its own, so that no renderer pays for starting the font system.
      const body = '<body style="font-family: sans-serif"><h1>Shop</h1><p>Welcome</p><main></main>';
      response
        .setHeader('Content-Type', 'text/html; charset=utf-8')
        .end(`<!doctype html><html lang="en"><script>${HELPERS}</script>${body}`);
    }
  }).listen(0, '127.0.0.1');
  new WebSocketServer({ server }).on('connection', (socket) => stream.forEach((message) => socket.send(message)));
  await once(server, 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const browser = await launchChromium();

  /** Main-thread CPU milliseconds of one run in a fresh page. It throws if the result is not on the page. */
  async function measure(
    renderer: string,
    workload: Workload,
    around = (_page: Page, run: () => Promise<unknown>) => run(),
  ): Promise<number> {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    try {
      const errors: string[] = [];
      page.on('pageerror', (error) => errors.push(error.message));
      await page.goto(`http://${host}/`);
      const devtools = await page.context().newCDPSession(page);
      await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
      const run = (expression: string) =>
        devtools
          .send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true })
          .then(({ result, exceptionDetails }) => {
            if (exceptionDetails) throw new Error(`${renderer}: ${result.description}`);
            return result.value;
          });
      const spent = async () =>
        (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')!.value *
        1000;
      const { setup, frames = [], singly, follow, act } = workload;
      const byTag = workload.tag && renderer === OURS;
      const links = JSON.stringify(workload.preload ? firstParts() : []);
      const loadTag = `(${links}.forEach(preload), import('/a2ui/a2ui.js')).then(() => {${glue(OURS)}})`;
      const load = byTag ? loadTag : `load('/${renderer}.js')`;
      stream = workload.stream
        ? [...workload.stream.messages, { text: 'done' }].map((message) => JSON.stringify(message))
        : [];
      await run(
        `void (window.job = JSON.parse(${JSON.stringify(JSON.stringify({ setup: setup ? [setup] : [], frames }))}))`,
      );
      await run(workload.load ? 'play([])' : `${load}.then(() => play(job.setup))`);
      await devtools.send('HeapProfiler.collectGarbage');

      if (workload.phone) {
        await becomePhone(devtools);
        return await run(`untilPainted(() => ${load}, job.frames[0], ${JSON.stringify(workload.expect)})`);
      }

      const start = await spent();
      await around(page, async () => {
        await act?.(page);
        if (workload.stream)
          await run(`listen('${workload.stream.over === 'ws' ? 'ws' : 'http'}://${host}/${workload.stream.over}')`);
        // The frame first makes the job a task of the page's own, which is what the metric counts.
        else await run(`${workload.load ? load : 'frame()'}.then(() => play(job.frames, ${singly}, ${follow}))`);
      });
      const time = (await spent()) - start;

      errors.push(...(await run(`missing(${JSON.stringify(workload.expect)})`)));
      if (workload.expectAtEnd) {
        errors.push(
          ...(await run(
            `scrollTo(0, 1e9), play([[], []]).then(() => missing(${JSON.stringify(workload.expectAtEnd)}))`,
          )),
        );
      }
      if (errors.length) throw new Error(`${renderer} failed "${workload.name}": ${errors.join('; ')}`);
      return time;
    } finally {
      await page.close();
    }
  }

  return {
    measure,
    version: browser.version(),
    stop: () => browser.close().then(() => server.close().closeAllConnections()),
  };
}
