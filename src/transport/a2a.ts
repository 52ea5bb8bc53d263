import { randomId, type JsonObject } from '../protocol/json.js';
import { fromUser, type Outgoing } from '../protocol/outgoing.js';
import { A2aClient, partsOf } from './a2a/client.js';
import { confirmationPart, confirmationsIn } from './a2a/confirmations.js';
import { discover, type Endpoint } from './a2a/discovery.js';
import { newTaskRecord, type TaskRecord } from './a2a/reply.js';
import { TaskTurn } from './a2a/turn.js';
import { isWaiting, type Part } from './a2a/wire.js';
import type { Delivery, Link, TransportOptions } from './connection.js';
import { dropped } from './fault.js';
import { recall } from './memory.js';
import { isAnswer, Questions, type Answered, type Asked } from './questions/questions.js';
import { codeOf } from './rpc.js';
import { untracked, type Adapter } from './turns.js';

interface State {
  /** The task that waits for the user, and that the next message continues. A finished one would refuse it. */
  waiting?: TaskRecord;
  /** The task of the user's last message, for as long as it is read. */
  running?: TaskRecord;
  questions: Asked<string>[];
  flatCapabilities: boolean;
}

interface Sending {
  link: Link;
  signal: AbortSignal;
  outgoing: Outgoing;
  dataModels?: JsonObject;
  delivery: Delivery;
}

/** How versions 0.5 to 0.7 of the Python A2UI SDK refuse what later ones require, before any model is asked. */
const WANTS_FLAT_CAPABILITIES = /Invalid client capabilities format/;

const stateOf = (link: Link) => recall<State>(link, { questions: [], flatCapabilities: false });

class A2aAdapter implements Adapter {
  #options: TransportOptions;
  #endpoint: Endpoint;
  /** The last turn that could be waiting for a sign-in. */
  #watched?: TaskTurn;

  constructor(options: TransportOptions) {
    this.#options = options;
    this.#endpoint = { url: options.url };
  }

  async open(link: Link): Promise<void> {
    this.#endpoint = await discover(this.#options, link);
    const { waiting } = stateOf(link);
    if (waiting?.state !== 'auth-required') return;
    this.#watched = this.#turn(link, waiting);
    this.#watched.run(link.signal).catch(() => {});
  }

  async exchange(
    link: Link,
    signal: AbortSignal,
    outgoing: Outgoing,
    dataModels: JsonObject | undefined,
    delivery: Delivery,
  ): Promise<void> {
    const sending = { link, signal, outgoing, dataModels, delivery };
    const questions = new Questions(link, stateOf(link).questions);
    const confirm = (answers: Answered<string>[], as = delivery) =>
      this.#send({ ...sending, delivery: as }, answers.map(confirmationPart));
    if (isAnswer(outgoing)) return questions.answer(outgoing, confirm);
    if (fromUser(outgoing)) await questions.skip((answers) => confirm(answers, untracked()));
    await this.#send(sending, partsOf(outgoing));
  }

  async follow(link: Link, signal: AbortSignal): Promise<void> {
    const { running } = stateOf(link);
    if (!running?.id) throw dropped();
    link.replay();
    await this.#run(link, this.#turn(link, running), signal);
  }

  async #send(sending: Sending, parts: Part[], messageId = sending.delivery.id): Promise<void> {
    const { link, signal, outgoing, dataModels, delivery } = sending;
    const state = stateOf(link);
    const isAside = !!outgoing.error || !!outgoing.callAgentFunction;
    const continued = isAside ? undefined : state.waiting;
    const record = Object.assign(continued ?? newTaskRecord(), { passages: [] });
    const turn = this.#turn(link, record, { isAside, isQuiet: !!outgoing.error, delivery });
    if (fromUser(outgoing)) {
      this.#watched?.leave();
      this.#watched = turn;
      state.running = record;
    }
    const { flatCapabilities } = state;
    const ids = { messageId, contextId: link.conversationId, taskId: continued?.id };
    try {
      await this.#run(link, turn, signal, this.#client(link).write({ ...ids, parts, dataModels, flatCapabilities }));
    } catch (error) {
      const taskIsGone = continued && !turn.hasArrived && codeOf(error) !== undefined;
      const needsFlat = !flatCapabilities && WANTS_FLAT_CAPABILITIES.test((error as Error).message);
      if (continued && (taskIsGone || signal.aborted)) state.waiting = undefined;
      if (needsFlat) state.flatCapabilities = true;
      // Either way the agent refused the message before acting on it.
      if (taskIsGone || needsFlat) return this.#send(sending, parts, needsFlat ? randomId() : messageId);
      throw error;
    }
  }

  async #run(link: Link, turn: TaskTurn, signal: AbortSignal, message?: JsonObject): Promise<void> {
    await turn.run(signal, message);
    const state = stateOf(link);
    if (state.running === turn.record) state.running = undefined;
    if (!turn.awaitsInput) return;
    const questions = new Questions(link, state.questions);
    for (const [question, callId] of confirmationsIn(turn.status?.message?.parts)) questions.ask(question, callId);
  }

  #client(link: Link): A2aClient {
    return new A2aClient(this.#options, link, this.#endpoint);
  }

  #turn(link: Link, record: TaskRecord, { isAside, isQuiet, delivery }: TurnKind = {}): TaskTurn {
    const state = stateOf(link);
    const updated = (contextId?: string) => {
      delivery?.reached('arrived');
      if (contextId && contextId !== link.conversationId) link.identify(contextId);
      if (isAside) return;
      if (isWaiting(record.state ?? '')) state.waiting = record;
      else if (state.waiting?.id === record.id) state.waiting = undefined;
    };
    return new TaskTurn(link, this.#client(link), record, { isQuiet, updated });
  }
}

interface TurnKind {
  /** It has a task of its own, which no later message continues. */
  isAside?: boolean;
  isQuiet?: boolean;
  delivery?: Delivery;
}

/** The Agent2Agent protocol, 0.3 and 1.0. */
export const a2a = (options: TransportOptions): Adapter => new A2aAdapter(options);
