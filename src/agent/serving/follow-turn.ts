import type { Ending, Happening, JsonObject } from '../../core.js';
import { deletion, missedAfter } from '../log/catch-up.js';
import type { Follower } from '../conversations/conversation.js';
import type { Visit } from './hub.js';
import { happeningOf } from '../log/recent.js';

/**
 * Gives `hear` the outputs of a stored turn from its start, with any that were pushed after `since`, and resolves to
 * its ending. It rejects if this process loses sight of the turn, or the signal aborts. Neither stops the turn.
 */
export function followTurn(
  { conversation, user }: Visit,
  turn: string,
  hear: (outputs: JsonObject[]) => void,
  signal?: AbortSignal,
  since = Infinity,
): Promise<Ending> {
  function outputsOf(happening: Happening): JsonObject[] {
    if ('retired' in happening) return [deletion(happening.retired)];
    return 'output' in happening && (happening.turn ?? turn) === turn ? [happening.output] : [];
  }

  return new Promise((resolve, reject) => {
    function leave(): void {
      conversation.leave(follower);
      signal?.removeEventListener('abort', abort);
    }

    function abort(): void {
      leave();
      reject(signal?.reason);
    }

    function pass(happenings: Happening[]): void {
      const outputs = happenings.flatMap(outputsOf);
      if (outputs.length) hear(outputs);
      const { jobs, receipts } = conversation.ledger;
      if (jobs.has(turn)) return;
      leave();
      resolve(receipts.get(turn)?.how ?? 'interrupted');
    }

    const follower: Follower = {
      user,
      hear: (happenings) => pass(happenings.map(happeningOf)),
      dismiss(why) {
        leave();
        reject(why);
      },
    };
    signal?.throwIfAborted();
    signal?.addEventListener('abort', abort);
    conversation.follow(follower);
    const { journal, ledger } = conversation;
    const start = ledger.receipts.get(turn)?.position ?? journal.position;
    if (ledger.user === user) pass(missedAfter(journal, Math.min(start, since)));
  });
}
