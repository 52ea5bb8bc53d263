import { randomId, toJson, trim, type JsonObject } from '../protocol/json.js';
import { limitError } from '../protocol/limits.js';
import { actionOf, fromUser, writeAction, writeCall, writeDataModels, writeError } from '../protocol/outgoing.js';
import type { Action, AgentCall, FunctionResponse, Outgoing } from '../protocol/outgoing.js';
import type { Path } from '../protocol/pointer.js';
import { A2uiError, type Problem } from '../protocol/problem.js';
import type { Dialect } from '../protocol/versions.js';
import type { Edit } from './edits.js';
import type { EngineCore } from './engine-core.js';
import type { Surface } from './surface.js';

/** The same action within this many milliseconds, with no word from the agent between, is a double click. */
const REPEAT_TIME = 500;
/** The agent hears this many errors between two things that the user does, and then one a minute. */
const ERROR_BURST = 10;
const ERROR_INTERVAL = 60_000;

const unsend = (edits: Edit[]) => edits.forEach((edit) => (edit.sent = false));

/** Everything that goes to the agent. */
export class Uplink {
  /** Actions that would be repeats now, each with the function that ends that. */
  #recent = new Map<string, { quiet(): void; busy: Promise<unknown> }>();
  /** What recent actions read, for a host that holds one back and sends it later. */
  #reads = new Map<string, Path[]>();
  #told = new Set<string>();
  #lastTold = 0;
  #calls = new Map<string, (response: FunctionResponse) => void>();

  constructor(readonly engine: EngineCore) {}

  /** The agent has said something. */
  heard(): void {
    for (const { quiet } of this.#recent.values()) quiet();
  }

  act(surface: Surface, action: Action, reads: Path[], origin: object): Promise<unknown> {
    const key = JSON.stringify([surface.id, action.sourceComponentId, action.name, action.context]);
    const repeated = this.#recent.get(key);
    if (repeated) return repeated.busy;
    trim(this.#reads.set(action.sourceComponentId + action.timestamp, reads), 16);
    const entry = { quiet() {}, busy: Promise.resolve() as Promise<unknown> };
    const answered = new Promise<void>((resolve) => {
      const timer = setTimeout(() => entry.quiet(), REPEAT_TIME);
      entry.quiet = () => (clearTimeout(timer), this.#recent.delete(key), resolve());
    });
    this.#recent.set(key, entry);
    // A listener that answers at once, by pushing, already counts the edits as seen.
    const edits = surface.edits.take(reads, true);
    const wanted = this.engine.emit('action', action, origin);
    if (this.#recent.has(key)) unsend(edits);
    if (wanted) entry.busy = Promise.all([this.send(writeAction(surface.dialect, action), origin), answered]);
    return entry.busy;
  }

  /** Resolves to whether the message was delivered. */
  async send(message: Outgoing, origin?: object): Promise<boolean> {
    const { engine } = this;
    const action = actionOf(message);
    const surfaces = [...engine.surfaces.values()];
    const shared = surfaces.filter((surface) => surface.sendDataModel);
    const metadata = toJson(
      writeDataModels(shared.map(({ id, dialect, model }) => ({ id, dialect, data: model.peek([]) }))),
    );
    const read = (surface: Surface) =>
      surface.sendDataModel
        ? [[]]
        : (surface.id === action?.surfaceId && this.#reads.get(action.sourceComponentId + action.timestamp)) || [];
    const sent = fromUser(message) ? surfaces.flatMap((surface) => surface.edits.take(read(surface))) : [];
    if (fromUser(message)) {
      this.#told.clear();
      engine.endReplay();
    }
    const [messageType] = Object.keys(message).filter((key) => key !== 'version');
    const { surfaceId } = (action ?? message.error ?? message.callAgentFunction ?? {}) as { surfaceId?: string };
    engine.emit('send', metadata ? { ...message, metadata } : message, origin);
    engine.trace({
      direction: 'out',
      protocolVersion: message.version,
      surfaceId,
      messageType,
      actionName: action?.name,
    });
    const delivered = await engine.host.deliver(message, metadata);
    if (!delivered) unsend(sent);
    return delivered;
  }

  /** Tells the agent of a fault, unless it has heard of it, or of too many. */
  tell(dialect: Dialect, problem: Problem, functionCallId?: string): void {
    const key = JSON.stringify([problem, functionCallId]);
    if (this.#told.has(key) || (this.#told.size >= ERROR_BURST && Date.now() - this.#lastTold < ERROR_INTERVAL)) return;
    trim(this.#told.add(key), 256);
    this.#lastTold = Date.now();
    void this.send(writeError(dialect, problem, functionCallId));
  }

  call(surface: Surface, call: AgentCall, done: AbortSignal): Promise<unknown> {
    const { limits } = this.engine;
    if (this.#calls.size >= limits.pendingCalls) throw limitError('pendingCalls', limits);
    const id = randomId();
    done.addEventListener('abort', () => this.#calls.delete(id));
    return new Promise((resolve, reject) => {
      const fail = (reason: string) =>
        reject(new A2uiError('EXPRESSION_ERROR', `The agent function "${call.name}" failed: ${reason}`));
      this.#calls.set(id, ({ value, error }) => (error ? fail(`${error.code}, ${error.message}`) : resolve(value)));
      // Later, so that no listener runs in the middle of an evaluation.
      queueMicrotask(
        async () =>
          done.aborted ||
          (await this.send(writeCall(surface.dialect, surface.id, id, toJson(call)))) ||
          fail('it was not delivered.'),
      );
    });
  }

  /** An answer with an unknown id is ignored. */
  answer(response: JsonObject): void {
    this.#calls.get(response.functionCallId as string)?.(response as unknown as FunctionResponse);
  }
}
