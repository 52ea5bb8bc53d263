import type { Server } from 'node:http';
import type { Express } from 'express';
import { createHandler } from '../../src/agent/index.js';
import { attachWebSocket, toNodeListener } from '../../src/agent/node.js';
import { legacyA2aRouter } from '../protocols/a2a-0.3.js';
import { a2aRouter } from '../protocols/a2a.js';
import { agUiRouter } from '../protocols/ag-ui.js';
import { mcpRouter } from '../protocols/mcp.js';
import { passengerCare } from './agent.js';

const name = 'Passenger care';

/** Serves the one agent over every protocol. Returns what ends its streams and sockets. */
export function mountPassengerCare(app: Express, server: Server): () => void {
  const handler = createHandler(passengerCare);
  app.all('/agent', toNodeListener(handler));
  attachWebSocket(server, handler, '/agent');
  app.use('/a2a', a2aRouter(passengerCare, { name }));
  app.use('/a2a-0.3', legacyA2aRouter(passengerCare, { name, versions: ['v0.9.1'] }));
  app.use('/ag-ui', agUiRouter(passengerCare));
  app.use('/mcp', mcpRouter(passengerCare));
  return handler.close;
}
