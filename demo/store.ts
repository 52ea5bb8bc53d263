import type { Store } from '../src/agent/index.js';
import { redisStore } from '../src/agent/redis.js';

/** With `REDIS_URL`, an agent's conversations outlive the demo's process. Without it, the handler keeps them in memory. */
export const storeFor = (agent: string, { REDIS_URL } = process.env): Store | undefined =>
  REDIS_URL ? redisStore(REDIS_URL, { prefix: `a2ui-demo:${agent}:` }) : undefined;
