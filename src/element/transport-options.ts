import type { TransportOptions } from '../transport/connection.js';
import { parseUrl } from './policy.js';
import type { SettingsElement } from './settings-element.js';

/** The items of an attribute that has spaces between them. */
export const listed = (list?: string | null): string[] | undefined => list?.match(/\S+/g) ?? undefined;

const absolute = (url?: string) => (url ? (parseUrl(url)?.href ?? url) : undefined);

/** A single-page app changes its base URL as it routes, which must not look like another agent. */
const resolved = new WeakMap<SettingsElement, { written: string; url: string; actionUrl?: string }>();

/** What an element's attributes say of its connection; undefined if it has no `transport`. */
export function transportOptions(element: SettingsElement): TransportOptions | undefined {
  const { transport, actionUrl } = element;
  if (!transport) return;
  const written = `${transport} ${actionUrl}`;
  let urls = resolved.get(element);
  if (urls?.written !== written) {
    urls = { written, url: absolute(transport)!, actionUrl: absolute(actionUrl) };
    resolved.set(element, urls);
  }
  return {
    url: urls.url,
    actionUrl: urls.actionUrl,
    protocol: element.protocol || 'a2ui',
    withCredentials: !!element.withCredentials,
    noHandshake: !!element.noHandshake,
    pageUrl: location.origin,
    tool: element.tool ?? undefined,
    arguments: element.arguments ?? undefined,
    resource: element.resource ?? undefined,
    tools: listed(element.tools),
  };
}

/** Stands for everything that two elements must agree on to share a session. */
export function sessionKey(element: SettingsElement, options?: TransportOptions): unknown {
  const settings = [
    options,
    element.givenConversationId,
    !element.fetch,
    listed(element.catalogs),
    !element.strict,
    !element.sandbox,
  ];
  return element.connection ?? (options && JSON.stringify(settings));
}
