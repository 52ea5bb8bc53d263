import type { Capabilities, FileReference, JsonObject, Outgoing } from '../core.js';
import type { Output } from './output.js';
import type { Visitor } from './visitor.js';

export type { Output };

/** What the user typed into obscured fields is stored only until its turn ends, and is left out of what that says. */
export interface Secrets {
  /** Some JSON with those values masked, fit for `state` or a log. */
  mask<Json>(json: Json): Json;
  /** Stores JSON for a later turn, apart from the rest of the conversation. */
  keep(name: string, value: unknown): Promise<void>;
  /** Gives what was kept, if anything, and deletes it from the store. */
  take(name: string): Promise<unknown>;
}

/** One request to an agent, whichever protocol it came by. */
export interface Turn<State extends object = JsonObject> extends Visitor {
  conversationId: string;
  /** The same however often the client sent this message, so it can key a side effect. `opening` for the opening turn. */
  messageId: string;
  /** The opening turn was stopped or lost before it ended, and this is a further run of it. */
  resumed: boolean;
  /** The application's JSON for this conversation. It starts empty, and is saved when a turn ends in any way. */
  state: Partial<State>;
  /** Saves `state` now. It rejects if the turn is over. */
  save(): Promise<void>;
  secrets: Secrets;
  /** The A2UI messages that draw the conversation's surfaces, as far as they are stored. */
  surfaces(): JsonObject[];
  /** `{text}`, `{version, action}` or another renderer message. Empty when a client asks for its first UI. */
  message: Outgoing;
  /** The files of the message or the action. Only here do inline ones have their content. */
  files: FileReference[];
  /** Keyed by A2UI version. */
  capabilities: Capabilities;
  /** The data models of `sendDataModel` surfaces, by surface id. */
  dataModels: Record<string, unknown>;
  /** The ids of those whose models the message had no room for, if there are any. */
  omittedDataModels?: string[];
  /** Aborts when the turn is stopped, fails or runs out of time, or the conversation ends. */
  signal: AbortSignal;
  /** Who is speaking, if `authorize` named them. */
  user?: string;
}

/** Answers one turn. Throwing fails the turn. */
export type Agent<State extends object = JsonObject> = (turn: Turn<State>) => AsyncIterable<Output> | Iterable<Output>;
