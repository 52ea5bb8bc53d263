import { WebSocket } from 'ws';
import { DEFAULT_LIMITS } from '../../../src/protocol/limits.js';
import { announce } from '../../../src/protocol/versions.js';
import { createConnection } from '../../../src/transport/index.js';
import { until } from '../browser.js';
import { BASIC, BASIC_09 } from '../messages.js';

globalThis.WebSocket ??= WebSocket;

export const KIT = { catalogId: 'example.com:kit', components: { Pill: { type: 'object' } } };
const CATALOGS = [{ catalogId: BASIC }, { catalogId: BASIC_09 }, { catalogId: KIT.catalogId, source: KIT }];

export const action = (name, context = {}) => ({
  version: '1.0',
  action: { name, surfaceId: 's', sourceComponentId: 'b', timestamp: '2027-01-01T00:00:00.000Z', context },
});

/** Connects without a page, and records all that the connection tells its link. */
export function connect(t, options, limits) {
  const connection = createConnection(options);
  const closer = new AbortController();
  const log = { received: [], texts: new Map(), statuses: [], reasons: [], problems: [], replays: 0 };
  t.after(() => closer.abort());
  connection.connect({
    signal: closer.signal,
    limits: { ...DEFAULT_LIMITS, ...limits },
    capabilities: (inline) => announce(CATALOGS, inline),
    receive: (input) => log.received.push(...[typeof input === 'string' ? JSON.parse(input) : input].flat()),
    text: (piece, id) => log.texts.set(id, (log.texts.get(id) ?? '') + piece),
    status: (status, reason) => (log.statuses.push(status), reason && log.reasons.push(reason)),
    replay: () => log.replays++,
    report: (problem) => log.problems.push(problem),
  });
  return Object.assign(log, connection, {
    said: () => [...log.texts.values()],
    close: () => closer.abort(),
    reaches: (status) => until(() => log.statuses.at(-1) === status, `status ${status}`),
  });
}
