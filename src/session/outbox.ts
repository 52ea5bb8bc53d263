import type { JsonObject } from '../protocol/json.js';
import { actionOf, type Outgoing } from '../protocol/outgoing.js';
import { toProblem, type Problem } from '../protocol/problem.js';
import { toSaid, type Ending } from '../protocol/vouching.js';
import type { Sender } from '../state/engine-core.js';
import type { Connection, Failure } from '../transport/connection.js';
import { CLOSED, failureOf, Fault } from '../transport/fault.js';
import { Letter } from './letter.js';
import type { Transcript } from './transcript.js';

/** What an outbox needs from its session. */
export interface OutboxHost {
  readonly transcript: Transcript;
  /** The connection, while it is started. */
  connection(): Connection | undefined;
  /** Whether the agent says when each turn ends. */
  vouched(): boolean;
  /** Runs `work` once all that the agent has said so far is applied. */
  inTurn(work: () => void): void;
  report(problem: Problem): void;
  /** A turn is over, or a letter has failed for this reason. */
  closed(id: string, failure?: Failure): void;
  changed(): void;
}

/** A turn that went wrong after its message had arrived. */
export interface Setback {
  turn: string;
  failure: Failure;
}

/** The user's messages that are on their way, being answered, or have failed. A control has one on its way at most. */
export class Outbox {
  /** By id, oldest first. */
  readonly letters = new Map<string, Letter>();
  /** The latest one, until it is dismissed or the user sends something. */
  setback?: Setback;
  #host: OutboxHost;
  /** Set while the server has asked us to wait. */
  #holdOff?: { failure: Failure; timer: ReturnType<typeof setTimeout> };

  constructor(host: OutboxHost) {
    this.#host = host;
  }

  /** Those that may not have arrived, and go again only when they are asked to. */
  get failed(): Letter[] {
    return [...this.letters.values()].filter(({ stage }) => stage === 'failed');
  }

  /** A control's latest letter. */
  of(control: string): Letter | undefined {
    return [...this.letters.values()].findLast(({ press }) => press?.control === control);
  }

  /** Sends a message. With the id of one that has failed, it is that one again. */
  post(message: Outgoing, metadata: JsonObject | undefined, sender: Sender, storable?: Outgoing): Letter {
    const letter = this.hold(message, metadata, sender);
    letter.storable = storable;
    const control = sender.press?.control;
    for (const other of this.letters.values()) {
      const isReplaced = control !== undefined && other !== letter && other.press?.control === control;
      if (isReplaced && other.replaceable) this.#takeBack(other);
    }
    const said = toSaid(letter.id, message);
    this.setback = undefined;
    this.#host.transcript.say(sender.words === undefined ? said : { ...said, text: sender.words });
    this.flush();
    return letter;
  }

  /** Adds a letter without sending it. */
  hold(message: Outgoing, metadata: JsonObject | undefined, sender: Sender): Letter {
    const letter = new Letter(message, metadata, sender, this.#host.changed);
    this.letters.delete(letter.id);
    this.letters.set(letter.id, letter);
    return letter;
  }

  /** Gives the connection each letter whose time has come, in order. */
  flush(): void {
    const connection = this.#host.connection();
    const busyControls = new Set<string>();
    let isBlocked = !connection;
    for (const letter of this.letters.values()) {
      if (letter.stage === 'failed') continue;
      const control = letter.press?.control;
      if (!letter.dispatched) {
        isBlocked ||= control !== undefined && busyControls.has(control);
        if (this.#holdOff) letter.reached('waiting', this.#holdOff.failure);
        else if (!isBlocked) {
          letter.dispatched = true;
          letter.sentOffline = globalThis.navigator?.onLine === false;
          letter.reached('sending');
          void this.follow(letter, () => connection!.send(this.#wireForm(letter), letter.metadata, letter));
        }
      }
      if (control !== undefined) busyControls.add(control);
    }
    this.#host.changed();
  }

  /** Sees a letter through `work`, which is the connection's part in its turn. */
  async follow(letter: Letter, work: () => unknown): Promise<void> {
    const attempt = ++letter.attempts;
    const conclude = (act: () => void) => this.#host.inTurn(() => attempt === letter.attempts && act());
    letter.dispatched = true;
    try {
      await work();
      conclude(() => this.#delivered(letter));
    } catch (error) {
      conclude(() => this.fail(letter, error));
    }
  }

  /** Puts letters back in the queue, each in its old place. That is safe only with an agent that vouches. */
  requeue(which: (letter: Letter) => boolean): void {
    for (const letter of this.letters.values()) {
      if (letter.vouched || letter.failure?.kind === 'refused' || !which(letter)) continue;
      letter.requeue();
      this.#host.transcript.turns.set(letter.id, { id: letter.id });
    }
  }

  /** Takes back a letter that has failed or is still waiting, with its row in the transcript. */
  withdraw(letter: Letter): void {
    if (this.#has(letter) && letter.replaceable) this.#takeBack(letter);
    this.flush();
  }

  /** Drops a letter that someone else has dealt with, and leaves its row. */
  forget(letter: Letter): void {
    this.letters.delete(letter.id);
    this.flush();
  }

  /** Ends a turn, whoever began it. */
  end(id: string, how: Ending, failure?: Failure): void {
    const { transcript } = this.#host;
    if (how !== 'done' && !this.#host.vouched()) transcript.closeTexts();
    this.#noteSetback(id, how, failure);
    transcript.end(id, how);
    this.finish(id, how, failure);
  }

  /** Lets go of a turn whose ending the transcript has already. */
  finish(id: string, how: Ending, failure?: Failure): void {
    const letter = this.letters.get(id);
    letter?.settle(!letter.withdrawn.aborted);
    this.letters.delete(id);
    this.#noteSetback(id, how, failure);
    this.#host.closed(id, failure);
    this.flush();
  }

  fail(letter: Letter, error: unknown): void {
    if (!this.#has(letter) || letter.vouched) return;
    const failure = failureOf(error);
    const hasArrived = letter.stage === 'arrived' || failure.kind === 'agent';
    const wasCut = hasArrived && failure.kind === 'network';
    const problem = toProblem(error, wasCut ? 'CONNECTION_ERROR' : 'SEND_FAILED');
    if (failure.retryAfter) this.#holdOffFor(failure);
    if (hasArrived) this.end(letter.id, wasCut ? 'interrupted' : 'failed', failure);
    else this.markFailed(letter, failure);
    this.#host.report({ ...problem, status: failure.status });
  }

  markFailed(letter: Letter, failure: Failure): void {
    const control = letter.press?.control;
    Object.assign(letter, { stage: 'failed', failure, dispatched: true });
    letter.settle(false);
    this.#host.transcript.turns.delete(letter.id);
    // Sending it again could put it after the control's newer action.
    if (control !== undefined && this.of(control) !== letter) this.#takeBack(letter);
    this.#host.closed(letter.id, failure);
    this.flush();
  }

  /** The connection has been closed, so nobody must go on waiting. */
  close(): void {
    clearTimeout(this.#holdOff?.timer);
    this.#holdOff = undefined;
    for (const letter of this.letters.values()) {
      if (letter.vouched) letter.settle(true);
      else if (!letter.dispatched) this.fail(letter, new Fault(CLOSED));
    }
  }

  /** Before 1.0 an action has no words on the wire, but an agent that vouches needs them for its transcript. */
  #wireForm({ message, sender: { words } }: Letter): Outgoing {
    const action = actionOf(message);
    if (!action || words === undefined || !this.#host.vouched()) return message;
    return { ...message, [message.action ? 'action' : 'userAction']: { ...action, userMessage: words } };
  }

  #noteSetback(turn: string, how: Ending, failure?: Failure): void {
    if (how !== 'failed' && how !== 'interrupted') return;
    this.setback = { turn, failure: failure ?? { kind: how === 'failed' ? 'agent' : 'network' } };
  }

  #has(letter: Letter): boolean {
    return this.letters.get(letter.id) === letter;
  }

  #delivered(letter: Letter): void {
    if (!this.#has(letter) || letter.stage === 'failed') return;
    letter.vouched ||= letter.stage === 'arrived' && this.#host.vouched();
    if (!letter.vouched) this.end(letter.id, letter.stage === 'stopped' || letter.stopping ? 'stopped' : 'done');
  }

  #takeBack(letter: Letter): void {
    const { transcript } = this.#host;
    this.letters.delete(letter.id);
    transcript.turns.delete(letter.id);
    transcript.remove(transcript.question(letter.id));
    letter.withdraw();
    letter.settle(false);
  }

  #holdOffFor(failure: Failure): void {
    clearTimeout(this.#holdOff?.timer);
    const release = () => {
      this.#holdOff = undefined;
      this.flush();
    };
    this.#holdOff = { failure, timer: setTimeout(release, Math.min(failure.retryAfter!, 2 ** 30)) };
  }
}
