/** The saved file: JSONL of the agent's wire messages and nothing else, so that `push` will always read it. */
import type { JsonObject } from '../api.js';
import { dataMessageOf, messagesOf, type Surface, writeSnapshot } from '../core.js';
import { bodyOf, type Entry } from './log.js';
import type { Recording } from './recording.js';

/** The agent's messages as they came, and then the data that the user has edited. */
function asItCame({ log, secrets, session, edited }: Recording): unknown[] {
  const { masker } = secrets;
  const message = (entry: Entry) => {
    const body = bodyOf(entry)!;
    // Its pieces are joined already, and a later message may have the same id.
    return masker.message(entry.type === 'text' ? { text: body.text } : body);
  };
  const incoming = [...log.entries].filter(({ kind, json }) => kind === 'in' && json?.[0] === '{');
  const surfaces = edited ? [...session.engine.surfaces.values()] : [];
  return [
    ...incoming.map(message),
    ...surfaces.map((surface) => dataMessageOf(surface, secrets.dataOf(surface, masker))),
  ];
}

/** The conversation's snapshot, with each surface in its place among the agent's text. */
function asItStands({ secrets, session: { transcript, engine } }: Recording): unknown[] {
  const { masker } = secrets;
  const masked = (surface: Surface) => ({
    messages: () => masker.message(messagesOf(surface, secrets.dataOf(surface, masker))) as JsonObject[],
  });
  const surfaces = new Map([...engine.surfaces].map(([id, surface]) => [id, masked(surface)]));
  const snapshot = writeSnapshot({ entries: transcript.entries, turns: transcript.turns, surfaces });
  const drawn = new Map(snapshot.surfaces.map(({ id, messages }) => [id, messages]));
  return snapshot.transcript.flatMap((row): unknown[] => {
    if ('text' in row) return [{ text: masker.text(row.text) }];
    return ('surface' in row && !row.retired && drawn.get(row.surface)) || [];
  });
}

/** A log that lacks its start could not be replayed, so the conversation is written as it stands instead. */
export function toJsonl(recording: Recording): string {
  const messages = recording.log.whole ? asItCame(recording) : asItStands(recording);
  return messages.map((message) => `${JSON.stringify(message)}\n`).join('');
}
