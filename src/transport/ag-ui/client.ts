import { randomId, type JsonObject } from '../../protocol/json.js';
import { pause } from '../backoff.js';
import type { Link, TransportOptions } from '../connection.js';
import { dropped } from '../fault.js';
import { EVENT_STREAM, request } from '../http.js';
import { read, type Sink, type Wire } from '../stream.js';

/** Saved state, which the client changes in place. */
export interface RunIds {
  /** The thread, if it is no longer the conversation's own. */
  threadId?: string;
  /** A run that was not read to its end, and may still be going. */
  openRunId?: string;
}

/** CopilotKit's runtime keeps a run going when its request is dropped, and refuses another until that one ends. */
const COPILOTKIT_RUN = /(\/agent\/[^/]+)\/run\/?$/;

const isThreadBusy = (error: unknown) => /Thread already running/i.test((error as Error).message);

/** How often a run is offered to a busy thread. The waits between add up to about two seconds. */
const BUSY_TRIES = 4;

/** Starts and stops runs. */
export class AgUiClient {
  #options: TransportOptions;
  #stopping?: Promise<void>;

  constructor(options: TransportOptions) {
    this.#options = options;
  }

  /** Reads one run to its end. A busy thread has not acted on the input, so offering it again doubles nothing. */
  async run(link: Link, signal: AbortSignal, ids: RunIds, input: JsonObject, sink: Sink): Promise<void> {
    await this.#stopping;
    for (let tries = 1; ; tries++) {
      const threadId = ids.threadId ?? (link.conversationId as string);
      try {
        return await this.#read(link, signal, ids, { threadId, runId: randomId(), ...input }, sink);
      } catch (error) {
        if (!isThreadBusy(error)) throw error;
        if (tries < BUSY_TRIES) {
          if (ids.openRunId && tries === 1) await this.#stop(threadId, ids.openRunId);
          await pause(signal, tries, 100);
        } else if (ids.openRunId && tries === BUSY_TRIES) {
          // A tool that ignores Stop holds its thread. The history is ours, so another thread serves as well.
          ids.threadId = `${link.conversationId}-${randomId().slice(0, 8)}`;
        } else throw error;
      }
    }
  }

  async #read(link: Link, signal: AbortSignal, ids: RunIds, input: Wire, sink: Sink): Promise<void> {
    const value = (event: Wire) => {
      if (event?.type === 'RUN_STARTED') ids.openRunId = input.runId;
      sink.value(event);
    };
    try {
      // Offered anything else, the official encoder answers in protobuf.
      const response = await request(this.#options, this.#options.url, signal, { Accept: EVENT_STREAM }, input);
      await read(link, response, { ...sink, value });
    } catch (error) {
      if (signal.aborted && !link.signal.aborted) {
        ids.openRunId ??= input.runId;
        this.#stopping = this.#stop(input.threadId, input.runId);
      }
      throw error;
    }
    if (!sink.isOver?.()) throw dropped();
    ids.openRunId = undefined;
  }

  /** Only CopilotKit has a route for this. Any other server is asked nothing. */
  async #stop(threadId: string, runId: string): Promise<void> {
    const url = new URL(this.#options.url);
    if (!COPILOTKIT_RUN.test(url.pathname)) return;
    url.pathname = url.pathname.replace(COPILOTKIT_RUN, `$1/stop/${encodeURIComponent(threadId)}`);
    await request(this.#options, url.href, AbortSignal.timeout(5000), {}, { runId }).catch(() => {});
  }
}
