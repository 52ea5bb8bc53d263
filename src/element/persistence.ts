import { Keeper, type View } from '../session/keeping/keeper.js';
import { sweep } from '../session/keeping/record.js';
import type { Session } from '../session/session.js';
import { resetKey, storageFor } from './stored.js';

/** What persistence needs from the elements that share a session. */
export interface PersistenceHost {
  agent: string;
  key: string;
  user(): string | undefined;
  view(): View | undefined;
  /** The session must make way for the stored one: now, or once `until` resolves. */
  outdated(until?: Promise<void>): void;
  /** What was stored was this other user's. */
  otherUser(user: string): void;
}

/** Ties a keeper to the page: its storage, its leaving and returning, and its other tabs. */
export class Persistence {
  /** Whether it took up a conversation from an earlier page. */
  restored = false;
  #session: Session;
  #host: PersistenceHost;
  #storage?: Storage;
  #keeper?: Keeper;
  #listening = new AbortController();

  constructor(
    session: Session,
    readonly persist: 'tab' | 'browser' | 'vouched',
    host: PersistenceHost,
  ) {
    this.#session = session;
    this.#host = host;
    this.#storage = storageFor(persist === 'browser' ? 'browser' : 'tab');
  }

  start(): void {
    const storage = this.#storage;
    const host = this.#host;
    if (!storage) return;
    const resetAt = () => Number(storageFor('browser')?.getItem(resetKey(host.agent)));
    for (const user of sweep(storage, host.agent, host.user())) host.otherUser(user);
    const keeper = new Keeper(this.#session, { ...host, storage, resetAt, anyAgent: this.persist !== 'vouched' });
    const outcome = keeper.start();
    if (outcome === 'outdated') return host.outdated();
    this.#keeper = keeper;
    this.restored = outcome === 'restored';
    this.#listen(keeper, storage);
  }

  /** Whether a later page would find that letter. */
  holds(id: string): boolean {
    return !!this.#keeper?.holds(id);
  }

  stop(stored: 'keep' | 'wipe'): void {
    this.#listening.abort();
    this.#keeper?.stop(stored);
    this.#keeper = undefined;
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
