import type { Registry } from '../catalog/registry.js';
import type { Need } from '../loading/lazy.js';
import { isObject, type JsonObject } from '../protocol/json.js';
import { actionOf, fromUser, writeAction, type Action, type Outgoing } from '../protocol/outgoing.js';
import { toProblem } from '../protocol/problem.js';
import type { Traffic } from '../protocol/traffic.js';
import { Engine } from '../state/engine.js';
import type { Emit, EngineEvents } from '../state/events.js';
import type { Connection, Link, Status } from '../transport/connection.js';

export interface SessionEvents extends EngineEvents {
  status: { status: Status; reason?: string };
}

export interface SessionHost {
  emit: Emit<SessionEvents>;
  locale(): string;
  /** `busy` or `unsent` has changed. */
  changed?(): void;
  observe?(traffic: Traffic): void;
  /** Fetches a catalog that is only offered. */
  need?: Need;
}

/** One conversation: an engine, and the connection that feeds it if there is one. */
export class Session {
  readonly engine: Engine;
  status: Status = 'idle';
  /** The user's messages that may not have arrived. They go again only through `resend`. */
  readonly unsent: Outgoing[] = [];
  /** How many of the user's messages are on their way, or being answered. */
  busy = 0;
  #host: SessionHost;
  #connection?: Connection;
  #link?: AbortController;
  #opened = false;
  /** Sends wait for this: it settles when the connection has been started. */
  #waiting: (() => void)[] = [];
  #wanted = false;

  constructor(registry: Registry, host: SessionHost, connection?: Connection) {
    this.#host = host;
    this.#connection = connection;
    this.engine = new Engine(registry, {
      ...host,
      emit: host.emit as Emit,
      deliver: (message, metadata) => this.#deliver(message, metadata),
    });
  }

  push(input: unknown): void {
    this.engine.push(input);
    this.resume();
  }

  /** Connects, once the allowed catalogs are registered. */
  open(): void {
    if (this.#wanted) return;
    this.#wanted = true;
    if (this.#connection) this.#setStatus('connecting');
    this.resume();
  }

  /** Goes on with whatever was waiting for catalogs, if they are there now. */
  resume = (): void => {
    const { catalogs } = this.engine;
    catalogs.registry.listeners[catalogs.ready ? 'delete' : 'add'](this.resume);
    if (!catalogs.ready) return;
    this.engine.inbox.drain();
    if (this.#wanted && !this.#link && this.#connection) void this.#connect(this.#connection);
  };

  /** Closes the connection and keeps the state. */
  close(): void {
    this.#wanted = false;
    this.engine.catalogs.registry.listeners.delete(this.resume);
    this.#link?.abort();
    this.#link = undefined;
    if (this.#connection) this.#setStatus('idle');
  }

  /** Connects afresh, say after `failed`. */
  reconnect(): void {
    this.#link?.abort();
    this.#link = undefined;
    this.#wanted = false;
    this.open();
  }

  /** Sends user text, a message in wire form, or an action as `a2ui-action` gave it. Resolves to whether it arrived. */
  send(input: string | Outgoing | Action, origin?: object): Promise<boolean> {
    if (typeof input !== 'string' && !isObject(input))
      throw new TypeError('send() takes text, a message or an action.');
    let message = (
      typeof input === 'string' ? { text: input } : 'name' in input ? { action: input } : input
    ) as Outgoing;
    const surface = this.engine.surfaces.get(actionOf(message)?.surfaceId as string);
    if (surface) message = writeAction(surface.dialect, actionOf(message)!);
    return this.engine.uplink.send(message, origin);
  }

  /** Sends again what may not have arrived: all of it, or the one message given. */
  resend(only?: Outgoing): Promise<unknown> {
    if (this.status === 'failed') this.reconnect();
    return Promise.all(this.dismiss(only).map((message) => this.send(message)));
  }

  /** Gives up on what may not have arrived, and returns it. */
  dismiss(only?: Outgoing): Outgoing[] {
    const at = only ? this.unsent.indexOf(only) : 0;
    const dropped = at < 0 ? [] : this.unsent.splice(at, only ? 1 : Infinity);
    this.#host.changed?.();
    return dropped;
  }

  /** Stops the agent's current turn. */
  cancel(): void {
    this.#connection?.cancel?.();
  }

  #setStatus(status: Status, reason?: string): void {
    if (status !== this.status) {
      this.status = status;
      this.#host.emit('status', reason ? { status, reason } : { status });
    }
    if (reason)
      this.engine.report({
        code: 'CONNECTION_ERROR',
        message: reason,
        severity: status === 'failed' ? 'error' : 'warning',
      });
  }

  async #connect(connection: Connection): Promise<void> {
    const { engine } = this;
    const { signal } = (this.#link = new AbortController());
    /** A link that was closed can no longer touch the state. */
    const live =
      <Args extends unknown[]>(act: (...args: Args) => unknown) =>
      (...args: Args) =>
        void (signal.aborted || act(...args));
    let setsStatus = false;
    const link: Link = {
      signal,
      limits: engine.limits,
      capabilities: (withInline) => engine.catalogs.capabilities(withInline),
      receive: live((input) => this.push(input)),
      identify() {},
      remember() {},
      text: live((text, id, options) => this.push({ text, id, ...options })),
      activity() {},
      status: live((status, reason) => ((setsStatus = true), this.#setStatus(status, reason))),
      replay: live(() => engine.expectReplay()),
      report: live((problem) => engine.report(problem)),
      serve: live((server) => (engine.server = server)),
    };
    if (this.#opened) engine.expectReplay();
    this.#opened = true;
    try {
      const connecting = connection.connect(link);
      for (const release of this.#waiting.splice(0)) release();
      await connecting;
      if (!setsStatus) link.status('open');
    } catch (error) {
      link.status('failed', toProblem(error, '').message);
      for (const release of this.#waiting.splice(0)) release();
    }
  }

  async #deliver(message: Outgoing, metadata?: JsonObject): Promise<boolean> {
    const connection = this.#connection;
    if (!connection) return true;
    const count = +fromUser(message);
    this.busy += count;
    this.#host.changed?.();
    try {
      if (!this.#link) await new Promise<void>((resolve) => this.#waiting.push(resolve));
      await connection.send(message, metadata);
      return true;
    } catch (error) {
      if (count) this.unsent.push(message);
      this.engine.report({ ...toProblem(error, 'SEND_FAILED'), severity: count ? 'error' : 'warning' });
      return false;
    } finally {
      this.busy -= count;
      this.#host.changed?.();
    }
  }
}
