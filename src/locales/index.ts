/** The widget's own words in more languages, all model-translated. Importing this registers them. */
import { translate, WIDGET_WORDS } from '../api.js';
import { ar } from '../i18n/languages/ar.js';
import { de } from '../i18n/languages/de.js';
import { es } from '../i18n/languages/es.js';
import { fr } from '../i18n/languages/fr.js';
import { ja } from '../i18n/languages/ja.js';
import { pt } from '../i18n/languages/pt.js';
import { zh } from '../i18n/languages/zh.js';

export const locales = { ar, de, es, fr, ja, pt, zh };

for (const [lang, strings] of Object.entries(locales)) translate(WIDGET_WORDS, lang, strings);
