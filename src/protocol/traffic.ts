/** What passes in a conversation, in one form for whoever follows it, such as the chat and the inspector. */
import { peek } from './envelope.js';
import { isObject } from './json.js';
import { actionOf, type Action, type Outgoing } from './outgoing.js';
import type { Activity } from './vouching.js';

/** A piece of the agent's words. Pieces with the same `id` are one message. */
export interface HeardText {
  kind: 'text';
  text: string;
  id?: string;
  /** It takes the place of that message's text so far. */
  replace?: true;
}

/** Anything else from the agent. `message` is about to be repaired in place, so copy what you keep. */
export interface Received {
  kind: 'received';
  message: unknown;
  /** Undefined if it is no A2UI message. */
  type?: string;
  surfaceId?: string;
  /** Set if it says what the agent is busy with. */
  activity?: Activity;
}

export interface Sent {
  kind: 'sent';
  message: Outgoing;
  /** The key that holds its content, such as `text`, `action` or `error`. */
  type: string;
  surfaceId?: string;
  action?: Action;
}

export type Traffic = HeardText | Received | Sent;

export function describeIncoming(message: unknown): HeardText | Received {
  const { type, surfaceId } = peek(message);
  if (!type && isObject(message) && isObject(message.activity))
    return { kind: 'received', message, activity: message.activity as unknown as Activity };
  if (type || !isObject(message) || typeof message.text !== 'string')
    return { kind: 'received', message, type, surfaceId };
  const { text, id } = message;
  if (typeof id !== 'string') return { kind: 'text', text };
  return message.replace === true ? { kind: 'text', text, id, replace: true } : { kind: 'text', text, id };
}

export function describeOutgoing(message: Outgoing): Sent {
  const action = actionOf(message);
  const [type] = Object.keys(message).filter((key) => key !== 'version' && key !== 'metadata');
  const { surfaceId } = (action ?? message.error ?? message.callAgentFunction ?? {}) as { surfaceId?: string };
  return { kind: 'sent', message, type, surfaceId, action };
}
