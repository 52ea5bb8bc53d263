import { omitFileContent } from '../../protocol/files.js';
import { isObject, randomId, tryJson } from '../../protocol/json.js';
import { byKey, restore, type Restoring } from '../restore.js';
import type { Session } from '../session.js';
import { checkSnapshot, writeSnapshot, type Snapshot } from '../snapshot-format.js';
import type { Entry } from '../transcript.js';
import { merge, mergeHistories, type Common } from './merge.js';
import type { Redactor } from './redactor.js';

/** A snapshot names this many of the ones that it was built on. */
const LINEAGE = 50;

const lineageOf = ({ kept }: Snapshot): unknown[] => (Array.isArray(kept?.lineage) ? kept.lineage : []);

/** Stores the whole conversation, for an agent that doesn't keep it. Other tabs may write to the same place. */
export class SnapshotShelf {
  /** The characters last written. */
  size = 0;
  #session: Session;
  #redactor: Redactor;
  #storage: Storage;
  #key: string;
  /** The text last read or written, by which another tab's writing is noticed. */
  #seen?: string;
  /** The names of the snapshots that this conversation is built on, the latest first. */
  #lineage: unknown[] = [];
  #common: Common = { rows: new Set(), changed: new Set() };
  #dirty = false;

  constructor(session: Session, redactor: Redactor, storage: Storage, key: string) {
    this.#session = session;
    this.#redactor = redactor;
    this.#storage = storage;
    this.#key = key;
    session.transcript.listeners.add(this.#onRow);
  }

  /** Whether there is anything to save. */
  get dirty(): boolean {
    return this.#dirty;
  }

  /** The conversation has changed, perhaps in this surface. */
  touch(surfaceId?: string): void {
    if (this.#session.engine.restoring) return;
    this.#dirty = true;
    if (surfaceId !== undefined) this.#common.changed.add(surfaceId);
  }

  /** Takes up the stored snapshot. Throws if there is none that can be read. */
  load(options: Restoring): void {
    const text = this.#storage.getItem(this.#key) ?? '';
    const snapshot = checkSnapshot(tryJson(text));
    this.#took(text, snapshot);
    this.#session.line!.saved = snapshot.kept?.protocol;
    restore(this.#session, { ...snapshot, turns: [] }, options);
  }

  /** Takes in what another tab has stored since. */
  catchUp(): void {
    const text = this.#storage.getItem(this.#key);
    if (!text || text === this.#seen) return;
    const theirs = checkSnapshot(tryJson(text));
    const line = this.#session.line!;
    if (theirs.kept?.id !== line.conversationId) return;
    const hasSeenOurs = !this.#lineage.length || lineageOf(theirs).includes(this.#lineage[0]);
    const mine = this.#standing();
    const hasOwnTurn = [...byKey(mine.transcript)].some(([key, row]) => 'said' in row && !this.#common.rows.has(key));
    const merged = merge(theirs, mine, hasSeenOurs ? this.#common : undefined);
    const [theirState, myState] = [theirs.kept?.protocol, line.saved];
    // A turn that is under way goes on writing to the state that it began with.
    if (!hasOwnTurn && !this.#session.busy) line.saved = theirState;
    const mayBeAhead = this.#dirty || this.#session.busy > 0 || !hasSeenOurs;
    const isAhead = mayBeAhead && mergeHistories(line.saved, theirState, myState);
    this.#dirty ||= isAhead || merged.transcript.length !== theirs.transcript.length;
    this.#took(text, theirs);
    restore(this.#session, merged);
  }

  /** Throws if there is no room. */
  save(): void {
    if (!this.#dirty || this.#session.engine.restoring) return;
    const { conversationId: id, saved } = this.#session.line!;
    const lineage = [randomId().slice(0, 8), ...this.#lineage].slice(0, LINEAGE);
    const snapshot = { ...this.#standing(), kept: { id, lineage, protocol: this.#redactor.state(saved) } };
    const text = JSON.stringify(snapshot, omitFileContent);
    this.size = text.length;
    this.#storage.setItem(this.#key, text);
    this.#took(text, snapshot);
    this.#common.changed.clear();
    this.#dirty = false;
  }

  stop(): void {
    this.#session.transcript.listeners.delete(this.#onRow);
  }

  #onRow = (): void => this.touch();

  #took(text: string, snapshot: Snapshot): void {
    this.#seen = text;
    this.#lineage = isObject(snapshot.kept) ? lineageOf(snapshot) : [];
    this.#common.rows = new Set(byKey(snapshot.transcript).keys());
  }

  /** The conversation without what the host page pushed, which the next page pushes again. */
  #standing(): Snapshot {
    const { transcript, scribe, engine } = this.#session;
    const isKept = (entry: Entry) =>
      !scribe.hosts.has(entry) && (!('surface' in entry) || entry.retired || engine.surfaces.has(entry.surface));
    const entries = [...transcript.entries].filter(isKept);
    const live = entries.flatMap(
      (entry) => ('surface' in entry && !entry.retired && engine.surfaces.get(entry.surface)) || [],
    );
    return writeSnapshot({
      entries: entries.map((entry) => this.#redactor.entry(entry)),
      turns: transcript.turns,
      surfaces: new Map(live.map((surface) => [surface.id, { messages: () => this.#redactor.surface(surface) }])),
    });
  }
}
