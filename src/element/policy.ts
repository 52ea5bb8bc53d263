import type { Media } from '../render/services.js';

export function parseUrl(url: string): URL | undefined {
  try {
    if (url.trim()) return new URL(url, document.baseURI);
  } catch {
    // Not a URL.
  }
}

/** A pattern is `*`, an origin, or an origin whose host starts with `*.`, which stands for any subdomain. */
export function matchesOrigin({ origin }: URL, pattern: string): boolean {
  const [scheme, domain] = pattern.toLowerCase().replace(/^ws/, 'http').split('://*.');
  if (!domain) return pattern === '*' || (/^https?:/.test(scheme) && parseUrl(scheme)?.origin === origin);
  const base = parseUrl(`${scheme}://${domain}`);
  return !!base && origin.startsWith(`${scheme}://`) && origin.endsWith(`.${base.host}`);
}

/** A URL that loads by itself can carry data away, so only those of trusted origins do. */
export function judgeMedia(source: string, trusted: string[]): Media | undefined {
  const url = parseUrl(source);
  if (!url || !/^(https?:|data:(image|audio|video)\/)/i.test(url.href)) return;
  const allowed = url.host
    ? trusted.some((pattern) => matchesOrigin(url, pattern))
    : /^data:image\/(png|jpe?g|gif|webp|avif|bmp)[;,]/i.test(url.href);
  return { url: url.href, allowed, host: url.host };
}

export function judgeLink(source: string): string | undefined {
  const url = parseUrl(source);
  return url && /^(https?|mailto|tel):$/.test(url.protocol) ? url.href : undefined;
}
