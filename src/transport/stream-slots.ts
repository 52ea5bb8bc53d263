/**
 * A browser has six connections to an HTTP/1.1 origin, for all of its tabs together. Streams never take the last, so
 * that messages and the site's own requests always get through.
 */
import { sleep } from './backoff.js';

/** Any stream may have one of the first. The spare ones are for streams that polling can't stand in for. */
const SLOTS = [0, 1, 2];
const SPARE_SLOTS = [3, 4];

/** For how many milliseconds a stream looks for a spare slot, and how often. */
export const SLOT_PATIENCE = 3000;
const LOOK_AGAIN = 100;

/** Frees a slot. */
export type Release = () => void;

/** The slots that this page holds. Where there are no Web Locks, that is all that it can count. */
const held = new Set<string>();

/** The browser says which version it spoke only after a request has ended, and of another origin only with its leave. */
function speaks(origin: string, version: RegExp): boolean {
  return ['navigation', 'resource']
    .flatMap((type) => performance.getEntriesByType(type) as PerformanceResourceTiming[])
    .some(({ name, nextHopProtocol }) => name.startsWith(`${origin}/`) && version.test(nextHopProtocol));
}

const isMultiplexed = (origin: string) => speaks(origin, /^h[23]/);

/** Whether the limit is certain. Browsers speak HTTP/2 only over TLS. */
export function isLimited(url: string): boolean {
  const { protocol, origin } = new URL(url);
  return protocol === 'http:' || speaks(origin, /^http\/1/);
}

const isTabHidden = () => !!globalThis.document?.hidden;

/** Takes a lock, if it is free, until `released` settles. */
function lock(name: string, released: Promise<void>): Promise<boolean> {
  return new Promise((resolve) => {
    const granted = (lock: Lock | null) => {
      resolve(!!lock);
      return lock && released;
    };
    // A sandboxed frame is refused, and an insecure page has none.
    const request = globalThis.navigator?.locks?.request(name, { ifAvailable: true }, granted);
    if (request) request.catch(() => resolve(true));
    else resolve(true);
  });
}

/** Undefined if the origin has none free. */
export async function takeSlot(url: string, slots = SLOTS): Promise<Release | undefined> {
  const { origin } = new URL(url);
  if (isMultiplexed(origin)) return () => {};
  for (const slot of slots) {
    const name = `a2ui stream ${slot} ${origin}`;
    if (held.has(name)) continue;
    held.add(name);
    let unlock: () => void;
    const isMine = await lock(name, new Promise((resolve) => (unlock = resolve)));
    const release = () => {
      held.delete(name);
      unlock();
    };
    if (isMine) return release;
    release();
  }
}

/**
 * Looks for any slot, spare ones too. Where the limit is certain it waits a little, and asks hidden tabs for theirs.
 * `giveWay` is called when this tab is asked in its turn, and must end the stream.
 */
export async function takeSpareSlot(
  url: string,
  signal: AbortSignal,
  giveWay: () => void,
): Promise<Release | undefined> {
  const tabs = new BroadcastChannel(`a2ui streams ${new URL(url).origin}`);
  const looks = isLimited(url) ? SLOT_PATIENCE / LOOK_AGAIN : 1;
  for (let look = 0; look < looks && !signal.aborted; look++) {
    if (look && !isTabHidden()) tabs.postMessage('wanted');
    if (look) await sleep(signal, LOOK_AGAIN);
    const release = await takeSlot(url, [...SLOTS, ...SPARE_SLOTS]);
    if (!release) continue;
    tabs.onmessage = () => isTabHidden() && giveWay();
    return () => {
      tabs.close();
      release();
    };
  }
  tabs.close();
}

export const tooManyStreams = (url: string): string =>
  `Five streams to ${new URL(url).origin} are open in this browser, and HTTP/1.1 allows six connections in all. ` +
  'Serve the agent over HTTP/2 or a WebSocket, or let elements share one transport URL and pick with surface-id.';
