import type { Capabilities, Ending, JsonObject, Outgoing, Said } from '../../core.js';
import type { Visitor } from '../visitor.js';

/** What a client says of itself. The latest word stands for the whole conversation. */
export interface Client {
  capabilities?: Capabilities;
  visitor?: Visitor;
}

/** What a client sends for one turn. */
export interface Input {
  message: Outgoing;
  dataModels: Record<string, unknown>;
  omittedDataModels?: string[];
}

/** `text` and `action` come from the user. A `call` is a function's call or result, which never waits. */
export type MessageKind = 'text' | 'action' | 'call' | 'other';

/** A record about a turn counts only while its `runner` has that turn. */
interface OfRun {
  turn: string;
  runner: string;
}

/**
 * What a conversation's log holds. Any process may append any of these at any time, and all but `push` more than
 * once. The ledger decides which take effect, and decides alike everywhere.
 */
export type LogRecord =
  /** The message itself is the enclosure. `runner` offers to run it, if no turn is ahead of it. */
  | { type: 'message'; turn: string; kind: MessageKind; said?: Said; user?: string; runner?: string }
  | ({ type: 'start' } & OfRun)
  /** `count` numbers the outputs of a turn from 1. One that is `aside` is told as a push is, since its request may be gone. */
  | ({ type: 'output'; count: number; output: JsonObject; aside?: true } & OfRun)
  /** The keys of `turn.state` that changed, each with its JSON. A deleted one has none. */
  | ({ type: 'state'; changes: [key: string, json?: string][] } & OfRun)
  /** The enclosure is kept under this name, until it is taken. */
  | ({ type: 'keep'; name: string } & OfRun)
  | ({ type: 'take'; name: string } & OfRun)
  /** The runner has nothing to say, but has not died. */
  | ({ type: 'alive' } & OfRun)
  | ({ type: 'end'; how: Ending } & OfRun)
  /** The opening turn was stopped, and may be run again. */
  | ({ type: 'release' } & OfRun)
  | { type: 'stop'; turn: string }
  | { type: 'withdraw'; turn: string }
  | { type: 'push'; output: JsonObject }
  | { type: 'owner'; user: string }
  | { type: 'capabilities'; capabilities: Capabilities }
  | { type: 'visitor'; visitor: Visitor }
  /** A client is here, on another process than the opening turn. */
  | { type: 'present' }
  /** How far clients that have no cursor have been served; null while one is listening. */
  | { type: 'heard'; position: number | null }
  | { type: 'retire'; surface: string }
  /** Comes before each checkpoint. The transcript keeps its last `rows`, and the whole is about `length` long. */
  | { type: 'trim'; rows: number; length: number };
