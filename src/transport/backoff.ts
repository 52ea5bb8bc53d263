import type { Link } from './connection.js';
import { dropped, failureOf, isPassing } from './fault.js';
import type { Cursor } from './stream.js';

/** A connection that lasted this many milliseconds was a good one, and the backoff starts again. */
export const STEADY = 10_000;

/** Timers overflow to zero past about this many milliseconds. */
const LONGEST_WAIT = 1e9;

/** Waits until the time is up or `signal` aborts, and with `untilOnline` only until the network comes back. */
export function sleep(signal: AbortSignal, delay: number, untilOnline = false): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal.removeEventListener('abort', wake);
      globalThis.removeEventListener?.('online', wake);
      resolve();
    };
    const timer = setTimeout(wake, signal.aborted ? 0 : Math.min(delay, 2 * LONGEST_WAIT));
    signal.addEventListener('abort', wake);
    if (untilOnline) globalThis.addEventListener?.('online', wake);
  });
}

/** Waits longer with each attempt, up to about half a minute, or until the network comes back. */
export function pause(signal: AbortSignal, attempt: number, retry = 500): Promise<void> {
  const least = Math.min(Math.max(retry, 100), LONGEST_WAIT);
  return sleep(signal, Math.max(least, Math.min(least * 2 ** attempt, 25_000)) * (1 + Math.random() / 2), true);
}

/** The waits between attempts at one thing. */
export class Redial {
  readonly cursor: Cursor = {};
  #failures = 0;
  #hurried?: AbortController;

  /** An attempt went well, so the next wait is short again. */
  reset(): void {
    this.#failures = 0;
  }

  /** Somebody is waiting for the next attempt, so it comes now. */
  hurry(): void {
    this.#hurried?.abort();
  }

  /** Nothing cuts short the milliseconds that a server has asked for. */
  async wait(signal: AbortSignal, retryAfter?: number): Promise<void> {
    if (retryAfter) return sleep(signal, retryAfter * (1 + Math.random() / 10));
    this.#hurried = new AbortController();
    await pause(AbortSignal.any([signal, this.#hurried.signal]), this.#failures++, this.cursor.retry);
  }
}

/**
 * Runs `attempt` until it gives true (`closed`), fails for good (`failed`) or the link aborts.
 * `attempt` calls `opened` once messages can flow.
 */
export async function keepConnected(
  link: Link,
  attempt: (opened: () => void) => Promise<boolean>,
  redial = new Redial(),
): Promise<void> {
  const { signal } = link;
  let reported: string | undefined;
  let wasOpen = false;
  link.status('connecting');
  while (!signal.aborted) {
    const { id } = redial.cursor;
    let openedAt = Infinity;
    let retryAfter: number | undefined;
    try {
      const over = await attempt(() => {
        openedAt = Date.now();
        reported = undefined;
        // Even a server that sends event ids may start again from the top.
        if (wasOpen) link.replay();
        wasOpen = true;
        link.status('open');
      });
      if (over) return link.status('closed');
    } catch (error) {
      if (signal.aborted) return;
      const { message } = error as Error;
      const failure = failureOf(error);
      if (!isPassing(error)) return link.status('failed', message, failure);
      link.status('offline', message === reported ? undefined : message, failure);
      reported = message;
      retryAfter = failure.retryAfter;
    }
    if (Date.now() - openedAt > STEADY || redial.cursor.id !== id) redial.reset();
    await redial.wait(signal, retryAfter);
  }
}

/** How often in a row a turn tries to pick up its broken stream. */
const RESUMES = 4;

/** Runs `step` until it gives true. If a turn's stream breaks off and `canResume`, it is picked up again. */
export async function followTurn(
  signal: AbortSignal,
  step: (resuming: boolean) => Promise<boolean>,
  canResume: () => unknown,
  cursor: Cursor = {},
): Promise<void> {
  for (let round = 0, failures = 0; ; round++) {
    const start = Date.now();
    try {
      if (await step(round > 0)) return;
      if (!canResume()) throw dropped();
      failures = 0;
    } catch (error) {
      if (Date.now() - start > STEADY) failures = 0;
      if (signal.aborted || !isPassing(error) || !canResume() || failures++ === RESUMES) throw error;
      const { retryAfter } = failureOf(error);
      if (retryAfter) await sleep(signal, retryAfter);
    }
    // With no failure this is polling, which slows down to a few seconds.
    await pause(signal, failures ? failures - 1 : Math.min(round, 3), cursor.retry);
  }
}
