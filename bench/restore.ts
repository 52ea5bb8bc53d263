/** Prints the main-thread CPU time that a chat takes to come back after a reload. It asserts nothing. */
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import express from 'express';
import { launchChromium } from '../scripts/browsers.js';
import { createHandler, type Agent } from '../src/agent/index.js';
import { toNodeListener } from '../src/agent/node.js';
import { BASIC_CATALOG_ID, type Session } from '../src/core.js';

const RUNS = 5;
const ANSWER = 'Your claim is **being reviewed**. We have the photos and the invoice, and will write within two days. ';

function card(surfaceId: string) {
  const components = [
    { id: 'root', component: 'Card', child: 'body' },
    { id: 'body', component: 'Column', children: ['title', 'note', 'send'] },
    { id: 'title', component: 'Text', text: `Claim ${surfaceId}` },
    { id: 'note', component: 'TextField', label: 'Note', value: { '@path': '/note' } },
    { id: 'send', component: 'Button', child: 'label', action: { event: { name: 'send' } } },
    { id: 'label', component: 'Text', text: 'Send' },
  ];
  return { version: '1.0', createSurface: { surfaceId, catalogId: BASIC_CATALOG_ID, components, dataModel: {} } };
}

/** Each turn has two sentences of Markdown and a small form. */
const answer = (text: string) => [{ text: ANSWER + text }, card(text)];
const agent: Agent = ({ message }) => (message.text ? answer(message.text) : []);

const handler = createHandler(agent);
const app = express();
app.use('/dist', express.static(new URL('../dist', import.meta.url).pathname));
app.use('/kit', toNodeListener(handler));
app.get('/plain', (_, response) => void response.sendStatus(204));
app.post('/plain', express.json(), ({ body }, response) => void response.json(answer(body.text)));
app.get('/', ({ query }, response) => {
  const scripts = ['surface', 'chat'].map((name) => `<script src="/dist/a2ui-${name}.min.js"></script>`).join('');
  const chat = `<a2ui-chat persist="tab" transport="/${query.agent === 'kit' ? 'kit' : 'plain'}"></a2ui-chat>`;
  response.send(`<!doctype html><html lang="en">${scripts}<template>${chat}</template><body>`);
});
const server = app.listen(0, '127.0.0.1');
await once(server, 'listening');
const browser = await launchChromium();

type Chat = HTMLElement & { session: Session; send(text: string): Promise<boolean>; updateComplete: Promise<boolean> };

async function measure(kind: string, turns: number): Promise<string> {
  const page = await browser.newPage();
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('Performance.enable', { timeDomain: 'threadTicks' });
  const spent = async () =>
    1000 * (await cdp.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')!.value;
  const show = () => page.evaluate(`document.body.append(document.querySelector('template').content)`);
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/?agent=${kind}`);
  await show();
  await page.locator('a2ui-chat').evaluate(async (chat: Chat, turns) => {
    for (let turn = 1; turn <= turns; turn++) await chat.send(`no. ${turn}`);
  }, turns);
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    await page.reload();
    const before = await spent();
    await show();
    // Playwright's own waiting would search the whole page on the thread that is being timed.
    await page.evaluate(`(async () => {
      const chat = document.querySelector('a2ui-chat');
      while (chat.session?.engine.surfaces.size !== ${turns}) await new Promise(requestAnimationFrame);
      await chat.updateComplete;
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    })()`);
    times.push((await spent()) - before);
  }
  const stored = await page.evaluate(() => Object.values(sessionStorage).join('').length);
  await page.close();
  return `| ${kind} | ${turns} | ${times.sort((a, b) => a - b)[RUNS >> 1].toFixed(0)} | ${stored} |`;
}

console.log('| Agent | Turns | Median ms of CPU | Characters stored |\n|---|---|---|---|');
for (const kind of ['kit', 'plain']) for (const turns of [20, 200]) console.log(await measure(kind, turns));
await browser.close();
await handler.close();
server.close().closeAllConnections();
