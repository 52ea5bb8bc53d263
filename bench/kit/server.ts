/** One process of the kit's benchmark. It answers its parent's messages with its memory and CPU time. */
import type { AddressInfo } from 'node:net';
import { createHandler, type Agent } from '../../src/agent/index.js';
import { listen } from '../../src/agent/node.js';
import { redisStore } from '../../src/agent/redis.js';

export interface Usage {
  port: number;
  /** The JavaScript heap and its buffers, after a collection. */
  heap: number;
  resident: number;
  /** Milliseconds. */
  cpu: number;
}

const card = (surfaceId: string) => ({
  version: '1.0' as const,
  createSurface: {
    surfaceId,
    components: [
      { id: 'root', component: 'Column', children: { componentId: 'row', path: '/rows' } },
      { id: 'row', component: 'Text', text: { '@path': 'title' } },
    ],
    dataModel: { rows: Array.from({ length: 10 }, (_, id) => ({ id, title: `Result ${id} for ${surfaceId}` })) },
  },
});

/** Each answer is 50 pieces of text, each written by itself, and a card of ten rows. */
const agent: Agent<{ turns: number }> = async function* ({ state, message }) {
  if (!message.text) return yield 'Hello.';
  for (let word = 0; word < 50; word++) yield `word${word} `;
  yield card(`answer-${(state.turns = (state.turns ?? 0) + 1)}`);
};

const { REDIS_URL } = process.env;
const server = await listen(createHandler(agent, { store: REDIS_URL ? redisStore(REDIS_URL) : undefined }), 0);

process.on('disconnect', () => process.exit());
process.on('message', (collect) => {
  const { user, system } = process.cpuUsage();
  if (collect) globalThis.gc?.();
  const { heapUsed, external, rss } = process.memoryUsage();
  const { port } = server.address() as AddressInfo;
  process.send?.({ port, heap: heapUsed + external, resident: rss, cpu: (user + system) / 1000 } satisfies Usage);
});
process.send?.('ready');
