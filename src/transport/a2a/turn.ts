import { fill } from '../../i18n/words.js';
import { randomId, type JsonObject } from '../../protocol/json.js';
import { markdownLink } from '../drawing.js';
import { followTurn } from '../backoff.js';
import type { Link } from '../connection.js';
import { Errand } from '../errand.js';
import { agentFailed, faultOf, isPassing } from '../fault.js';
import { questionWords } from '../questions/questions.js';
import { codeOf } from '../rpc.js';
import type { A2aClient, Method } from './client.js';
import { signInUrlIn, wordsIn } from './parts.js';
import { Reply, type TaskRecord } from './reply.js';
import { isFinished, isWaiting, stateOf, type TaskStatus, type Update } from './wire.js';

const UNSUPPORTED = -32004;

/** How many times the `silentTask` limit a task may be silent for, when nothing suggests a crash. */
const PATIENCE = 10;

export interface TurnOptions {
  /** What the agent says about a renderer error is not for the user. */
  isQuiet?: boolean;
  /** Called after each update, when the record has its task's id and state. */
  updated(contextId?: string): void;
}

/** Follows one task, from a message or after a reload, until it ends or waits for input. */
export class TaskTurn {
  readonly record: TaskRecord;
  status?: TaskStatus;
  hasArrived = false;
  #link: Link;
  #client: A2aClient;
  #options: TurnOptions;
  #reply: Reply;
  #errand?: Errand;
  #isOver = false;
  #startedAt = Date.now();
  #timer?: ReturnType<typeof setTimeout>;
  #patience: number;
  #ending?: 'silent' | 'left';

  constructor(link: Link, client: A2aClient, record: TaskRecord, options: TurnOptions) {
    this.#link = link;
    this.#client = client;
    this.record = record;
    this.#options = options;
    this.#reply = new Reply(link, record, !!options.isQuiet);
    this.#patience = link.limits.silentTask * PATIENCE;
  }

  get awaitsInput(): boolean {
    return stateOf(this.status) === 'input-required';
  }

  /**
   * Sends `message`, or without one picks the task up. If the agent asks the user to sign in, this resolves, and
   * the task is watched for the answer that follows.
   */
  run(signal: AbortSignal, message?: JsonObject): Promise<void> {
    this.#errand = new Errand(this.#link.signal, (errandSignal) => this.#follow(errandSignal, message));
    return this.#errand.attend(signal);
  }

  /** Stops watching the task, and leaves it as it is. */
  leave(): void {
    this.#ending = 'left';
    this.#errand?.abort();
  }

  async #follow(signal: AbortSignal, message?: JsonObject): Promise<void> {
    const step = async (isResuming: boolean) => {
      await (message && !isResuming ? this.#send(message, signal) : this.#pickUp(signal));
      const state = stateOf(this.status);
      return this.#isOver || isFinished(state) || state === 'input-required';
    };
    this.#awaitNews();
    try {
      await followTurn(signal, step, () => this.record.id && (this.hasArrived || !message));
    } catch (error) {
      if (this.#ending === 'silent') throw agentFailed('its task has gone silent. It may have crashed.');
      // Dropping the request leaves the task running.
      const wasStopped = signal.aborted && !this.#ending && !this.#link.signal.aborted;
      if (wasStopped && this.record.id) this.#client.cancel(this.record.id);
      throw error;
    } finally {
      clearTimeout(this.#timer);
    }
    this.#reply.end();
    this.#checkOutcome();
  }

  async #send(message: JsonObject, signal: AbortSignal): Promise<void> {
    if (!this.#client.canStream) return this.#call('send', { message }, signal);
    try {
      await this.#call('stream', { message }, signal);
    } catch (error) {
      if (!this.hasArrived && codeOf(error) === UNSUPPORTED) return await this.#call('send', { message }, signal);
      this.#suspectCrash();
      throw error;
    }
    this.#suspectCrash();
  }

  async #pickUp(signal: AbortSignal): Promise<void> {
    const { id } = this.record;
    try {
      if (this.#client.canStream) return await this.#call('subscribe', { id }, signal);
    } catch (error) {
      // An agent may refuse to stream a task that has finished.
      if (signal.aborted || isPassing(error)) throw error;
    }
    // Without a length, 0.3 returns no history.
    await this.#call('get', { id, historyLength: 1000 }, signal);
  }

  #call(method: Method, params: JsonObject, signal: AbortSignal): Promise<void> {
    const update = (event: Update) => this.#update(event, method);
    return this.#client.call(method, params, signal, { update, isOver: () => this.#isOver });
  }

  #update(event: Update, method: Method): void {
    const record = this.record;
    const newsBefore = this.#reply.news;
    const state = stateOf(event.status);
    const isNewState = state !== '' && state !== stateOf(this.status);
    // A continued task opens with the state that it was left in.
    const isOldState = method === 'stream' && !!event.id && !this.hasArrived && isWaiting(state);
    this.hasArrived = true;
    this.status = event.status ?? this.status;
    record.id ??= event.taskId || event.id;
    if (state) record.state = state;
    this.#options.updated(event.contextId);
    this.#reply.show(event);

    const needsSignIn = state === 'auth-required' && !isOldState;
    const endsTurn = event.final || isFinished(state) || (state === 'input-required' && !isOldState);
    this.#isOver ||= !needsSignIn && (!!event.parts || !!endsTurn);
    const isNews = this.#reply.news > newsBefore;
    if (needsSignIn) this.#awaitSignIn(isNews);
    if (isNews || isNewState || !event.id) this.#awaitNews();
  }

  #awaitSignIn(isNews: boolean): void {
    const parts = this.status?.message?.parts;
    const url = signInUrlIn(parts?.map(({ data, metadata }) => [metadata, data]));
    const words = wordsIn(parts);
    if (!url && !words) throw faultOf('signed-out', 'The agent wants the user to sign in, and does not say where.');
    this.#reply.end();
    if (isNews && url && !words.includes(url)) {
      const label = fill(questionWords(this.#link).askSignIn, { host: new URL(url).host });
      this.#link.text(markdownLink(label, url), randomId());
    }
    this.#patience = this.#link.limits.silentTask * PATIENCE * 2;
    this.#errand?.release();
  }

  /**
   * The stream has ended before its task. A crashed task stays `working` for good, and looks like one that lost its
   * connection, so only time tells them apart. A task that has already run long is given longer.
   */
  #suspectCrash(): void {
    if (this.record.state === 'auth-required') return;
    const earned = Math.max(this.#link.limits.silentTask, 3 * (Date.now() - this.#startedAt));
    this.#awaitNews(Math.min(earned, this.#patience));
  }

  #awaitNews(patience = this.#patience): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#ending = 'silent';
      this.#errand?.abort();
    }, patience);
  }

  /** A refusal is an answer if it comes with words. */
  #checkOutcome(): void {
    const state = stateOf(this.status);
    const words = wordsIn(this.status?.message?.parts);
    if (state === 'failed' || (state === 'rejected' && !words)) throw agentFailed(words || state);
  }
}
