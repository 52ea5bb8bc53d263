/**
 * A browser has six connections to an HTTP/1.1 origin, for all of its tabs together. Streams take three at most, so
 * that messages and the site's own requests always get through.
 */
const SLOTS = 3;

/** The slots that this page holds. Where there are no Web Locks, that is all that it can count. */
const held = new Set<string>();

/** HTTP/2 and 3 have no such limit. The browser says which it spoke only after a request to that origin has ended. */
const isMultiplexed = (origin: string): boolean =>
  ['navigation', 'resource']
    .flatMap((type) => performance.getEntriesByType(type) as PerformanceResourceTiming[])
    .some(({ name, nextHopProtocol }) => name.startsWith(`${origin}/`) && /^h[23]/.test(nextHopProtocol));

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

/** Gives the function that frees the slot, or undefined if the origin has none to spare. */
export async function takeSlot(url: string): Promise<(() => void) | undefined> {
  const { origin } = new URL(url);
  if (isMultiplexed(origin)) return () => {};
  for (let slot = 0; slot < SLOTS; slot++) {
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
