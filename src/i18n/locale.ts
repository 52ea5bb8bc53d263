/** The nearest `lang`, or else the browser's. */
export function inheritedLocale(element: Element): string {
  const lang = nearestLang(element)?.replaceAll('_', '-');
  try {
    // Starting Intl is slow, and the usual tags need no checking.
    if (lang) return /^[a-z]{2}(-[A-Z]{2})?$/.test(lang) ? lang : Intl.getCanonicalLocales(lang)[0];
  } catch {
    // Not a language tag.
  }
  return navigator.language;
}

function nearestLang(element: Element): string | null | undefined {
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  return element.closest('[lang]')?.getAttribute('lang') ?? (host && nearestLang(host));
}
