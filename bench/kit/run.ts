/** `npm run bench:kit -- [--conversations 5000]`. It needs redis-server. docs/performance.md gives the method. */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { get, request } from 'node:http';
import { parseArgs } from 'node:util';
import { createParser } from 'eventsource-parser';
import { WebSocket } from 'ws';
import { startRedis } from '../../test/support/kit/redis-server.js';
import type { Usage } from './server.js';

const { values } = parseArgs({ options: { conversations: { type: 'string', default: '5000' } } });
const CONVERSATIONS = Number(values.conversations);
const AT_ONCE = 50;
const SCHEMES = ['http', 'ws'];

async function startProcess(REDIS_URL = '') {
  const options = { execArgv: [...process.execArgv, '--expose-gc'], env: { ...process.env, REDIS_URL } };
  const child = fork(new URL('server.ts', import.meta.url), options);
  await once(child, 'message');
  async function usage(collect = false): Promise<Usage> {
    child.send(collect);
    return (await once(child, 'message'))[0];
  }
  return { usage, port: (await usage()).port, stop: () => child.kill() };
}

type Process = Awaited<ReturnType<typeof startProcess>>;

/** Joins a conversation, and resolves once it has the snapshot. */
async function join({ port }: Process, id: string, scheme = 'ws') {
  const url = `${scheme}://127.0.0.1:${port}/?a2uiContextId=${id}&a2uiVouch=1`;
  let awaited = { mark: '"snapshot"', resolve() {} };
  const next = (mark: string) => new Promise<void>((resolve) => (awaited = { mark, resolve }));
  const hear = (data: string) => data.includes(awaited.mark) && awaited.resolve();
  const parser = createParser({ onEvent: ({ data }) => hear(data) });
  const socket = scheme === 'ws' ? new WebSocket(url).on('message', (data) => hear(String(data))) : undefined;
  const stream = socket ? undefined : get(url, (response) => response.setEncoding('utf8').on('data', parser.feed));
  await next('"snapshot"');
  let turns = 0;
  return {
    ask(): Promise<void> {
      const messageId = `${id}-${++turns}`;
      const text = 'What are my options?';
      if (socket) socket.send(JSON.stringify({ messageId, text }));
      else
        request(`${url}&a2uiMessageId=${messageId}`, { method: 'POST' }, (reply) => reply.resume()).end(
          JSON.stringify({ text }),
        );
      return next(`"ended":"${messageId}"`);
    },
    leave: () => (socket ? socket.terminate() : stream?.destroy()),
  };
}

async function repeat(count: number, work: (index: number) => Promise<unknown>, atOnce = AT_ONCE): Promise<void> {
  let next = 0;
  const worker = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: atOnce }, worker));
}

async function talk(process: Process, id: string, turns: number, scheme?: string): Promise<void> {
  const client = await join(process, id, scheme);
  await repeat(turns, client.ask, 1);
  client.leave();
}

async function memory(url: string, scheme: string): Promise<void> {
  const pair = await Promise.all([startProcess(url), startProcess(url)]);
  const total = async (key: 'heap' | 'resident') =>
    (await Promise.all(pair.map((each) => each.usage(true)))).reduce((sum, usage) => sum + usage[key], 0);
  await repeat(100, (index) => talk(pair[index % 2], `warm-${scheme}-${index}`, 1, scheme));
  const before = { heap: await total('heap'), resident: await total('resident') };
  const clients: { leave(): void }[] = [];
  await repeat(CONVERSATIONS, async (index) => {
    const client = await join(pair[index % 2], `open-${scheme}-${index}`, scheme);
    clients.push(client);
    await client.ask();
  });
  const each = async (key: 'heap' | 'resident') =>
    (((await total(key)) - before[key]) / CONVERSATIONS / 1000).toFixed(1);
  console.log(
    `${CONVERSATIONS} open, ${scheme}: ${await each('heap')} KB of heap each, ${await each('resident')} KB resident`,
  );
  for (const client of clients) client.leave();
  for (const { stop } of pair) stop();
}

async function turns(store: string, url: string, scheme: string): Promise<void> {
  const server = await startProcess(url);
  const round = (name: string) => repeat(AT_ONCE, (index) => talk(server, `${name}-${scheme}-${index}`, 20, scheme));
  await round('warm-up');
  const before = { ...(await server.usage()), time: performance.now() };
  await round('timed');
  const perSecond = (milliseconds: number) => Math.round((AT_ONCE * 20 * 1000) / milliseconds);
  const onClock = perSecond(performance.now() - before.time);
  const onCpu = perSecond((await server.usage()).cpu - before.cpu);
  console.log(`${store}, ${scheme}: ${onCpu} turns a second of the process's CPU, ${onClock} by the clock`);
  server.stop();
}

/** The restoring process has never seen the conversation. */
async function restoring(url: string, length: number): Promise<void> {
  const [writer, reader] = await Promise.all([startProcess(url), startProcess(url)]);
  const copies = 10;
  await repeat(copies, (index) => talk(writer, `long-${length}-${index}`, length));
  const before = await reader.usage();
  await repeat(copies, (index) => talk(reader, `long-${length}-${index}`, 0), 1);
  console.log(
    `Restoring ${length} turns from Redis: ${(((await reader.usage()).cpu - before.cpu) / copies).toFixed(1)} ms of CPU`,
  );
  writer.stop();
  reader.stop();
}

const redis = await startRedis();
try {
  for (const scheme of SCHEMES) await turns('Memory', '', scheme);
  for (const scheme of SCHEMES) await turns('Redis', redis.url, scheme);
  for (const length of [20, 200]) await restoring(redis.url, length);
  for (const scheme of SCHEMES) await memory(redis.url, scheme);
} finally {
  await redis.stop();
}
