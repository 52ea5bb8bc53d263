import { randomId } from '../../protocol/json.js';
import type { Link, TransportOptions } from '../connection.js';

const CONTEXT_ID = 'a2uiContextId';

export type Query = Record<string, string | undefined>;

/** Gives a request's URL its parameters. Those that are undefined, or in the URL already, are left out. */
export type Address = (target: string, link: Link, more?: Query) => string;

export function handshake(options: TransportOptions): Address {
  let contextId: string | undefined;
  return (target, link, more) => {
    const url = new URL(target);
    if (options.noHandshake || !/^(http|ws)/.test(url.protocol)) return target;
    if (!contextId) {
      contextId = new URL(options.url).searchParams.get(CONTEXT_ID) ?? link.conversationId ?? randomId();
      link.identify(contextId);
    }
    const parameters = {
      [CONTEXT_ID]: contextId,
      a2uiCapabilities: JSON.stringify(link.capabilities()),
      ...link.visitor(),
      ...more,
    };
    for (const [name, value] of Object.entries(parameters)) {
      if (value === undefined || url.searchParams.has(name)) continue;
      // Going through `searchParams` would rewrite the parameters that are there.
      url.search += `${url.search && '&'}${name}=${encodeURIComponent(value)}`;
    }
    return url.href;
  };
}
