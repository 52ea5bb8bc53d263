import { actionOf, isObject, randomId, type Ending, type JsonObject, type Outgoing } from '../../core.js';
import { followTurn } from '../serving/follow-turn.js';
import type { Hub, Visit } from '../serving/hub.js';
import { readCapabilities, readId, readMessage, readMessageId } from '../serving/incoming.js';
import { FAILURE, notAllowed, type Refusal } from '../limits.js';
import { asDelay } from '../timing.js';
import { readVisitor } from '../visitor.js';

/** One message as a protocol carries it. Nothing in it has been checked. */
export interface Arrival {
  conversationId: unknown;
  messageId?: unknown;
  message: JsonObject;
  /** Capabilities, data models and the visitor, under the names that A2A gives them. */
  metadata?: unknown;
}

/** What a client is told of a turn that did not end well. */
export const BAD_ENDINGS = {
  failed: FAILURE,
  stopped: 'The answer was stopped.',
  interrupted: 'The answer was interrupted.',
};

function capabilitiesIn(metadata: unknown) {
  const { a2uiClientCapabilities, a2uiRendererCapabilities } = isObject(metadata) ? metadata : ({} as JsonObject);
  const given = [a2uiClientCapabilities, a2uiRendererCapabilities].filter(isObject);
  return given.length ? readCapabilities(Object.fromEntries(given.flatMap(Object.entries))) : undefined;
}

/** An id that stands for some JSON, and gives none of it away. */
export async function idFrom(json: unknown): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify(json)));
  return [...new Uint32Array(digest, 0, 4)].map((word) => word.toString(16).padStart(8, '0')).join('');
}

/** An action that is sent again keeps its timestamp, so its content names it where its protocol has no id. */
async function idOf(message: Outgoing): Promise<string> {
  const action = actionOf(message);
  return action ? idFrom(action) : randomId();
}

/** A turn, for a protocol in which the agent speaks only in reply to a request. */
export class Exchange {
  #hub: Hub;
  #request: Request;
  #visit: Visit;

  private constructor(
    hub: Hub,
    request: Request,
    visit: Visit,
    readonly turn: string,
  ) {
    this.#hub = hub;
    this.#request = request;
    this.#visit = visit;
  }

  /** Checks and stores a message. One whose id is known is not run again, and leads to its first turn. */
  static async begin(hub: Hub, request: Request, arrival: Arrival): Promise<Exchange> {
    const { message, metadata } = arrival;
    const asksForFirstUi = !Object.keys(message).length;
    const input = asksForFirstUi ? { message: {}, dataModels: {} } : readMessage({ ...message, metadata });
    const id = readId(arrival.conversationId, "A conversation's id");
    const turn = readMessageId(arrival.messageId) ?? (await idOf(input.message));
    const visitor = isObject(metadata) ? readVisitor(metadata) : undefined;
    const address = { id, capabilities: capabilitiesIn(metadata), visitor, ifMissing: 'create' as const };
    const visit = await hub.admit(request, address, input.message);
    await visit.conversation.take(turn, input, visit.user);
    return new Exchange(hub, request, visit, turn);
  }

  /** A turn that began earlier, perhaps on another process. */
  static async find(hub: Hub, request: Request, id: string, turn: string, ifMissing: Refusal): Promise<Exchange> {
    const visit = await hub.admit(request, { id, ifMissing });
    if (!visit.conversation.ledger.receipts.has(turn)) throw ifMissing;
    return new Exchange(hub, request, visit, turn);
  }

  get conversationId(): string {
    return this.#visit.conversation.id;
  }

  /** Undefined while the turn is running or waiting. */
  get ending(): Ending | undefined {
    return this.#visit.conversation.ledger.receipts.get(this.turn)?.how;
  }

  /** The messages that draw a surface as it now stands. */
  standing(surfaceId: string): JsonObject[] {
    return this.#visit.conversation.ledger.history.surfaces.get(surfaceId)?.messages() ?? [];
  }

  stop(): Promise<void> {
    return this.#visit.conversation.stop(this.turn);
  }

  /** For protocols whose only Stop is to drop the request. That may be a fault of the network, so an action goes on. */
  dropped(): void {
    const job = this.#visit.conversation.ledger.jobs.get(this.turn);
    if (job && job.kind !== 'action') this.stop().catch(() => {});
  }

  /**
   * Gives `hear` what was pushed since the last reply, and the turn's outputs from its start: all so far before it
   * returns. Resolves to the turn's ending.
   */
  async follow(hear: (outputs: JsonObject[]) => void, signal: AbortSignal): Promise<Ending> {
    const { journal, ledger } = this.#visit.conversation;
    const hasPushes = () => ledger.heard !== null && ledger.pushed > ledger.heard;
    const since = hasPushes() ? (ledger.heard ?? undefined) : undefined;
    const revoked = new AbortController();
    const confirm = () => this.#confirm().catch((error) => revoked.abort(error));
    const heartbeat = setInterval(confirm, asDelay(this.#hub.limits.heartbeat));
    try {
      const how = await followTurn(this.#visit, this.turn, hear, AbortSignal.any([signal, revoked.signal]), since);
      if (hasPushes()) void journal.insist({ type: 'heard', position: journal.position });
      return how;
    } finally {
      clearInterval(heartbeat);
    }
  }

  async #confirm(): Promise<void> {
    if ((await this.#hub.authorize(this.#request)) !== this.#visit.user) throw notAllowed();
  }
}

/** Joins the pieces of each chat message, and leaves out activities. */
export function wholeOutputs(outputs: JsonObject[]): JsonObject[] {
  const whole = new Map<unknown, JsonObject>();
  for (const output of outputs) {
    const { text, id, replace } = output;
    if (typeof text === 'string') whole.set(id, { id, text: replace ? text : (whole.get(id)?.text ?? '') + text });
    else if (!('activity' in output)) whole.set(output, output);
  }
  return [...whole.values()];
}
