import type { ReactiveController, ReactiveElement } from 'lit';
import type { Lazy, Need } from '../loading/lazy.js';
import { inheritedLocale } from './locale.js';
import { onWordsChange, wordsIn, type WordsOf } from './words.js';

/** The translations that are fetched for the first element in their language. Loading one adds its words. */
export const lazyLanguages = new Map<string, Lazy<unknown>>();

/** Follows an element's language and the words for it. The host is updated when either changes. */
export class Language implements ReactiveController {
  #host: ReactiveElement & { strings?: object };
  #need: Need;
  #current?: { locale: string; own?: object; words: WordsOf };
  #stop?: () => void;

  constructor(host: ReactiveElement & { strings?: object }, need: Need) {
    this.#host = host;
    this.#need = need;
    host.addController(this);
  }

  get locale(): string {
    return this.#read().locale;
  }

  /** It is another function whenever any word may differ. */
  get words(): WordsOf {
    return this.#read().words;
  }

  hostConnected(): void {
    const langs = new MutationObserver(() => this.#checkLocale());
    for (const root of [document, this.#host]) langs.observe(root, { subtree: true, attributeFilter: ['lang'] });
    const stopListening = onWordsChange(this.#forget);
    this.#stop = () => {
      langs.disconnect();
      stopListening();
    };
    this.#forget();
  }

  hostDisconnected(): void {
    this.#stop?.();
  }

  #checkLocale(): void {
    if (inheritedLocale(this.#host) !== this.#current?.locale) this.#forget();
  }

  #forget = (): void => {
    this.#current = undefined;
    this.#host.requestUpdate();
  };

  #read() {
    const own = this.#host.strings;
    if (this.#current && this.#current.own === own) return this.#current;
    const locale = inheritedLocale(this.#host);
    const translation = lazyLanguages.get(locale.split('-')[0]);
    if (translation) this.#need(translation, this.#forget);
    return (this.#current = { locale, own, words: wordsIn(locale, own) });
  }
}
