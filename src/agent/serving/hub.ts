import { randomId, type Outgoing } from '../../core.js';
import type { Conversation } from '../conversations/conversation.js';
import { Conversations } from '../conversations/conversations.js';
import { Ledger } from '../log/ledger.js';
import { FAILURE, hasEnded, notAllowed, Refusal, SERVING_LIMITS, type ServingLimits } from '../limits.js';
import { memoryStore } from '../stores/memory-store.js';
import type { Client } from '../log/records.js';
import type { Store } from '../stores/store.js';
import type { Agent } from '../turn.js';

export interface HandlerOptions {
  /** Origins whose pages may connect, besides the agent's own. `*` allows any, without cookies. */
  origins?: string[];
  /**
   * Runs for each connection and again at each heartbeat, and for each message once that is known to be well formed.
   * Return false to refuse, true to allow, or a user's id: the agent then gets it as `turn.user`, and nobody else can
   * join the conversation.
   */
  authorize?(request: Request, message?: Outgoing): Verdict | Promise<Verdict>;
  /** Where conversations are kept. The default is this process's memory. */
  store?: Store;
  /** Also accept actions that this agent never offered, such as those of a surface that the page drew itself. */
  anyAction?: boolean;
  limits?: Partial<ServingLimits>;
  /** Hears what the agent throws, and faults of the store or the deployment. The default logs them. */
  onError?(error: unknown): void;
}

type Verdict = string | number | bigint | boolean | null | undefined;

/** Which conversation a request is for, whatever its protocol. */
export interface Address extends Client {
  /** Without one, the request is a conversation of its own. */
  id?: string;
  /** The epoch that the client knows. The conversation must then exist; `''` stands for any epoch. */
  epoch?: string;
  /** What to do if there is no such conversation: create it with or without an opening turn, or refuse. */
  ifMissing: 'greet' | 'create' | Refusal;
}

/** A request that was let in. */
export interface Visit {
  conversation: Conversation;
  user: string | undefined;
}

const WRONG_PROCESS =
  'A request came for a conversation that this process never had. Conversations are in memory, so either the ' +
  'process has restarted or there are several behind one address. Give createHandler a shared store, such as redisStore.';

const FOREIGN_ORIGIN =
  'This origin is not among the agent\'s "origins". If page and agent do share an origin, a proxy has changed the ' +
  'Host header: in nginx, add "proxy_set_header Host $http_host;".';

/** What every protocol shares: who may come in, and the conversations that they reach. */
export class Hub {
  readonly limits: ServingLimits;
  readonly conversations: Conversations;
  #options: HandlerOptions;
  #origins: string[];

  constructor(agent: Agent, options: HandlerOptions) {
    const { origins = [], onError = console.error, anyAction } = options;
    const limits = (this.limits = { ...SERVING_LIMITS, ...options.limits });
    this.#options = options;
    this.#origins = origins.map((origin) => (origin === '*' ? origin : new URL(origin).origin));
    this.conversations = new Conversations({ agent, limits, onError, anyAction }, options.store ?? memoryStore(limits));
    if (options.store) this.conversations.patrol();
  }

  /** The CORS headers for a request. Throws if its origin is not allowed. */
  cors({ headers, url }: Request): Record<string, string> {
    const origin = headers.get('Origin');
    // A proxy may have changed the scheme or the host, and then only the browser can tell.
    const site = headers.get('Sec-Fetch-Site');
    if (!origin || (site ? site === 'same-origin' : origin.split('://')[1] === new URL(url).host)) return {};
    const exposed = { 'Access-Control-Expose-Headers': 'Retry-After' };
    if (origin !== 'null' && this.#origins.includes(origin)) {
      return { ...exposed, 'Access-Control-Allow-Origin': origin, 'Access-Control-Allow-Credentials': 'true' };
    }
    if (this.#origins.includes('*')) return { ...exposed, 'Access-Control-Allow-Origin': '*' };
    if (!site) this.conversations.warn(`A request was refused. ${FOREIGN_ORIGIN}`);
    throw new Refusal(403, FOREIGN_ORIGIN);
  }

  /** Who is asking: a user's id, or undefined for an anonymous visitor. Throws if they may not. */
  async authorize(request: Request, message?: Outgoing): Promise<string | undefined> {
    const { authorize = () => true } = this.#options;
    const verdict: unknown = await authorize(request, message);
    if (!verdict) throw notAllowed();
    if (verdict === true) return undefined;
    if (['string', 'number', 'bigint'].includes(typeof verdict)) return String(verdict);
    throw new TypeError(
      `authorize must return a boolean or a user's id as a string or number, not: ${typeof verdict}.`,
    );
  }

  /** The conversation that a request may use. */
  async admit(request: Request, address: Address, message?: Outgoing): Promise<Visit> {
    const user = await this.authorize(request, message);
    try {
      return { user, conversation: await this.#enter(address, user) };
    } catch (error) {
      // This process may only now have learnt that an earlier conversation of that id is gone.
      const mayStartAnew = error instanceof Refusal && error.status === 410 && address.epoch === undefined;
      if (!mayStartAnew) throw error;
      return { user, conversation: await this.#enter(address, user) };
    }
  }

  /** Tells the developer that a request may have reached the wrong process. */
  suspectWrongProcess(): void {
    if (!this.#options.store) this.conversations.warn(WRONG_PROCESS);
  }

  /** Anything unforeseen goes to `onError`, and the client learns nothing of it. */
  refusal(error: unknown): Refusal {
    if (error instanceof Refusal) return error;
    this.conversations.onError(error);
    return new Refusal(500, FAILURE);
  }

  async #enter({ id = randomId(), epoch, ifMissing, ...client }: Address, user?: string): Promise<Conversation> {
    const mayCreate = epoch === undefined && typeof ifMissing === 'string';
    const start = () => Ledger.start(user, client, ifMissing === 'greet');
    const conversation = await this.conversations.find(id, mayCreate ? start : undefined);
    if (!conversation || (epoch && epoch !== conversation.journal.log.epoch)) {
      if (epoch && !epoch.startsWith(this.conversations.instance)) this.suspectWrongProcess();
      throw epoch === undefined ? ifMissing : hasEnded();
    }
    await conversation.admit(user, client);
    return conversation;
  }
}
