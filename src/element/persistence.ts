import { Keeper, type View } from '../session/keeping/keeper.js';
import { ownerOf, sweep } from '../session/keeping/record.js';
import type { Session } from '../session/session.js';
import { resetKey, storageFor } from './stored.js';

/** What persistence needs from the elements that share a session. */
export interface PersistenceHost {
  agent: string;
  key: string;
  user(): string | undefined;
  /** Whether the page has set `user`, if only to say that there is none. */
  namesUser(): boolean;
  /** Asks for another call to `start`. */
  refresh(): void;
  view(): View | undefined;
  /** The session must make way for the stored one: now, or once `until` resolves. */
  outdated(until?: Promise<void>): void;
  /** What was stored was this other user's. */
  otherUser(user: string): void;
}

/** How many milliseconds a page gets to say who is signed in, before a user's conversation is wiped. */
const SIGN_IN_TIME = 5000;

/** Ties a keeper to the page: its storage, its leaving and returning, and its other tabs. */
export class Persistence {
  /** Whether it took up a conversation from an earlier page. */
  restored = false;
  started = false;
  #session: Session;
  #host: PersistenceHost;
  #storage?: Storage;
  #keeper?: Keeper;
  #listening = new AbortController();
  #signInTimer?: ReturnType<typeof setTimeout>;
  #signInIsOver = false;

  constructor(
    session: Session,
    readonly persist: 'tab' | 'browser' | 'vouched',
    host: PersistenceHost,
  ) {
    this.#session = session;
    this.#host = host;
    this.#storage = storageFor(persist === 'browser' ? 'browser' : 'tab');
  }

  /** Returns false while it waits to hear whose page this is. */
  start(): boolean {
    const storage = this.#storage;
    if (storage && this.#awaitsUser(storage)) {
      this.#waitForUser(storage);
      return false;
    }
    clearTimeout(this.#signInTimer);
    this.started = true;
    if (storage) this.#takeUp(storage);
    return true;
  }

  /** Whether a later page would find that letter. */
  holds(id: string): boolean {
    return !!this.#keeper?.holds(id);
  }

  stop(stored: 'keep' | 'wipe'): void {
    this.#listening.abort();
    clearTimeout(this.#signInTimer);
    this.#keeper?.stop(stored);
    this.#keeper = undefined;
  }

  /** Many pages learn who is signed in a moment after they load. A visitor who writes is not kept waiting. */
  #awaitsUser(storage: Storage): boolean {
    const { outbox, status } = this.#session;
    const canWait = !this.#signInIsOver && status === 'idle' && !outbox.letters.size;
    return canWait && !this.#host.namesUser() && ownerOf(storage, this.#host.key) !== undefined;
  }

  #waitForUser(storage: Storage): void {
    if (this.#signInTimer) return;
    const giveUp = () => {
      if (this.started) return;
      this.#signInIsOver = true;
      this.#sweep(storage);
      this.#host.refresh();
    };
    this.#signInTimer = setTimeout(giveUp, SIGN_IN_TIME);
    addEventListener('pagehide', giveUp, { signal: this.#listening.signal });
  }

  #sweep(storage: Storage): void {
    const host = this.#host;
    for (const user of sweep(storage, host.agent, host.user())) host.otherUser(user);
  }

  #takeUp(storage: Storage): void {
    const host = this.#host;
    const resetAt = () => Number(storageFor('browser')?.getItem(resetKey(host.agent)));
    this.#sweep(storage);
    const keeper = new Keeper(this.#session, { ...host, storage, resetAt, anyAgent: this.persist !== 'vouched' });
    const outcome = keeper.start();
    if (outcome === 'outdated') return host.outdated();
    this.#keeper = keeper;
    this.restored = outcome === 'restored';
    this.#listen(keeper, storage);
  }

  #listen(keeper: Keeper, storage: Storage): void {
    const { signal } = this.#listening;
    const onStorage = ({ storageArea, key }: StorageEvent) => {
      if (storageArea === storage && key?.startsWith(this.#host.key) && keeper.catchUp() === 'outdated')
        this.#host.outdated();
    };
    const onHide = ({ persisted }: PageTransitionEvent) => {
      keeper.save();
      // The page is kept as it looks, and by the time of Back it may be out of date, or another user's.
      if (!persisted || !keeper.active) return;
      this.#host.outdated(new Promise((resolve) => addEventListener('pageshow', () => resolve(), { once: true })));
    };
    addEventListener('storage', onStorage, { signal });
    addEventListener('pagehide', onHide, { signal });
    addEventListener('input', () => keeper.saveSoon(), { signal, capture: true });
    document.addEventListener('visibilitychange', () => document.hidden && keeper.save(), { signal });
  }
}
