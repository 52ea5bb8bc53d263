/** Importing this defines `<a2ui-chat>`, with the basic catalog. */
import '../index.js';
// The chat shows the widget's notices among its own words, so they must be in the same language.
import '../locales.js';
import { AGENT_TEXT, AgentText } from './agent-text.js';
import { ChatElement } from './chat-element.js';

export { ChatElement };
export { CHAT_STRINGS, type ChatStrings } from './words.js';

declare global {
  interface HTMLElementTagNameMap {
    'a2ui-chat': ChatElement;
  }
  interface GlobalEventHandlersEventMap {
    'a2ui-toggle': CustomEvent<{ open: boolean }>;
  }
}

if (typeof document !== 'undefined') {
  if (!customElements.get(AGENT_TEXT)) customElements.define(AGENT_TEXT, AgentText);
  if (!customElements.get('a2ui-chat')) customElements.define('a2ui-chat', ChatElement);
}
