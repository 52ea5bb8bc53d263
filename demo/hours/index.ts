import type { Server } from 'node:http';
import type { Express } from 'express';
import { createHandler } from '../../src/agent/index.js';
import { attachWebSocket, toNodeListener } from '../../src/agent/node.js';
import { a2aHandler } from '../../src/agent/protocols/a2a.js';
import { storeFor } from '../store.js';
import { hoursAgent } from './agent.js';

/** Serves one agent at /hours/a2a and /hours/ui. Returns a function that ends its streams. */
export function mountHours(app: Express, server: Server, env = process.env): () => Promise<void> {
  const handler = createHandler(hoursAgent(env), { store: storeFor('hours', env) });
  app.use('/hours/a2a', toNodeListener(a2aHandler(handler, { name: 'Hours assistant' })));
  app.use('/hours/ui', toNodeListener(handler));
  attachWebSocket(server, handler, '/hours/ui');

  return handler.close;
}
