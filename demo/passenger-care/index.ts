import type { Server } from 'node:http';
import type { Express } from 'express';
import { createHandler } from '../../src/agent/index.js';
import { attachWebSocket, toNodeListener } from '../../src/agent/node.js';
import { a2aHandler } from '../../src/agent/protocols/a2a.js';
import { agUiHandler } from '../../src/agent/protocols/ag-ui.js';
import { mcpHandler } from '../../src/agent/protocols/mcp.js';
import { storeFor } from '../store.js';
import { passengerCare } from './agent.js';

const name = 'Passenger care';

/** Serves the one agent over every protocol. Returns what ends its streams and sockets. */
export function mountPassengerCare(app: Express, server: Server): () => Promise<void> {
  const handler = createHandler(passengerCare, { store: storeFor('care') });
  app.all('/agent', toNodeListener(handler));
  attachWebSocket(server, handler, '/agent');
  app.use('/a2a', toNodeListener(a2aHandler(handler, { name })));
  app.use('/a2a-0.3', toNodeListener(a2aHandler(handler, { name, protocolVersions: ['0.3'], versions: ['v0.9.1'] })));
  app.use('/ag-ui', toNodeListener(agUiHandler(handler)));
  app.use('/mcp', toNodeListener(mcpHandler(handler, { name })));
  return handler.close;
}
