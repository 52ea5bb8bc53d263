import type { Server } from 'node:http';
import { fileURLToPath } from 'node:url';
import express, { type Express } from 'express';
import { createHandler } from '../../src/agent/index.js';
import { attachWebSocket, toNodeListener } from '../../src/agent/node.js';
import { a2aRouter } from '../protocols/a2a.js';
import { hoursAgent } from './agent.js';

/** Serves the page at /hours/, and one agent at /hours/a2a and /hours/ui. Returns a function that ends its streams. */
export function mountHours(app: Express, server: Server, env = process.env): () => void {
  const agent = hoursAgent(env);
  const handler = createHandler(agent);
  app.use('/hours/a2a', a2aRouter(agent, { name: 'Hours assistant' }));
  app.use('/hours/ui', toNodeListener(handler));
  attachWebSocket(server, handler, '/hours/ui');
  app.use('/hours', express.static(fileURLToPath(new URL('page', import.meta.url))));
  return handler.close;
}
