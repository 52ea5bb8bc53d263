import type { JsonObject } from '../../protocol/json.js';
import { limitError } from '../../protocol/limits.js';
import { toProblem } from '../../protocol/problem.js';
import type { Command } from '../../protocol/vouching.js';
import { Redial } from '../backoff.js';
import type { Delivery, Failure, Link } from '../connection.js';
import { failureOf, Fault, isPassing } from '../fault.js';
import { untracked } from '../turns.js';

/** Sends one message, and resolves when the agent has acknowledged it. */
export type Transmit = (id: string, body: JsonObject, signal: AbortSignal) => Promise<void>;

interface Parcel {
  body: JsonObject;
  delivery: Delivery;
  /** Ends the attempt that is under way. */
  attempt?: AbortController;
  resolve(): void;
  reject(error: unknown): void;
}

/** The statuses with which an agent refuses a message for good. */
const REFUSALS = [400, 409, 413];

/** Takes messages to an agent that vouches: one at a time, in order, and each again until it is acknowledged. */
export class Courier {
  #link: Link;
  /** By id, oldest first. */
  #parcels = new Map<string, Parcel>();
  #transmit?: Transmit;
  /** Why nothing is getting through. */
  #stalled?: Failure;
  /** Why nothing ever will on this link. */
  #fatal?: unknown;
  #retries = new Redial();
  #running = false;

  constructor(link: Link) {
    this.#link = link;
  }

  /** Resolves when the agent has the message, or it has been withdrawn. */
  send(body: JsonObject, delivery: Delivery): Promise<void> {
    return new Promise((resolve, reject) => {
      const { limits } = this.#link;
      if (delivery.withdrawn.aborted) return resolve();
      if (this.#fatal) throw this.#fatal;
      if (this.#stalled && this.#parcels.size >= limits.outbox) throw limitError('outbox', limits);
      this.#parcels.set(delivery.id, { body, delivery, resolve, reject });
      delivery.withdrawn.addEventListener('abort', () => this.#withdraw(delivery.id));
      delivery.reached(this.#stalled ? 'waiting' : 'queued', this.#stalled);
      this.#retries.hurry();
      void this.#run();
    });
  }

  /** Resolves when the agent has the command, or has refused it. */
  command(command: Command): Promise<void> {
    return this.send(command, untracked()).catch(() => {});
  }

  /** The agent has greeted us, so messages can go. */
  open(transmit: Transmit): void {
    if (!this.#transmit) this.#retries.hurry();
    if (!this.#parcels.size) this.#stalled = undefined;
    this.#transmit = transmit;
    void this.#run();
  }

  /** The link has dropped, and is being tried again. */
  suspend(error: unknown): void {
    this.#transmit = undefined;
    this.#stall(error);
    for (const { attempt } of this.#parcels.values()) attempt?.abort();
  }

  /** The link is over, and so is every message that waits for it. */
  fail(error: unknown): void {
    this.#fatal ??= error;
    for (const id of this.#parcels.keys()) this.#take(id)?.reject(error);
  }

  /** The stream may say that a message is stored before its own reply does. */
  acknowledge(id: string): void {
    const parcel = this.#take(id);
    if (!parcel) return;
    this.#retries.reset();
    this.#stalled = undefined;
    parcel.delivery.reached('arrived');
    parcel.resolve();
  }

  #take(id: string): Parcel | undefined {
    const parcel = this.#parcels.get(id);
    this.#parcels.delete(id);
    parcel?.attempt?.abort();
    return parcel;
  }

  /** An earlier attempt may still be in the network, so the agent is told not to run it. */
  #withdraw(id: string): void {
    const parcel = this.#take(id);
    if (!parcel) return;
    parcel.resolve();
    void this.command({ withdraw: id });
  }

  #stall(error: unknown): void {
    this.#stalled = failureOf(error);
    for (const { delivery } of this.#parcels.values()) delivery.reached('waiting', this.#stalled);
  }

  async #run(): Promise<void> {
    if (this.#running) return;
    this.#running = true;
    while (this.#transmit && this.#parcels.size) {
      const [[id, parcel]] = this.#parcels;
      const { signal } = (parcel.attempt = new AbortController());
      if (!this.#stalled) parcel.delivery.reached('sending');
      try {
        await this.#transmit(id, parcel.body, signal);
        parcel.attempt = undefined;
        this.acknowledge(id);
      } catch (error) {
        if (!signal.aborted) await this.#failed(id, error);
      }
    }
    this.#running = false;
  }

  async #failed(id: string, error: unknown): Promise<void> {
    if (!isPassing(error)) {
      if (error instanceof Fault && REFUSALS.includes(error.status ?? 0)) error.kind = 'refused';
      this.#stalled = undefined;
      return this.#take(id)?.reject(error);
    }
    const { status, retryAfter } = failureOf(error);
    if (!this.#stalled) this.#link.report({ ...toProblem(error, 'CONNECTION_ERROR'), severity: 'warning', status });
    this.#stall(error);
    await this.#retries.wait(this.#link.signal, retryAfter);
  }
}
