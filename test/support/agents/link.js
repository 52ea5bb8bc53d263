import { randomUUID } from 'node:crypto';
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

/**
 * Connects without a page, and records all that the connection tells its link. `earlier` may hold the
 * `conversationId` and the `saved` state to go on from.
 */
export function connect(t, options, limits, earlier = {}) {
  const connection = createConnection(options);
  const closer = new AbortController();
  const log = { received: [], texts: new Map(), statuses: [], reasons: [], problems: [], replays: 0 };
  Object.assign(log, { activities: [], deliveries: [], ...earlier });
  t.after(() => closer.abort());
  connection.connect({
    signal: closer.signal,
    limits: { ...DEFAULT_LIMITS, ...limits },
    visitor: () => ({}),
    capabilities: (inline) => announce(CATALOGS, inline),
    receive: (input) => log.received.push(...[typeof input === 'string' ? JSON.parse(input) : input].flat()),
    get conversationId() {
      return log.conversationId;
    },
    get saved() {
      return log.saved;
    },
    kept: earlier.kept,
    words: (vocabulary) => vocabulary.english,
    identify: (id) => (log.conversationId = id),
    remember: (state) => (log.saved = state),
    text: (piece, id, { replace } = {}) => log.texts.set(id, (replace ? '' : (log.texts.get(id) ?? '')) + piece),
    activity: (activity) => log.activities.push(activity),
    status: (status, reason) => (log.statuses.push(status), reason && log.reasons.push(reason)),
    replay: () => log.replays++,
    report: (problem) => log.problems.push(problem),
    serve: (server) => (log.server = server),
  });
  function delivery(id = randomUUID()) {
    const stages = [];
    log.deliveries.push({ id, stages });
    return { id, withdrawn: new AbortController().signal, reached: (stage) => stages.push(stage) };
  }
  return Object.assign(log, connection, {
    send: (message, metadata, id) => connection.send(message, metadata, delivery(id)),
    follow: (id) => connection.follow(delivery(id)),
    said: () => [...log.texts.values()],
    close: () => closer.abort(),
    reaches: (status) => until(() => log.statuses.at(-1) === status, `status ${status}`),
  });
}

/** A client whose `reload()` closes it, and gives another that has only what a page would have stored. */
export function reloadable(t, options, limits, earlier) {
  const client = connect(t, options, limits, earlier);
  client.reload = () => {
    const { conversationId, saved, kept } = client;
    const stored = JSON.parse(JSON.stringify({ conversationId, saved, kept }));
    client.close();
    return reloadable(t, options, limits, stored);
  };
  return client;
}
