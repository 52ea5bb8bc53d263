import { isObject, tryJson, type JsonObject } from '../../protocol/json.js';
import type { Outgoing } from '../../protocol/outgoing.js';
import { toProblem } from '../../protocol/problem.js';
import type { Traffic } from '../../protocol/traffic.js';
import type { Restoring } from '../restore.js';
import type { Keeping, Session } from '../session.js';
import { LIFETIME, readRecord, RECORD_FORMAT, removeRecord, snapshotKey, type ConversationRecord } from './record.js';
import { Redactor } from './redactor.js';
import { SnapshotShelf } from './snapshot-shelf.js';
import { readDrafts, resumeLetters, storeDrafts, storeLetter } from './stored-input.js';
import { restoreLocals } from './stored-locals.js';

/** What shows a conversation may have a little to store of its own. */
export interface View {
  save(): JsonObject;
  /** It is called once the conversation is back. What it is given comes from storage, and may be anything. */
  restore(saved: JsonObject): void;
}

export interface KeeperOptions {
  storage: Storage;
  key: string;
  /** Whether to store the whole conversation of an agent that doesn't vouch. */
  anyAgent: boolean;
  user(): string | undefined;
  view(): View | undefined;
  /** A conversation that began before this time was reset. */
  resetAt(): number;
}

/** Saving waits this many milliseconds at least, and one more for each so many characters of the last snapshot. */
const SAVE_DELAY = 300;
const CHARACTERS_A_MILLISECOND = 200;

/** Stores a session for a later page, and takes up what an earlier one stored. */
export class Keeper implements Keeping {
  #session: Session;
  #options: KeeperOptions;
  #redactor: Redactor;
  #shelf: SnapshotShelf;
  #began = Date.now();
  #spoken = false;
  #timer?: ReturnType<typeof setTimeout>;
  #stopped = false;
  /** What is stored must stay as it is, because the session doesn't have it yet. */
  #loading = false;
  /** What was last stored at once, in short. */
  #essentials = '';
  /** The ids of the letters that a later page could send, and of all that this tab has had. */
  #held = new Set<string>();
  #known = new Set<string>();
  #warned = false;

  constructor(session: Session, options: KeeperOptions) {
    this.#session = session;
    this.#options = options;
    this.#redactor = new Redactor(session.engine.surfaces);
    this.#shelf = new SnapshotShelf(session, this.#redactor, options.storage, snapshotKey(options.key));
  }

  get active(): boolean {
    return this.#options.anyAgent || this.#session.vouched || !!this.#session.resuming;
  }

  /** `outdated` means that the session has begun another conversation, and should make way for the stored one. */
  start(): 'fresh' | 'restored' | 'outdated' {
    const session = this.#session;
    const record = this.#read();
    const hasBegun = session.line!.hasHistory;
    this.#spoken = [...session.transcript.entries].some((entry) => 'said' in entry);
    if (hasBegun && record && this.#isOvertakenBy(record)) {
      this.#shelf.stop();
      return 'outdated';
    }
    session.keeping = this;
    if (record && !hasBegun) return this.#load(record) ? 'restored' : 'fresh';
    if (!record) this.#remove();
    this.#shelf.touch();
    this.saveSoon();
    return 'fresh';
  }

  /** The session goes on saying that it is kept, so that closing it doesn't end it for the agent. */
  stop(stored: 'keep' | 'wipe'): void {
    if (stored === 'keep') this.save();
    else {
      if (!this.#isAnothers()) this.#remove();
      this.#session.keeping = undefined;
    }
    this.#stopped = true;
    this.#shelf.stop();
    clearTimeout(this.#timer);
  }

  holds(id: string): boolean {
    return this.#held.has(id);
  }

  storable(message: Outgoing): Outgoing {
    this.#spoken = true;
    return this.#redactor.message(message);
  }

  heard(traffic: Traffic): void {
    this.#shelf.touch(traffic.kind === 'text' ? undefined : traffic.surfaceId);
    this.saveSoon();
  }

  changed(): void {
    const { outbox, vouched, ended, line } = this.#session;
    const letters = [...outbox.letters.values()].map(({ id, stage }) => id + stage);
    const essentials = `${line!.conversationId} ${vouched} ${ended} ${letters}`;
    if (essentials === this.#essentials || this.#loading) return;
    this.#essentials = essentials;
    this.#shelf.touch();
    // A record is no use without its snapshot.
    this.#write(!vouched && !this.#shelf.size);
    this.saveSoon();
  }

  saveSoon(): void {
    if (this.#stopped || !this.active) return;
    this.#timer ??= setTimeout(() => this.save(), SAVE_DELAY + this.#shelf.size / CHARACTERS_A_MILLISECOND);
  }

  save(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#write(true);
  }

  /** Takes in what another tab has stored. */
  catchUp(): 'outdated' | undefined {
    const { vouched, outbox, line, busy } = this.#session;
    const record = this.#loading ? undefined : this.#read();
    if (!record) return;
    if (record.id !== line!.conversationId) {
      if (!record.spoken || !this.#isOvertakenBy(record)) return;
      this.#stopped = true;
      return 'outdated';
    }
    if (vouched) return;
    // What this page found unsent may have been the other tab's, which has dealt with it since.
    for (const letter of outbox.failed) if (!record.letters.some(({ id }) => id === letter.id)) outbox.forget(letter);
    if (!busy) this.#attempt(() => this.#shelf.catchUp());
    if (this.#shelf.dirty) this.saveSoon();
  }

  /** Whether another tab has stored another conversation in this one's place. */
  #isAnothers(): boolean {
    const stored = tryJson(this.#options.storage.getItem(this.#options.key) ?? '');
    return isObject(stored) && stored.id !== this.#session.line!.conversationId;
  }

  #isOvertakenBy(record: ConversationRecord): boolean {
    return record.id !== this.#session.line!.conversationId && !this.#spoken;
  }

  /** The stored record, if it is this user's and still good. */
  #read(): ConversationRecord | undefined {
    const { storage, key, user, resetAt, anyAgent } = this.#options;
    const text = storage.getItem(key);
    let record: ConversationRecord | undefined;
    if (text === null || !this.#attempt(() => (record = readRecord(text)))) return;
    const { began, used, vouched, user: owner } = record!;
    const isOwn = owner === undefined || owner === user();
    const isCurrent = began >= resetAt() && Date.now() - used <= LIFETIME;
    return isOwn && isCurrent && (vouched || anyAgent) ? record : undefined;
  }

  #load(record: ConversationRecord): boolean {
    const session = this.#session;
    const line = session.line!;
    const given = line.conversationId;
    const options: Restoring = {
      drafts: readDrafts(record),
      waitingFor: record.letters.map(({ id }) => id),
      done: () => {
        if (!session.vouched) session.engine.expectReplay();
        restoreLocals(session.engine, record);
        resumeLetters(session, record.letters);
        this.#options.view()?.restore(record.view ?? {});
        this.#loading = false;
        this.saveSoon();
      },
    };
    for (const { id } of record.letters) this.#known.add(id);
    line.conversationId = record.id ?? given;
    this.#loading = true;
    if (record.vouched) session.resuming = options;
    else if (!this.#attempt(() => this.#shelf.load(options))) {
      line.conversationId = given;
      this.#loading = false;
      this.#remove();
      return false;
    }
    this.#began = record.began;
    this.#spoken ||= record.spoken;
    return true;
  }

  #write(withSnapshot: boolean): void {
    const { vouched, ended, transcript, line } = this.#session;
    const { storage, key, user, view } = this.#options;
    if (this.#stopped || this.#loading || !this.active || this.#began < this.#options.resetAt()) return;
    if (ended) return this.#remove();
    if (!vouched && !transcript.entries.size) return;
    const letters = [...this.#session.outbox.letters.values()]
      .filter(({ failure }) => failure?.kind !== 'refused')
      .map((letter) => storeLetter(letter, this.#redactor));
    const stored = this.#attempt(() => {
      if (vouched) storage.removeItem(snapshotKey(key));
      else if (withSnapshot) this.#saveSnapshot();
      const record: ConversationRecord = {
        format: RECORD_FORMAT,
        id: line!.conversationId,
        user: user(),
        began: this.#began,
        used: Date.now(),
        vouched,
        spoken: this.#spoken,
        letters: [...this.#otherTabsLetters(letters), ...letters],
        drafts: storeDrafts(this.#session, this.#redactor),
        view: view()?.save(),
      };
      storage.setItem(key, JSON.stringify(record));
    });
    // An older state would come back as if it were the latest.
    if (!stored) this.#remove();
    this.#held = new Set(stored ? letters.filter(({ message }) => message).map(({ id }) => id) : []);
  }

  #saveSnapshot(): void {
    this.#attempt(() => this.#shelf.catchUp());
    this.#shelf.save();
  }

  #otherTabsLetters(mine: ConversationRecord['letters']): ConversationRecord['letters'] {
    const { storage, key } = this.#options;
    for (const { id } of mine) this.#known.add(id);
    try {
      const { id, letters } = readRecord(storage.getItem(key) ?? '');
      return id === this.#session.line!.conversationId ? letters.filter((letter) => !this.#known.has(letter.id)) : [];
    } catch {
      return [];
    }
  }

  #remove(): void {
    removeRecord(this.#options.storage, this.#options.key);
    this.#shelf.touch();
  }

  /** Storage that fails costs the conversation its next page, and no more. The developer is told once. */
  #attempt(work: () => unknown): boolean {
    try {
      work();
      return true;
    } catch (error) {
      const message = `The conversation could not be stored or restored. ${toProblem(error, '').message}`;
      if (!this.#warned) this.#session.engine.report({ code: 'STORAGE_ERROR', message, severity: 'warning' });
      this.#warned = true;
      return false;
    }
  }
}
