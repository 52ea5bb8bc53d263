/** The nearest `lang`, or else the browser's. */
export function inheritedLocale(element: Element): string {
  const lang = nearestLang(element)?.replaceAll('_', '-');
  try {
    if (lang) return Intl.getCanonicalLocales(lang)[0];
  } catch {
    // Not a language tag.
  }
  return navigator.language;
}

function nearestLang(element: Element): string | null | undefined {
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  return element.closest('[lang]')?.getAttribute('lang') ?? (host && nearestLang(host));
}
