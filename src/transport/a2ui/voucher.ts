import { isObject, type JsonObject } from '../../protocol/json.js';
import { fromUser, type Outgoing } from '../../protocol/outgoing.js';
import { isHello, VOUCH_PARAMETERS, type Frame, type Hello, type Refused } from '../../protocol/vouching.js';
import { Redial } from '../backoff.js';
import type { Delivery, Ledger, Link } from '../connection.js';
import { CLOSED, failureOf, Fault, faultOf, isPassing, statusFault } from '../fault.js';
import { Courier, type Transmit } from './courier.js';
import type { Query } from './handshake.js';

/** Assumed until the agent gives its own. */
const HEARTBEAT = 15_000;
/** Timers misbehave outside this range. */
const [LEAST_HEARTBEAT, MOST_HEARTBEAT] = [50, 3_600_000];

/** One stream or socket, as the voucher follows it. */
export interface Reading {
  /** Takes a value that the agent sent. Returns false if it belongs to the plain binding. */
  take(value: unknown): boolean;
  /** Whether this stream has shown that it has no frames. The next one may, as an agent can be upgraded. */
  isPlain(): boolean;
  /** Some bytes came, so the link is alive. */
  heard(): void;
  end(): void;
}

export const refusalFault = ({ status, error, retryAfter }: Refused): Fault =>
  statusFault(`The agent refused with ${status}: ${error}`, status, retryAfter && retryAfter * 1000);

export const noLongerVouches = (): Fault => faultOf('ended', 'The agent no longer vouches for this conversation.');

export const isRefusal = (value: unknown): value is { refused: Refused } =>
  isObject(value) && isObject(value.refused) && typeof value.refused.status === 'number';

/** The client's end of the layer in docs/vouching.md, whichever way its frames travel. */
export class Voucher {
  /** Undefined until the agent has shown whether it does. */
  vouches?: boolean;
  heartbeat = HEARTBEAT;
  /** Paces the link's reconnections. */
  readonly redial = new Redial();
  courier!: Courier;
  #link!: Link;
  #ledger?: Ledger;
  #at?: string;
  /** The user has said nothing, so nothing is lost if the conversation has to begin again. */
  #fresh = false;
  #asks: boolean;

  constructor(asks: boolean) {
    this.#asks = asks;
  }

  /** After this long with no sign of life, the link is given up. */
  get patience(): number {
    return 2.5 * this.heartbeat;
  }

  get parameters(): Query {
    return this.#ledger ? { [VOUCH_PARAMETERS.ask]: '1', [VOUCH_PARAMETERS.after]: this.#at } : {};
  }

  connect(link: Link): void {
    const courier = (this.courier = new Courier(link));
    this.#link = link;
    this.#ledger = this.#asks ? link.ledger : undefined;
    this.redial.reset();
    link.signal.addEventListener('abort', () => courier.fail(new Fault(CLOSED)));
    if (!this.#ledger) this.vouches = false;
    else if (this.#ledger.resuming) {
      this.vouches = true;
      this.#at ??= '0';
    }
  }

  send(message: Outgoing, metadata: JsonObject | undefined, delivery: Delivery): Promise<void> {
    if (fromUser(message)) {
      this.#fresh = false;
      this.redial.hurry();
    }
    return this.courier.send({ ...message, metadata }, delivery);
  }

  /** Follows a new stream. `drop` must end it with that fault. */
  read(transmit: Transmit, drop: (fault: Fault) => void): Reading {
    let greeted = false;
    let isPlain = false;
    let ended = false;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const heard = () => {
      clearTimeout(timer);
      if (!this.vouches || ended) return;
      timer = setTimeout(
        () => drop(new Fault('The agent went silent: two heartbeats did not come.', true)),
        this.patience,
      );
    };
    const take = (value: unknown): boolean => {
      const ledger = this.#ledger;
      if (!ledger || isPlain) return false;
      if (ended) return !!this.vouches;
      if (isRefusal(value)) drop(refusalFault(value.refused));
      else if (greeted) this.#apply(value, ledger);
      else if (isHello(value)) {
        greeted = true;
        this.#greet(value, ledger, transmit);
        heard();
      } else if (this.vouches) drop(noLongerVouches());
      else {
        isPlain = true;
        this.vouches = false;
      }
      return !isPlain;
    };
    heard();
    return {
      take,
      isPlain: () => isPlain || !this.#ledger,
      heard,
      end() {
        ended = true;
        clearTimeout(timer);
      },
    };
  }

  /** Notes that a stream has failed, and gives the error to go on with. */
  broke(error: unknown): unknown {
    if (this.#fresh && failureOf(error).kind === 'ended') {
      this.#at = undefined;
      this.#fresh = false;
      error = new Fault('The agent no longer has this conversation, so it begins again.', true);
    }
    if (isPassing(error)) this.courier.suspend(error);
    else this.courier.fail(error);
    return error;
  }

  /** Stops one turn, running or waiting. */
  stop(turn?: string): void {
    if (turn !== undefined) void this.courier.command({ stop: turn });
  }

  async end(): Promise<void> {
    if (this.vouches) await this.courier.command({ end: true });
  }

  #greet({ heartbeat, fresh }: Hello, ledger: Ledger, transmit: Transmit): void {
    this.vouches = true;
    this.heartbeat = Math.min(Math.max(Number(heartbeat) || HEARTBEAT, LEAST_HEARTBEAT), MOST_HEARTBEAT);
    this.#fresh = fresh === true && !ledger.busy;
    this.redial.reset();
    this.#link.status('open');
    ledger.greeted();
    this.courier.open(transmit);
  }

  #apply(value: unknown, ledger: Ledger): void {
    if (!isObject(value) || typeof value.at !== 'string') return;
    const frame = value as Extract<Frame, { at: string }>;
    this.#at = frame.at;
    if ('snapshot' in frame) return ledger.replace(frame.snapshot);
    if ('said' in frame) {
      this.#fresh = false;
      this.courier.acknowledge(frame.said?.id);
    }
    ledger.happened(frame);
  }
}
