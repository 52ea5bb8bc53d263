import type { Link, TransportOptions } from './connection.js';
import { Fault, sameOrigin, shorten, unreachable } from './fault.js';

export type HeaderMap = Record<string, string | undefined>;

export const EVENT_STREAM = 'text/event-stream';

/** The header that resumes an event stream. Its value goes as UTF-8, because `fetch` throws on anything past Latin-1. */
export const resumeFrom = (id?: string): HeaderMap => ({
  'Last-Event-ID': id && Array.from(new TextEncoder().encode(id), (byte) => String.fromCharCode(byte)).join(''),
});

/** GETs `url`, or POSTs `body` as JSON. Empty headers are left out. Anything but a 2xx answer is a `Fault`. */
export async function request(
  options: TransportOptions,
  url: string,
  signal: AbortSignal | undefined,
  wanted: HeaderMap,
  body?: unknown,
  method = body ? 'POST' : 'GET',
): Promise<Response> {
  const { fetch = globalThis.fetch, pageUrl, withCredentials } = options;
  const headers = Object.entries({ ...wanted, 'Content-Type': body && 'application/json' }).filter(
    ([, value]) => value,
  ) as [string, string][];
  let response: Response;
  try {
    response = await fetch(url, {
      method,
      headers: Object.fromEntries(headers),
      body: JSON.stringify(body),
      signal,
      credentials: withCredentials ? 'include' : 'same-origin',
      cache: 'no-store',
    });
  } catch (error) {
    // Anything but a TypeError comes from the host's own `fetch`, and says more than we could.
    if ((error as Error)?.name !== 'TypeError') throw error;
    const names = headers.map(([name]) => name).filter((name) => name !== 'Accept');
    throw unreachable(
      url,
      pageUrl,
      pageUrl && !sameOrigin(url, pageUrl)
        ? ` and that its CORS headers allow ${new URL(pageUrl).origin}${withCredentials ? ' by name, with credentials' : ''}${
            names.length ? `, and the headers ${names.join(', ')}` : ''
          }`
        : '',
    );
  }
  const { ok, status } = response;
  if (ok) return response;
  const hint = status === 401 || status === 403 ? ' Check the credentials.' : '';
  throw new Fault(
    `${method} ${shorten(url)} answered HTTP ${status}.${hint}`,
    status >= 500 || status === 408 || status === 429,
    response,
  );
}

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
  async run(work: (signal: AbortSignal) => Promise<unknown>): Promise<void> {
    const closed = this.#link.signal;
    const turn = new AbortController();
    this.#running.add(turn);
    try {
      closed.throwIfAborted();
      await work(turn.signal);
    } catch (error) {
      if (closed.aborted) throw new Fault('The connection was closed.');
      if (!turn.signal.aborted) throw error;
    } finally {
      this.#running.delete(turn);
    }
  }

  /** Runs `work` after all that was queued before it. */
  queue(work: (signal: AbortSignal) => Promise<unknown>): Promise<void> {
    const result = this.#last.then(() => this.run(work));
    this.#last = result.catch(() => {});
    return result;
  }

  cancel(): void {
    for (const turn of this.#running) turn.abort();
  }
}
