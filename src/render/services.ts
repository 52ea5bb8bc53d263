import { createContext } from '@lit/context';
import type { Strings } from '../i18n/strings.js';
import type { WordsOf } from '../i18n/words.js';
import type { Need } from '../loading/lazy.js';
import type { UploadSettings } from './upload-settings.js';

/** What the media policy says of a URL. */
export interface Media {
  /** Absolute. */
  url: string;
  /** Whether it may load without a click. */
  allowed: boolean;
  /** The host to name on a placeholder; empty for a `data:` URL. */
  host: string;
}

/** What a surface offers to its components. The object is replaced whenever a setting changes. */
export interface Services {
  readonly locale: string;
  /** The widget's own words. */
  readonly strings: Strings;
  /** Any other set of words, in this language and with the page's replacements. */
  readonly words: WordsOf;
  /** Gets code that is loaded on demand. `updateComplete` waits for it, and a failure shows a notice with Retry. */
  readonly need: Need;
  /** Where apps run, and the origins that they may use. Undefined while the owner has not turned them on. */
  readonly sandbox?: { url: string; origins: string[] };
  /** Undefined for a URL that must never load. */
  media(url: string): Media | undefined;
  /** The absolute URL if a link may lead there. */
  link(url: string): string | undefined;
  /** Fires `a2ui-navigate`, then opens the URL unless the host cancelled. Needs a user gesture. */
  navigate(url: string): void;
  /** Where the user's files go, as the page has it now. */
  uploads(): UploadSettings;
  /** Tells screen readers, without moving focus. */
  announce(text: string): void;
}

/** The key is a string, so that a component with its own copy of this module still finds the surface. */
export const servicesContext = createContext<Services>('a2ui-services');
