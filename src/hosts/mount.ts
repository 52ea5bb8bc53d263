/**
 * Mounts on `<div data-a2ui-surface>` and `<div data-a2ui-chat>`, which a CMS lets less trusted authors write. What
 * needs the owner's trust is read only from `<script>` tags, which those authors cannot write.
 */
import type { AgentElement } from '../api.js';
import { absolute, standingOf } from './agent-list.js';
import { watchFor } from './watch-for.js';

/** What an author may set freely. Credentials, origins, limits, uploads, apps and identity are the owner's. */
const ATTRIBUTES =
  'protocol surface-id catalogs prompt no-handshake theme strict tool arguments resource tools strings persist heading placeholder suggestions launcher';

const mounted = new WeakSet<Element>();

/** An optimiser may drop the tag that loaded this code, so any script tag counts. */
const fromOwner = (name: string) =>
  [...document.querySelectorAll(`script[${name}]`)].flatMap((tag) => tag.getAttribute(name)!.match(/\S+/g) ?? []);

/** A redirect could lead off the list. Elements share a connection only if they share this function. */
const guarded =
  (credentials: RequestCredentials): typeof fetch =>
  (url, init) =>
    fetch(url, { ...init, credentials, redirect: 'error' });
const asVisitor = guarded('same-origin');
const anonymously = guarded('omit');

function mount(div: Element, tag: string): void {
  if (mounted.has(div)) return;
  mounted.add(div);
  const data = (name: string) => div.getAttribute(`data-${name}`);
  const element = document.createElement(tag) as AgentElement;
  const reach = (written: string | null) => {
    if (!written) return;
    const url = absolute(written);
    const standing = standingOf(url, fromOwner('data-a2ui-agents'));
    if (standing === 'refused') throw new Error(`${url} is not in data-a2ui-agents.`);
    // With cookies, an author could make every visitor post to any address of this site.
    if (standing === 'own site') element.fetch = anonymously;
    return url;
  };
  try {
    // As properties, so that a copy of the markup cannot connect unguarded.
    element.fetch = asVisitor;
    element.transport = reach(data('transport'));
    element.actionUrl = reach(data('action-url'));
    element.allowedOrigins = fromOwner('data-a2ui-allowed-origins').join(' ');
    // An empty one says that nobody is signed in, so the element need not wait to hear.
    const namesUser = document.querySelector('script[data-a2ui-user]');
    if (namesUser) element.setAttribute('user', fromOwner('data-a2ui-user').join(' '));
    for (const name of ATTRIBUTES.split(' ')) {
      const value = data(name);
      if (value !== null) element.setAttribute(name, value);
    }
    element.append(...div.childNodes);
    div.append(element);
    if (data('messages')) element.push(data('messages'));
  } catch (error) {
    console.error(error, div);
  }
}

/** Nothing mounts until the page is parsed, as the owner's list may come last. */
export function mountDivs(): void {
  watchFor('div[data-a2ui-surface], div[data-a2ui-chat]', (div) => {
    if (!div.hasAttribute('data-a2ui-chat')) mount(div, 'a2ui-surface');
    // With the classic script, the chat is an add-on that may come later.
    else void customElements.whenDefined('a2ui-chat').then(() => mount(div, 'a2ui-chat'));
  });
}
