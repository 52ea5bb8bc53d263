import { BLOCKED, LINK } from './messages.js';

/**
 * Runs inside an inline app, before its own code, to make ordinary pages work in a sandbox. The app can undo all of
 * it, so nothing rests on it. It is sent as source text, and must use nothing from outside itself.
 */
function prepare(linkType: string, blockedType: string): void {
  const tell = (type: string, url: unknown) => parent.postMessage({ type, url: String(url) }, '*');

  addEventListener('click', (event) => {
    const link = event.composedPath().find((node) => node instanceof Element && node.matches(':any-link'));
    const href = (link as Element | undefined)?.getAttribute('href');
    if (event.defaultPrevented || typeof href !== 'string' || href.startsWith('javascript:')) return;
    event.preventDefault();
    if (href.startsWith('#')) location.hash = href;
    else tell(linkType, href);
  });
  window.open = (url) => {
    tell(linkType, url);
    return null;
  };
  addEventListener('securitypolicyviolation', (event) => tell(blockedType, event.blockedURI));

  // Without an origin, touching storage throws. This one lasts as long as the app.
  for (const name of ['localStorage', 'sessionStorage']) {
    const items = new Map<string, string>();
    const storage: Storage = {
      getItem: (key) => items.get(key) ?? null,
      setItem: (key, value) => void items.set(key, String(value)),
      removeItem: (key) => void items.delete(key),
      clear: () => items.clear(),
      key: (index) => [...items.keys()][index] ?? null,
      get length() {
        return items.size;
      },
    };
    Object.defineProperty(window, name, { value: storage });
  }

  // No browser holds WebRTC to a Content Security Policy.
  for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection']) Reflect.deleteProperty(window, name);
}

/** What goes before an app's own markup. The parser merges the app's `<html>` and `<head>` into it. */
export const PRELUDE =
  '<!doctype html><meta http-equiv="x-dns-prefetch-control" content="off">' +
  `<script>(${prepare})(${JSON.stringify(LINK)},${JSON.stringify(BLOCKED)})</script>`;
