import type { Journal } from './journal.js';

/** A place in one conversation's log, as clients hold it. */
export interface Cursor {
  /** Empty if the client has only the conversation's id. */
  epoch: string;
  position: number;
}

export const writeCursor = ({ log }: Journal, position: number) => `${log.epoch}-${position}`;

export function readCursor(text: string | null): Cursor | undefined {
  if (!text) return;
  const [, epoch = '', position = -1] = /^(\w+)-(\d+)$/.exec(text) ?? [];
  return { epoch, position: Number(position) };
}

/** The position that a client has reached in this very log; undefined if its cursor is of no use here. */
export function positionIn(journal: Journal, cursor?: Cursor): number | undefined {
  return cursor?.epoch === journal.log.epoch && cursor.position <= journal.position ? cursor.position : undefined;
}
