/** What an agent is told of its visitor, under these names: in a URL's query, or in a message's metadata. */
export type VisitorFields = { a2uiLocale?: string; a2uiTimeZone?: string };

declare const Temporal: { Now: { timeZoneId(): string } } | undefined;

/** A page's first `Intl.DateTimeFormat` takes tens of milliseconds, which the first request would wait for. */
const timeZone = () =>
  typeof Temporal === 'undefined' ? new Intl.DateTimeFormat().resolvedOptions().timeZone : Temporal.Now.timeZoneId();

export const describeVisitor = (locale: string): VisitorFields => ({ a2uiLocale: locale, a2uiTimeZone: timeZone() });
