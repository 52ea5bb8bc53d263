import type { JsonObject } from '../protocol/json.js';
import type { Limits } from '../protocol/limits.js';
import type { Outgoing } from '../protocol/outgoing.js';
import type { Problem } from '../protocol/problem.js';
import type { Capabilities } from '../protocol/versions.js';

/**
 * - `idle`: there is no agent to connect to.
 * - `connecting`: the first attempt is under way.
 * - `open`: messages can flow.
 * - `offline`: the connection dropped, and is being tried again.
 * - `closed`: the agent ended its stream in good order. Messages may still be sent.
 * - `failed`: nothing more is tried until the user or the host retries.
 */
export type Status = 'idle' | 'connecting' | 'open' | 'offline' | 'closed' | 'failed';

/** What a connection is given to talk to the widget. */
export interface Link {
  /** Aborts when the connection must close. */
  readonly signal: AbortSignal;
  readonly limits: Limits;
  /** What to announce. Ask for inline catalogs only for an agent that accepts them. */
  capabilities(withInlineCatalogs?: boolean): Capabilities;
  /** Applies a message, a list, `{messages}`, `{text}`, or JSON or JSONL text of those. Never throws. */
  receive(input: unknown): void;
  /** Shows the agent's text. Pieces with the same `id` continue one message. */
  text(text: string, id?: string): void;
  /** `reason` tells a developer the likely cause, and is reported as a `CONNECTION_ERROR`. */
  status(status: Status, reason?: string): void;
  /** Call this before messages that may have been seen already, so that they don't undo the user's edits. */
  replay(): void;
  /** Reports a fault that doesn't change the status. */
  report(problem: Problem): void;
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
  send(message: Outgoing, metadata?: JsonObject): void | Promise<void>;
  /** Stops the agent's current turn. The sends that it ends resolve. */
  cancel?(): void;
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
