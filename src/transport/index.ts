import { own } from '../protocol/json.js';
import { quote } from '../protocol/problem.js';
import { a2a } from './a2a.js';
import { a2uiConnection } from './a2ui.js';
import { agUi } from './ag-ui.js';
import type { Connection, TransportOptions } from './connection.js';
import { mcp } from './mcp.js';
import { turnConnection } from './turns.js';

const ADAPTERS = { a2a, 'ag-ui': agUi, mcp };

/** A connection to the agent at `options.url`. It does nothing until `connect` is called. */
export function createConnection(options: TransportOptions): Connection {
  const { protocol = 'a2ui' } = options;
  if (protocol === 'a2ui') return a2uiConnection(options);
  const refuse = async () => {
    throw new Error(`Unknown protocol ${quote(protocol)}. Use a2ui, a2a, ag-ui or mcp.`);
  };
  return turnConnection(own(ADAPTERS, protocol)?.(options) ?? { open: refuse, exchange: refuse });
}
