import { trim } from '../protocol/json.js';
import type { Limits } from '../protocol/limits.js';
import { A2uiError } from '../protocol/problem.js';
import type { Source, Watcher } from './watcher.js';

/** Thrown through an evaluation that has to wait. Its watcher is woken when the answer is there. */
export const PENDING = Symbol();
/** Thrown when the surface has gone. Nobody is told. */
export const CANCELLED = Symbol();

const CACHED_ANSWERS = 256;

/** Starts a call, and is told when its answer is no longer wanted. */
type Start = (done: AbortSignal) => unknown;

interface CallOwner {
  readonly limits: Limits;
  answered(value: unknown): void;
  released(): void;
}

/** One call, from before it starts until nobody watches it. */
class Call implements Source {
  readonly watchers = new Map<Watcher, number>();
  outcome?: { failed: boolean; result: unknown };
  #owner: CallOwner;
  #done = new AbortController();
  #timer?: ReturnType<typeof setTimeout>;

  constructor(owner: CallOwner) {
    this.#owner = owner;
  }

  begin(start: Start, delay?: number): void {
    if (delay) return void (this.#timer = setTimeout(() => this.begin(start), delay));
    const { callTimeout } = this.#owner.limits;
    const message = `No answer within the "callTimeout" of ${callTimeout} ms.`;
    this.#timer = setTimeout(() => this.settle(true, new A2uiError('EXPRESSION_ERROR', message)), callTimeout);
    new Promise((resolve) => resolve(start(this.#done.signal))).then(
      (value) => this.settle(false, value),
      (error) => this.settle(true, error),
    );
  }

  settle(failed: boolean, result: unknown): void {
    if (this.#done.signal.aborted) return;
    this.#stop();
    this.outcome = { failed, result };
    if (!failed) this.#owner.answered(result);
    for (const watcher of [...this.watchers.keys()]) watcher.wake();
  }

  release(): void {
    this.#stop();
    this.#owner.released();
  }

  #stop(): void {
    clearTimeout(this.#timer);
    this.#done.abort();
  }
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

  /** The result of the call that `key` names, or `PENDING` thrown. */
  result(key: string, watcher: Watcher, start: Start, options: CallOptions = {}): unknown {
    let call = this.#live.get(key);
    // A failure belongs to those who waited for it. A later caller asks again.
    if (options.cache && call?.outcome?.failed && !call.watchers.has(watcher)) call = undefined;
    if (!call && this.#answers.has(key)) return this.#answers.get(key);
    call ??= this.#begin(key, start, options);
    watcher.watch(call);
    if (!call.outcome) throw PENDING;
    if (call.outcome.failed) throw call.outcome.result;
    return call.outcome.result;
  }

  #begin(key: string, start: Start, { cache, delay }: CallOptions): Call {
    const call: Call = new Call({
      limits: this.limits,
      answered: (value) => {
        if (cache) trim(this.#answers.set(key, value), CACHED_ANSWERS);
      },
      released: () => {
        if (this.#live.get(key) === call) this.#live.delete(key);
      },
    });
    this.#live.set(key, call);
    call.begin(start, delay);
    return call;
  }

  has(key: string): boolean {
    return this.#live.has(key);
  }

  cancel(): void {
    for (const call of [...this.#live.values()]) call.settle(true, CANCELLED);
  }
}
