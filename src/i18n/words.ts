/** The one way that any part of the product finds its words. */

/** A set of words. Its keys share one namespace with every other set's, as a page replaces them all alike. */
export interface Vocabulary<Words extends object = object> {
  english: Words;
  /** By language tag, in lower case. */
  translations: Record<string, Partial<Words> | undefined>;
}

/** Looks a vocabulary up in one language, with one element's replacements. */
export type WordsOf = <Words extends object>(vocabulary: Vocabulary<Words>) => Words;

const registered = new Map<string, object>();
const listeners = new Set<() => void>();

/** Adds or extends a language, such as `de` or `pt-BR`. Elements already on the page follow. */
export function registerStrings(lang: string, strings: object): void {
  const key = lang.toLowerCase();
  registered.set(key, { ...registered.get(key), ...strings });
  for (const listener of listeners) listener();
}

/** Gives a vocabulary a translation that comes later than it does. The page's own words still win. */
export function translate<Words extends object>(vocabulary: Vocabulary<Words>, lang: string, words: Partial<Words>) {
  vocabulary.translations[lang] = words;
  for (const listener of listeners) listener();
}

/** Calls `listener` whenever words are added, until the returned function is called. */
export function onWordsChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** `pt-BR` gives `pt` and `pt-br`. */
const prefixes = (locale: string) =>
  locale
    .toLowerCase()
    .split('-')
    .map((_, i, subtags) => subtags.slice(0, i + 1).join('-'));

/** English, under our translation, under what the page has registered, under the element's own replacements. */
export function wordsFor<Words extends object>(vocabulary: Vocabulary<Words>, locale: string, own?: object): Words {
  const languages = prefixes(locale);
  const layers = [
    vocabulary.english,
    ...languages.map((lang) => vocabulary.translations[lang]),
    ...languages.map((lang) => registered.get(lang)),
    own,
  ] as (Record<string, unknown> | undefined)[];
  const words = Object.assign({}, ...layers);
  for (const [key, english] of Object.entries(vocabulary.english)) {
    // A map is merged too. With no prototype, an agent's icon named `constructor` finds nothing in it.
    if (typeof english === 'object') words[key] = Object.assign(Object.create(null), ...layers.map((it) => it?.[key]));
  }
  return words;
}

/** `wordsFor` with a memory, for as long as the language and the replacements stay the same. */
export function wordsIn(locale: string, own?: object): WordsOf {
  const found = new Map<Vocabulary, object>();
  return <Words extends object>(vocabulary: Vocabulary<Words>) => {
    if (!found.has(vocabulary)) found.set(vocabulary, wordsFor(vocabulary, locale, own));
    return found.get(vocabulary) as Words;
  };
}

/** Puts values in place of `{name}`. */
export const fill = (text: string, values: Record<string, unknown>): string =>
  text.replace(/\{(\w+)\}/g, (mark, name) => (Object.hasOwn(values, name) ? `${values[name]}` : mark));
