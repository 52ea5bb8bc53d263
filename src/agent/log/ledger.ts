import {
  History,
  OPENING,
  peek,
  readSnapshot,
  trim,
  writeSnapshot,
  type Capabilities,
  type Ending,
  type Happening,
  type JsonObject,
} from '../../core.js';
import { judge } from './check-output.js';
import type { Client, LogRecord, MessageKind } from './records.js';
import type { Visitor } from '../visitor.js';

/** A turn that is running or waiting. */
export interface Job {
  id: string;
  kind: MessageKind;
  /** The position of its message. The opening turn has none. */
  enclosure?: number;
  /** Who sent it. A turn that was waiting when the conversation was claimed is still anonymous. */
  user?: string;
  runner?: string;
  /** Outputs so far. */
  count: number;
  /** The position of its runner's last record. */
  progress: number;
  stopping?: boolean;
  resumed?: boolean;
}

/** What is remembered of a message, so that it runs once. */
export interface Receipt {
  position: number;
  how?: Ending;
}

/** The kit's part of a checkpoint. */
type Kept = {
  user?: string;
  capabilities: Capabilities;
  visitor: Visitor;
  heard: number | null;
  pushed: number;
  spoken: boolean;
  state: [string, string][];
  secrets: [string, number][];
  jobs: Job[];
  receipts: [string, Receipt][];
  changed: [string, number][];
};

/** A client repeats only its latest messages, and a conversation takes at most `turns` at once. */
const RECEIPTS = 1000;
const CHANGES = 2000;

export const surfaceKey = (id: string) => `surface ${id}`;
export const textKey = (id: unknown) => `text ${id}`;

const waitsItsTurn = (job: Job) => job.id !== OPENING && job.kind !== 'call';

/** All that is known of a conversation: the fold of its log. */
export class Ledger {
  history = new History(judge);
  user?: string;
  capabilities: Capabilities = {};
  visitor: Visitor = {};
  heard: number | null = 0;
  /** The position of the last push. */
  pushed = 0;
  /** Whether the user has said anything. */
  spoken = false;
  /** The JSON of each key of `turn.state`. */
  state = new Map<string, string>();
  /** The position of each enclosure that a turn has kept, by its name. */
  secrets = new Map<string, number>();
  /** In the order in which they came. */
  jobs = new Map<string, Job>();
  receipts = new Map<string, Receipt>();
  /** Where each recent surface and chat message last changed, oldest first. */
  changed = new Map<string, number>();
  /** The store may hold an enclosure that is no longer needed. */
  hasSpent = true;

  /** A new conversation. With `greets`, its opening turn is due. */
  static start(user: string | undefined, { capabilities = {}, visitor = {} }: Client, greets: boolean): Ledger {
    const ledger = Object.assign(new Ledger(), { user, capabilities, visitor });
    if (greets) ledger.jobs.set(OPENING, { id: OPENING, kind: 'other', count: 0, progress: 0 });
    return ledger;
  }

  static read(checkpoint: string): Ledger {
    const { history, kept } = readSnapshot(JSON.parse(checkpoint), judge);
    const { state, secrets, jobs, receipts, changed, ...plain } = kept as Kept;
    return Object.assign(new Ledger(), plain, {
      history,
      state: new Map(state),
      secrets: new Map(secrets),
      jobs: new Map(jobs.map((job) => [job.id, job])),
      receipts: new Map(receipts),
      changed: new Map(changed),
    });
  }

  checkpoint(): string {
    const { user, capabilities, visitor, heard, pushed, spoken } = this;
    const kept: Kept = {
      user,
      capabilities,
      visitor,
      heard,
      pushed,
      spoken,
      state: [...this.state],
      secrets: [...this.secrets],
      jobs: [...this.jobs.values()],
      receipts: [...this.receipts],
      changed: [...this.changed],
    };
    return JSON.stringify(writeSnapshot(this.history, kept));
  }

  /** The turns that answer a message, running or waiting. */
  get openTurns(): number {
    return this.jobs.size - Number(this.jobs.has(OPENING));
  }

  /** The positions of the enclosures that are still needed. */
  get enclosures(): number[] {
    return [...[...this.jobs.values()].flatMap((job) => job.enclosure ?? []), ...this.secrets.values()];
  }

  /** Whether a turn has no runner, and none ahead of it. */
  isDue(job: Job): boolean {
    if (job.runner) return false;
    if (!waitsItsTurn(job)) return true;
    for (const first of this.jobs.values()) if (waitsItsTurn(first)) return first === job;
    return false;
  }

  /** Returns what clients are to hear of it. */
  apply(record: LogRecord, position: number): Happening | undefined {
    const happening = this.#decide(record, position);
    if (!happening) return;
    this.history.apply(happening);
    const key = keyOf(happening);
    if (key) {
      this.changed.delete(key);
      trim(this.changed.set(key, position), CHANGES);
    }
    return happening;
  }

  #decide(record: LogRecord, position: number): Happening | undefined {
    switch (record.type) {
      case 'message':
        return this.#accept(record, position);
      case 'stop':
        return this.#stop(record.turn, position);
      case 'withdraw':
        return void this.#withdraw(record.turn, position);
      case 'push':
        return this.#push(record.output, position);
      case 'retire':
        return this.history.surfaces.has(record.surface) ? { retired: record.surface } : undefined;
      case 'owner':
        this.user ??= record.user;
        return;
      case 'capabilities':
        this.capabilities = record.capabilities;
        return;
      case 'visitor':
        this.visitor = record.visitor;
        return;
      case 'heard':
        this.heard = record.position;
        return;
      case 'trim':
        this.#trim(record.rows);
        return;
      case 'present':
        return;
      default:
        return this.#advance(record, position);
    }
  }

  #accept(record: LogRecord & { type: 'message' }, position: number): Happening | undefined {
    const { turn: id, kind, said, user, runner } = record;
    if (user !== this.user || this.receipts.has(id) || this.jobs.has(id)) {
      this.hasSpent = true;
      return;
    }
    const job: Job = { id, kind, enclosure: position, user, count: 0, progress: position };
    trim(this.receipts.set(id, { position }), RECEIPTS);
    this.jobs.set(id, job);
    if (this.isDue(job)) job.runner = runner;
    if (!said) return;
    this.spoken = true;
    return { said };
  }

  #push(output: JsonObject, position: number): Happening {
    this.pushed = position;
    return { output };
  }

  /** A running turn is ended by its runner, which first saves its state. */
  #stop(id: string, position: number): Happening | undefined {
    const job = this.jobs.get(id);
    if (job?.runner) job.stopping = true;
    else if (job) return this.#end(job, 'stopped');
    else this.#withdraw(id, position);
  }

  /** A message that has not come yet is never run. */
  #withdraw(id: string, position: number): void {
    if (!this.receipts.has(id)) trim(this.receipts.set(id, { position, how: 'stopped' }), RECEIPTS);
  }

  #advance(record: Extract<LogRecord, { runner: string }>, position: number): Happening | undefined {
    if (record.type === 'keep' || record.type === 'take') this.hasSpent = true;
    const job = this.jobs.get(record.turn);
    if (!job) return;
    if (record.type === 'start' && this.isDue(job)) job.runner = record.runner;
    if (job.runner !== record.runner) return;
    job.progress = position;
    switch (record.type) {
      case 'output':
        if (record.count <= job.count) return;
        job.count = record.count;
        return record.aside ? this.#push(record.output, position) : { output: record.output, turn: job.id };
      case 'state':
        for (const [key, json] of record.changes) {
          if (json) this.state.set(key, json);
          else this.state.delete(key);
        }
        return;
      case 'keep':
        return void this.secrets.set(record.name, position);
      case 'take':
        return void this.secrets.delete(record.name);
      case 'release':
        job.runner = undefined;
        job.resumed = true;
        return;
      case 'end':
        return this.#end(job, record.how);
    }
  }

  #end({ id, kind }: Job, how: Ending): Happening | undefined {
    this.jobs.delete(id);
    if (id !== OPENING) this.hasSpent = true;
    const receipt = this.receipts.get(id);
    if (receipt) receipt.how = how;
    return id === OPENING || kind === 'text' || kind === 'action' ? { ended: id, how } : undefined;
  }

  /** The place of a surface that still stands is kept, however old. */
  #trim(rows: number): void {
    const { transcript } = this.history;
    let excess = transcript.size - rows;
    for (const entry of transcript) {
      if (excess-- <= 0) return;
      if (!('surface' in entry) || entry.retired) this.history.remove(entry);
    }
  }
}

function keyOf(happening: Happening): string | undefined {
  if ('retired' in happening) return surfaceKey(happening.retired);
  if (!('output' in happening)) return;
  const output: JsonObject = happening.output;
  const { type, surfaceId } = peek(output);
  if (!type) return 'text' in output ? textKey(output.id) : undefined;
  return surfaceId === undefined || type.includes('Function') ? undefined : surfaceKey(surfaceId);
}
