import { capabilityMetadata } from '../protocol/bindings.js';
import { withoutFileContent } from '../protocol/files.js';
import { randomId, type JsonObject } from '../protocol/json.js';
import { actionOf, fromUser, type Outgoing } from '../protocol/outgoing.js';
import { AgUiClient, type RunIds } from './ag-ui/client.js';
import { catalogContext } from './ag-ui/context.js';
import { userMessage, withoutLooseEnds, type Message } from './ag-ui/history.js';
import { readInterrupt, resumption, type Expected } from './ag-ui/interrupts.js';
import { Run, type Thread } from './ag-ui/run.js';
import { UserFiles } from './ag-ui/user-files.js';
import type { Delivery, Link, TransportOptions } from './connection.js';
import { failureOf } from './fault.js';
import { recall } from './memory.js';
import { isAnswer, Questions, questionWords, type Answered, type Asked } from './questions/questions.js';
import type { Wire } from './stream.js';
import type { Adapter } from './turns.js';

interface State extends Thread, RunIds {
  questions: Asked<Expected>[];
  /** The messages of the user's run while it is under way, which a reload must not lose. */
  unfinished?: Message[];
}

/** What makes one run differ from another. */
interface RunRequest {
  /** What the user typed or pressed. */
  message?: Message;
  /** The server adds the message for this run itself, so it is sent only with later ones. */
  isAddedByServer?: boolean;
  answers?: Answered<Expected>[];
  props?: JsonObject;
  /** A function call or response, which may run beside the user's turn. */
  isAside?: boolean;
  delivery?: Delivery;
}

/** An agent may meet each refusal with another question. */
const MOST_DISMISSALS = 3;

function stateOf(link: Link): State {
  const state = recall<Omit<State, 'state'>>(link, { history: [], activities: {}, questions: [] }) as State;
  state.state ??= {};
  return state;
}

class AgUiAdapter implements Adapter {
  #client: AgUiClient;
  #errors: Outgoing[] = [];
  #files = new UserFiles();

  constructor(options: TransportOptions) {
    this.#client = new AgUiClient(options);
  }

  async open(link: Link): Promise<void> {
    if (!link.conversationId) link.identify(randomId());
  }

  async exchange(
    link: Link,
    signal: AbortSignal,
    outgoing: Outgoing,
    dataModels: JsonObject | undefined,
    delivery: Delivery,
  ): Promise<void> {
    // A run that only held an error would make most agents answer the last message again, so errors wait for one.
    if (outgoing.error && !outgoing.error.functionCallId) return void this.#errors.push(outgoing);
    if (!fromUser(outgoing))
      return this.#run(link, signal, { props: { ...dataModels, a2uiMessage: outgoing }, isAside: true, delivery });

    const state = stateOf(link);
    this.#keepUnfinished(state, delivery.id);
    const questions = new Questions(link, state.questions);
    if (isAnswer(outgoing))
      return questions.answer(outgoing, (answers) => this.#run(link, signal, { answers, props: dataModels, delivery }));

    // LangGraph ignores a message that comes with a resumption, so each gets a run of its own.
    for (let round = 0; questions.areOpen; round++)
      await questions.skip(round < MOST_DISMISSALS ? (answers) => this.#dismiss(link, signal, answers) : undefined);
    signal.throwIfAborted();
    state.history = withoutLooseEnds(state.history);
    const userAction = actionOf(withoutFileContent(outgoing));
    this.#files.note(delivery.id, outgoing);
    await this.#run(link, signal, {
      message: userMessage(delivery.id, delivery.storable ?? outgoing),
      // Activities come from the A2UI middleware, which tells the model of an action, though only once.
      isAddedByServer: !!userAction && Object.keys(state.activities).length > 0 && !this.#files.has(delivery.id),
      props: { ...dataModels, ...(userAction && { a2uiAction: { userAction } }) },
      delivery,
    });
  }

  /** A run that a reload cut short counts as stopped, unless its message is now being sent again. */
  #keepUnfinished(state: State, messageId: string): void {
    const isRetry = state.unfinished?.[0]?.id === messageId;
    if (state.unfinished && !isRetry) state.history = [...state.history, ...state.unfinished];
    state.unfinished = undefined;
  }

  /** Tells the agent that its questions go unanswered. If it has forgotten them, that is just as good. */
  async #dismiss(link: Link, signal: AbortSignal, answers: Answered<Expected>[]): Promise<void> {
    try {
      await this.#run(link, signal, { answers });
    } catch (error) {
      if (failureOf(error).kind !== 'agent') throw error;
    }
  }

  /** A run joins the history if it ends or is stopped. One that fails leaves no trace, so that Retry adds it once. */
  async #run(link: Link, signal: AbortSignal, wanted: RunRequest): Promise<void> {
    const state = stateOf(link);
    const run = new Run(link, state, wanted.message ? [wanted.message] : []);
    const handle = (event: Wire) => {
      if (event?.type === 'RUN_STARTED' && !wanted.isAside) state.unfinished = run.added;
      if (event?.type !== 'RUN_ERROR') wanted.delivery?.reached('arrived');
      run.handle(event);
    };
    try {
      const ids = wanted.isAside ? { threadId: state.threadId } : state;
      await this.#client.run(link, signal, ids, this.#input(link, state, wanted), {
        value: handle,
        isOver: () => run.isOver,
      });
    } catch (error) {
      const wasStopped = signal.aborted && !link.signal.aborted;
      if (!wasStopped) throw error;
    } finally {
      if (!wanted.isAside && !link.signal.aborted) state.unfinished = undefined;
    }
    state.history = run.messages;
    const questions = new Questions(link, state.questions);
    if (!run.isOver || questions.areOpen) return;
    for (const interrupt of run.interrupts)
      questions.ask(...readInterrupt(interrupt, state.history, questionWords(link).askAnswer));
  }

  #input(link: Link, { history, state }: State, { message, isAddedByServer, answers, props }: RunRequest) {
    const { resume, command } = answers ? resumption(answers) : ({} as JsonObject);
    const a2uiErrors = this.#errors.length ? this.#errors.splice(0) : undefined;
    return {
      protocolVersion: '1.0',
      state,
      messages: (message && !isAddedByServer ? [...history, message] : history).map(this.#files.fill),
      tools: [],
      context: [catalogContext(link)],
      forwardedProps: { ...capabilityMetadata(link.capabilities()), ...link.visitor(), ...props, a2uiErrors, command },
      resume,
    };
  }
}

/** AG-UI, by the conventions of `@ag-ui/a2ui-middleware`. */
export const agUi = (options: TransportOptions): Adapter => new AgUiAdapter(options);
