import { peek, randomId, type Capabilities } from '../core.js';
import { Journal, type Entry, type Listener } from './journal.js';
import { overLimit, type ServingLimits } from './limits.js';
import { Offers } from './offers.js';
import type { Agent, Output, Turn } from './turn.js';

export interface ConversationHost {
  agent: Agent;
  limits: ServingLimits;
  onError(error: unknown): void;
}

/** An error's own message may hold secrets, so the client gets this. */
export const FAILURE: Entry = { data: JSON.stringify({ text: 'The agent could not answer.' }), failure: true };

/** Runs one client's turns in order, and writes what the agent says to the journal. */
export class Conversation {
  readonly journal: Journal;
  readonly offers = new Offers();
  #host: ConversationHost;
  #running = new Set<AbortController>();
  #opening?: AbortController;
  #last = Promise.resolve(true);

  constructor(
    host: ConversationHost,
    readonly id: string,
    readonly user: string | undefined,
    public capabilities: Capabilities,
  ) {
    this.#host = host;
    this.journal = new Journal(host.limits);
  }

  /** Asks the agent for the first UI, once. That turn may go on for good, so it holds up no other. */
  start(again = false): void {
    if (this.#opening && !again) return;
    this.#opening?.abort();
    const { signal } = (this.#opening = new AbortController());
    void this.#run({ message: {}, dataModels: {} }, signal).then((ok) => ok || this.journal.append(FAILURE, true));
  }

  /** A client that cannot be caught up gets the first UI again. */
  follow(listener: Listener, lastId?: string | null): void {
    this.start(!this.journal.follow(listener, lastId));
  }

  /** Resolves to whether the agent answered without throwing. */
  take(input: Pick<Turn, 'message' | 'dataModels'>, stop = new AbortController()): Promise<boolean> {
    const { limits } = this.#host;
    if (this.#running.size >= limits.turns) throw overLimit(429, 'turns', limits);
    const { callAgentFunction, rendererFunctionResponse, error } = input.message;
    const run = () => this.#run(input, stop.signal).finally(() => this.#running.delete(stop));
    this.#running.add(stop);
    // The open turn may be waiting for a function's result.
    if (callAgentFunction ?? rendererFunctionResponse ?? error?.functionCallId) return run();
    return (this.#last = this.#last.then(run));
  }

  /** Returns a writer, whose pieces of text in a row make one chat message. */
  writer(): (output: Output) => void {
    let id: string | undefined;
    return (output) => {
      const isText = typeof output === 'string';
      id = isText ? (id ?? randomId().slice(0, 12)) : undefined;
      const data = JSON.stringify(isText ? { text: output, id } : output);
      if (!isText) this.offers.note(output);
      this.journal.append({ data }, isText || 'text' in output || !!peek(output).type?.includes('Function'));
    };
  }

  end(): void {
    this.#opening?.abort();
    for (const turn of this.#running) turn.abort();
    for (const listener of this.journal.listeners) listener.close();
  }

  async #run(input: Pick<Turn, 'message' | 'dataModels'>, signal: AbortSignal): Promise<boolean> {
    const { id: conversationId, user, capabilities } = this;
    const write = this.writer();
    try {
      signal.throwIfAborted();
      for await (const output of this.#host.agent({ ...input, conversationId, user, capabilities, signal })) {
        if (signal.aborted) break;
        write(output);
      }
    } catch (error) {
      if (!signal.aborted) this.#host.onError(error);
      return signal.aborted;
    }
    return true;
  }
}
