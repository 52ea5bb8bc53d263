import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import express, { type RequestHandler } from 'express';
import { mountClaims } from './claims/index.js';
import { mountEditor } from './editor.js';
import { mountHosts } from './hosts/index.js';
import { mountHours } from './hours/index.js';
import { mountSite } from './pages.js';
import { mountPassengerCare } from './passenger-care/index.js';

const HOST = '127.0.0.1';
export const DEFAULT_PORT = 4280;

export const CONTENT_SECURITY_POLICY = "default-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html";

const folder = (path: string) => express.static(fileURLToPath(new URL(path, import.meta.url)));

/** Another site could point its own name at loopback, and would then count as the same origin. */
const loopbackOnly: RequestHandler = (request, response, next) => {
  if ([HOST, 'localhost'].includes(request.hostname)) return next();
  response.status(403).type('text').send(`The demo answers only at ${HOST} and localhost.`);
};

async function listen(server: Server, port: number): Promise<string> {
  await once(server.listen(port, HOST), 'listening');
  return `http://${HOST}:${(server.address() as AddressInfo).port}`;
}

interface DemoOptions {
  port?: number;
  /** Sees each request before the demo's own routes do. */
  first?: RequestHandler;
}

/** Serves the demo on loopback, by default on any free port. */
export async function startDemo({ port = 0, first }: DemoOptions = {}): Promise<{
  url: string;
  close(): Promise<void>;
}> {
  const app = express().disable('x-powered-by');
  const server = createServer(app);
  app.use(loopbackOnly, (request, response, next) => {
    response.set('X-Content-Type-Options', 'nosniff');
    // The sandbox sets its own policy, for each app.
    if (request.path !== '/dist/a2ui/sandbox.html') response.set('Content-Security-Policy', CONTENT_SECURITY_POLICY);
    next();
  });
  if (first) app.use(first);
  app.use('/dist', folder('../dist'));
  app.use('/catalogs', folder('../catalogs'));
  mountEditor(app);
  mountSite(app);
  const closers = [mountPassengerCare(app, server), mountHours(app, server), mountHosts(app), mountClaims(app)];

  async function close(): Promise<void> {
    await Promise.all(closers.map((closeAgent) => closeAgent()));
    server.close().closeAllConnections();
  }

  try {
    return { url: await listen(server, port), close };
  } catch (error) {
    await close();
    throw error;
  }
}

const isBusy = (error: unknown) => (error as NodeJS.ErrnoException).code === 'EADDRINUSE';

async function main({ PORT }: NodeJS.ProcessEnv): Promise<void> {
  if (PORT && !(/^\d+$/.test(PORT) && Number(PORT) <= 65535))
    throw new Error(`PORT must be a number from 0 to 65535, not "${PORT}".`);
  const { url, close } = await startDemo({ port: Number(PORT || DEFAULT_PORT) }).catch((error) => {
    if (!isBusy(error)) throw error;
    if (PORT) throw new Error(`Port ${PORT} is in use. Set PORT to another, or leave it unset.`);
    return startDemo();
  });
  process.once('SIGTERM', close);
  console.log(`The demo is at ${url}`);
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  main(process.env).catch((error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
