import { WIDGET_WORDS } from '../i18n/strings.js';
import { userActivated } from '../render/dom.js';
import type { Trace } from '../state/events.js';
import { fire } from './events.js';
import { judgeLink, judgeMedia } from './policy.js';
import type { Services } from '../render/services.js';

interface Settings extends Pick<Services, 'locale' | 'words' | 'need' | 'announce' | 'sandbox'> {
  /** The origins that media may load from. */
  trusted: string[];
  trace(policy: Trace['policy']): void;
}

/** The services of one element under its current settings. */
export function createServices(element: HTMLElement, { trusted, trace, ...settings }: Settings): Services {
  const traced = new Set<string>();
  const decide = (kind: 'media' | 'link', allowed: unknown) =>
    trace({ kind, decision: allowed ? 'allowed' : 'blocked' });
  return {
    ...settings,
    strings: settings.words(WIDGET_WORDS),
    link: judgeLink,
    media(url) {
      const media = judgeMedia(url, trusted);
      // One record a host is enough, as components ask whenever they render.
      const key = `${media?.host} ${media?.allowed}`;
      if (url && !traced.has(key) && traced.add(key)) decide('media', media?.allowed);
      return media;
    },
    navigate(source) {
      const url = userActivated() && judgeLink(source);
      decide('link', url);
      if (!url) throw new Error('A link needs a user gesture, and an http, https, mailto or tel URL.');
      if (fire(element, 'navigate', { url })) open(url, '_blank', 'noopener,noreferrer');
    },
  };
}
