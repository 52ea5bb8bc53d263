import type { Vocabulary } from './words.js';

/** The widget's own words. A host replaces any of them through the `strings` property. */
export const DEFAULT_STRINGS = {
  loading: 'Loading…',
  offline: 'Connection lost. Reconnecting…',
  failed: 'This content could not be loaded.',
  notSent: 'That may not have been sent.',
  waiting: 'Waiting for the network…',
  agentFailed: 'The assistant could not complete that.',
  cutShort: 'The answer was cut short.',
  signedOut: 'You are signed out. Sign in, then try again.',
  tooManyRequests: 'Too many requests. Please wait a moment.',
  refused: 'That could not be accepted.',
  ended: 'This conversation has ended.',
  cancel: 'Cancel',
  startAgain: 'Start again',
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
  // What the built-in checks say.
  mustBeGiven: 'This field is required.',
  mustBeLonger: 'Minimum length is {n}.',
  mustBeShorter: 'Maximum length is {n}.',
  mustBeMore: 'Minimum value is {n}.',
  mustBeLess: 'Maximum value is {n}.',
  mustBeNumber: 'Value must be a valid number.',
  mustBeEmail: 'Please enter a valid email address (e.g. user@example.com).',
  mustMatch: 'Value does not match required pattern.',
  /** The names of buttons that hold only an icon. An icon not listed is named by its own name, as in "skip next". */
  icons: {} as Record<string, string>,
  /** The page's replacements for the messages of checks, by their text. `{n}` stands for a number. */
  messages: {} as Record<string, string>,
};

export type Strings = typeof DEFAULT_STRINGS;

/** Its translations come with the locales add-on, or one by one through the module tag. */
export const WIDGET_WORDS: Vocabulary<Strings> = { english: DEFAULT_STRINGS, translations: {} };
