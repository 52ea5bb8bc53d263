import type { Session } from '../api.js';

/** A short text that differs once a conversation has more in it. */
export function extentOf({ transcript }: Session): string {
  let latest = 0;
  for (const entry of transcript.entries) if ('text' in entry) latest = entry.text.length;
  return `${transcript.entries.size} ${latest}`;
}
