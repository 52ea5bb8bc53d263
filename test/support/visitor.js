import { WebSocket } from 'ws';
import { createConnection } from '../../src/core.js';
import { until } from './browser.js';
import { headless } from './engine.js';

globalThis.WebSocket ??= WebSocket;

/** A session with no DOM on a real connection. `prepare` gets it before it connects. */
export function visitor(t, options, prepare) {
  const ui = headless({ connection: createConnection(typeof options === 'string' ? { url: options } : options) });
  const { session } = ui;
  t.after(() => session.close());
  prepare?.(session);
  session.open();
  const describe = (entry) => {
    if ('said' in entry) return `> ${entry.said.text ?? entry.said.action.name}`;
    return entry.text ?? (entry.how ? `(${entry.how})` : `[${entry.surface}]`);
  };
  return Object.assign(ui, {
    press: (id, surfaceId) => ui.node(id, surfaceId).props.action(),
    type: (id, value, surfaceId) => ui.node(id, surfaceId).write('value', value),
    /** The transcript, a line for each row. */
    rows: () => [...session.transcript.entries].map(describe),
    /** Each notice as its cause and its ways on. */
    notices: () => session.notices.map(({ cause, ways }) => [cause, ...ways].join(' ')),
    shows: (words) => until(() => ui.texts().includes(words), `the text ${words}`),
    tells: (notice) => until(() => ui.notices().includes(notice), `the notice ${notice}`),
    reaches: (status) => until(() => session.status === status, `the status ${status}`),
    settles: () => until(() => session.status === 'open' && !session.busy && !session.outbox.letters.size, 'quiet'),
  });
}
