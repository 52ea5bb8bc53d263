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
};

export type Strings = typeof DEFAULT_STRINGS;
