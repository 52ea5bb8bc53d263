import type { Capabilities, Outgoing } from '../core.js';

/** One request to an agent, whichever protocol it came by. */
export interface Turn {
  conversationId: string;
  /** `{text}`, `{version, action}` or another renderer message. Empty when a client asks for its first UI. */
  message: Outgoing;
  /** Keyed by A2UI version. */
  capabilities: Capabilities;
  /** The data models of `sendDataModel` surfaces, by surface id. */
  dataModels: Record<string, unknown>;
  /** Aborts when the user stops the turn, or the conversation ends. */
  signal: AbortSignal;
  /** Who is speaking, if `authorize` named them. */
  user?: string;
}

/** A piece of text, or an A2UI message. */
export type Output = string | object;

/** Answers one turn. Throwing fails the turn. */
export type Agent = (turn: Turn) => AsyncIterable<Output> | Iterable<Output>;
