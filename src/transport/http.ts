import type { TransportOptions } from './connection.js';
import { sameOrigin, shorten, statusFault, unreachable } from './fault.js';

export type HeaderMap = Record<string, string | undefined>;

export const EVENT_STREAM = 'text/event-stream';

/** A text's UTF-8 bytes, one to a character: `fetch` throws on a header with anything past Latin-1. */
export const bytesOf = (text = '') =>
  Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join('');

/** `Retry-After` in milliseconds. It is a number of seconds or a date. */
function retryAfterOf(response: Response): number | undefined {
  const header = response.headers.get('Retry-After') ?? '';
  const wait = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return wait > 0 ? wait : undefined;
}

/** What a request to another origin needs of its server, to follow "Check that it is running". */
function corsHint({ pageUrl, withCredentials }: TransportOptions, url: string, headers: string[]): string {
  if (!pageUrl || sameOrigin(url, pageUrl)) return '';
  const names = headers.filter((name) => name !== 'Accept');
  const credentials = withCredentials ? ' by name, with credentials' : '';
  const alsoHeaders = names.length ? `, and the headers ${names.join(', ')}` : '';
  return ` and that its CORS headers allow ${new URL(pageUrl).origin}${credentials}${alsoHeaders}`;
}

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
    throw unreachable(
      url,
      pageUrl,
      corsHint(
        options,
        url,
        headers.map(([name]) => name),
      ),
    );
  }
  const { ok, status } = response;
  if (ok) return response;
  const hint = status === 401 || status === 403 ? ' Check the credentials.' : '';
  throw statusFault(
    `${method} ${shorten(url)} answered HTTP ${status}.${hint}`,
    status,
    retryAfterOf(response),
    response,
  );
}
