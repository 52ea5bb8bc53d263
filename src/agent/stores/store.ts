/**
 * Where conversations are kept. Each is a checkpoint and a numbered log of the records that followed it, all opaque
 * text. The order of that log settles every race between processes, so a store needs no other lock.
 *
 * A record may come with an enclosure: text that is kept apart from the log, and only as long as it is needed. A user's
 * message is one, as it may hold a password or a file. Each enclosure makes its conversation busy until `settle`.
 *
 * A method resolves only once its work is stored, and rejects if the store is away.
 */
export interface Store {
  /** Finds a conversation. Given a `start`, it creates one that is missing, atomically. */
  open(id: string, start?: Start): Promise<Log | undefined>;
  /** The ids of the conversations that were touched for this user. It may also give some that have gone. */
  list(user: string): Promise<string[]>;
  /**
   * The ids of busy conversations that nobody has looked after for so many milliseconds: by an enclosure, a touch, or
   * this method.
   */
  abandoned(silence: number): Promise<string[]>;
  /** Called last when its handler closes. */
  close?(): Promise<void>;
}

export interface Start {
  /** Tells this conversation from others that had, or will have, its id. */
  epoch: string;
  /** The checkpoint at position 0. */
  checkpoint: string;
  /** Milliseconds until it expires, unless it is touched. */
  lifetime: number;
}

export interface Stretch {
  /** Given if the records that were asked for are gone. `records` are then those that follow it. */
  checkpoint?: string;
  records: string[];
  /** The position of the last record. The first is at 1. */
  head: number;
}

/** One conversation. Once it has expired or been deleted, every method does nothing and gives undefined. */
export interface Log {
  readonly epoch: string;
  /** What follows a position. `-1` asks for the checkpoint too. */
  read(after: number): Promise<Stretch | undefined>;
  /** Adds records in one piece, each with the enclosure at its index if there is one. Gives the new head. */
  append(records: string[], enclosures?: (string | undefined)[]): Promise<number | undefined>;
  /** The enclosure of the record at a position. It outlasts that record. */
  enclosure(position: number): Promise<string | undefined>;
  /**
   * Deletes the enclosures up to a position, except the `needed` ones. Unless `isBusy`, or a later enclosure has come,
   * the conversation is then no longer busy.
   */
  settle(position: number, needed: number[], isBusy: boolean): Promise<void>;
  /** Replaces the checkpoint, if this one is newer. The records up to it may then be dropped. */
  compact(position: number, checkpoint: string): Promise<void>;
  /** Starts its lifetime again, and lists it under its user. */
  touch(lifetime: number, user?: string): Promise<void>;
  /** Reports each new head, and `Infinity` after a deletion or when reports were missed. Gives a way to stop. */
  watch(listener: (head: number) => void): Promise<() => void>;
  delete(): Promise<void>;
}
