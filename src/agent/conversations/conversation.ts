import { actionOf, answersCall, equal, OPENING, type JsonObject } from '../../core.js';
import { checkFiles } from './files.js';
import { Journal, type JournalHost, type JournalReader } from '../log/journal.js';
import type { Ledger } from '../log/ledger.js';
import { hasEnded, isClosing, notAllowed, overLimit, Refusal } from '../limits.js';
import { isOffered } from './offers.js';
import type { Locals, Shelf } from '../running/per-conversation.js';
import type { Placed } from '../log/recent.js';
import type { Client, Input, LogRecord } from '../log/records.js';
import type { RunHost } from '../running/run.js';
import { Runner } from '../running/runner.js';
import { seal } from './sealed-message.js';
import type { Log } from '../stores/store.js';
import { pause, within } from '../timing.js';

export interface ConversationHost extends RunHost, JournalHost {
  anyAction?: boolean;
  shelf: Shelf;
  /** Milliseconds for which the store keeps a conversation that was just used. */
  lifetime: number;
  forget(conversation: Conversation): void;
}

/** An open stream, a socket, or a request that waits for a turn. */
export interface Follower {
  readonly user: string | undefined;
  /** The ledger has moved on, perhaps with nothing for clients to hear. */
  hear(happenings: Placed[]): void;
  /** It hears no more. After 410 there is nothing to come back to. */
  dismiss(why: Refusal): void;
}

const DRAIN_POLL = 20;
/** Milliseconds that `close` gives the store for a last request. */
const LAST_WORDS = 1500;

/** A conversation that is in use on this process. */
export class Conversation implements JournalReader {
  readonly journal: Journal;
  /** The open streams and sockets, oldest first. */
  readonly listeners = new Set<Follower>();
  #followers = new Set<Follower>();
  #host: ConversationHost;
  #runner: Runner;
  #locals?: Locals;
  #closing = false;
  /** Until when a client counts as present: on this process, and on another. */
  #hereUntil = 0;
  #elsewhereUntil = 0;
  #touched = 0;
  #used = Date.now();

  constructor(
    host: ConversationHost,
    readonly id: string,
    log: Log,
  ) {
    this.#host = host;
    this.journal = new Journal(log, host, this);
    const locals = () => (this.#locals ??= host.shelf.take(log.epoch));
    this.#runner = new Runner(host, id, this.journal, locals, () => this.#attended);
  }

  get ledger(): Ledger {
    return this.journal.ledger;
  }

  /** Whether this process can let it go. */
  get idle(): boolean {
    return !this.#followers.size && !this.#runner.busy && !this.ledger.openTurns;
  }

  get #attended(): boolean {
    return this.#followers.size > 0 || Date.now() < this.#hereUntil;
  }

  /** Lets a user in, with the ledger up to date. The first named user of an anonymous conversation claims it. */
  async admit(user: string | undefined, { capabilities, visitor }: Client): Promise<void> {
    this.#used = Date.now();
    await this.journal.write();
    if (user !== undefined && this.ledger.user === undefined) {
      await this.journal.write({ type: 'owner', user });
      this.#touched = 0;
    }
    if (user !== this.ledger.user) throw notAllowed();
    await this.#touch();
    if (capabilities && !equal(capabilities, this.ledger.capabilities)) {
      await this.journal.write({ type: 'capabilities', capabilities });
    }
    if (visitor && !equal(visitor, this.ledger.visitor)) await this.journal.write({ type: 'visitor', visitor });
    this.#stay(1);
    this.#runner.update();
  }

  /** Stores a message, unless its id is known. Its turn runs in due course, on any process. */
  async take(turn: string, input: Input, user: string | undefined): Promise<void> {
    if (this.ledger.receipts.has(turn)) return;
    checkFiles(input, this.#host.limits);
    this.#check(input);
    const runner = this.#closing ? undefined : this.#runner.runner;
    await this.journal.write({ type: 'message', turn, user, runner, ...seal(turn, input, this.ledger.history) });
    // Someone claimed the conversation first.
    if (!this.ledger.receipts.has(turn)) throw notAllowed();
  }

  stop(turn: string): Promise<void> {
    return this.journal.write({ type: 'stop', turn });
  }

  withdraw(turn: string): Promise<void> {
    return this.journal.write({ type: 'withdraw', turn });
  }

  push(outputs: JsonObject[]): Promise<void> {
    return this.journal.writeAll(outputs.map((output) => ({ type: 'push', output })));
  }

  /** Deletes it, for every process. */
  async end(): Promise<void> {
    await this.journal.log.delete().catch((error) => Promise.reject(this.#host.storeFailed(error)));
    this.journal.close(hasEnded());
  }

  /** Adds a follower that is caught up. */
  follow(follower: Follower): void {
    const { closed } = this.journal;
    if (closed) return follower.dismiss(closed);
    if (follower.user !== this.ledger.user) return follower.dismiss(notAllowed());
    this.#followers.add(follower);
  }

  /** Adds a stream or socket that is caught up. The oldest makes room. */
  listen(listener: Follower): void {
    const { limits } = this.#host;
    const [oldest] = this.listeners;
    if (this.listeners.size >= limits.listeners) this.#dismiss(oldest, overLimit(429, 'listeners', limits));
    this.listeners.add(listener);
    this.follow(listener);
  }

  /** A client that has left counts as present for some heartbeats more, as it may only be between two requests. */
  leave(follower: Follower, heartbeats = 1): void {
    this.listeners.delete(follower);
    if (this.#followers.delete(follower)) this.#stay(heartbeats);
  }

  tick(): void {
    const { journal } = this;
    const now = Date.now();
    this.#runner.tick();
    const opener = this.ledger.jobs.get(OPENING)?.runner;
    if (this.#attended) {
      if (opener && opener !== this.#runner.runner && !journal.away) void journal.insist({ type: 'present' });
    } else if (now > this.#elsewhereUntil) this.#runner.releaseOpening();

    const { heartbeat } = this.#host.limits;
    if (this.idle && !this.#attended) {
      if (now > this.#used + heartbeat) journal.close(isClosing());
    } else if (now >= this.#touched + heartbeat) {
      // The read makes up for any report that the store has dropped. Faults have been reported.
      Promise.all([this.#touch(), journal.write()]).catch(() => {});
    }
  }

  /** Lets its turns finish, for as long as `closeTimeout` allows, and then sends its clients away. */
  async drain(): Promise<void> {
    const deadline = Date.now() + this.#host.limits.closeTimeout;
    this.#closing = true;
    this.#runner.drain();
    // A message that is being stored just now may name this process as its runner.
    await within(LAST_WORDS, this.journal.insist());
    while (this.#runner.busy && Date.now() < deadline) await pause(DRAIN_POLL);
    await within(
      LAST_WORDS,
      this.#runner.abort('interrupted').then(() => this.journal.insist()),
    );
    this.journal.close(isClosing());
  }

  advanced(happenings: Placed[], records: LogRecord[]): void {
    if (records.some(({ type }) => type === 'present')) this.#elsewhereUntil = Date.now() + this.#host.limits.heartbeat;
    for (const follower of this.#followers) {
      if (follower.user === this.ledger.user) follower.hear(happenings);
      else this.#dismiss(follower, notAllowed());
    }
    this.#runner.update();
  }

  jumped(): void {
    for (const follower of this.#followers) this.#dismiss(follower, new Refusal(503, 'Connect again.'));
  }

  closed(why: Refusal): void {
    this.#host.forget(this);
    if (this.#locals && why.status !== 410) this.#host.shelf.put(this.journal.log.epoch, this.#locals);
    for (const follower of this.#followers) this.#dismiss(follower, why);
    void this.#runner.abort('interrupted');
  }

  #check({ message }: Input): void {
    const { limits, anyAction } = this.#host;
    const { openTurns, history } = this.ledger;
    if (this.#closing && !answersCall(message)) throw isClosing();
    const action = actionOf(message);
    if (action && !anyAction && !isOffered(history, action)) throw new Refusal(409, 'That action is not on offer.');
    if (openTurns >= limits.turns) throw overLimit(429, 'turns', limits);
  }

  #stay(heartbeats: number): void {
    this.#hereUntil = Math.max(this.#hereUntil, Date.now() + heartbeats * this.#host.limits.heartbeat);
  }

  #dismiss(follower: Follower, why: Refusal): void {
    this.leave(follower);
    follower.dismiss(why);
  }

  async #touch(): Promise<void> {
    const { limits, lifetime } = this.#host;
    const now = Date.now();
    if (now < this.#touched + limits.heartbeat) return;
    try {
      await this.journal.log.touch(lifetime, this.ledger.user);
      this.#touched = now;
    } catch (error) {
      throw this.#host.storeFailed(error);
    }
  }
}
