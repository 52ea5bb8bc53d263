/** Importing this defines `<a2ui-chat>`, with the basic catalog. */
import '../index.js';
// The chat shows the widget's notices among its own words, so they must be in the same language.
import '../locales/index.js';
import { defineElement, Lazy } from '../api.js';
import { ChatElement } from './chat-element.js';
import { ChatPanel } from './panel.js';

export { ChatElement };
export type { ChatWords } from './words.js';

declare global {
  interface HTMLElementTagNameMap {
    'a2ui-chat': ChatElement;
  }
  interface GlobalEventHandlersEventMap {
    'a2ui-toggle': CustomEvent<{ open: boolean }>;
  }
}

ChatElement.code = Lazy.of(ChatPanel);
if (typeof document !== 'undefined') defineElement('a2ui-chat', ChatElement);
