import type { Traffic } from '../protocol/traffic.js';
import type { Activity } from '../protocol/vouching.js';
import type { Engine } from '../state/engine.js';
import type { EngineEvents } from '../state/events.js';
import { Repeats, type Piece } from './repeats.js';
import type { Entry, Transcript } from './transcript.js';

/** Who is speaking: the host page, or the agent, perhaps in a turn that it has named. */
export type Speaker = 'host' | { turn?: string };

/** An agent that never says `done` must not fill the chat. */
const MOST_ACTIVITIES = 20;

/** Writes what an engine applies into the transcript, and keeps what the agent is busy with. */
export class Scribe {
  /** By id. */
  readonly activities = new Map<string, Activity & { turn?: string }>();
  /** The rows that the host page pushed, which are in no record of the agent's. */
  readonly hosts = new WeakSet<Entry>();
  #engine: Engine;
  #transcript: Transcript;
  #changed: () => void;
  #speaker: Speaker = 'host';
  #repeats?: Repeats;

  constructor(engine: Engine, transcript: Transcript, changed: () => void) {
    this.#engine = engine;
    this.#transcript = transcript;
    this.#changed = changed;
  }

  /** Applies an input as the agent's. What waits for a catalog keeps its speaker. */
  take(input: unknown, speaker: Speaker): void {
    const { inbox } = this.#engine;
    let before: Speaker;
    inbox.add(() => ([before, this.#speaker] = [this.#speaker, speaker]));
    this.#engine.push(input);
    inbox.add(() => (this.#speaker = before));
  }

  /** The connection broke, so what comes next may have come before. */
  interrupted(): void {
    this.#repeats = undefined;
  }

  observe(traffic: Traffic): void {
    const { surfaces, replaying, restoring } = this.#engine;
    if (restoring || traffic.kind === 'sent') return;
    if (traffic.kind === 'text') return this.#hear(traffic);
    if (traffic.activity)
      return this.busyWith(traffic.activity, this.#turn ?? this.#transcript.turns.keys().next().value);
    const { type, surfaceId = '' } = traffic;
    if (type === 'createSurface' && surfaces.has(surfaceId) && !replaying) this.#transcript.seat(surfaceId);
  }

  surfaceChanged({ surfaceId, change }: EngineEvents['surface-change']): void {
    const transcript = this.#transcript;
    const { replaying, restoring } = this.#engine;
    const seat = transcript.seatOf(surfaceId);
    // One that is deleted and created again is news, unless a replay did that.
    if (seat && (replaying || restoring)) return;
    transcript.remove(seat);
    if (change === 'deleted') return;
    transcript.seat(surfaceId);
    this.#credit(transcript.seatOf(surfaceId));
    this.endActivities(({ kind }) => kind === 'card');
  }

  busyWith(activity: Activity, turn?: string): void {
    const id = String(activity.id ?? activity.kind);
    if (activity.done) this.activities.delete(id);
    else if (this.activities.size < MOST_ACTIVITIES || this.activities.has(id))
      this.activities.set(id, { ...activity, turn });
    this.#changed();
  }

  endActivities(which: (activity: Activity & { turn?: string }) => boolean): void {
    for (const [id, activity] of this.activities) if (which(activity)) this.busyWith({ ...activity, id, done: true });
  }

  get #turn(): string | undefined {
    return this.#speaker === 'host' ? undefined : this.#speaker.turn;
  }

  #hear(piece: Piece): void {
    const transcript = this.#transcript;
    const texts = () => [...transcript.entries].flatMap((entry) => ('text' in entry ? entry.text : []));
    this.#repeats = this.#engine.replaying ? (this.#repeats ?? new Repeats(texts())) : undefined;
    for (const news of this.#repeats?.filter(piece) ?? [piece]) this.#credit(transcript.hear(news, this.#turn));
  }

  #credit(entry?: Entry): void {
    if (entry && this.#speaker === 'host') this.hosts.add(entry);
  }
}
