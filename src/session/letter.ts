import { randomId, type JsonObject } from '../protocol/json.js';
import type { Outgoing } from '../protocol/outgoing.js';
import type { Sender } from '../state/engine-core.js';
import type { Press } from '../state/presses.js';
import type { Delivery, Failure, Stage } from '../transport/connection.js';

/** One of the user's messages, from when it is sent until its turn ends. */
export class Letter implements Delivery {
  readonly id: string;
  readonly press?: Press;
  /** Resolves to whether it arrived, when its turn is over or nothing more can be learnt. */
  answered!: Promise<boolean>;
  stage: Stage | 'failed' = 'queued';
  /** Why it is `waiting`, or has `failed`. */
  failure?: Failure;
  /** It has been given to the connection. */
  dispatched = false;
  /** The browser had no network then. */
  sentOffline = false;
  /** Counts how often, so that the outcome of an earlier time is ignored. */
  attempts = 0;
  /** The agent has it, and will say when its turn ends. */
  vouched = false;
  /** The agent's record shows it. */
  recorded = false;
  /** The user has asked to stop its turn. */
  stopping = false;
  storable?: Outgoing;
  settle!: (arrived: boolean) => void;
  #withdrawal = new AbortController();
  #changed: () => void;

  constructor(
    readonly message: Outgoing,
    readonly metadata: JsonObject | undefined,
    readonly sender: Sender,
    changed: () => void,
  ) {
    this.id = sender.id ?? randomId();
    this.press = sender.press;
    this.#changed = changed;
    this.#expectAnswer();
  }

  get withdrawn(): AbortSignal {
    return this.#withdrawal.signal;
  }

  /** Whether it can be taken back, so that it never runs. */
  get replaceable(): boolean {
    return this.stage === 'queued' || this.stage === 'waiting' || this.stage === 'failed';
  }

  reached(stage: Stage, failure?: Failure): void {
    const isPast = this.stage === 'failed' || (this.stage === 'arrived' && stage !== 'stopped');
    if (isPast) return;
    this.stage = stage;
    this.failure = failure;
    this.#changed();
  }

  /** Makes it as if it had not been given to the connection. */
  requeue(): void {
    if (this.stage === 'failed') this.#expectAnswer();
    this.stage = 'queued';
    this.failure = undefined;
    this.dispatched = false;
    this.attempts++;
  }

  #expectAnswer(): void {
    this.answered = new Promise((resolve) => (this.settle = resolve));
  }

  withdraw(): void {
    this.#withdrawal.abort();
  }
}
