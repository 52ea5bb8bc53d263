import { randomId } from '../../core.js';
import { Conversation, type ConversationHost } from './conversation.js';
import type { Ledger } from '../log/ledger.js';
import { isClosing, overLimit, Refusal, TICKS_PER_HEARTBEAT, type ServingLimits } from '../limits.js';
import { Shelf } from '../running/per-conversation.js';
import type { RunHost } from '../running/run.js';
import type { Store } from '../stores/store.js';
import { asDelay } from '../timing.js';
import type { Agent } from '../turn.js';

/** A conversation's id, or all those of a user. */
export type Target = string | { user: string | number };

/** A fault that lasts is reported this often, in milliseconds. */
const REPORT_INTERVAL = 60_000;

/** A process touches the conversations that it holds at each heartbeat, so after this many it has died. */
const SILENT_HEARTBEATS = 2;

/** The conversations that are in use on this process, over the store that holds them all. */
export class Conversations implements ConversationHost {
  readonly agent: Agent;
  readonly limits: ServingLimits;
  readonly onError: (error: unknown) => void;
  readonly anyAction?: boolean;
  readonly shelf: Shelf;
  readonly lifetime: number;
  /** The start of the epoch of each conversation that began here. */
  readonly instance = randomId().slice(0, 6);
  #store: Store;
  #open = new Map<string, Conversation>();
  #loading = new Map<string, Promise<Conversation | undefined>>();
  #timer?: ReturnType<typeof setInterval>;
  #patrol?: ReturnType<typeof setInterval>;
  #reported = new Map<string, number>();
  #closed?: Promise<void>;

  constructor(host: RunHost & { anyAction?: boolean }, store: Store) {
    this.agent = host.agent;
    this.limits = host.limits;
    this.onError = host.onError;
    this.anyAction = host.anyAction;
    this.#store = store;
    // A conversation is touched once in a heartbeat, so its last use may be that much later.
    this.lifetime = host.limits.idleTimeout + 3 * host.limits.heartbeat;
    this.shelf = new Shelf({ ...host.limits, idleTimeout: this.lifetime });
  }

  /** Finds a conversation. Given a `start`, creates one that is missing. */
  async find(id: string, start?: () => Ledger): Promise<Conversation | undefined> {
    for (let loading; (loading = this.#loading.get(id));) await loading;
    const open = this.#open.get(id);
    if (open) return open;
    if (this.#closed) throw isClosing();
    const loading = this.#load(id, start).finally(() => this.#loading.delete(id));
    this.#loading.set(id, loading);
    // Awaiting it here keeps this caller ahead of those that wait above.
    return await loading;
  }

  /** Does something in each conversation of a target. Resolves to whether there was one. */
  async each(target: Target, act: (conversation: Conversation) => Promise<void>): Promise<boolean> {
    const user = typeof target === 'string' ? undefined : userOf(target);
    const ids = user === undefined ? [target as string] : await this.#ask(this.#store.list(user));
    const reached = ids.map(async (id) => {
      try {
        const conversation = await this.find(id);
        // The id may have passed to someone else since it was listed.
        if (user !== undefined) await conversation?.journal.write();
        if (!conversation || (user !== undefined && conversation.ledger.user !== user)) return false;
        await act(conversation);
        return true;
      } catch (error) {
        if (error instanceof Refusal && error.status === 410) return false;
        throw error;
      }
    });
    return (await Promise.all(reached)).includes(true);
  }

  /** From now on, takes up the turns that other processes leave behind, though no client asks for them. */
  patrol(): void {
    this.#patrol = setInterval(() => void this.#takeUpAbandoned(), asDelay(this.limits.heartbeat));
    this.#patrol.unref?.();
  }

  forget(conversation: Conversation): void {
    if (this.#open.get(conversation.id) === conversation) this.#open.delete(conversation.id);
    if (this.#open.size) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  /** Tells the developer of a fault that every request may meet, but not for every request. */
  warn(message: string, cause?: unknown): void {
    if (Date.now() < (this.#reported.get(message) ?? 0)) return;
    this.#reported.set(message, Date.now() + REPORT_INTERVAL);
    this.onError(cause ? new Error(message, { cause }) : new Error(message));
  }

  storeFailed(error: unknown): Refusal {
    if (error instanceof Refusal) return error;
    this.warn('The conversation store failed. Requests get 503 until it works again.', error);
    return new Refusal(503, 'The conversation store is away.');
  }

  close(): Promise<void> {
    return (this.#closed ??= this.#drain());
  }

  async #drain(): Promise<void> {
    clearInterval(this.#patrol);
    const drainAll = () => Promise.all([...this.#open.values()].map((conversation) => conversation.drain()));
    await Promise.all([drainAll(), Promise.allSettled(this.#loading.values())]);
    await drainAll();
    await this.#store.close?.();
  }

  /** Once a conversation is open here, its runner ends the turn of a dead process and starts those that wait. */
  async #takeUpAbandoned(): Promise<void> {
    const ids = await this.#ask(this.#store.abandoned(SILENT_HEARTBEATS * this.limits.heartbeat)).catch(() => []);
    // Faults have been reported, and what could not be opened is abandoned again.
    await Promise.allSettled(ids.map((id) => this.find(id)));
  }

  #ask<T>(request: Promise<T>): Promise<T> {
    return request.catch((error) => Promise.reject(this.storeFailed(error)));
  }

  async #load(id: string, start?: () => Ledger): Promise<Conversation | undefined> {
    this.#makeRoom();
    const epoch = this.instance + randomId().slice(0, 8);
    const fresh = start && { epoch, checkpoint: start().checkpoint(), lifetime: this.lifetime };
    const log = await this.#ask(this.#store.open(id, fresh));
    if (!log) return;
    const conversation = new Conversation(this, id, log);
    try {
      await this.#ask(conversation.journal.load());
    } catch (error) {
      conversation.journal.close(error as Refusal);
      throw error;
    }
    if (conversation.journal.closed) throw conversation.journal.closed;
    this.#open.set(id, conversation);
    if (!this.#timer) {
      this.#timer = setInterval(() => this.#tick(), asDelay(this.limits.heartbeat / TICKS_PER_HEARTBEAT));
      this.#timer.unref?.();
    }
    return conversation;
  }

  #makeRoom(): void {
    if (this.#open.size + this.#loading.size < this.limits.conversations) return;
    for (const conversation of this.#open.values()) {
      if (conversation.idle) return conversation.journal.close(isClosing());
    }
    throw overLimit(503, 'conversations', this.limits);
  }

  #tick(): void {
    this.shelf.sweep();
    for (const conversation of this.#open.values()) conversation.tick();
  }
}

function userOf(target: { user: unknown }): string {
  const user = target?.user;
  if (typeof user === 'string' || typeof user === 'number') return String(user);
  throw new TypeError('Name a conversation by its id, or as {user} with a string or a number.');
}
