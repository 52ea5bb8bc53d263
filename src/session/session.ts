import type { Registry } from '../catalog/registry.js';
import { wordsFor, type WordsOf } from '../i18n/words.js';
import type { Need } from '../loading/lazy.js';
import { isObject, type JsonObject } from '../protocol/json.js';
import { actionOf, fromUser, writeAction, type Action, type Outgoing } from '../protocol/outgoing.js';
import { toProblem } from '../protocol/problem.js';
import type { Traffic } from '../protocol/traffic.js';
import type { Sender } from '../state/engine-core.js';
import { Engine } from '../state/engine.js';
import type { Emit, EngineEvents } from '../state/events.js';
import type { PendingPress } from '../state/presses.js';
import type { Connection, Failure, Status } from '../transport/connection.js';
import { failureOf, faultOf } from '../transport/fault.js';
import { GapWatch } from './gap-watch.js';
import { SessionLedger } from './ledger.js';
import type { Letter } from './letter.js';
import { Line } from './line.js';
import { noticesOf, type Notice } from './notices.js';
import { Outbox } from './outbox.js';
import type { Restoring } from './restore.js';
import { Scribe } from './scribe.js';
import { Transcript } from './transcript.js';

export interface SessionEvents extends EngineEvents {
  status: { status: Status; reason?: string };
}

export interface SessionHost {
  emit: Emit<SessionEvents>;
  locale(): string;
  words?: WordsOf;
  /** The status, the outbox or what the agent is busy with has changed. */
  changed?(): void;
  /** The agent has not admitted this visitor to the conversation that is `resuming`. */
  refused?(): void;
  observe?(traffic: Traffic): void;
  /** Fetches a catalog that is only offered. */
  need?: Need;
}

/** Whoever stores a session for a later page. */
export interface Keeping {
  /** Whether anything is being stored. */
  readonly active: boolean;
  /** Something that must not be lost has changed, such as the outbox. It is told before a message leaves. */
  changed(): void;
  /** The agent has said something. */
  heard(traffic: Traffic): void;
  /** A message as it may be stored. */
  storable(message: Outgoing): Outgoing;
}

/** One conversation: an engine, its transcript and outbox, and the connection that feeds them if there is one. */
export class Session {
  readonly engine: Engine;
  readonly transcript = new Transcript();
  readonly outbox: Outbox;
  readonly scribe: Scribe;
  readonly gaps: GapWatch;
  readonly line?: Line;
  status: Status = 'idle';
  /** Why it is `offline` or has `failed`. */
  failure?: Failure;
  /** The agent has said that it vouches. */
  vouched = false;
  /** The agent no longer has this conversation. */
  ended = false;
  /** Set while a conversation from an earlier page waits for the agent to admit this visitor. */
  resuming?: Restoring;
  keeping?: Keeping;
  #host: SessionHost;

  constructor(registry: Registry, host: SessionHost, connection?: Connection) {
    this.#host = host;
    const engine = (this.engine = new Engine(registry, {
      ...host,
      emit: (type, detail, origin) => {
        if (type === 'surface-change') this.scribe.surfaceChanged(detail as EngineEvents['surface-change']);
        return (host.emit as Emit)(type, detail, origin);
      },
      observe: (traffic) => {
        this.scribe.observe(traffic);
        this.gaps.heard(traffic);
        this.observe(traffic);
      },
      deliver: (message, metadata, sender = {}) => this.#deliver(message, metadata, sender),
      pending: (control) => this.#pending(control),
    }));
    this.gaps = new GapWatch(engine, () => this.busy > 0);
    this.scribe = new Scribe(engine, this.transcript, () => host.changed?.());
    this.outbox = new Outbox({
      transcript: this.transcript,
      connection: () => (this.resuming ? undefined : this.line?.started),
      vouched: () => this.vouched,
      inTurn: (work) => engine.inbox.add(work),
      report: (problem) => engine.report(problem),
      closed: (id, failure) => this.#turnClosed(id, failure),
      changed: () => this.#changed(),
    });
    this.line =
      connection &&
      new Line(connection, {
        engine,
        ledger: new SessionLedger(this),
        words: host.words ?? ((vocabulary) => wordsFor(vocabulary, host.locale())),
        locale: () => host.locale(),
        kept: () => !!this.keeping?.active,
        receive: (input) => this.scribe.take(input, {}),
        replay: () => this.#expectReplay(),
        status: (...change) => this.#setStatus(...change),
        changed: () => this.#changed(),
      });
  }

  /** How many of the user's messages are on their way, or being answered. */
  get busy(): number {
    return this.transcript.turns.size;
  }

  /** Whether `cancel` would do anything. */
  get stoppable(): boolean {
    return this.busy > 0 && this.status !== 'failed' && !!this.line?.connection.cancel;
  }

  /** What the visitor must be told now. */
  get notices(): Notice[] {
    return noticesOf(this);
  }

  push(input: unknown): void {
    this.scribe.take(input, 'host');
    this.resume();
  }

  /** Connects, once the allowed catalogs are registered. */
  open(): void {
    if (!this.ended) this.line?.want();
    this.resume();
  }

  /** Goes on with whatever was waiting for catalogs, if they are there now. */
  resume = (): void => {
    const { catalogs, inbox } = this.engine;
    catalogs.registry.listeners[catalogs.ready ? 'delete' : 'add'](this.resume);
    if (!catalogs.ready) return;
    inbox.drain();
    if (this.line?.start()) this.outbox.flush();
  };

  /** Closes the connection and keeps the state. */
  close(): void {
    this.engine.catalogs.registry.listeners.delete(this.resume);
    this.gaps.stop();
    if (!this.line) return;
    this.line.close();
    this.outbox.close();
    this.#setStatus('idle');
  }

  /** Connects afresh, say after `failed`. */
  reconnect(): void {
    if (this.vouched && !this.ended) this.outbox.requeue(() => true);
    this.line?.close();
    this.open();
  }

  /** Sends user text, a message in wire form, or an action as `a2ui-action` gave it. Resolves to whether it arrived. */
  send(input: string | Outgoing | Action, origin?: object): Promise<boolean> {
    if (typeof input !== 'string' && !isObject(input))
      throw new TypeError('send() takes text, a message or an action.');
    let message = (
      typeof input === 'string' ? { text: input } : 'name' in input ? { action: input } : input
    ) as Outgoing;
    const action = actionOf(message);
    const surface = this.engine.surfaces.get(action?.surfaceId as string);
    if (surface) message = writeAction(surface.dialect, action!);
    return this.engine.uplink.send(message, { origin, words: action?.userMessage });
  }

  /** Connects again if that has failed, and sends again what may not have arrived: all of it, or the letters given. */
  resend(letters = this.outbox.failed): Promise<unknown> {
    if (this.status === 'failed') this.reconnect();
    if (this.vouched) {
      this.#requeueFailed();
      return Promise.all(letters.map(({ answered }) => answered));
    }
    const again = letters.filter(({ stage, failure }) => stage === 'failed' && failure?.kind !== 'refused');
    return Promise.all(again.map(({ id, message, sender }) => this.engine.uplink.send(message, { ...sender, id })));
  }

  /** Gives up on letters that have failed or are still waiting. */
  dismiss(letters = this.outbox.failed): void {
    for (const letter of letters) this.outbox.withdraw(letter);
  }

  /** Hides the notice of a turn that went wrong. */
  dismissSetback(): void {
    this.outbox.setback = undefined;
    this.#changed();
  }

  /** Stops the agent's current turn. One whose message has not left yet is taken back. */
  cancel(): void {
    const [turn] = this.transcript.turns.keys();
    const letter = this.outbox.letters.get(turn);
    if (letter?.replaceable) {
      letter.withdraw();
      // It may have arrived without our knowing.
      if (this.vouched) this.line?.connection.cancel?.(turn);
      return this.outbox.end(turn, 'stopped');
    }
    if (letter) letter.stopping = true;
    this.line?.connection.cancel?.(turn);
  }

  /** Drops a surface for good, and leaves a note in its place. */
  retire(surfaceId: string): void {
    this.transcript.retire(surfaceId);
    this.engine.remove(surfaceId);
  }

  /** @internal */
  observe(traffic: Traffic): void {
    this.keeping?.heard(traffic);
    this.#host.observe?.(traffic);
  }

  /** @internal */
  isPending = (id: string): boolean => this.outbox.letters.get(id)?.recorded === false;

  /** @internal The agent vouches, so a message that may not have arrived can go again without the user. */
  greeted(): void {
    this.vouched = true;
    this.engine.replaying = false;
    // One that the agent's address refused would be refused again, at each poll.
    this.#requeueFailed(({ failure }) => !failure?.status || failure.status >= 500);
  }

  #requeueFailed(which = (_: Letter) => true): void {
    if (!this.ended) this.outbox.requeue((letter) => letter.stage === 'failed' && which(letter));
    this.outbox.flush();
  }

  #changed(): void {
    this.keeping?.changed();
    this.#host.changed?.();
  }

  #pending(control: string): PendingPress | undefined {
    const letter = this.outbox.of(control);
    if (!letter || letter.failure?.kind === 'refused') return;
    const insist = () => (letter.stage === 'failed' ? this.resend([letter]) : letter.answered);
    return { press: letter.press, replaceable: letter.replaceable, insist };
  }

  #expectReplay(): void {
    if (this.vouched) return;
    this.scribe.interrupted();
    this.engine.expectReplay();
  }

  #turnClosed(id: string, failure?: Failure): void {
    this.scribe.endActivities(({ turn }) => turn === id);
    // Only an agent that never says when it is done keeps a control busy for a moment longer.
    if (failure || this.vouched) this.engine.uplink.heard();
    if (failure?.kind === 'ended') this.#end();
    if (this.line && !failure) this.gaps.ended();
  }

  #end(): void {
    if (this.ended) return;
    this.ended = true;
    this.line?.close();
    for (const id of [...this.transcript.turns.keys()]) {
      const letter = this.outbox.letters.get(id);
      if (letter && letter.stage !== 'arrived') this.outbox.markFailed(letter, { kind: 'ended' });
      else this.outbox.end(id, 'interrupted');
    }
    this.#setStatus('failed', undefined, { kind: 'ended' });
  }

  #setStatus(status: Status, reason?: string, failure?: Failure): void {
    const isRefusal = status === 'failed' && (failure?.kind === 'ended' || failure?.kind === 'signed-out');
    if (isRefusal && this.resuming && this.#host.refused) return this.#host.refused();
    const hasChanged = status !== this.status;
    const mayShow = hasChanged || failure?.kind !== this.failure?.kind;
    this.status = status;
    this.failure = failure;
    if (status !== 'open') this.scribe.endActivities(({ turn }) => !this.transcript.turns.has(turn!));
    if (hasChanged) this.#host.emit('status', reason ? { status, reason } : { status });
    const severity = status === 'failed' ? 'error' : 'warning';
    if (reason) this.engine.report({ code: 'CONNECTION_ERROR', message: reason, severity, status: failure?.status });
    if (status === 'failed' && failure?.kind === 'ended') this.#end();
    if (status === 'closed') this.gaps.ended();
    if (mayShow) this.#changed();
  }

  async #deliver(message: Outgoing, metadata: JsonObject | undefined, sender: Sender): Promise<boolean> {
    if (!fromUser(message)) return this.#deliverUnseen(message, metadata);
    this.scribe.endActivities(({ turn }) => turn === undefined);
    // What was written earlier goes first.
    if (this.vouched) void this.resend();
    const letter = this.outbox.post(message, metadata, sender, this.keeping?.storable(message));
    if (!this.line) this.outbox.end(letter.id, 'done');
    else if (this.ended) this.#refuse(letter);
    return letter.answered;
  }

  #refuse(letter: Letter): void {
    this.outbox.fail(letter, faultOf('ended', 'The conversation has ended.'));
  }

  /** Sends what the user knows nothing of: an error, a function call or its result. */
  async #deliverUnseen(message: Outgoing, metadata?: JsonObject): Promise<boolean> {
    try {
      await (await this.line?.ready())?.send(message, metadata);
      return true;
    } catch (error) {
      this.engine.report({ ...toProblem(error, 'SEND_FAILED'), severity: 'warning', status: failureOf(error).status });
      return false;
    }
  }
}
