import type { Grants } from './sandbox/messages.js';

const KINDS = ['connectDomains', 'resourceDomains', 'frameDomains', 'baseUriDomains'] as const;

/** Only text of this form goes into a policy, so that an app's metadata can add no keyword or directive. */
const ORIGIN = /^((?:http|ws)s?:\/\/(?:\*\.)?[a-z\d][a-z\d.-]*(?::\d+)?)(?:\/.*)?$/;
const DEFAULT_PORT = /^(?:(http|ws)(:.*):80|(https|wss)(:.*):443)$/;

/** The origin that an entry names, which may start with `*.` for any subdomain. */
const originOf = (entry: string) => ORIGIN.exec(entry.toLowerCase())?.[1].replace(DEFAULT_PORT, '$1$2$3$4');

/** An origin's WebSockets count as that origin. */
const asHttp = (origin: string) => origin.replace(/^ws/, 'http');

function covers(pattern: string, origin: string): boolean {
  const [scheme, domain] = asHttp(pattern).split('://*.');
  if (!domain) return asHttp(origin) === scheme;
  return asHttp(origin).startsWith(`${scheme}://`) && origin.endsWith(`.${domain}`);
}

const originsIn = (list: string[]) => list.flatMap((entry) => originOf(entry) ?? []);

/** Whether the owner's list, `app-origins`, has the origin of this address. */
export function isAllowed(address: string, allowed: string[]): boolean {
  const origin = originOf(address);
  return !!origin && (allowed.includes('*') || originsIn(allowed).some((pattern) => covers(pattern, origin)));
}

/** What both the app asks for and the owner allows, and the rest of what it asks for. */
export function grant(asked: Grants, allowed: string[]): { grants: Grants; refused: string[] } {
  const grants: Grants = {};
  const refused = new Set<string>();
  for (const kind of KINDS) {
    grants[kind] = (asked[kind] ?? []).flatMap((entry) => {
      if (isAllowed(entry, allowed)) return originsIn([entry]);
      refused.add(entry);
      // The owner may allow a few of the subdomains that the app asks for.
      return originsIn(allowed).filter((origin) => isAllowed(origin, originsIn([entry])));
    });
  }
  return { grants, refused: [...refused] };
}
