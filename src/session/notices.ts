import type { Failure, Status } from '../transport/connection.js';
import type { Letter } from './letter.js';
import type { Outbox } from './outbox.js';

/** Each is the key of its words. */
export type Cause =
  | 'offline'
  | 'failed'
  | 'waiting'
  | 'notSent'
  | 'agentFailed'
  | 'cutShort'
  | 'signedOut'
  | 'tooManyRequests'
  | 'refused'
  | 'ended';

/** What the visitor can do about it. Each is the key of its button's words. */
export type Way = 'retry' | 'cancel' | 'dismiss' | 'startAgain';

export interface Notice {
  cause: Cause;
  ways: Way[];
  /** The messages that it is about. With none, it is about the connection or about `turn`. */
  letters: Letter[];
  turn?: string;
}

export interface Troubled {
  readonly status: Status;
  readonly failure?: Failure;
  readonly ended: boolean;
  readonly outbox: Outbox;
}

const CAUSES: Partial<Record<Failure['kind'], Cause>> = {
  agent: 'agentFailed',
  'signed-out': 'signedOut',
  'rate-limited': 'tooManyRequests',
  refused: 'refused',
};

const causeOf = (failure: Failure | undefined, otherwise: Cause): Cause =>
  (failure && CAUSES[failure.kind]) ?? otherwise;

/** What there is to say of one letter, if anything. */
export function noticeOf(letter: Letter): Notice | undefined {
  const { stage, failure } = letter;
  const letters = [letter];
  if (stage === 'waiting') return { cause: causeOf(failure, 'waiting'), ways: ['cancel'], letters };
  if (stage !== 'failed') return;
  const isFinal = failure?.kind === 'refused' || failure?.kind === 'ended';
  return { cause: causeOf(failure, 'notSent'), ways: isFinal ? ['dismiss'] : ['retry', 'dismiss'], letters };
}

function aboutConnection({ status, failure }: Troubled): Notice | undefined {
  if (status === 'offline') return { cause: causeOf(failure, 'offline'), ways: [], letters: [] };
  if (status !== 'failed') return;
  const cause = causeOf(failure, 'failed');
  // Someone else may have signed in, and then only a new conversation will do.
  return { cause, ways: failure?.status === 403 ? ['retry', 'startAgain'] : ['retry'], letters: [] };
}

/** What the visitor must be told now: one notice for each cause. */
export function noticesOf(session: Troubled): Notice[] {
  if (session.ended) return [{ cause: 'ended', ways: ['startAgain'], letters: [] }];
  const { letters, setback } = session.outbox;
  const groups = new Map<string, Notice>();
  for (const letter of letters.values()) {
    const notice = noticeOf(letter);
    if (!notice) continue;
    const key = `${notice.cause} ${notice.ways}`;
    groups.set(key, { ...notice, letters: [...(groups.get(key)?.letters ?? []), letter] });
  }
  const notices = [...groups.values()];
  if (setback)
    notices.push({ cause: causeOf(setback.failure, 'cutShort'), ways: ['dismiss'], letters: [], turn: setback.turn });
  const connection = aboutConnection(session);
  if (!connection) return notices;
  // Waiting says that the connection is down, and the connection's Retry sends again what has failed.
  if (connection.ways.length) return [connection, ...notices.filter(({ ways }) => !ways.includes('retry'))];
  return notices.some(({ ways }) => ways.includes('cancel')) ? notices : [connection, ...notices];
}
