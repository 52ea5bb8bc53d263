import type { Link } from './connection.js';
import { agentFailed, Fault } from './fault.js';
import { EVENT_STREAM } from './http.js';
import { read, type Sink, type Wire } from './stream.js';

export const ACCEPT_BOTH = `application/json, ${EVENT_STREAM}`;

/** JSON-RPC's own error code. */
export const UNKNOWN_METHOD = -32601;

export const envelope = (method: string, params?: unknown, id?: string) => ({ jsonrpc: '2.0', id, method, params });

export const codeOf = (error: unknown) => (error as Fault).code;

/** The `data` of a JSON-RPC error. */
export const dataOf = (error: unknown): Wire => (error as { data?: unknown }).data;

const detailsOf = (error: Wire) => ({ code: error?.code, data: error?.data });

/** Reads the JSON-RPC responses to a request. An error is thrown with its code, whichever HTTP status it came with. */
export async function readReplies(link: Link, pending: Promise<Response>, sink: Sink): Promise<Response> {
  const response = await pending.catch(async (fault: Fault) => {
    const body = fault.response;
    if (/json/.test(body?.headers.get('Content-Type') ?? '')) {
      await read(link, body!, {
        value(reply: Wire) {
          Object.assign(fault, detailsOf(reply?.error));
          if (reply?.error?.message) fault.message += ` ${agentFailed(reply.error.message).message}`;
        },
      });
    }
    throw fault;
  });
  await read(link, response, {
    ...sink,
    value(reply: Wire) {
      if (reply?.error) throw Object.assign(agentFailed(reply.error.message), detailsOf(reply.error));
      if (reply) sink.value(reply);
    },
  });
  return response;
}
