import { OPENING, randomId } from '../../core.js';
import type { Journal } from '../log/journal.js';
import type { Job } from '../log/ledger.js';
import type { Locals } from './per-conversation.js';
import { Run, type Outcome, type Place, type RunHost } from './run.js';
import { SharedState } from './shared-state.js';

/** A runner that has written nothing for this many ticks has died. A live one writes at least every second tick. */
const SILENT_TICKS = 5;

/** Runs the turns of one conversation that fall to this process, and watches those of other processes. */
export class Runner implements Place {
  readonly runner = randomId().slice(0, 8);
  #host: RunHost;
  #runs = new Map<string, Run>();
  /** The turns that this process has asked for, without an answer yet. */
  #asked = new Set<string>();
  /** For each running turn, its last progress and the ticks since. */
  #watched = new Map<string, { progress: number; ticks: number }>();
  #state?: SharedState;
  /** While the process closes: the only turns that it may still start. */
  #last?: Set<string>;
  #wantsOpening: () => boolean;

  constructor(
    host: RunHost,
    readonly conversationId: string,
    readonly journal: Journal,
    readonly locals: () => Locals,
    wantsOpening: () => boolean,
  ) {
    this.#host = host;
    this.#wantsOpening = wantsOpening;
  }

  /** Whether this process has turns to finish. */
  get busy(): boolean {
    return this.#runs.size > 0 || this.#asked.size > 0;
  }

  /** Brings what runs here in line with the ledger. */
  update(): void {
    const { ledger, closed } = this.journal;
    if (closed) return;
    this.#state?.adopt(ledger.state);
    for (const [id, run] of this.#runs) {
      if (ledger.jobs.get(id)?.runner !== this.runner) run.abort('interrupted');
    }
    for (const job of ledger.jobs.values()) {
      if (job.runner === this.runner) {
        const run = this.#runs.get(job.id) ?? this.#start(job);
        if (job.stopping) run.abort('stopped');
      } else if (this.#wants(job) && ledger.isDue(job)) void this.#ask(job.id);
    }
  }

  tick(): void {
    const { ledger, away } = this.journal;
    const before = this.#watched;
    this.#watched = new Map();
    // While the store is away nobody can write, so silence means nothing.
    if (away) return;
    for (const { id: turn, runner, progress } of ledger.jobs.values()) {
      if (!runner) continue;
      const seen = before.get(turn);
      const ticks = seen?.progress === progress ? seen.ticks + 1 : 0;
      this.#watched.set(turn, { progress, ticks });
      if (runner === this.runner) {
        if (ticks) void this.journal.insist({ type: 'alive', turn, runner });
      } else if (ticks > 1) void this.#inquire(turn, runner, progress, ticks >= SILENT_TICKS);
    }
  }

  releaseOpening(): void {
    this.#runs.get(OPENING)?.abort('released');
  }

  /** From now on, starts only the turns that are waiting already. */
  drain(): void {
    this.#last = new Set(this.journal.ledger.jobs.keys());
    this.#last.delete(OPENING);
    this.releaseOpening();
  }

  /** Ends what runs here, and starts nothing more. */
  async abort(outcome: Outcome): Promise<void> {
    this.#last = new Set();
    this.releaseOpening();
    for (const run of this.#runs.values()) run.abort(outcome);
    await Promise.all([...this.#runs.values()].map((run) => run.finished));
  }

  #wants({ id }: Job): boolean {
    if (this.#asked.has(id) || this.#runs.has(id)) return false;
    if (this.#last) return this.#last.has(id);
    return id !== OPENING || this.#wantsOpening();
  }

  async #ask(turn: string): Promise<void> {
    this.#asked.add(turn);
    await this.journal.insist({ type: 'start', turn, runner: this.runner });
    this.#asked.delete(turn);
    this.update();
  }

  #start(job: Job): Run {
    const state = (this.#state ??= new SharedState());
    state.adopt(this.journal.ledger.state);
    const run = new Run(this.#host, this, state, job);
    this.#runs.set(job.id, run);
    void run.finished.then(() => {
      this.#runs.delete(job.id);
      if (!this.#runs.size) this.#state = undefined;
      this.update();
    });
    return run;
  }

  /** Asks the store about a silent runner, as the store itself may be the cause. If it is `overdue`, ends its turn. */
  async #inquire(turn: string, runner: string, progress: number, overdue: boolean): Promise<void> {
    const { journal } = this;
    try {
      await journal.write();
      if (!overdue || journal.ledger.jobs.get(turn)?.progress !== progress) return;
      const stamp = { turn, runner };
      await journal.write(
        turn === OPENING ? { type: 'release', ...stamp } : { type: 'end', ...stamp, how: 'interrupted' },
      );
    } catch {
      // The journal has reported it, and a later tick tries again.
    }
  }
}
