/** Serves a handler's agent over A2A 1.0 and 0.3, on the official SDK. */
import { LegacyJsonRpcTransportHandler } from '@a2a-js/sdk/compat/v0_3/server';
import { JsonRpcTransportHandler, ServerCallContext } from '@a2a-js/sdk/server';
import { A2A_EXTENSION, MIME_TYPE, type JsonObject } from '../../core.js';
import type { Handler } from '../serving/handler.js';
import type { Hub } from '../serving/hub.js';
import { parse, readBody } from '../serving/incoming.js';
import { Refusal } from '../limits.js';
import { serve } from '../serving/serve.js';
import { Tasks } from './a2a-tasks.js';
import { replyStream } from './reply-stream.js';

export interface A2aOptions {
  name?: string;
  /** The endpoint's public address. The default is the one at which its card was asked for. */
  url?: string;
  /** The A2A versions that the card offers. The default is both. */
  protocolVersions?: ('1.0' | '0.3')[];
  /** The A2UI versions that the agent writes, as the extension spells them. */
  versions?: string[];
  /** The extension's `params`, such as `acceptsInlineCatalogs`. */
  params?: JsonObject;
  /** Further fields of the agent card, such as `description`, `skills` and `securitySchemes`. */
  card?: JsonObject;
}

const CARD_PATH = '/.well-known/agent-card.json';

/** One card that clients of either version can read. */
function cardOf(address: string, options: A2aOptions): JsonObject {
  const { name = 'Agent', url = address, params, card } = options;
  const { protocolVersions = ['1.0', '0.3'], versions = ['v1.0', 'v0.9.1', 'v0.9'] } = options;
  const extensions = versions.map((version) => ({ uri: A2A_EXTENSION + version, params }));
  return {
    name,
    description: name,
    version: '1',
    capabilities: { streaming: true, extensions },
    defaultInputModes: ['text/plain', MIME_TYPE],
    defaultOutputModes: ['text/plain', MIME_TYPE],
    skills: [],
    supportedInterfaces: protocolVersions.map((protocolVersion) => ({
      url,
      protocolBinding: 'JSONRPC',
      protocolVersion,
    })),
    ...(protocolVersions.includes('0.3') && { url, preferredTransport: 'JSONRPC', protocolVersion: '0.3.0' }),
    ...card,
  };
}

async function answer(hub: Hub, request: Request): Promise<Response> {
  const body = parse(await readBody(request, hub.limits), 'The request');
  const tasks = new Tasks(hub, request);
  // Only the methods of 0.3 have a slash in their names.
  const Transport = String(body.method).includes('/') ? LegacyJsonRpcTransportHandler : JsonRpcTransportHandler;
  const reply = await new Transport(tasks).handle(body, new ServerCallContext());
  if (tasks.refusal) throw tasks.refusal;
  if (!(Symbol.asyncIterator in reply)) return Response.json(reply);

  let first: IteratorResult<unknown>;
  try {
    first = await reply.next();
  } catch (error) {
    if (tasks.refusal) throw tasks.refusal;
    const mapError =
      Transport === JsonRpcTransportHandler
        ? JsonRpcTransportHandler.mapToJSONRPCError
        : LegacyJsonRpcTransportHandler.mapToLegacyJSONRPCError;
    return Response.json({ jsonrpc: '2.0', id: body.id ?? null, error: mapError(error) });
  }
  return replyStream(hub.limits, async (send, left) => {
    left.addEventListener('abort', () => tasks.leave());
    send([first.value]);
    try {
      for await (const event of reply) send([event]);
    } catch (error) {
      // The stream ends with its task still working, so the client subscribes again, and is told why if it may not.
      hub.refusal(error);
    }
  });
}

/** `app.use('/a2a', toNodeListener(a2aHandler(handler)))`: JSON-RPC, with the agent card under the same address. */
export function a2aHandler({ hub }: Handler, options: A2aOptions = {}): (request: Request) => Promise<Response> {
  return serve(hub, async (request) => {
    if (request.method === 'POST') return answer(hub, request);
    const { origin, pathname } = new URL(request.url);
    if (!pathname.endsWith(CARD_PATH)) throw new Refusal(404, `The agent card is at ${CARD_PATH}, under this address.`);
    return Response.json(cardOf(origin + pathname.slice(0, -CARD_PATH.length), options));
  });
}
