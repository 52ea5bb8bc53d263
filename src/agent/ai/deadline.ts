import { asDelay } from '../timing.js';
import type { ModelLimits } from './options.js';

/** Stops waiting for work that takes too long or is no longer wanted, whether or not that work heeds its signal. */
export class Deadline {
  #stop = new AbortController();
  readonly signal: AbortSignal;

  constructor(turn: AbortSignal) {
    this.signal = AbortSignal.any([turn, this.#stop.signal]);
  }

  async within<T>(work: Promise<T>, limit: 'silence' | 'toolTime', limits: ModelLimits): Promise<T> {
    const { signal } = this;
    const giveUp = () =>
      this.#stop.abort(new Error(`No answer came within the "${limit}" limit of ${limits[limit]} ms.`));
    const timer = setTimeout(giveUp, asDelay(limits[limit]));
    let onAbort = () => {};
    try {
      return await new Promise<T>((resolve, reject) => {
        onAbort = () => reject(signal.reason);
        work.then(resolve, reject);
        if (signal.aborted) onAbort();
        else signal.addEventListener('abort', onAbort);
      });
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', onAbort);
    }
  }

  /** Aborts whatever is still going on. */
  end(): void {
    this.#stop.abort();
  }
}
