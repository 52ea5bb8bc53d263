import type { Letter, Notice, Session } from '../api.js';

const isText = ({ message }: Letter) => message.text !== undefined;

/**
 * The notices that belong over the composer. The transcript has its own notes, under the user's words and at the end
 * of a turn, so the failure of an action's turn is repeated only while that end is out of sight.
 */
export function noticesForTray(all: Notice[], { outbox, transcript }: Session, endIsInSight: boolean): Notice[] {
  return all.flatMap((about) => {
    if (about.turn !== undefined) {
      const wasAction = !!transcript.question(about.turn)?.said.action;
      return wasAction && !endIsInSight ? about : [];
    }
    // A message that failed has its own Retry, which reconnects too.
    if (about.cause === 'failed' && outbox.failed.some(isText)) return [];
    const letters = about.letters.filter((letter) => !isText(letter));
    return letters.length || !about.letters.length ? { ...about, letters } : [];
  });
}
