/** A kit process on Redis. It logs each turn that it starts. An answer goes on when its input says so, or on SIGTERM. */
import { once } from 'node:events';
import { createHandler } from '../../../src/agent/index.js';
import { listen } from '../../../src/agent/node.js';
import { redisStore } from '../../../src/agent/redis.js';
import { form } from '../agents/desk.js';
import { data } from '../messages.js';

async function* agent({ message: { text, action }, state }) {
  console.log(`ran ${text ?? action?.context.note ?? 'opening'}`);
  if (action)
    return yield data('/status', `Saved ${action.context.note}, number ${(state.saves = (state.saves ?? 0) + 1)}`);
  if (!text) return yield form();
  yield `${text} is 15`;
  await Promise.race([once(process.stdin, 'data'), once(process, 'SIGTERM')]);
  yield '0 EUR';
}

const handler = createHandler(agent, {
  store: redisStore(process.env.REDIS_URL),
  origins: ['*'],
  limits: { heartbeat: 2000, closeTimeout: 30_000 },
});
const server = await listen(handler, 0);
console.log(`http://127.0.0.1:${server.address().port}`);
process.stdin
  .on('end', () => process.exit())
  .resume()
  .unref();
process.once('SIGTERM', async () => {
  await handler.close();
  server.close().closeAllConnections();
});
