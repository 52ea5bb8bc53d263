import { omitFileContent } from '../../protocol/files.js';
import { actionOf, type Outgoing } from '../../protocol/outgoing.js';
import type { Wire } from '../stream.js';

export interface ToolCall {
  id: string;
  type: 'function';
  function: { name: string; arguments: string };
  encryptedValue?: string;
}

export interface Message {
  id: string;
  role: string;
  content?: Wire;
  toolCalls?: ToolCall[];
  toolCallId?: string;
  activityType?: string;
  /** The model's signature, without which it will not take its reasoning back. */
  encryptedValue?: string;
}

const attached = (name: unknown) => `[Attached: ${name}]`;

/** What the user typed or pressed, as the model reads it. Other messages have no place in the history. */
export function userMessage(id: string, outgoing: Outgoing): Message | undefined {
  const action = actionOf(outgoing);
  if (action)
    return {
      id,
      role: 'user',
      content: `The user acted on an A2UI surface: ${JSON.stringify(action, omitFileContent)}`,
    };
  if (outgoing.text === undefined) return undefined;
  const names = (outgoing.files ?? []).map(({ fileName }) => attached(fileName));
  return { id, role: 'user', content: [outgoing.text, ...names].filter(Boolean).join('\n') };
}

/** A snapshot brings the user's files back, and the history keeps only their names. */
function withoutFiles(message: Message): Message {
  if (message.role !== 'user' || !Array.isArray(message.content)) return message;
  const lines = message.content.map((part) => part?.text ?? attached(part?.metadata?.filename ?? part?.type));
  return { ...message, content: lines.join('\n') };
}

/** Models refuse a tool call that has no result, and reasoning that leads to nothing. A stopped run leaves both. */
export function withoutLooseEnds(messages: Message[]): Message[] {
  const answered = new Set(messages.map(({ toolCallId }) => toolCallId));
  const kept = messages.flatMap((message) => {
    if (message.role !== 'assistant') return message;
    const calls = message.toolCalls?.filter(({ id }) => answered.has(id)) ?? [];
    const { toolCalls, ...words } = message;
    if (calls.length) return { ...words, toolCalls: calls };
    return words.content ? words : [];
  });
  const leadsNowhere = (index: number) =>
    kept.slice(index + 1).find(({ role }) => role !== 'reasoning')?.role !== 'assistant';
  return kept.filter(({ role }, index) => role !== 'reasoning' || !leadsNowhere(index));
}

/** The history as a snapshot gives it. Most snapshots leave reasoning out, so ours is put back where it stood. */
export function afterSnapshot(known: Message[], snapshot: Message[]): Message[] {
  const messages = snapshot.filter(({ role }) => role !== 'activity').map(withoutFiles);
  if (messages.some(({ role }) => role === 'reasoning')) return messages;
  const reasoningBefore = new Map<string, Message[]>();
  const pending: Message[] = [];
  for (const message of known) {
    if (message.role === 'reasoning') pending.push(message);
    else reasoningBefore.set(message.id, pending.splice(0));
  }
  return messages.flatMap((message) => [...(reasoningBefore.get(message.id) ?? []), message]);
}

export const findCall = (messages: Message[], id?: string): ToolCall | undefined =>
  messages.flatMap(({ toolCalls = [] }) => toolCalls).findLast((call) => call.id === id);
