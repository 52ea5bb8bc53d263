import type { JsonObject } from '../../core.js';
import { checkOutputs } from '../log/check-output.js';
import type { Target } from '../conversations/conversations.js';
import { EventStream } from './event-stream.js';
import { Hub, type HandlerOptions } from './hub.js';
import { parse, readBody, readHandshake, readSending } from './incoming.js';
import { Refusal } from '../limits.js';
import { addressOf, carryOut, Listener } from './listener.js';
import { OutputReader } from '../running/output-reader.js';
import { plainPost } from './plain-post.js';
import { serve } from './serve.js';
import type { Agent, Output } from '../turn.js';

export interface Handler {
  (request: Request): Promise<Response>;
  /**
   * Speaks outside a turn, in one conversation or all of a user's. Resolves, once it is stored, to whether there was
   * one. Rejects, and says nothing, if any of the outputs is not valid.
   */
  push(target: Target, ...outputs: Output[]): Promise<boolean>;
  /** Ends and deletes one conversation or all of a user's, on every process. Resolves to whether there was one. */
  end(target: Target): Promise<boolean>;
  /** Takes no new turn, lets running ones finish within `closeTimeout`, and then closes every stream and socket. */
  close(): Promise<void>;
  /** For adapters. */
  readonly hub: Hub;
}

/** A POST that made its own conversation on the wrong process would be answered where nobody listens. */
const TOO_EARLY = new Refusal(425, "Open the conversation's stream first.");

async function stream(hub: Hub, request: Request): Promise<Response> {
  const handshake = readHandshake(request);
  const visit = await hub.admit(request, addressOf(handshake, 'greet'));
  const line = new EventStream(hub.limits);
  new Listener(hub, request, visit, line, handshake);
  if (request.signal.aborted) line.close();
  else request.signal.addEventListener('abort', () => line.close());
  return line.toResponse();
}

async function post(hub: Hub, request: Request): Promise<Response> {
  const sending = readSending(parse(await readBody(request, hub.limits), 'The message'));
  const handshake = readHandshake(request);
  const message = 'message' in sending ? sending.message : undefined;
  if ('message' in sending && !handshake.vouches) {
    const visit = await hub.admit(request, addressOf(handshake, handshake.id ? 'greet' : 'create'), message);
    return plainPost(hub, visit, handshake, sending);
  }
  const visit = await hub.admit(request, addressOf(handshake, TOO_EARLY), message);
  await carryOut(visit, sending, handshake.messageId);
  return Response.json({ ack: handshake.messageId }, { status: 202 });
}

/** Serves an agent over the `a2ui` binding: SSE down and POST up, at one URL. */
export function createHandler<State extends object = JsonObject>(
  agent: Agent<State>,
  options: HandlerOptions = {},
): Handler {
  const hub = new Hub(agent as Agent, options);
  const { conversations } = hub;

  async function push(target: Target, ...said: Output[]): Promise<boolean> {
    const reader = new OutputReader(hub.limits);
    // The caller may change its objects while the conversation is being found.
    const outputs: JsonObject[] = JSON.parse(JSON.stringify(said.flatMap((output) => reader.read(output))));
    checkOutputs(outputs);
    return conversations.each(target, async (conversation) => {
      checkOutputs(outputs, conversation.ledger.history);
      await conversation.push(outputs);
    });
  }

  return Object.assign(
    serve(hub, (request) => (request.method === 'GET' ? stream(hub, request) : post(hub, request))),
    {
      hub,
      push,
      end: (target: Target) => conversations.each(target, (conversation) => conversation.end()),
      close: () => conversations.close(),
    },
  );
}
