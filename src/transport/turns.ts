import { randomId, type JsonObject } from '../protocol/json.js';
import { fromUser, isUrgent, type Outgoing } from '../protocol/outgoing.js';
import type { Connection, Delivery, Link } from './connection.js';
import { CLOSED, dropped, failureOf, Fault } from './fault.js';

type Work = (signal: AbortSignal) => Promise<unknown>;

/** For a caller of `send` that keeps no track of its message. */
export const untracked = (): Delivery => ({ id: randomId(), withdrawn: new AbortController().signal, reached() {} });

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
  async run(work: Work, delivery: Delivery): Promise<void> {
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
    if (turn.signal.aborted) delivery.reached('stopped');
  }

  /** Runs `work` after all that was queued before it, unless its message has been taken back by then. */
  queue(work: Work, delivery: Delivery): Promise<void> {
    const result = this.#last.then(() => (delivery.withdrawn.aborted ? undefined : this.run(work, delivery)));
    this.#last = result.catch(() => {});
    return result;
  }

  cancel(): void {
    for (const turn of this.#running) turn.abort();
  }
}

/** A protocol in which the agent speaks only in reply to a request. */
export interface Adapter {
  /** The handshake, and the place to take up `link.conversationId` and `link.saved`. It runs again after a failure. */
  open?(link: Link): Promise<void>;
  /** Sends one message and reads the whole reply. It says when the message has `arrived`, and no other stage. */
  exchange(
    link: Link,
    signal: AbortSignal,
    message: Outgoing,
    metadata: JsonObject | undefined,
    delivery: Delivery,
  ): Promise<void>;
  /** After a reload, reads the rest of the answer to a message that had arrived. It throws if it can't. */
  follow?(link: Link, signal: AbortSignal, delivery: Delivery): Promise<void>;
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
        current.status('failed', (error as Error).message, failureOf(error));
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
    async send(message, metadata, delivery = untracked()) {
      const current = link;
      if (fromUser(message)) errors = 0;
      else if (message.error && ++errors > ERROR_TURNS) return;
      delivery.reached('queued');
      await turns[isUrgent(message) ? 'run' : 'queue'](async (signal) => {
        await (ready ??= open(current));
        if (delivery.withdrawn.aborted) return;
        delivery.reached('sending');
        await adapter.exchange(current, signal, message, metadata, delivery);
      }, delivery);
    },
    async follow(delivery) {
      const current = link;
      await turns.queue(async (signal) => {
        await (ready ??= open(current));
        if (!adapter.follow) throw dropped();
        await adapter.follow(current, signal, delivery);
      }, delivery);
    },
    cancel: () => turns.cancel(),
  };
}
