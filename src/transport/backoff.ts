import type { Link } from './connection.js';
import { dropped, isPassing } from './fault.js';
import type { Cursor } from './stream.js';

/** A connection that lasted this many milliseconds was a good one, and the backoff starts again. */
export const STEADY = 10_000;

/** Waits longer with each attempt, up to about half a minute, or until the network comes back. */
export function pause(signal: AbortSignal, attempt: number, retry = 500): Promise<void> {
  // Timers overflow to zero, so a huge `retry` would make as hot a loop as a tiny one.
  const least = Math.min(Math.max(retry, 100), 1e9);
  const delay = Math.max(least, Math.min(least * 2 ** attempt, 25_000)) * (1 + Math.random() / 2);
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal.removeEventListener('abort', wake);
      globalThis.removeEventListener?.('online', wake);
      resolve();
    };
    const timer = setTimeout(wake, signal.aborted ? 0 : delay);
    signal.addEventListener('abort', wake);
    globalThis.addEventListener?.('online', wake);
  });
}

/**
 * Runs `attempt` until it gives true (`closed`), fails for good (`failed`) or the link aborts.
 * `attempt` calls `opened` once messages can flow.
 */
export async function keepConnected(
  link: Link,
  attempt: (opened: () => void) => Promise<boolean>,
  cursor: Cursor = {},
): Promise<void> {
  const { signal } = link;
  let reported: string | undefined;
  let wasOpen = false;
  link.status('connecting');
  for (let failures = 0; !signal.aborted;) {
    const { id } = cursor;
    let openedAt = Infinity;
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
      if (!isPassing(error)) return link.status('failed', message);
      link.status('offline', message === reported ? undefined : message);
      reported = message;
    }
    if (Date.now() - openedAt > STEADY || cursor.id !== id) failures = 0;
    await pause(signal, failures++, cursor.retry);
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
    }
    // With no failure this is polling, which slows down to a few seconds.
    await pause(signal, failures ? failures - 1 : Math.min(round, 3), cursor.retry);
  }
}
