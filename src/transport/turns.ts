import type { JsonObject } from '../protocol/json.js';
import { fromUser, type Outgoing } from '../protocol/outgoing.js';
import type { Connection, Link } from './connection.js';
import { CLOSED, Fault } from './fault.js';

/** Runs requests that the user can stop. */
export class Turns {
  #link: Link;
  #running = new Set<AbortController>();
  #last: Promise<unknown> = Promise.resolve();

  constructor(link: Link) {
    this.#link = link;
    link.signal.addEventListener('abort', () => this.cancel());
  }

  /** Resolves if it is cancelled, and rejects if the connection closes under it. */
  async run(work: (signal: AbortSignal) => Promise<unknown>): Promise<void> {
    const closed = this.#link.signal;
    const turn = new AbortController();
    this.#running.add(turn);
    try {
      closed.throwIfAborted();
      await work(turn.signal);
    } catch (error) {
      if (closed.aborted) throw new Fault(CLOSED);
      if (!turn.signal.aborted) throw error;
    } finally {
      this.#running.delete(turn);
    }
  }

  /** Runs `work` after all that was queued before it. */
  queue(work: (signal: AbortSignal) => Promise<unknown>): Promise<void> {
    const result = this.#last.then(() => this.run(work));
    this.#last = result.catch(() => {});
    return result;
  }

  cancel(): void {
    for (const turn of this.#running) turn.abort();
  }
}

/** A protocol in which the agent speaks only in reply to a request. */
export interface Adapter {
  /** The handshake. It runs again after a failure. */
  open?(link: Link): Promise<void>;
  /** Sends one message and reads the whole reply. */
  exchange(link: Link, signal: AbortSignal, message: Outgoing, metadata?: JsonObject): Promise<void>;
}

/** Each error starts a turn that may cause the next, so only this many go out until the user acts again. */
const ERROR_TURNS = 3;

export function turnConnection(adapter: Adapter): Connection {
  let link: Link;
  let turns: Turns;
  let ready: Promise<void> | undefined;
  let errors = 0;

  async function open(current: Link): Promise<void> {
    current.status('connecting');
    try {
      await adapter.open?.(current);
      current.status('open');
    } catch (error) {
      if (!current.signal.aborted) {
        ready = undefined;
        current.status('failed', (error as Error).message);
      }
      throw error;
    }
  }

  return {
    connect(current) {
      link = current;
      turns = new Turns(current);
      // Deferred, so that `ready` is set before the host hears of a status and sends.
      (ready = Promise.resolve(current).then(open)).catch(() => {});
    },
    async send(message, metadata) {
      const current = link;
      if (fromUser(message)) errors = 0;
      else if (message.error && ++errors > ERROR_TURNS) return;
      // The open turn may be waiting for a function's result.
      const urgent = message.callAgentFunction ?? message.rendererFunctionResponse ?? message.error?.functionCallId;
      await turns[urgent ? 'run' : 'queue'](async (signal) => {
        await (ready ??= open(current));
        await adapter.exchange(current, signal, message, metadata);
      });
    },
    cancel: () => turns.cancel(),
  };
}
