import { FAILURE } from './conversation.js';
import { eventStream } from './event-stream.js';
import { Hub, type HandlerOptions } from './hub.js';
import { readBody, readMessage } from './incoming.js';
import { Refusal } from './limits.js';
import type { Agent, Output } from './turn.js';

export interface Handler {
  (request: Request): Promise<Response>;
  /** Speaks outside a turn. Returns false if there is no such conversation. */
  push(conversationId: string, ...outputs: Output[]): boolean;
  /** Ends every conversation, stream and socket. */
  close(): void;
  /** For adapters. */
  readonly hub: Hub;
}

const METHODS = 'GET, POST, OPTIONS';

/** Milliseconds within which a network fault that broke a POST also breaks the stream. */
const GRACE = 250;

async function stream(hub: Hub, request: Request): Promise<Response> {
  const { conversation } = await hub.admit(request);
  const listener = eventStream(hub.limits, () => hub.leave(conversation, listener));
  request.signal.addEventListener('abort', listener.close);
  if (request.signal.aborted) listener.close();
  else conversation.follow(listener, request.headers.get('Last-Event-ID'));
  return listener.response;
}

/** The answer goes to the conversation's stream, where it can be resumed. The reply lasts as long as the turn. */
async function post(hub: Hub, request: Request): Promise<Response> {
  const input = readMessage(await readBody(request, hub.limits));
  const { conversation, passing } = await hub.admit(request, input.message);
  hub.checkOffer(conversation, input.message);
  const { listeners } = conversation.journal;
  const stop = new AbortController();
  if (!passing) conversation.start();
  const turn = conversation.take(input, stop);
  const reply = eventStream(hub.limits, (early) => {
    hub.leave(conversation, reply);
    if (!early) return;
    if (passing) return stop.abort();
    // A client that drops the POST and keeps its stream has pressed Stop. One that lost both will be back.
    const streams = [...listeners];
    setTimeout(() => streams.some((listener) => listeners.has(listener)) && stop.abort(), GRACE);
  });
  // With no conversation id there is no stream to find.
  if (passing) conversation.journal.follow(reply);
  void turn.then((ok) => {
    if (!ok) reply.write(FAILURE);
    reply.close();
  });
  return reply.response;
}

function route(hub: Hub, request: Request): Response | Promise<Response> {
  if (request.method === 'GET') return stream(hub, request);
  if (request.method === 'POST') return post(hub, request);
  if (request.method !== 'OPTIONS') throw new Refusal(405, `Use one of: ${METHODS}.`);
  return new Response(null, {
    status: 204,
    headers: {
      'Access-Control-Allow-Methods': METHODS,
      'Access-Control-Allow-Headers': request.headers.get('Access-Control-Request-Headers') ?? '',
      'Access-Control-Max-Age': '600',
    },
  });
}

/** Serves an agent over the `a2ui` binding: SSE down and POST up, at one URL. */
export function createHandler(agent: Agent, options: HandlerOptions = {}): Handler {
  const hub = new Hub(agent, options);

  async function handle(request: Request): Promise<Response> {
    let cors = {};
    let response: Response;
    try {
      cors = hub.cors(request);
      response = await route(hub, request);
    } catch (error) {
      const { status, message } = hub.refusal(error);
      response = Response.json({ error: message }, { status, headers: status === 405 ? { Allow: METHODS } : {} });
    }
    for (const [name, value] of Object.entries({ ...cors, Vary: 'Origin' })) response.headers.set(name, value);
    return response;
  }

  return Object.assign(handle, {
    hub,
    push(conversationId: string, ...outputs: Output[]) {
      const conversation = hub.conversations.peek(conversationId);
      if (conversation) outputs.forEach(conversation.writer());
      return conversation !== undefined;
    },
    close: () => hub.conversations.clear(),
  });
}
