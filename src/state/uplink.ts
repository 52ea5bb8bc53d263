import { randomId, toJson, trim, type JsonObject } from '../protocol/json.js';
import { limitError } from '../protocol/limits.js';
import { fromUser, writeAction, writeCall, writeError } from '../protocol/outgoing.js';
import type { Action, AgentCall, FunctionResponse, Outgoing } from '../protocol/outgoing.js';
import type { Path } from '../protocol/pointer.js';
import { A2uiError, quote, type Problem } from '../protocol/problem.js';
import { describeOutgoing } from '../protocol/traffic.js';
import type { Dialect } from '../protocol/versions.js';
import type { Edit } from './edits.js';
import type { EngineCore, Sender } from './engine-core.js';
import { pressOf, type Press } from './presses.js';
import { sharedModels } from './shared-models.js';
import type { Origin, Surface } from './surface.js';

/** The same action within this many milliseconds, with no word from the agent between, is a repeat. */
const REPEAT_TIME = 500;
/** The agent hears this many errors between two things that the user does, and then one a minute. */
const ERROR_BURST = 10;
const ERROR_INTERVAL = 60_000;

interface RecentPress {
  values: string;
  busy?: Promise<unknown>;
  /** Resolves when the agent has spoken, or the time for a repeat is over. */
  quieted: Promise<void>;
  quiet(): void;
}

const unsend = (edits: Edit[]) => edits.forEach((edit) => (edit.sent = false));

/** Everything that goes to the agent. */
export class Uplink {
  /** The presses that would be repeated now, by their controls. */
  #recent = new Map<string, RecentPress>();
  /** What is known of recent actions, for a host that holds one back and sends it later. */
  #held = new Map<string, { reads: Path[]; press: Press }>();
  /** The surfaces whose models the last message had no room for. */
  #omitted = new Set<string>();
  #told = new Set<string>();
  #lastTold = 0;
  #calls = new Map<string, (response: FunctionResponse) => void>();

  constructor(readonly engine: EngineCore) {}

  /** The agent has said something. */
  heard(): void {
    for (const { quiet } of this.#recent.values()) quiet();
  }

  /** Resolves when the control is no longer busy. `item` is its row, as `pressOf` takes it. */
  act(surface: Surface, action: Action, reads: Path[], origin: Origin, item?: Path): Promise<unknown> {
    const press = pressOf(surface, action, item);
    const earlier = this.#earlier(press);
    const isSecondClick = !!item && !press.isChoice && origin.isSecondClick?.();
    if (isSecondClick) return Promise.resolve();
    if (earlier) return earlier();
    trim(this.#held.set(action.sourceComponentId + action.timestamp, { reads, press }), 16);
    const recent = this.#noteRecent(press);
    // A listener that answers at once, by pushing, already counts the edits as seen.
    const edits = surface.edits.take(reads, true);
    const wanted = this.engine.emit('action', action, origin);
    if (this.#recent.get(press.control) === recent) unsend(edits);
    if (!wanted) return Promise.resolve();
    const sent = this.send(writeAction(surface.dialect, action), { origin, words: action.userMessage });
    return (recent.busy = Promise.all([sent, recent.quieted]));
  }

  /** If this press adds nothing to the control's last one, gives the function that goes on with that. */
  #earlier({ control, values, isChoice }: Press): (() => Promise<unknown>) | undefined {
    const pending = this.engine.host.pending?.(control);
    const recent = this.#recent.get(control);
    if (recent?.values === values) return () => recent.busy ?? Promise.resolve();
    if (!pending) return;
    const isNews = pending.press?.values !== values && (isChoice || pending.replaceable);
    return isNews ? undefined : pending.insist;
  }

  #noteRecent({ control, values }: Press): RecentPress {
    this.#recent.get(control)?.quiet();
    let resolve: () => void;
    const timer = setTimeout(() => recent.quiet(), REPEAT_TIME);
    const recent: RecentPress = {
      values,
      quieted: new Promise((done) => (resolve = done)),
      quiet: () => {
        clearTimeout(timer);
        this.#recent.delete(control);
        resolve();
      },
    };
    this.#recent.set(control, recent);
    return recent;
  }

  /** Resolves to whether the message was delivered. */
  async send(message: Outgoing, sender: Sender = {}): Promise<boolean> {
    const { engine } = this;
    const { type, surfaceId, action } = describeOutgoing(message);
    const held = action && this.#held.get(action.sourceComponentId + action.timestamp);
    const surfaces = [...engine.surfaces.values()];
    const shared = sharedModels(surfaces, surfaceId);
    const { metadata } = shared;
    const readOn = (surface: Surface): Path[] => {
      if (shared.surfaces.has(surface)) return [[]];
      return held && surface.id === surfaceId ? held.reads : [];
    };
    const sent = fromUser(message) ? surfaces.flatMap((surface) => surface.edits.take(readOn(surface))) : [];
    if (fromUser(message)) {
      this.#told.clear();
      engine.endReplay();
    }
    this.#warnOfOmitted(shared.omitted);
    engine.emit('send', metadata ? { ...message, metadata } : message, sender.origin);
    engine.trace({
      direction: 'out',
      protocolVersion: message.version,
      surfaceId,
      messageType: type,
      actionName: action?.name,
    });
    const delivered = await engine.host.deliver(message, metadata, { press: held?.press, ...sender });
    if (!delivered) unsend(sent);
    return delivered;
  }

  #warnOfOmitted(ids: string[]): void {
    const news = ids.filter((id) => !this.#omitted.has(id));
    this.#omitted = new Set(ids);
    if (!news.length) return;
    const message = `The message has no room for the data models of ${news.map(quote).join(', ')}.`;
    this.engine.report({ code: 'LIMIT_EXCEEDED', message, severity: 'warning' });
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
