/** Unlike `document.baseURI`, `location` cannot be shadowed by an element's name. */
export const absolute = (url: string, base = location.href): string => new URL(url, base).href;

/** Whether a URL is that address or lies below it. */
const isUnder = (url: string, base: string) =>
  url === base || url.replace(/\?|$/, '/?').startsWith(base.replace(/\/?$/, '/'));

/** How far an author's div may go with an absolute URL, given the owner's list of agents and the page that it is on. */
export function standingOf(url: string, agents: string[], page = location.href): 'listed' | 'own site' | 'refused' {
  if (agents.some((agent) => isUnder(url, absolute(agent, page)))) return 'listed';
  return isUnder(url, new URL(page).origin) ? 'own site' : 'refused';
}
