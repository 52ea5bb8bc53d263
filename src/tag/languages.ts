import { lazyLanguages } from '../i18n/language.js';
import { WIDGET_WORDS, type Strings } from '../i18n/strings.js';
import { translate } from '../i18n/words.js';
import { Lazy } from '../loading/lazy.js';

const LANGUAGES: Record<string, () => Promise<Record<string, Partial<Strings>>>> = {
  ar: () => import('../i18n/languages/ar.js'),
  de: () => import('../i18n/languages/de.js'),
  es: () => import('../i18n/languages/es.js'),
  fr: () => import('../i18n/languages/fr.js'),
  ja: () => import('../i18n/languages/ja.js'),
  pt: () => import('../i18n/languages/pt.js'),
  zh: () => import('../i18n/languages/zh.js'),
};

export function offerLanguages(): void {
  for (const [lang, fetch] of Object.entries(LANGUAGES)) {
    const code = new Lazy(async () => {
      translate(WIDGET_WORDS, lang, (await fetch())[lang]);
      return WIDGET_WORDS;
    });
    lazyLanguages.set(lang, code);
  }
}
