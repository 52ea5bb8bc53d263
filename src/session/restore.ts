import { defined } from '../protocol/json.js';
import { overlaps, splitPointer } from '../protocol/pointer.js';
import type { HeardText } from '../protocol/traffic.js';
import type { Edit } from '../state/edits.js';
import type { Engine } from '../state/engine.js';
import type { Scribe } from './scribe.js';
import type { Snapshot } from './snapshot-format.js';
import type { Entry, Transcript } from './transcript.js';

/** The user's edits, by the id of their surface. */
export type Drafts = Map<string, Edit[]>;

export interface Restorable {
  readonly engine: Engine;
  readonly transcript: Transcript;
  readonly scribe: Scribe;
  /** Whether this is a message of the user's that no snapshot can be expected to have. */
  isPending(id: string): boolean;
}

/** Names each row, so that the same row has the same name in another copy of the conversation. */
export function byKey(entries: Iterable<Entry>): Map<string, Entry> {
  const counts = new Map<string, number>();
  const keyOf = (entry: Entry) => {
    if ('said' in entry) return `said ${entry.said.id}`;
    if ('ended' in entry) return `ended ${entry.ended}`;
    if ('surface' in entry) return `${entry.retired ? 'retired' : 'surface'} ${entry.surface}`;
    return entry.id === undefined ? `whole ${entry.text}` : `text ${entry.turn} ${entry.id}`;
  };
  return new Map(
    [...entries].map((entry) => {
      const key = keyOf(entry);
      counts.set(key, (counts.get(key) ?? 0) + 1);
      return [`${counts.get(key)} ${key}`, entry];
    }),
  );
}

/** Makes the transcript that of a snapshot, and leaves in place the rows that are the same. Returns the new text. */
function adoptRows({ transcript, scribe, isPending }: Restorable, entries: Entry[]): HeardText[] {
  const agents = () => [...transcript.entries].filter((entry) => !scribe.hosts.has(entry));
  const mine = byKey(agents());
  const news: HeardText[] = [];
  const wanted = [...byKey(entries)].map(([key, entry]) => {
    const known = mine.get(key);
    mine.delete(key);
    if ('text' in entry) {
      const before = known && 'text' in known ? known : undefined;
      const seen = before?.text ?? '';
      const piece = entry.text.startsWith(seen)
        ? { text: entry.text.slice(seen.length) }
        : { text: entry.text, replace: true as const };
      if (entry.text !== seen) news.push(defined({ kind: 'text', id: entry.id, ...piece }));
      if (before && entry.text !== seen) transcript.rewrite(before, entry.text);
    }
    return known ?? entry;
  });
  for (const entry of mine.values()) {
    if ('said' in entry && isPending(entry.said.id)) wanted.push(entry);
    else transcript.remove(entry);
  }
  const shown = agents();
  const firstMoved = wanted.findIndex((entry, index) => entry !== shown[index]);
  if (firstMoved >= 0) for (const entry of wanted.slice(firstMoved)) transcript.add(entry);
  return news;
}

/** Takes the edits off the surfaces that the snapshot has, and removes the agent's other surfaces. */
function clearFor({ engine, transcript, scribe }: Restorable, snapshot: Snapshot, drafts: Drafts): void {
  const staying = new Set(snapshot.surfaces.map(({ id }) => id));
  const beginsAgain = !snapshot.transcript.some((entry) => 'said' in entry);
  for (const [id, { edits }] of engine.surfaces) {
    const seat = transcript.seatOf(id);
    if (staying.has(id)) {
      drafts.set(id, [...(drafts.get(id) ?? []), ...edits.all]);
      edits.all.clear();
    } else if (!seat || !scribe.hosts.has(seat)) {
      // The greeting is about to draw it again, and then gets the edits back.
      if (beginsAgain) edits.expectReplay();
      engine.remove(id);
    }
  }
}

/** What the agent wrote in the turns that this client has not seen to their end, and in those after them. */
function missedWrites({ transcript }: Snapshot, open: string[]): unknown[] {
  const questions = transcript.filter((entry) => 'said' in entry);
  const first = questions.findIndex(({ said }) => open.includes(said.id));
  return first < 0 ? [] : questions.slice(first).flatMap(({ wrote }) => wrote ?? []);
}

function putBack(engine: Engine, drafts: Drafts, writes: unknown[]): void {
  for (const [id, all] of drafts) {
    const edits = engine.surfaces.get(id)?.edits;
    if (!edits) continue;
    const written = writes.flatMap((write) =>
      Array.isArray(write) && write[0] === id ? [splitPointer(`${write[1]}`)] : [],
    );
    // The agent may answer what was sent by clearing the form.
    const isAnswered = ({ sent, path }: Edit) => sent && written.some((place) => overlaps(place, path));
    for (const edit of all) if (!isAnswered(edit)) edits.all.add(edit);
    edits.expectReplay(true);
    edits.agentWrite([], edits.model.get([]));
    for (const edit of edits.all) edit.replay = undefined;
  }
}

export interface Restoring {
  /** Edits from an earlier page. */
  drafts?: Drafts;
  /** The turns that were open when those edits were last looked at. */
  waitingFor?: string[];
  /** Called when all is applied, with the text that had not been shown. */
  done?(news: HeardText[]): void;
}

/** Makes a conversation that of a snapshot. Surfaces that stay keep their elements, and the user's edits. */
export function restore(target: Restorable, snapshot: Snapshot, options: Restoring = {}): void {
  const { engine, transcript, scribe, isPending } = target;
  const { drafts = new Map(), waitingFor = [], done } = options;
  let news: HeardText[];
  let writes: unknown[];
  engine.inbox.add(() => {
    const earlier = [...transcript.turns.values()];
    engine.restoring = true;
    clearFor(target, snapshot, drafts);
    news = adoptRows(target, snapshot.transcript);
    transcript.turns.clear();
    scribe.endActivities(() => true);
    for (const turn of [...snapshot.turns, ...earlier.filter(({ id }) => isPending(id))]) {
      transcript.turns.set(turn.id, turn);
      if (turn.activity) scribe.busyWith(turn.activity, turn.id);
    }
    writes = missedWrites(snapshot, [...waitingFor, ...earlier.map(({ id }) => id)]);
  });
  for (const { messages } of snapshot.surfaces) scribe.take(messages, {});
  engine.inbox.add(() => {
    putBack(engine, drafts, writes);
    engine.restoring = false;
    done?.(news);
  });
}
