/** What the browser stores of a conversation besides its snapshot. docs/persistence.md describes the format. */
import { isObject, tryJson, type JsonObject } from '../../protocol/json.js';
import type { Outgoing } from '../../protocol/outgoing.js';
import { A2uiError, quote } from '../../protocol/problem.js';
import type { Edit } from '../../state/edits.js';
import type { Press } from '../../state/presses.js';

export const RECORD_FORMAT = 1;

/** Milliseconds after which a conversation that was not used is forgotten. */
export const LIFETIME = 24 * 60 * 60 * 1000;

export interface StoredLetter {
  id: string;
  /** `unsent` has certainly not left, and `unknown` may have arrived. */
  fate: 'unsent' | 'unknown' | 'arrived';
  /** Left out if it has arrived, or holds what is never stored. */
  message?: Outgoing;
  words?: string;
  press?: Press;
}

export type StoredEdit = Pick<Edit, 'path' | 'steps' | 'value' | 'base' | 'sent'>;

export interface StoredLocal {
  /** Names the component, and the row of each template that it is in. */
  key: string;
  type: string;
  values: Record<string, { base?: unknown; value: unknown }>;
}

export interface ConversationRecord {
  format: typeof RECORD_FORMAT;
  id?: string;
  user?: string;
  /** Times, in milliseconds. */
  began: number;
  used: number;
  /** The agent keeps the conversation, so no snapshot is stored. */
  vouched: boolean;
  /** The user has said something. */
  spoken: boolean;
  letters: StoredLetter[];
  drafts: { surface: string; edits: StoredEdit[]; locals?: StoredLocal[] }[];
  /** The chat's own, such as its composer's draft. */
  view?: JsonObject;
}

export const snapshotKey = (key: string): string => `${key} snapshot`;

const isListOf = (value: unknown, test: (item: JsonObject) => boolean) =>
  Array.isArray(value) && value.every((item) => isObject(item) && test(item));
const isText = (value: unknown) => typeof value === 'string';
const isLetter = ({ id, message = {}, words = '', press = {} }: JsonObject) =>
  isText(id) && isObject(message) && isText(message.text ?? '') && isText(words) && isObject(press);
const isEdit = ({ path, steps }: JsonObject) =>
  Array.isArray(path) && path.every(isText) && isListOf(steps, () => true);
const isLocal = ({ key, type, values }: JsonObject) =>
  isText(key) && isText(type) && isObject(values) && Object.values(values).every(isObject);
const isDraft = ({ surface, edits, locals = [] }: JsonObject) =>
  isText(surface) && isListOf(edits, isEdit) && isListOf(locals, isLocal);

/** Throws if it is damaged, or from a newer release. */
export function readRecord(text: string): ConversationRecord {
  const value = tryJson(text);
  const { format, id = '', began, used, letters, drafts, view = {} } = isObject(value) ? value : ({} as JsonObject);
  if (typeof format === 'number' && format !== RECORD_FORMAT)
    throw new A2uiError('STORAGE_ERROR', `This release reads conversations of format 1, not ${quote(format)}.`);
  const hasTimes = typeof began === 'number' && typeof used === 'number';
  if (!hasTimes || !isText(id) || !isObject(view) || !isListOf(letters, isLetter) || !isListOf(drafts, isDraft))
    throw new A2uiError('STORAGE_ERROR', 'The stored conversation is damaged.');
  return value as ConversationRecord;
}

/** The `user` of a stored conversation. */
export function ownerOf(storage: Storage, key: string): string | undefined {
  const record = tryJson(storage.getItem(key) ?? '');
  return isObject(record) && typeof record.user === 'string' ? record.user : undefined;
}

export function removeRecord(storage: Storage, key: string): void {
  storage.removeItem(key);
  storage.removeItem(snapshotKey(key));
}

/**
 * Removes every conversation that has expired, as nothing else would for an agent that is not seen again, and those of
 * other users whose key starts with `agent`. Returns those users.
 */
export function sweep(storage: Storage, agent: string, user?: string): Set<string> {
  const others = new Set<string>();
  for (const key of Object.keys(storage)) {
    const record = key.startsWith('a2ui ') && key.endsWith(']') && tryJson(storage.getItem(key) ?? '');
    if (!isObject(record)) continue;
    const isAnothers = key.startsWith(agent) && typeof record.user === 'string' && record.user !== user;
    if (isAnothers) others.add(record.user as string);
    if (isAnothers || Date.now() - Number(record.used) > LIFETIME) removeRecord(storage, key);
  }
  return others;
}
