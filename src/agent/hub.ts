import { actionOf, randomId, type Outgoing } from '../core.js';
import { Conversation, type ConversationHost } from './conversation.js';
import { readHandshake, readMessage } from './incoming.js';
import type { Listener } from './journal.js';
import { Refusal, SERVING_LIMITS, type ServingLimits } from './limits.js';
import { Store } from './store.js';
import type { Agent } from './turn.js';

export interface HandlerOptions {
  /** Origins whose pages may connect, besides the agent's own. `*` allows any, without cookies. */
  origins?: string[];
  /**
   * Runs for each connection, and again for each message once that is known to be well formed. Return false to refuse,
   * true to allow, or a user's id: the agent then gets it as `turn.user`, and nobody else can join the conversation.
   */
  authorize?(request: Request, message?: Outgoing): Verdict | Promise<Verdict>;
  /** Also accept actions that this agent never offered, such as those of a surface that the page drew itself. */
  anyAction?: boolean;
  limits?: Partial<ServingLimits>;
  /** Hears what the agent throws. The default logs it. */
  onError?(error: unknown): void;
}

type Verdict = string | boolean | null | undefined;

/** What HTTP and WebSocket share: who may come in, and the conversations that they reach. */
export class Hub implements ConversationHost {
  readonly limits: ServingLimits;
  readonly conversations: Store<Conversation>;
  readonly onError: (error: unknown) => void;
  #options: HandlerOptions;
  #origins: string[];

  constructor(
    readonly agent: Agent,
    options: HandlerOptions,
  ) {
    this.#options = options;
    this.#origins = (options.origins ?? []).map((origin) => (origin === '*' ? origin : new URL(origin).origin));
    this.limits = { ...SERVING_LIMITS, ...options.limits };
    this.onError = options.onError ?? console.error;
    this.conversations = new Store(this.limits, {
      inUse: (conversation) => conversation.journal.listeners.size > 0,
      end: (conversation) => conversation.end(),
    });
  }

  /** The CORS headers for a request. Throws if its origin is not allowed. */
  cors({ headers, url }: Request): Record<string, string> {
    const origin = headers.get('Origin');
    // A proxy may have changed the scheme or the host, and then only the browser can tell.
    const site = headers.get('Sec-Fetch-Site');
    if (!origin || (site ? site === 'same-origin' : origin.split('://')[1] === new URL(url).host)) return {};
    if (origin !== 'null' && this.#origins.includes(origin))
      return { 'Access-Control-Allow-Origin': origin, 'Access-Control-Allow-Credentials': 'true' };
    if (this.#origins.includes('*')) return { 'Access-Control-Allow-Origin': '*' };
    throw new Refusal(403, 'This origin is not among the agent\'s "origins".');
  }

  /** The conversation that a request may use. One with no id is `passing`: no later request can find it. */
  async admit(request: Request, message?: Outgoing): Promise<{ conversation: Conversation; passing: boolean }> {
    const { id, capabilities } = readHandshake(request.url);
    const user = await this.#authorize(request, message);
    const key = id ?? randomId();
    const conversation = this.conversations.use(key, () => new Conversation(this, key, user, {}));
    if (conversation.user !== user) throw new Refusal(403, 'Not allowed.');
    conversation.capabilities = capabilities ?? conversation.capabilities;
    return { conversation, passing: !id };
  }

  /** Checks a frame on a socket that was admitted to `conversation`. */
  async admitFrame(request: Request, conversation: Conversation, text: string) {
    const input = readMessage(text);
    if ((await this.#authorize(request, input.message)) !== conversation.user) throw new Refusal(403, 'Not allowed.');
    this.checkOffer(conversation, input.message);
    return input;
  }

  checkOffer(conversation: Conversation, message: Outgoing): void {
    const action = actionOf(message);
    if (action && !this.#options.anyAction && !conversation.offers.has(action))
      throw new Refusal(409, 'That action is not on offer.');
  }

  leave(conversation: Conversation, listener: Listener): void {
    conversation.journal.listeners.delete(listener);
    this.conversations.touch(conversation.id);
  }

  /** Anything unforeseen goes to `onError`, and the client learns nothing of it. */
  refusal(error: unknown): Refusal {
    if (error instanceof Refusal) return error;
    this.onError(error);
    return new Refusal(500, 'The agent could not answer.');
  }

  async #authorize(request: Request, message?: Outgoing): Promise<string | undefined> {
    const { authorize = () => true } = this.#options;
    const verdict = await authorize(request, message);
    if (!verdict) throw new Refusal(403, 'Not allowed.');
    return typeof verdict === 'string' ? verdict : undefined;
  }
}
