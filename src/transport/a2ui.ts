import { looksLikeA2ui } from '../protocol/bindings.js';
import { equal, randomId, tryJson, type JsonObject } from '../protocol/json.js';
import { toProblem } from '../protocol/problem.js';
import { keepConnected, STEADY } from './backoff.js';
import type { Connection, Link, TransportOptions } from './connection.js';
import { agentFailed, isPassing } from './fault.js';
import { bytesOf, EVENT_STREAM, request } from './http.js';
import { isEventStream, parse, read, type Cursor, type Wire } from './stream.js';
import { Turns, untracked } from './turns.js';
import { socketConnection } from './websocket.js';

const ACCEPT = { Accept: `${EVENT_STREAM}, application/jsonl, application/json` };
const CONTEXT_ID = 'a2uiContextId';

type SeenEvent = [data: string, name?: string, id?: string];

const hasContent = (value: unknown) => looksLikeA2ui(value) || typeof (value as JsonObject)?.text === 'string';

/** Reads the SSE events of one response. Besides messages, servers send `text`, `error`, `done` and heartbeats. */
function eventHandler(link: Link, receive: (value: unknown) => void, fail: (error: Error) => void) {
  let textId = randomId();
  /** Returns true if the event says that the agent has finished. */
  return (data: string, name = 'message'): boolean => {
    const done = name === 'done' || data === '[DONE]';
    if (done) textId = randomId();
    else if (name === 'message' || name === 'a2ui') parse(link, data, receive);
    else {
      const value: Wire = tryJson(data);
      const words = [value?.text, value?.message, value?.error, value, data].find((item) => typeof item === 'string');
      if (name === 'error') fail(agentFailed(words));
      else if (name === 'text') link.text(words as string, textId);
      else if (hasContent(value)) receive(value);
    }
    return done;
  };
}

function httpConnection(options: TransportOptions, address: (url: string, link: Link) => string): Connection {
  const cursor: Cursor = {};
  let link: Link;
  let turns: Turns;

  return {
    connect(current) {
      link = current;
      turns = new Turns(current);
      const receive = (value: unknown) => current.receive(value);
      /** The events of the last response, if it was a short and finite one. */
      let previous: SeenEvent[] = [];

      void keepConnected(
        current,
        async (opened) => {
          const headers = { ...ACCEPT, 'Last-Event-ID': bytesOf(cursor.id) };
          const response = await request(options, address(options.url, current), current.signal, headers);
          if (response.status === 204) return true;
          const handle = eventHandler(current, receive, (error) => current.report(toProblem(error, 'AGENT_ERROR')));
          const until = Date.now() + STEADY;
          const events: SeenEvent[] = [];
          // A finite response says the same on every reconnect. Applying it again would undo all that happened since.
          let known = previous;
          let done = false;
          previous = [];
          opened();
          await read(current, response, {
            cursor,
            value: receive,
            event(data, name) {
              const event: SeenEvent = [data, name, cursor.id];
              if (!equal(event, known[events.length])) {
                // It changed part of the way through, so what was passed over counts after all.
                if (events.length < known.length) for (const [data, name] of events) handle(data, name);
                known = [];
                done = handle(data, name);
              }
              if (known.length || Date.now() < until) events.push(event);
            },
          });
          if (Date.now() < until) previous = events;
          return done || !isEventStream(response);
        },
        cursor,
      );
    },

    send: (message, metadata, delivery = untracked()) =>
      turns.run(async (signal) => {
        const url = address(options.actionUrl ?? options.url, link);
        const response = await request(options, url, signal, ACCEPT, { ...message, metadata });
        let failure: Error | undefined;
        // A receipt such as {"ok": true} is not a bad message.
        const value = (value: unknown) => hasContent(value) && link.receive(value);
        const event = eventHandler(link, value, (error) => (failure = error));
        try {
          await read(link, response, { value, event, mayBeReceipt: true });
        } catch (error) {
          // The agent has the action, so offering to send it again would double it.
          if (signal.aborted || !isPassing(error) || message.text !== undefined) throw error;
          link.report(toProblem(error, 'CONNECTION_ERROR'));
        }
        if (failure) throw failure;
      }, delivery),

    cancel: () => turns.cancel(),
  };
}

/** The plain binding: SSE, JSONL or JSON down and POST up, or a WebSocket both ways. */
export function a2uiConnection(options: TransportOptions): Connection {
  let contextId: string;

  function address(target: string, link: Link): string {
    const url = new URL(target);
    if (options.noHandshake || !/^(http|ws)/.test(url.protocol)) return target;
    contextId ??= new URL(options.url).searchParams.get(CONTEXT_ID) ?? randomId();
    const handshake = { [CONTEXT_ID]: contextId, a2uiCapabilities: JSON.stringify(link.capabilities()) };
    for (const [name, value] of Object.entries(handshake)) {
      // Going through `searchParams` would rewrite the parameters that are there.
      if (!url.searchParams.has(name)) url.search += `${url.search && '&'}${name}=${encodeURIComponent(value)}`;
    }
    return url.href;
  }

  return (/^wss?:/.test(options.url) ? socketConnection : httpConnection)(options, address);
}
