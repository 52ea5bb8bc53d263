/** The two ways to tell a conversation on the `a2ui` binding: with the vouching layer, and without. */
import { OPENING, peek, writeSnapshot, type Frame, type Happening, type JsonObject } from '../../core.js';
import { changedAfter, deletion, missedAfter } from '../log/catch-up.js';
import { positionIn, writeCursor, type Cursor } from '../log/cursor.js';
import type { Journal } from '../log/journal.js';
import { FAILURE, type Refusal, type ServingLimits } from '../limits.js';
import type { Packet } from './line.js';
import { happeningOf, type Placed } from '../log/recent.js';

export interface Voice {
  /** What a client gets first. */
  catchUp(cursor?: Cursor): Packet[];
  tell(happenings: Placed[]): Packet[];
  beat: Packet[];
  /** The last words to a client whose conversation has ended. */
  ended(why: Refusal): Packet[];
}

export const toPacket = (frame: Frame): Packet => ({ data: JSON.stringify(frame) });

export const refusalPacket = ({ status, message, retryAfter }: Refusal, messageId?: string): Packet =>
  toPacket({ refused: { status, error: message, retryAfter, messageId } });

export const FAILURE_PACKET: Packet = { event: 'error', data: JSON.stringify({ text: FAILURE }) };

const BEAT = [toPacket({ beat: true })];

export function vouchingVoice(journal: Journal, { heartbeat }: ServingLimits): Voice {
  const tell = (happenings: Placed[]) =>
    happenings.map(({ position, json }) => ({ data: `{"at":"${writeCursor(journal, position)}",${json.slice(1)}` }));
  return {
    tell,
    beat: BEAT,
    ended: (why) => [refusalPacket(why)],
    catchUp(cursor) {
      const { history, spoken } = journal.ledger;
      const hello = toPacket({ vouch: 1, heartbeat, fresh: !spoken });
      const position = positionIn(journal, cursor);
      const missed = position === undefined ? undefined : journal.recent.after(position);
      if (missed) return [hello, ...tell(missed)];
      return [hello, toPacket({ at: writeCursor(journal, journal.position), snapshot: writeSnapshot(history) })];
    },
  };
}

/** Words and function calls must not be repeated on a guess. */
const isSaidOnce = (output: JsonObject) => peek(output).type?.includes('Function') ?? true;
const isDrawing = (happening: Happening) => 'output' in happening && !isSaidOnce(happening.output);

/** What a client that does not vouch gets of a happening. Over HTTP, a turn's failure goes in the reply to its POST. */
export function plainPackets(happening: Happening, isSocket = false): Packet[] {
  if ('retired' in happening) return [{ data: JSON.stringify(deletion(happening.retired)) }];
  if ('output' in happening) {
    const { output } = happening;
    if ('activity' in output) return [];
    // Such a client can't replace a message, so it gets a new one.
    return [{ data: JSON.stringify(output.replace ? { text: output.text } : output) }];
  }
  if (!('ended' in happening) || happening.how === 'done' || happening.how === 'stopped') return [];
  return isSocket || happening.ended === OPENING ? [FAILURE_PACKET] : [];
}

export function plainVoice(journal: Journal, isSocket: boolean): Voice {
  function toPackets(happenings: Happening[], position: number): Packet[] {
    const packets = happenings.flatMap((happening) => plainPackets(happening, isSocket));
    const id = writeCursor(journal, position);
    return packets.map((packet, index) => (index === packets.length - 1 ? { ...packet, id } : packet));
  }

  const tell = (happenings: Placed[]) =>
    happenings.flatMap((placed) => toPackets([happeningOf(placed)], placed.position));

  return {
    tell,
    beat: [],
    ended: () => [],
    catchUp(cursor) {
      const { ledger, recent } = journal;
      const position = positionIn(journal, cursor) ?? (ledger.heard === 0 ? 0 : undefined);
      if (position !== undefined) {
        const missed = recent.after(position);
        return missed ? tell(missed) : toPackets(changedAfter(ledger, position), journal.position);
      }
      const unheard = ledger.heard === null ? [] : missedAfter(journal, ledger.heard);
      const standing = changedAfter(ledger, -1).filter(isDrawing);
      return toPackets([...standing, ...unheard.filter((each) => !isDrawing(each))], journal.position);
    },
  };
}
