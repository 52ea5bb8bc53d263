/** What an agent is told of its visitor, under these names: in a URL's query, or in a message's metadata. */
export type VisitorFields = { a2uiLocale?: string; a2uiTimeZone?: string };

export const describeVisitor = (locale: string): VisitorFields => ({
  a2uiLocale: locale,
  a2uiTimeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
});
