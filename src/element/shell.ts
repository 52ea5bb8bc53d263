import type { Language } from '../i18n/language.js';
import type { Parts } from '../loading/parts.js';
import type { SettingsElement } from './settings-element.js';

/** What an element has from the start, and lends to its body. */
export interface Shell<Element extends SettingsElement = SettingsElement> {
  readonly element: Element;
  readonly language: Language;
  readonly parts: Parts;
  /** Tells screen readers, without moving focus. */
  announce(text: string): void;
}
