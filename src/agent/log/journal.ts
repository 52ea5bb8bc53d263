import { Ledger } from './ledger.js';
import { FAILURE, hasEnded, isClosing, Refusal, type ServingLimits } from '../limits.js';
import { Recent, type Placed } from './recent.js';
import type { LogRecord } from './records.js';
import type { Log, Stretch } from '../stores/store.js';
import { pause } from '../timing.js';
import { upkeep } from './upkeep.js';

export interface JournalHost {
  limits: ServingLimits;
  onError(error: unknown): void;
  /** Reports a fault of the store, and gives what a client is told of it. */
  storeFailed(error: unknown): Refusal;
}

export interface JournalReader {
  /** Records were folded in. Some have no happening. */
  advanced(happenings: Placed[], records: LogRecord[]): void;
  /** The ledger was replaced by a later one, and what happened in between is not known. */
  jumped(): void;
  closed(why: Refusal): void;
}

/** A record as text, and what is stored beside it. */
interface Stored {
  text: string;
  enclosure?: string;
}

/** A record to write. Its enclosure is any JSON. */
type Written = LogRecord & { enclosure?: unknown };

const toStored = ({ enclosure, ...record }: Written): Stored => ({
  text: JSON.stringify(record),
  enclosure: JSON.stringify(enclosure),
});

interface Write {
  records: Stored[];
  resolve(): void;
  /** A write that has none is repeated until the store takes it. */
  reject?(why: Refusal): void;
}

const RETRY_DELAY = 250;
/** A checkpoint is written once the log is this long, and half as long as the checkpoint. That keeps saving linear. */
const LEAST_LOG = 32 * 1024;

/** This process's copy of a conversation: it appends to the log, and folds in whatever anyone has appended. */
export class Journal {
  ledger = new Ledger();
  position = -1;
  recent = new Recent(0, 0);
  /** Why it closed. */
  closed?: Refusal;
  /** The store did not answer the last request. */
  away = false;
  #host: JournalHost;
  #reader: JournalReader;
  #writes: Write[] = [];
  /** The enclosures of the last append, by position. A turn that starts at once need not fetch its message again. */
  #justEnclosed = new Map<number, string>();
  /** The store's head, as far as it is known. */
  #head = -1;
  #working = false;
  #unwatch?: () => void;
  #logLength = 0;
  #checkpointLength = 0;
  #compacting = false;

  constructor(
    readonly log: Log,
    host: JournalHost,
    reader: JournalReader,
  ) {
    this.#host = host;
    this.#reader = reader;
  }

  async load(): Promise<void> {
    this.#unwatch = await this.log.watch((head) => {
      this.#head = Math.max(this.#head, head);
      void this.#work();
    });
    await this.write();
  }

  /** Resolves once the records are stored and folded in, with all before them. With none, it only catches up. */
  write(...records: Written[]): Promise<void> {
    return this.writeAll(records);
  }

  writeAll(records: Written[]): Promise<void> {
    const stored = records.map(toStored);
    return new Promise((resolve, reject) => this.#enqueue({ records: stored, resolve, reject }));
  }

  /** Like `write`, but waits for a store that is away. It also resolves if the journal closes first. */
  insist(...records: Written[]): Promise<void> {
    const stored = records.map(toStored);
    return new Promise((resolve) => this.#enqueue({ records: stored, resolve }));
  }

  /** Reads an enclosure, and waits for a store that is away. Undefined if it is gone, or the journal closes first. */
  async enclosure<Content>(position: number): Promise<Content | undefined> {
    while (!this.closed) {
      try {
        const text = this.#justEnclosed.get(position) ?? (await this.log.enclosure(position));
        return text && JSON.parse(text);
      } catch (error) {
        this.#host.storeFailed(error);
        await pause(RETRY_DELAY);
      }
    }
  }

  close(why: Refusal): void {
    if (this.closed) return;
    this.closed = why;
    this.#unwatch?.();
    this.#giveUp(this.#writes.splice(0), why);
    this.#reader.closed(why);
  }

  #enqueue(write: Write): void {
    if (this.closed) return this.#giveUp([write], this.closed);
    this.#writes.push(write);
    void this.#work();
  }

  #giveUp(writes: Write[], why: Refusal): void {
    for (const { resolve, reject = resolve } of writes) reject(why);
  }

  /** One request is under way at a time. What is written meanwhile goes together in the next. */
  async #work(): Promise<void> {
    if (this.#working) return;
    this.#working = true;
    while (!this.closed && (this.#writes.length || this.#head > this.position)) {
      const writes = this.#writes.splice(0);
      try {
        await this.#exchange(writes.flatMap((write) => write.records));
        this.away = false;
      } catch (error) {
        await this.#fail(writes, error);
        continue;
      }
      if (this.closed) this.#giveUp(writes, this.closed);
      else for (const { resolve } of writes) resolve();
      if (this.ledger.hasSpent && !this.closed) await this.#settle();
    }
    this.#working = false;
  }

  async #settle(): Promise<void> {
    const { ledger } = this;
    try {
      await this.log.settle(this.position, ledger.enclosures, ledger.openTurns > 0);
      ledger.hasSpent = false;
    } catch (error) {
      // The next request tries again. If there is none, the conversation stays busy, and is taken up as abandoned.
      this.#host.storeFailed(error);
    }
  }

  async #fail(writes: Write[], error: unknown): Promise<void> {
    const why = this.#host.storeFailed(error);
    this.away = true;
    if (this.closed) return this.#giveUp(writes, why);
    for (const { reject } of writes) reject?.(why);
    this.#writes = [...writes.filter((write) => !write.reject), ...this.#writes];
    await pause(RETRY_DELAY);
  }

  async #exchange(stored: Stored[]): Promise<void> {
    const records = stored.map(({ text }) => text);
    const enclosures = stored.map(({ enclosure }) => enclosure);
    const head = records.length ? await this.log.append(records, enclosures) : undefined;
    this.#justEnclosed.clear();
    for (const [index, enclosure] of enclosures.entries()) {
      if (head && enclosure) this.#justEnclosed.set(head - records.length + index + 1, enclosure);
    }
    const nobodyElseWrote = head === this.position + records.length;
    if (nobodyElseWrote) this.#fold(records);
    else await this.#read();
    if (records.length) void this.#compactIfDue();
  }

  async #read(): Promise<void> {
    const reported = this.#head;
    this.#head = -1;
    let stretch: Stretch | undefined;
    try {
      stretch = await this.log.read(this.position);
    } catch (error) {
      this.#head = Math.max(this.#head, reported);
      throw error;
    }
    if (!stretch) return this.close(hasEnded());
    // A store that has lost its latest records makes this copy wrong. Clients come back to a new one.
    if (stretch.head < this.position) return this.close(isClosing());
    if (stretch.checkpoint) this.#restore(stretch.checkpoint, stretch.head - stretch.records.length);
    this.#fold(stretch.records);
  }

  #restore(checkpoint: string, position: number): void {
    try {
      this.ledger = Ledger.read(checkpoint);
    } catch (error) {
      // A newer release may have written it, so it is left as it is.
      this.#host.onError(error);
      return this.close(new Refusal(500, FAILURE));
    }
    this.position = position;
    this.recent = new Recent(position, this.#host.limits.replayLength);
    this.#checkpointLength = checkpoint.length;
    this.#logLength = 0;
    this.#reader.jumped();
  }

  #fold(texts: string[]): void {
    if (this.closed) return;
    const happenings: Placed[] = [];
    const records = texts.map((text): LogRecord => JSON.parse(text));
    for (const [index, record] of records.entries()) {
      this.#logLength += texts[index].length;
      if (record.type === 'trim') {
        this.#logLength = 0;
        this.#checkpointLength = record.length;
      }
      const happening = this.ledger.apply(record, ++this.position);
      if (happening) happenings.push({ position: this.position, json: JSON.stringify(happening) });
    }
    for (const placed of happenings) this.recent.add(placed);
    this.#reader.advanced(happenings, records);
  }

  async #compactIfDue(): Promise<void> {
    const { limits } = this.#host;
    const isLong = this.#logLength > Math.max(LEAST_LOG, this.#checkpointLength / 2);
    if (this.#compacting || !(isLong || this.ledger.history.surfaces.size > limits.surfaces)) return;
    this.#compacting = true;
    await this.insist(...upkeep(this.ledger.history, limits));
    try {
      if (!this.closed) await this.log.compact(this.position, this.ledger.checkpoint());
    } catch (error) {
      // The log still holds everything, and the next checkpoint covers it.
      this.#host.storeFailed(error);
    }
    this.#compacting = false;
  }
}
