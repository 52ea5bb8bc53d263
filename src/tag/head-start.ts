/** What can be done while an element's body is on its way. Nothing depends on it, so its failures are ignored. */
import type { SettingsElement } from '../element/settings-element.js';

/** Code that takes longer than this many milliseconds is not coming from the cache. */
const SLOW = 50;

const approached = new Set<string>();

/** The widget's own binding comes beside the body, and not after it. */
function fetchTransport({ protocol }: URL): void {
  (protocol.startsWith('ws') ? import('./socket.js') : import('./http.js')).catch(() => {});
}

/** Has the browser find the agent's host and shake hands. No request goes there yet. */
function preconnect({ origin, protocol }: URL, withCredentials?: boolean): void {
  if (origin === location.origin || !protocol.startsWith('http')) return;
  const link = Object.assign(document.createElement('link'), { rel: 'preconnect', href: origin });
  // Requests with and without cookies have connections of their own.
  if (!withCredentials) link.crossOrigin = 'anonymous';
  document.head.append(link);
}

export function approachAgent({ transport, protocol, fetch, withCredentials }: SettingsElement): void {
  if (!transport || approached.has(transport) || !URL.canParse(transport, document.baseURI)) return;
  approached.add(transport);
  const url = new URL(transport, document.baseURI);
  if ((protocol || 'a2ui') === 'a2ui') fetchTransport(url);
  // A page's own `fetch` may go elsewhere.
  if (!fetch) preconnect(url, withCredentials);
}

/** The first formatter of a page loads the browser's locale data, which takes about as long as drawing a card. */
const startIntl = () => new Intl.DateTimeFormat(undefined, { timeZone: 'UTC' });

export function warmUpDuring<T>(coming: Promise<T>): Promise<T> {
  const timer = setTimeout(startIntl, SLOW);
  return coming.finally(() => clearTimeout(timer));
}
