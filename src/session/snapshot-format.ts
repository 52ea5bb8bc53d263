import { isObject, type JsonObject } from '../protocol/json.js';
import { A2uiError, quote } from '../protocol/problem.js';
import type { Entry, OpenTurn } from './transcript.js';

export const SNAPSHOT_FORMAT = 1;

/** A conversation as JSON. docs/vouching.md describes it. */
export interface Snapshot {
  format: typeof SNAPSHOT_FORMAT;
  transcript: Entry[];
  /** The A2UI messages that draw each surface, by its id. They are not validated until an engine is given them. */
  surfaces: { id: string; messages: JsonObject[] }[];
  turns: OpenTurn[];
  /** What its keeper needs to go on, such as unsent messages, drafts or an A2A context. It never crosses the wire. */
  kept?: JsonObject;
}

/** A conversation as it stands: a `History`, or a session's transcript and live surfaces. */
export interface Standing {
  entries: Iterable<Entry>;
  turns: Map<string, OpenTurn>;
  surfaces: Map<string, { messages(): JsonObject[] }>;
}

/** The result shares parts with the conversation, so turn it into text before that changes. */
export function writeSnapshot({ entries, turns, surfaces }: Standing, kept?: JsonObject): Snapshot {
  return {
    format: SNAPSHOT_FORMAT,
    transcript: [...entries],
    surfaces: [...surfaces].map(([id, surface]) => ({ id, messages: surface.messages() })),
    turns: [...turns.values()],
    kept,
  };
}

const isText = (value: unknown) => typeof value === 'string';
const hasId = (value: unknown): value is JsonObject => isObject(value) && isText(value.id);
const isListOf = (value: unknown, test: (item: unknown) => boolean) => Array.isArray(value) && value.every(test);
const isSurface = (value: unknown) => hasId(value) && isListOf(value.messages, isObject);

function isEntry(value: unknown): boolean {
  if (!isObject(value)) return false;
  if ('said' in value) return hasId(value.said) && isText(value.said.text ?? '');
  return isText(value.text ?? value.surface ?? value.ended);
}

/** Throws if parsed JSON is damaged, or from a newer release. */
export function checkSnapshot(value: unknown): Snapshot {
  const { format, transcript, surfaces, turns } = isObject(value) ? value : ({} as JsonObject);
  if (format !== SNAPSHOT_FORMAT) {
    throw new A2uiError('PARSE_ERROR', `This release reads snapshots of format 1, not ${quote(format)}.`);
  }
  if (!isListOf(transcript, isEntry) || !isListOf(surfaces, isSurface) || !isListOf(turns, hasId)) {
    throw new A2uiError('PARSE_ERROR', 'The snapshot is damaged.');
  }
  return value as Snapshot;
}
