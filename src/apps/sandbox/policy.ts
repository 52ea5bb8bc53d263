import type { AppContent } from './messages.js';

/**
 * The Content Security Policy of the sandbox page. An inline app inherits it, so nothing in its markup can lift it.
 * Its `frame-src` also says where the app's own frame may go, which no policy inside that frame could.
 */
export function policyFor(content: AppContent): string {
  if ('url' in content) return `frame-src ${new URL(content.url).origin}`;
  const { connectDomains = [], resourceDomains = [], frameDomains = [], baseUriDomains = [] } = content.grants ?? {};
  const local = ['data:', 'blob:'];
  const resources = [...local, ...resourceDomains];
  const directives = {
    'default-src': [],
    'script-src': ["'unsafe-inline'", "'unsafe-eval'", ...resources],
    'style-src': ["'unsafe-inline'", ...resources],
    'img-src': resources,
    'font-src': resources,
    'media-src': resources,
    'worker-src': ['blob:'],
    'connect-src': [...local, ...connectDomains],
    'frame-src': frameDomains,
    'base-uri': baseUriDomains,
    'form-action': [],
  };
  return Object.entries(directives)
    .map(([name, sources]) => `${name} ${sources.join(' ') || "'none'"}`)
    .join('; ');
}
