import { WIDGET_WORDS } from '../i18n/strings.js';
import { DEFAULT_LIMITS } from '../protocol/limits.js';
import { toProblem } from '../protocol/problem.js';
import { userActivated } from '../render/dom.js';
import type { Trace } from '../state/events.js';
import { fire } from './events.js';
import { judgeLink, judgeMedia } from './policy.js';
import type { Services } from '../render/services.js';
import type { SettingsElement } from './settings-element.js';

interface Settings extends Pick<Services, 'locale' | 'words' | 'need' | 'announce' | 'sandbox'> {
  /** The origins that media may load from. */
  trusted: string[];
  trace(policy: Trace['policy']): void;
}

/** The services of one element under its current settings. */
export function createServices(element: SettingsElement, { trusted, trace, ...settings }: Settings): Services {
  const traced = new Set<string>();
  const decide = (kind: 'media' | 'link', allowed: unknown) =>
    trace({ kind, decision: allowed ? 'allowed' : 'blocked' });
  return {
    ...settings,
    strings: settings.words(WIDGET_WORDS),
    link: judgeLink,
    uploads: () => ({
      upload: element.upload,
      url: element.uploadUrl,
      fetch: element.fetch,
      withCredentials: element.withCredentials,
      limits: { ...DEFAULT_LIMITS, ...element.limits },
      report: (error) => fire(element, 'error', toProblem(error, 'UPLOAD_FAILED')),
    }),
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
