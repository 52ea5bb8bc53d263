import type { WordsOf } from '../i18n/words.js';
import type { JsonObject } from '../protocol/json.js';
import type { Limits } from '../protocol/limits.js';
import type { Outgoing } from '../protocol/outgoing.js';
import type { Problem } from '../protocol/problem.js';
import type { ToolServer } from '../protocol/tool-server.js';
import type { Capabilities } from '../protocol/versions.js';
import type { VisitorFields } from '../protocol/visitor.js';
import type { Activity, Happening } from '../protocol/vouching.js';

/**
 * - `idle`: there is no agent to connect to.
 * - `connecting`: the first attempt is under way.
 * - `open`: messages can flow.
 * - `offline`: the connection dropped, and is being tried again.
 * - `closed`: the agent ended its stream in good order. Messages may still be sent.
 * - `failed`: nothing more is tried until the user or the host retries.
 */
export type Status = 'idle' | 'connecting' | 'open' | 'offline' | 'closed' | 'failed';

/**
 * Why a message or a connection failed. Each cause has its own words for the visitor, and its own way on.
 * - `network`: the message may not have arrived, or the answer broke off.
 * - `agent`: the agent had the message, and failed.
 * - `signed-out`: the agent does not admit this visitor.
 * - `rate-limited`: too many requests.
 * - `refused`: the agent will not take this message, as when its action is no longer on offer.
 * - `ended`: the agent no longer has this conversation.
 */
export type FailureKind = 'network' | 'agent' | 'signed-out' | 'rate-limited' | 'refused' | 'ended';

/** Any error that a connection throws may carry these. Without a `kind`, it is `network`. */
export interface Failure {
  kind: FailureKind;
  /** The HTTP status. */
  status?: number;
  /** How many milliseconds the server asked us to wait. */
  retryAfter?: number;
}

export type Stage = 'queued' | 'waiting' | 'sending' | 'arrived' | 'stopped';

/** One message on its way to the agent. */
export interface Delivery {
  /** The same on every Retry and after a reload, so that an agent can tell a repeat. */
  readonly id: string;
  /** The message without obscured values and file contents, while the conversation is stored. */
  readonly storable?: Outgoing;
  /** Aborts if the message is taken back while it is `queued` or `waiting`. It must then never go. */
  readonly withdrawn: AbortSignal;
  /**
   * Says how far the message has got. A connection that says nothing is `sending` until `send` settles.
   * - `queued`: it has certainly not left, and waits for an earlier turn.
   * - `waiting`: it waits for the network, for the reason in `failure`, and can still be withdrawn.
   * - `sending`: it may have arrived.
   * - `arrived`: the agent has it. A failure after this cuts the answer short, and is no reason to send it again.
   * - `stopped`: `cancel` ended its turn.
   */
  reached(stage: Stage, failure?: Failure): void;
}

/** Takes the record of an agent that vouches. docs/vouching.md describes that. */
export interface Ledger {
  /** The conversation is from an earlier page, so the agent must have it already. */
  readonly resuming: boolean;
  /** Whether a turn is open. */
  readonly busy: boolean;
  /** The agent vouches, and has admitted this visitor. From now on a turn ends only when it says so. */
  greeted(): void;
  /** The same for one message, which the agent acknowledged before it greeted us. */
  acknowledged(id: string): void;
  happened(happening: Happening): void;
  replace(snapshot: unknown): void;
}

/** What a connection is given to talk to the widget. */
export interface Link {
  /** Aborts when the connection must close. */
  readonly signal: AbortSignal;
  readonly limits: Limits;
  /** The id to go on under: the host's `conversation-id`, or the last one given to `identify`. */
  readonly conversationId?: string;
  /** The last state given to `remember`, perhaps on an earlier page. It comes from storage, so check its shape. */
  readonly saved?: unknown;
  /** Whether the conversation is stored for a later page, so that the agent's end of it must outlive this link. */
  readonly kept?: boolean;
  /** Without it, the agent is not asked to vouch. */
  readonly ledger?: Ledger;
  /** The words of a vocabulary, in the visitor's language and with the host's replacements. */
  words: WordsOf;
  /** The visitor's language and time zone. */
  visitor(): VisitorFields;
  /** Fetches the catalogs that are only announced so far. Call it before asking for inline ones. */
  loadCatalogs?(): Promise<void>;
  /** Names the conversation, once the connection or the agent has chosen its id. */
  identify(conversationId: string): void;
  /** Keeps the JSON that the protocol needs to go on after a reload. It is read later, when the snapshot is written. */
  remember(state: unknown): void;
  /** What to announce. Ask for inline catalogs only for an agent that accepts them. */
  capabilities(withInlineCatalogs?: boolean): Capabilities;
  /** Applies a message, a list, `{messages}`, `{text}`, or JSON or JSONL text of those. Never throws. */
  receive(input: unknown): void;
  /** Shows the agent's text. Pieces with the same `id` continue one message, or with `replace` take its place. */
  text(text: string, id?: string, options?: { replace?: boolean }): void;
  /** Shows what the agent is busy with. */
  activity(activity: Activity): void;
  /** `reason` tells a developer the likely cause, and is reported as a `CONNECTION_ERROR`. */
  status(status: Status, reason?: string, failure?: Failure): void;
  /** Call this before messages that may have been seen already, so that they don't undo the user's edits. */
  replay(): void;
  /** Reports a fault that doesn't change the status. */
  report(problem: Problem): void;
  /** Gives apps and `callMcpTool` a server to call. */
  serve(server: ToolServer): void;
}

/** A way to reach an agent. The element's `connection` property takes one. */
export interface Connection {
  /**
   * Starts receiving. It is called again, with a new link, to retry after `failed`. A connection that sets no status
   * is `open` once this has returned or resolved; throwing or rejecting means `failed`.
   */
  connect(link: Link): void | Promise<void>;
  /**
   * Delivers a message once, and never repeats it by itself. Resolve when the agent has it and any direct reply has
   * been read; reject if it may not have arrived. `metadata` holds the data models of `sendDataModel` surfaces.
   */
  send(message: Outgoing, metadata?: JsonObject, delivery?: Delivery): void | Promise<void>;
  /** After a reload, reads the rest of the answer to a message that had `arrived`. Without it, that is marked as cut. */
  follow?(delivery: Delivery): Promise<void>;
  /** Stops the agent's current turn, which the message with the id `turn` began. The sends that it ends resolve. */
  cancel?(turn?: string): void;
  /** Tells the agent that the conversation is over for good. The link closes soon after. */
  end?(): Promise<void>;
}

export type Protocol = 'a2ui' | 'a2a' | 'ag-ui' | 'mcp';

/** The settings of the built-in connections. URLs are absolute. */
export interface TransportOptions {
  url: string;
  protocol?: Protocol;
  actionUrl?: string;
  withCredentials?: boolean;
  noHandshake?: boolean;
  fetch?: typeof fetch;
  /** The page's URL, for explaining CORS and mixed-content failures. */
  pageUrl?: string;
  /** MCP: the tool to start from, and its arguments as JSON text. */
  tool?: string;
  arguments?: string;
  /** MCP: the resource to start from. */
  resource?: string;
  /** MCP: the tools that an action may call by name. */
  tools?: string[];
}
