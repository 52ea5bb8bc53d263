import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { freePort } from '../free-port.js';

/** A Redis of its own on loopback, set as docs/deploying.md says. `kill()` and `start()` restart it; `stop()` ends it. */
export async function startRedis() {
  const dir = mkdtempSync(join(tmpdir(), 'a2ui-redis-'));
  const port = await freePort();
  const settings = {
    bind: '127.0.0.1',
    port,
    dir,
    appendonly: 'yes',
    appendfsync: 'always',
    'maxmemory-policy': 'noeviction',
  };
  let child;
  const redis = {
    url: `redis://127.0.0.1:${port}`,
    async start() {
      child = spawn(
        'redis-server',
        Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]),
      );
      for await (const line of createInterface(child.stdout))
        if (/Ready to accept/.test(line)) return child.stdout.resume();
      throw new Error('Redis did not start.');
    },
    kill: async () => child.kill('SIGKILL') && once(child, 'exit'),
    async stop() {
      await redis.kill();
      rmSync(dir, { recursive: true, force: true });
    },
  };
  await redis.start();
  return redis;
}
