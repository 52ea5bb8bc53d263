/** Runs a handler on Node's `http`, Express or anything else built on them. */
import { once } from 'node:events';
import { createServer, STATUS_CODES, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { getRequestListener } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { WebSocketServer } from 'ws';
import { longestBody } from './conversations/files.js';
import { EventStream } from './serving/event-stream.js';
import type { Handler } from './serving/handler.js';
import { admitSocket } from './serving/socket.js';

/** Hono's way of piping a body holds on to a promise for each chunk, which a stream that lasts all day can't afford. */
function streamDirectly(response: Response, outgoing: ServerResponse): Response {
  const stream = EventStream.of(response);
  if (!stream) return response;
  outgoing.writeHead(response.status, [...response.headers].flat());
  stream.attach(outgoing);
  if (outgoing.closed) stream.left();
  else outgoing.once('close', () => stream.left());
  return RESPONSE_ALREADY_SENT;
}

/** For `http.createServer(…)` or `app.use('/ui', …)`. */
export function toNodeListener(
  handler: (request: Request) => Promise<Response>,
): (request: IncomingMessage, response: ServerResponse) => Promise<void> {
  const listener = getRequestListener(
    async (request, { outgoing }) => streamDirectly(await handler(request), outgoing as ServerResponse),
    { overrideGlobalObjects: false },
  );
  return (request, response) => {
    const { body, originalUrl } = request as { body?: unknown; originalUrl?: string };
    // Express takes the mount path off the URL.
    request.url = originalUrl ?? request.url;
    // A body parser such as `express.json()` has used up the stream.
    if (body !== undefined && request.readableEnded) {
      const raw = typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body);
      Object.assign(request, { rawBody: Buffer.from(raw) });
    }
    return listener(request, response);
  };
}

/** Also serves the handler's agent over WebSocket. With a `path`, other upgrades are left to other listeners. */
export function attachWebSocket(server: Server, { hub }: Handler, path?: string): void {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: longestBody(hub.limits) });
  server.on('upgrade', async (incoming: IncomingMessage, socket: Duplex, head: Buffer) => {
    if (path && incoming.url?.split('?')[0] !== path) return;
    socket.on('error', () => socket.destroy());
    try {
      const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [name, String(value)]);
      const request = new Request(`http://${incoming.headers.host}${incoming.url}`, { headers });
      const converse = await admitSocket(hub, request);
      sockets.handleUpgrade(incoming, socket, head, converse);
    } catch (error) {
      const { status } = hub.refusal(error);
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
  });
}

/** Starts a server for HTTP and WebSocket. It is reachable only from this machine unless `host` says otherwise. */
export async function listen(handler: Handler, port: number, host = '127.0.0.1'): Promise<Server> {
  const server = createServer(toNodeListener(handler));
  attachWebSocket(server, handler);
  await once(server.listen(port, host), 'listening');
  return server;
}
