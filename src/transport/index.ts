import { a2uiConnection } from './a2ui.js';
import type { Connection, TransportOptions } from './connection.js';

/** A connection to the agent at `options.url`. It does nothing until `connect` is called. */
export function createConnection(options: TransportOptions): Connection {
  return a2uiConnection(options);
}
