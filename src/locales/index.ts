/** The widget's own words in more languages, all model-translated. Importing this registers them. */
import { registerStrings } from '../api.js';
import { ar } from './ar.js';
import { de } from './de.js';
import { es } from './es.js';
import { fr } from './fr.js';
import { ja } from './ja.js';
import { pt } from './pt.js';
import { zh } from './zh.js';

export const locales = { ar, de, es, fr, ja, pt, zh };

for (const [lang, strings] of Object.entries(locales)) registerStrings(lang, strings);
