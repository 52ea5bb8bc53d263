import { overLimit, SERVING_LIMITS, type ServingLimits } from '../limits.js';
import type { Log, Start, Store, Stretch } from './store.js';

type MemoryLimits = Pick<ServingLimits, 'conversations' | 'memoryLength'>;

const lengthOf = (records: string[]) => records.reduce((sum, record) => sum + record.length, 0);

class MemoryLog implements Log {
  readonly epoch: string;
  readonly watchers = new Set<(head: number) => void>();
  expires: number;
  user?: string;
  #store: MemoryStore;
  #checkpoint: string;
  /** The position of the checkpoint. */
  #base = 0;
  #records: string[] = [];
  #enclosures = new Map<number, string>();

  constructor(
    store: MemoryStore,
    readonly id: string,
    start: Start,
  ) {
    this.#store = store;
    this.epoch = start.epoch;
    this.expires = Date.now() + start.lifetime;
    this.#checkpoint = start.checkpoint;
  }

  get length(): number {
    return this.#checkpoint.length + lengthOf([...this.#records, ...this.#enclosures.values()]);
  }

  get #head(): number {
    return this.#base + this.#records.length;
  }

  get #gone(): boolean {
    return this.#store.find(this.id) !== this;
  }

  async read(after: number): Promise<Stretch | undefined> {
    if (this.#gone) return;
    if (after < this.#base) return { checkpoint: this.#checkpoint, records: [...this.#records], head: this.#head };
    return { records: this.#records.slice(after - this.#base), head: this.#head };
  }

  async append(records: string[], enclosures: (string | undefined)[] = []): Promise<number | undefined> {
    if (this.#gone) return;
    for (const [index, record] of records.entries()) {
      this.#records.push(record);
      const enclosure = enclosures[index];
      if (!enclosure) continue;
      this.#enclosures.set(this.#head, enclosure);
      this.#store.busy.set(this, Date.now());
      this.#store.grow(enclosure.length);
    }
    this.#store.grow(lengthOf(records));
    for (const watcher of this.watchers) watcher(this.#head);
    return this.#head;
  }

  async enclosure(position: number): Promise<string | undefined> {
    return this.#gone ? undefined : this.#enclosures.get(position);
  }

  async settle(position: number, needed: number[], isBusy: boolean): Promise<void> {
    if (this.#gone) return;
    for (const [at, enclosure] of this.#enclosures) {
      if (at > position) return;
      if (needed.includes(at)) continue;
      this.#enclosures.delete(at);
      this.#store.grow(-enclosure.length);
    }
    if (!isBusy) this.#store.busy.delete(this);
  }

  async compact(position: number, checkpoint: string): Promise<void> {
    if (this.#gone || position <= this.#base) return;
    const before = this.length;
    this.#records = this.#records.slice(position - this.#base);
    this.#base = position;
    this.#checkpoint = checkpoint;
    this.#store.grow(this.length - before);
  }

  async touch(lifetime: number, user?: string): Promise<void> {
    if (this.#gone) return;
    this.expires = Date.now() + lifetime;
    this.#store.file(this, user);
  }

  async watch(listener: (head: number) => void): Promise<() => void> {
    this.watchers.add(listener);
    return () => this.watchers.delete(listener);
  }

  async delete(): Promise<void> {
    if (!this.#gone) this.#store.drop(this);
  }
}

class MemoryStore implements Store {
  /** When each busy conversation was last looked after. */
  readonly busy = new Map<MemoryLog, number>();
  /** The one that was touched longest ago comes first. */
  #logs = new Map<string, MemoryLog>();
  #users = new Map<string, Set<string>>();
  #length = 0;
  #limits: MemoryLimits;

  constructor(limits: MemoryLimits) {
    this.#limits = limits;
  }

  async open(id: string, start?: Start): Promise<Log | undefined> {
    const found = this.find(id);
    if (found || !start) return found;
    const isFull = () => this.#logs.size >= this.#limits.conversations;
    this.#evict((oldest) => oldest.expires <= Date.now() || isFull());
    if (isFull()) throw overLimit(503, 'conversations', this.#limits);
    const log = new MemoryLog(this, id, start);
    this.#logs.set(id, log);
    this.#length += log.length;
    return log;
  }

  async list(user: string): Promise<string[]> {
    return [...(this.#users.get(user) ?? [])];
  }

  async abandoned(silence: number): Promise<string[]> {
    const now = Date.now();
    const logs = [...this.busy].filter(([, time]) => time <= now - silence).map(([log]) => log);
    for (const log of logs) this.busy.set(log, now);
    return logs.filter((log) => this.find(log.id)).map((log) => log.id);
  }

  find(id: string): MemoryLog | undefined {
    const log = this.#logs.get(id);
    if (!log || log.expires > Date.now()) return log;
    this.drop(log);
  }

  file(log: MemoryLog, user?: string): void {
    this.#logs.delete(log.id);
    this.#logs.set(log.id, log);
    if (this.busy.has(log)) this.busy.set(log, Date.now());
    if (user === undefined) return;
    log.user = user;
    this.#users.set(user, (this.#users.get(user) ?? new Set<string>()).add(log.id));
  }

  grow(length: number): void {
    this.#length += length;
    const isFull = () => this.#length > this.#limits.memoryLength;
    if (isFull()) this.#evict(isFull);
  }

  drop(log: MemoryLog): void {
    this.#logs.delete(log.id);
    this.busy.delete(log);
    this.#length -= log.length;
    if (log.user !== undefined) {
      const ids = this.#users.get(log.user);
      ids?.delete(log.id);
      if (!ids?.size) this.#users.delete(log.user);
    }
    for (const watcher of log.watchers) watcher(Infinity);
  }

  /** A conversation that is in use never makes room. */
  #evict(mustGo: (oldest: MemoryLog) => boolean): void {
    for (const log of this.#logs.values()) {
      if (!mustGo(log)) return;
      if (!log.watchers.size) this.drop(log);
    }
  }
}

/** Keeps conversations in this process. It is the default. */
export const memoryStore = (limits?: Partial<MemoryLimits>): Store => new MemoryStore({ ...SERVING_LIMITS, ...limits });
