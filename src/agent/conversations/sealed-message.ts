/** A user's message is stored in two parts: an outline for the log, and the whole of it until its turn ends. */
import { actionOf, fromUser, isUrgent, Masker, toSaid, type History, type Outgoing, type Said } from '../../core.js';
import type { Input, MessageKind } from '../log/records.js';
import { typedIn, type Typed } from './obscured.js';

export interface Sealed {
  input: Input;
  typed: Typed;
}

function kindOf(message: Outgoing): MessageKind {
  if (fromUser(message)) return actionOf(message) ? 'action' : 'text';
  return isUrgent(message) ? 'call' : 'other';
}

export function seal(
  id: string,
  input: Input,
  history: History,
): { kind: MessageKind; said?: Said; enclosure: Sealed } {
  const { message } = input;
  const typed = typedIn(input, history);
  const said = fromUser(message) ? toSaid(id, message) : undefined;
  if (said?.text) said.text = new Masker(said.action ? typed.all : typed.unseen).text(said.text);
  return { kind: kindOf(message), said, enclosure: { input, typed } };
}
