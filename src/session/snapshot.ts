import { isObject, type JsonObject } from '../protocol/json.js';
import { History, type Judge } from './history.js';
import { checkSnapshot } from './snapshot-format.js';

export * from './snapshot-format.js';

/** Reads parsed JSON, and keeps parts of it. Throws as `checkSnapshot` does. */
export function readSnapshot(value: unknown, judge?: Judge): { history: History; kept: JsonObject } {
  const snapshot = checkSnapshot(value);
  const history = new History(judge);
  for (const entry of snapshot.transcript) history.add(entry);
  for (const turn of snapshot.turns) history.turns.set(turn.id, turn);
  for (const { messages } of snapshot.surfaces) for (const output of messages) history.apply({ output });
  return { history, kept: isObject(snapshot.kept) ? snapshot.kept : {} };
}
