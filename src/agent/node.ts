/** Runs a handler on Node's `http`, Express or anything else built on them. */
import { once } from 'node:events';
import { createServer, STATUS_CODES, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { getRequestListener } from '@hono/node-server';
import { WebSocketServer, type WebSocket } from 'ws';
import { FAILURE, type Conversation } from './conversation.js';
import type { Handler } from './handler.js';
import type { Hub } from './hub.js';
import type { Listener } from './journal.js';

/** For `http.createServer(…)` or `app.use('/ui', …)`. */
export function toNodeListener(
  handler: Handler,
): (request: IncomingMessage, response: ServerResponse) => Promise<void> {
  const listener = getRequestListener((request) => handler(request), { overrideGlobalObjects: false });
  return (request, response) => {
    const { body } = request as { body?: unknown };
    // A body parser such as `express.json()` has used up the stream.
    if (body !== undefined && request.readableEnded) {
      const raw = typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body);
      Object.assign(request, { rawBody: Buffer.from(raw) });
    }
    return listener(request, response);
  };
}

function converse(hub: Hub, request: Request, conversation: Conversation, socket: WebSocket): void {
  const { limits } = hub;
  const listener: Listener = {
    write: ({ data }) => (socket.bufferedAmount > limits.backlogBytes ? socket.terminate() : socket.send(data)),
    close: () => socket.close(1001),
  };
  let alive = true;
  const heartbeat = setInterval(() => {
    if (!alive) return socket.terminate();
    alive = false;
    socket.ping();
  }, limits.heartbeat);

  async function receive(text: string): Promise<void> {
    try {
      const input = await hub.admitFrame(request, conversation, text);
      void conversation.take(input).then((ok) => ok || listener.write(FAILURE));
    } catch (error) {
      const { status, message } = hub.refusal(error);
      // A stale click or a busy moment is no reason to hang up.
      if (status === 400 || status === 403) socket.close(1008, STATUS_CODES[status]);
      else listener.write({ data: JSON.stringify({ text: message }) });
    }
  }

  // `authorize` may be slow, so frames wait in the socket and keep their order.
  let last = Promise.resolve();
  socket.on('message', (data) => {
    socket.pause();
    const current = (last = last.then(async () => {
      await receive(data.toString());
      if (last === current) socket.resume();
    }));
  });
  socket.on('pong', () => (alive = true));
  // `ws` closes the socket with the right code by itself.
  socket.on('error', () => {});
  socket.on('close', () => {
    clearInterval(heartbeat);
    hub.leave(conversation, listener);
  });
  conversation.follow(listener);
}

/** Also serves the handler's agent over WebSocket. With a `path`, other upgrades are left to other listeners. */
export function attachWebSocket(server: Server, { hub }: Handler, path?: string): void {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: hub.limits.bodyBytes });
  server.on('upgrade', async (incoming: IncomingMessage, socket: Duplex, head: Buffer) => {
    if (path && incoming.url?.split('?')[0] !== path) return;
    socket.on('error', () => socket.destroy());
    try {
      const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [name, String(value)]);
      const request = new Request(`http://${incoming.headers.host}${incoming.url}`, { headers });
      hub.cors(request);
      const { conversation } = await hub.admit(request);
      sockets.handleUpgrade(incoming, socket, head, (opened) => converse(hub, request, conversation, opened));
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
