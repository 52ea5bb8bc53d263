/** The widget's own words. A host replaces any of them through the `strings` property. */
export const DEFAULT_STRINGS = {
  loading: 'Loading…',
  offline: 'Connection lost. Reconnecting…',
  failed: 'This content could not be loaded.',
  notSent: 'That may not have been sent.',
  retry: 'Retry',
  dismiss: 'Dismiss',
  newContent: 'New content',
  invalid: 'Check this value.',
  incomplete: 'Complete the form first.',
  close: 'Close',
  open: 'Open',
  dialog: 'Dialog',
  filter: 'Filter options',
  noMatches: 'No matches',
  image: 'Image',
  video: 'Video',
  audio: 'Audio',
  loadFrom: 'Load from {host}',
  unavailable: 'Unavailable',
  // The names of controls that have no label.
  text: 'Text',
  checkBox: 'Select',
  options: 'Options',
  slider: 'Value',
  date: 'Date',
  time: 'Time',
  dateTime: 'Date and time',
  button: 'Button',
  /** The names of buttons that hold only an icon. An icon not listed is named by its own name, as in "skip next". */
  icons: {} as Record<string, string>,
  /** Replacements for the English messages of checks. `{n}` stands for a number. */
  messages: {} as Record<string, string>,
};

export type Strings = typeof DEFAULT_STRINGS;

const languages = new Map<string, Partial<Strings>>();
const listeners = new Set<() => void>();

/** Adds or extends a language, such as `de` or `pt-BR`. Elements already on the page follow. */
export function registerStrings(lang: string, strings: Partial<Strings>): void {
  const key = lang.toLowerCase();
  languages.set(key, { ...languages.get(key), ...strings });
  for (const listener of listeners) listener();
}

/** Calls `listener` after each registration, until the returned function is called. */
export function onStringsChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** English, under each registered prefix of the locale (`pt`, then `pt-BR`), under the host's own words. */
export function stringsFor(locale: string, overrides?: Partial<Strings>): Strings {
  const subtags = locale.toLowerCase().split('-');
  const layers = [
    DEFAULT_STRINGS,
    ...subtags.map((_, i) => languages.get(subtags.slice(0, i + 1).join('-'))),
    overrides,
  ];
  // With no prototype, an agent's icon named `constructor` finds nothing.
  const merge = (key: 'icons' | 'messages') =>
    Object.assign(Object.create(null), ...layers.map((layer) => layer?.[key]));
  return Object.assign({}, ...layers, { icons: merge('icons'), messages: merge('messages') });
}
