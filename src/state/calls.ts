import { trim } from '../protocol/json.js';
import type { Limits } from '../protocol/limits.js';
import { A2uiError } from '../protocol/problem.js';
import type { Source, Watcher } from './watcher.js';

/** Thrown through an evaluation that has to wait. Its watcher is woken when the answer is there. */
export const PENDING = Symbol();
/** Thrown when the surface has gone. Nobody is told. */
export const CANCELLED = Symbol();

const CACHED_ANSWERS = 256;

interface Call extends Source {
  settle(failed: boolean, result: unknown): void;
  outcome?: { failed: boolean; result: unknown };
}

export interface CallOptions {
  /** Keep the answer for later callers. */
  cache?: boolean;
  /** Start only if the call is still wanted after this many milliseconds. */
  delay?: number;
}

/** One surface's asynchronous function calls. Equal calls are made once, and one that nobody waits for is dropped. */
export class Calls {
  #live = new Map<string, Call>();
  #answers = new Map<string, unknown>();

  constructor(readonly limits: Limits) {}

  /** The result of the call that `key` names, or `PENDING` thrown. `start` is told when its answer is no longer wanted. */
  result(
    key: string,
    watcher: Watcher,
    start: (done: AbortSignal) => unknown,
    { cache, delay }: CallOptions = {},
  ): unknown {
    let call = this.#live.get(key);
    // A failure belongs to those who waited for it. A later caller asks again.
    if (cache && call?.outcome?.failed && !call.watchers.has(watcher)) call = undefined;
    if (!call && this.#answers.has(key)) return this.#answers.get(key);
    if (!call) {
      const done = new AbortController();
      const made: Call = (call = {
        watchers: new Map(),
        release: () => {
          clearTimeout(timer);
          done.abort();
          if (this.#live.get(key) === made) this.#live.delete(key);
        },
        settle: (failed, result) => {
          if (done.signal.aborted) return;
          clearTimeout(timer);
          done.abort();
          made.outcome = { failed, result };
          if (cache && !failed) trim(this.#answers.set(key, result), CACHED_ANSWERS);
          for (const waiting of [...made.watchers.keys()]) waiting.wake();
        },
      });
      const begin = () => {
        const { callTimeout } = this.limits;
        timer = setTimeout(
          () =>
            made.settle(
              true,
              new A2uiError('EXPRESSION_ERROR', `No answer within the "callTimeout" of ${callTimeout} ms.`),
            ),
          callTimeout,
        );
        new Promise((resolve) => resolve(start(done.signal))).then(
          (value) => made.settle(false, value),
          (error) => made.settle(true, error),
        );
      };
      let timer = delay ? setTimeout(begin, delay) : undefined;
      this.#live.set(key, call);
      if (!delay) begin();
    }
    watcher.watch(call);
    if (!call.outcome) throw PENDING;
    if (call.outcome.failed) throw call.outcome.result;
    return call.outcome.result;
  }

  has(key: string): boolean {
    return this.#live.has(key);
  }

  cancel(): void {
    for (const call of [...this.#live.values()]) call.settle(true, CANCELLED);
  }
}
