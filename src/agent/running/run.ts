import { OPENING, type Ending, type JsonObject } from '../../core.js';
import { separateFiles } from '../conversations/files.js';
import type { Journal } from '../log/journal.js';
import type { Job } from '../log/ledger.js';
import type { ServingLimits } from '../limits.js';
import { OutputReader } from './output-reader.js';
import { LOCALS, type Locals } from './per-conversation.js';
import type { Input, LogRecord } from '../log/records.js';
import type { Sealed } from '../conversations/sealed-message.js';
import type { SharedState } from './shared-state.js';
import { asDelay, pause, within } from '../timing.js';
import { TurnSecrets } from './turn-secrets.js';
import type { Agent, Turn } from '../turn.js';
import { breakOffAfter } from './unfinished-work.js';

export interface RunHost {
  agent: Agent;
  limits: ServingLimits;
  onError(error: unknown): void;
}

/** Where a turn runs. */
export interface Place {
  conversationId: string;
  runner: string;
  journal: Journal;
  locals(): Locals;
}

/** `released` lets an opening turn go, to be run again. */
export type Outcome = Ending | 'released';

/** Milliseconds for which an aborted agent may tidy its state before that is saved. */
const WIND_DOWN = 500;
/** An agent that never waits is made to, after this many milliseconds, so that others are served. */
const BURST = 10;
/** An agent may get this many outputs ahead of the store. */
const MOST_UNSTORED = 256;

/** One turn on this process: it drives the agent, and writes what that says to the journal. */
export class Run {
  /** Resolves when its ending is stored. */
  readonly finished: Promise<void>;
  #host: RunHost;
  #place: Place;
  #state: SharedState;
  #stamp: { turn: string; runner: string };
  #secrets: TurnSecrets;
  /** Outputs so far. */
  #count: number;
  /** Resolves when the last of them is stored. */
  #written?: Promise<void>;
  /** The last message that was a step of some unfinished work. */
  #lastStep?: object;
  #stop = new AbortController();
  #outcome?: Outcome;
  #aborted?: () => void;

  constructor(host: RunHost, place: Place, state: SharedState, job: Job) {
    this.#host = host;
    this.#place = place;
    this.#state = state;
    this.#stamp = { turn: job.id, runner: place.runner };
    this.#secrets = new TurnSecrets(place.journal, this.#stamp, (error) => host.onError(error));
    this.#count = job.count;
    this.finished = this.#run(job);
  }

  /** Ends the turn, whether or not its agent heeds the signal. The first outcome stands. */
  abort(outcome: Outcome): void {
    if (this.#outcome) return;
    this.#outcome = outcome;
    this.#breakOff();
    this.#stop.abort();
    this.#aborted?.();
  }

  async #run(job: Job): Promise<void> {
    const { turnTimeout } = this.#host.limits;
    const late = () => this.#fail(new Error(`A turn ran past the "turnTimeout" limit of ${turnTimeout} ms.`));
    const deadline = job.id === OPENING ? undefined : setTimeout(late, asDelay(turnTimeout));
    const aborted = new Promise<void>((resolve) => (this.#aborted = resolve));
    // The journal is in the middle of a step, and an agent may do anything.
    const driven = Promise.resolve().then(() => this.#drive(job));
    await Promise.race([driven, aborted.then(() => within(WIND_DOWN, driven))]);
    clearTimeout(deadline);
    this.#outcome ??= 'done';
    try {
      await this.#save(this.#ending(this.#outcome));
    } catch (error) {
      this.#host.onError(new TypeError('turn.state must be JSON.', { cause: error }));
      await this.#place.journal.insist(this.#ending('failed'));
    }
  }

  async #drive(job: Job): Promise<void> {
    const { signal } = this.#stop;
    const reader = new OutputReader(this.#host.limits);
    let stored = this.#count;
    let rested = performance.now();
    try {
      const input = await this.#open(job);
      signal.throwIfAborted();
      for await (const said of this.#host.agent(this.#turn(job, input))) {
        if (signal.aborted) break;
        if (typeof said === 'object' && breakOffAfter.has(said)) this.#lastStep = said;
        for (const output of reader.read(said)) this.#say(this.#secrets.censor(output));
        if (this.#count - stored > MOST_UNSTORED) {
          await this.#written;
          stored = this.#count;
        }
        if (performance.now() - rested < BURST) continue;
        await pause(0);
        if (signal.aborted) break;
        rested = performance.now();
      }
      if (!signal.aborted) this.#say(this.#secrets.flush());
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  async #open({ enclosure }: Job): Promise<Input> {
    if (enclosure === undefined) return { message: {}, dataModels: {} };
    const sealed = await this.#place.journal.enclosure<Sealed>(enclosure);
    if (!sealed) throw new Error("The store has lost a turn's message.");
    this.#secrets.learn(sealed.typed);
    return sealed.input;
  }

  #say(outputs: JsonObject[], aside?: true): void {
    const { journal } = this.#place;
    for (const output of outputs) {
      this.#written = journal.insist({ type: 'output', ...this.#stamp, count: ++this.#count, output, aside });
    }
  }

  /** Takes back what is half drawn. */
  #breakOff(): void {
    const step = this.#lastStep;
    try {
      for (const message of (step && breakOffAfter.get(step)?.(step)) ?? [])
        this.#say(this.#secrets.censor(message), true);
    } catch (error) {
      this.#host.onError(error);
    }
  }

  #turn({ id, user, resumed = false }: Job, input: Input): Turn {
    const { conversationId, journal, locals } = this.#place;
    const { ledger } = journal;
    const turn: Turn = {
      ...separateFiles(input),
      conversationId,
      messageId: id,
      resumed,
      user: id === OPENING ? ledger.user : user,
      capabilities: ledger.capabilities,
      ...ledger.visitor,
      signal: this.#stop.signal,
      state: this.#state.value,
      secrets: this.#secrets,
      save: async () => {
        await this.#save();
        const isStillOurs = !journal.closed && journal.ledger.jobs.get(id)?.runner === this.#stamp.runner;
        if (!isStillOurs) throw new Error('The turn is over, so its state was not saved.');
      },
      surfaces: () => structuredClone([...journal.ledger.history.surfaces.values()].flatMap((each) => each.messages())),
    };
    return Object.assign(turn, { [LOCALS]: locals });
  }

  #save(...more: LogRecord[]): Promise<void> {
    return this.#state.save((changes) => {
      const state: LogRecord[] = changes.length ? [{ type: 'state', ...this.#stamp, changes }] : [];
      return this.#place.journal.insist(...state, ...more);
    });
  }

  #ending(outcome: Outcome): LogRecord {
    return outcome === 'released' ? { type: 'release', ...this.#stamp } : { type: 'end', ...this.#stamp, how: outcome };
  }

  #fail(error: unknown): void {
    this.abort('failed');
    this.#host.onError(error);
  }
}
