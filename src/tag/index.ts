/** The module tag. It defines the elements as shells, and fetches every other part when the page first needs it. */
import { ChatElement } from '../chat/chat-element.js';
import { define } from '../define.js';
import { fire } from '../element/events.js';
import { SurfaceElement } from '../element/surface-element.js';
import { isLoadedAlready, setGlobal, takeAddOns } from '../global.js';
import { mountDivs } from '../hosts/mount.js';
import { watchFor } from '../hosts/watch-for.js';
import { registerStrings } from '../i18n/words.js';
import { Lazy } from '../loading/lazy.js';
import { catalogsReady, load, queueAddOn, registerCatalog } from './add-ons.js';
import { approachAgent, warmUpDuring } from './head-start.js';
import { offerLanguages } from './languages.js';

export { define, load, registerCatalog, registerStrings };

/** A body comes with the catalogs: ours, and then those that the page has asked to register. */
function bodyFrom<Body>(fetch: () => Promise<Body>) {
  const code = new Lazy(async () => (await warmUpDuring(Promise.all([fetch(), catalogsReady()])))[0]);
  return Object.assign(code, { meanwhile: approachAgent });
}

async function fetchChat() {
  const { ChatPanel, markdownCode } = await import('./chat.js');
  // Nearly every answer has marks. The parser comes while the agent is being reached.
  markdownCode.load().catch(() => {});
  return ChatPanel;
}

/** The inspector is for developers, so its notice is in English. */
function loadInspector(inspector: Element): void {
  import('./inspector.js').catch((error) => {
    const message = `The inspector could not be loaded. Reload the page to try again. ${error}`;
    inspector.append(Object.assign(document.createElement('p'), { role: 'alert', textContent: message }));
    fire(inspector, 'error', { code: 'LOAD_FAILED', message, severity: 'error' });
  });
}

if (typeof document !== 'undefined' && !isLoadedAlready()) {
  SurfaceElement.code = bodyFrom(async () => (await import('./core.js')).SurfaceBody);
  ChatElement.code = bodyFrom(fetchChat);
  setGlobal({ define, load, registerCatalog, registerStrings });
  offerLanguages();
  takeAddOns(queueAddOn);
  define();
  if (!customElements.get('a2ui-chat')) customElements.define('a2ui-chat', ChatElement);
  mountDivs();
  watchFor('a2ui-inspector:not(:defined)', loadInspector);
}
