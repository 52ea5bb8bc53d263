/**
 * Mounts on `<div data-a2ui-surface>`, which a CMS lets less trusted authors write. What needs the owner's trust is
 * read only from `<script>` tags, which those authors cannot write.
 */
import type { SurfaceElement } from '../api.js';
import { watchFor } from './watch-for.js';

const SELECTOR = 'div[data-a2ui-surface]';
/** What an author may set freely. `with-credentials`, `allowed-origins` and `limits` are the owner's. */
const ATTRIBUTES =
  'protocol surface-id catalogs prompt no-handshake theme strict tool arguments resource tools strings';

const mounted = new WeakSet<Element>();

/** An optimiser may drop the tag that loaded this code, so any script tag counts. */
const fromOwner = (name: string) =>
  [...document.querySelectorAll(`script[${name}]`)].flatMap((tag) => tag.getAttribute(name)!.match(/\S+/g) ?? []);

/** Unlike `document.baseURI`, `location` cannot be shadowed by an element's name. */
const absolute = (url: string) => new URL(url, location.href).href;

/** Whether a URL is that address or lies below it. */
const isUnder = (url: string, base: string) =>
  url === base || url.replace(/\?|$/, '/?').startsWith(base.replace(/\/?$/, '/'));

/** A redirect could lead off the list. Elements share a connection only if they share this function. */
const guarded =
  (credentials: RequestCredentials): typeof fetch =>
  (url, init) =>
    fetch(url, { ...init, credentials, redirect: 'error' });
const asVisitor = guarded('same-origin');
const anonymously = guarded('omit');

function mount(div: Element): void {
  if (mounted.has(div)) return;
  mounted.add(div);
  const data = (name: string) => div.getAttribute(`data-${name}`);
  const element = document.createElement('a2ui-surface') as SurfaceElement;
  const reach = (written: string | null) => {
    if (!written) return;
    const url = absolute(written);
    if (!fromOwner('data-a2ui-agents').some((agent) => isUnder(url, absolute(agent)))) {
      if (!isUnder(url, location.origin)) throw new Error(`${url} is not in data-a2ui-agents.`);
      // With cookies, an author could make every visitor post to any address of this site.
      element.fetch = anonymously;
    }
    return url;
  };
  try {
    // As properties, so that a copy of the markup cannot connect unguarded.
    element.fetch = asVisitor;
    element.transport = reach(data('transport'));
    element.actionUrl = reach(data('action-url'));
    element.allowedOrigins = fromOwner('data-a2ui-allowed-origins').join(' ');
    for (const name of ATTRIBUTES.split(' ')) if (data(name) !== null) element.setAttribute(name, data(name)!);
    element.append(...div.childNodes);
    div.append(element);
    if (data('messages')) element.push(data('messages'));
  } catch (error) {
    console.error(error, div);
  }
}

/** Nothing mounts until the page is parsed, as the owner's list may come last. */
export const mountDivs = (): void => watchFor(SELECTOR, mount);
