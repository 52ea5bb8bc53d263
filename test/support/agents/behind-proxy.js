import { createHandler } from '../../../src/agent/index.js';
import { listen } from '../../../src/agent/node.js';
import { faultyProxy } from '../proxy.js';

/** A promise with its `open`, for an agent to wait at. */
export function gate() {
  let open;
  return Object.assign(new Promise((resolve) => (open = resolve)), { open });
}

/**
 * The kit, serving `agent` behind a faulty proxy. `restart()` puts another in its place, which has forgotten
 * everything. `url(scheme)` is its address through the proxy.
 */
export async function kitBehindProxy(t, agent, options) {
  const kit = { errors: [] };
  async function start() {
    const handler = createHandler(agent, { origins: ['*'], onError: (error) => kit.errors.push(error), ...options });
    const server = await listen(handler, 0);
    t.after(() => {
      server.close().closeAllConnections();
      void handler.close();
    });
    kit.handler = handler;
    return `http://127.0.0.1:${server.address().port}`;
  }
  const proxy = await faultyProxy(t, await start());
  return Object.assign(kit, {
    proxy,
    url: (scheme = 'http') => `${proxy.origin.replace('http', scheme)}/ui`,
    async restart() {
      proxy.targets = [await start()];
      proxy.cut();
    },
  });
}
