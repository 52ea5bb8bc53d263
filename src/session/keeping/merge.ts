import { isObject, type JsonObject } from '../../protocol/json.js';
import { byKey } from '../restore.js';
import type { Snapshot } from '../snapshot-format.js';
import type { Entry } from '../transcript.js';

/** What this tab and the stored snapshot had in common when it last read or wrote that. */
export interface Common {
  rows: Set<string>;
  /** The surfaces that have changed here since. */
  changed: Set<string>;
}

/**
 * Another tab's snapshot, followed by what this one has added. Without `common`, the other tab wrote without having
 * seen our last snapshot, so nothing that it lacks counts as removed.
 */
export function merge(theirs: Snapshot, mine: Snapshot, common?: Common): Snapshot {
  const rows = byKey(theirs.transcript);
  const added: Entry[] = [];
  for (const [key, entry] of byKey(mine.transcript)) {
    const other = rows.get(key);
    if (!other) {
      if (!common?.rows.has(key)) added.push(entry);
    } else if ('text' in entry && 'text' in other && !other.text.startsWith(entry.text)) {
      if (entry.text.startsWith(other.text)) rows.set(key, entry);
      else added.push(entry);
    }
  }
  const surfaces = new Map(theirs.surfaces.map((surface) => [surface.id, surface]));
  for (const id of common?.changed ?? []) surfaces.delete(id);
  for (const surface of mine.surfaces) {
    if (common ? common.changed.has(surface.id) : !surfaces.has(surface.id)) surfaces.set(surface.id, surface);
  }
  const stands = (entry: Entry) => !('surface' in entry) || entry.retired || surfaces.has(entry.surface);
  return { ...mine, transcript: [...rows.values(), ...added].filter(stands), surfaces: [...surfaces.values()] };
}

const historyOf = (state: unknown) =>
  isObject(state) && Array.isArray(state.history) ? state.history.filter(isObject) : undefined;

/**
 * Where a protocol's state has the `history` that the agent is sent, as AG-UI's does, gives `kept` both tabs' turns.
 * Returns whether the other tab lacks any.
 */
export function mergeHistories(kept: unknown, theirState: unknown, myState: unknown): boolean {
  const [theirs, mine] = [historyOf(theirState), historyOf(myState)];
  if (!theirs || !mine) return false;
  const byId = new Map([...theirs, ...mine].map((message) => [`${message.role} ${message.id}`, message]));
  (kept as JsonObject).history = [...byId.values()];
  return byId.size > theirs.length;
}
