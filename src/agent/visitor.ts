/** What a client has said of its user. */
export interface Visitor {
  /** The language of the page, such as `de-CH`. */
  locale?: string;
  /** An IANA name, such as `Europe/Zurich`. */
  timeZone?: string;
}

const LONGEST = 100;

/** Asking `Intl` takes a while, and there are only some hundreds. */
const knownTimeZones = new Set<string>();

function readTimeZone(name: string): string {
  if (knownTimeZones.has(name)) return name;
  const { timeZone } = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions();
  knownTimeZones.add(timeZone);
  return timeZone;
}

/** A value that `Intl` does not know is left out. It may be newer than this server, so it is no cause to refuse. */
function checked(value: unknown, read: (text: string) => string): string | undefined {
  try {
    return typeof value === 'string' && value.length <= LONGEST ? read(value) : undefined;
  } catch {
    return undefined;
  }
}

/** Reads a query's parameters, or a message's metadata. Undefined if they say nothing of the visitor. */
export function readVisitor({ a2uiLocale, a2uiTimeZone }: Record<string, unknown>): Visitor | undefined {
  const locale = checked(a2uiLocale, (tag) => Intl.getCanonicalLocales(tag)[0]);
  const timeZone = checked(a2uiTimeZone, readTimeZone);
  return locale || timeZone ? { ...(locale && { locale }), ...(timeZone && { timeZone }) } : undefined;
}
