/** The frames of the layer that an agent may add to the `a2ui` binding. docs/vouching.md is the specification. */
import { withoutFileContent, type FileReference } from './files.js';
import { defined, isObject, type JsonObject } from './json.js';
import { actionOf, type Action, type Outgoing } from './outgoing.js';

/** The query parameters of the layer. */
export const VOUCH_PARAMETERS = {
  /** `1` asks for the layer. */
  ask: 'a2uiVouch',
  /** The last `at` that the client has, or `0` if it has only the id. The conversation must then exist. */
  after: 'a2uiAfter',
  /** On a POST: the id of the message in the body. */
  messageId: 'a2uiMessageId',
  /** On a WebSocket: its n-th message without a `messageId` has the id `SOCKET-n`, counting from 1. */
  socket: 'a2uiSocketId',
  /** On a GET: `1` ends the response as soon as the client is caught up. */
  poll: 'a2uiPoll',
} as const;

/** The id of the turn that greets a new conversation. */
export const OPENING = 'opening';

export type Ending = 'done' | 'failed' | 'stopped' | 'interrupted';

/** A quiet line that says what the agent is busy with. It goes with `done`, or when its turn ends. */
export interface Activity {
  id?: string;
  label?: string;
  kind: 'tool' | 'card';
  done?: boolean;
}

/** What the transcript shows of a user's message. An action's `context` is left out, as it may hold a password. */
export interface Said {
  /** The id of the message, and of the turn that answers it. */
  id: string;
  /** What was typed, or the action's `userMessage`. */
  text?: string;
  action?: Pick<Action, 'name' | 'surfaceId' | 'sourceComponentId'>;
  /** Descriptions of files, never their contents. */
  attachments?: FileReference[];
}

/** One thing that happened in a conversation. */
export type Happening =
  | { said: Said }
  /** An A2UI message, `{text, id?}` or `{activity}`. One that was pushed has no `turn`. */
  | { output: JsonObject; turn?: string }
  | { ended: string; how: Ending }
  /** The agent no longer keeps this surface, or accepts its actions. */
  | { retired: string };

export interface Hello {
  vouch: 1;
  /** The longest silence on a healthy link, in milliseconds. */
  heartbeat: number;
  /** The user has said nothing in this conversation yet. */
  fresh: boolean;
}

export interface Refused {
  /** What HTTP would answer. */
  status: number;
  /** For the developer. */
  error: string;
  /** Seconds. */
  retryAfter?: number;
  /** Without one, the link itself is refused, and closes. */
  messageId?: string;
}

/** From the agent. `at` is the cursor to resume from. */
export type Frame =
  | Hello
  | ({ at: string } & (Happening | { snapshot: unknown }))
  | { ack: string }
  | { refused: Refused }
  | { beat: true };

/** To the agent, besides messages. All are safe to repeat. */
export type Command = { stop: string } | { withdraw: string } | { end: true };

export const isHello = (value: unknown): value is Hello => isObject(value) && value.vouch === 1;

export function toSaid(id: string, message: Outgoing): Said {
  const action = actionOf(message);
  if (!action)
    return defined({ id, text: message.text, attachments: message.files && withoutFileContent(message.files) });
  const { name, surfaceId, sourceComponentId, userMessage } = action;
  return defined({ id, text: userMessage, action: { name, surfaceId, sourceComponentId } });
}
