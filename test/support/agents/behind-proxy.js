import { startKit } from '../kit/visitor.js';
import { faultyProxy } from '../proxy.js';

export { gate } from '../kit/visitor.js';

/**
 * The kit, serving `agent` behind a faulty proxy. `restart()` puts another in its place, which has forgotten
 * everything. `url(scheme)` is its address through the proxy.
 */
export async function kitBehindProxy(t, agent, options) {
  const kit = {};
  const start = async () => Object.assign(kit, await startKit(t, agent, { origins: ['*'], ...options })).origin;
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
