import { findDialect, peek } from '../protocol/envelope.js';
import { type JsonObject } from '../protocol/json.js';
import { describeIncoming } from '../protocol/traffic.js';
import type { Happening } from '../protocol/vouching.js';
import { StandingSurface } from './standing-surface.js';
import { Transcript } from './transcript.js';

export type { Entry, OpenTurn, SurfaceEntry, TextEntry } from './transcript.js';

/** The messages that may come first for a surface. In v0.8 its content may come before its creation. */
const FIRST_MESSAGES = ['createSurface', 'beginRendering', 'surfaceUpdate', 'dataModelUpdate'];

/** A conversation as it stands, for a keeper that has no engine: the fold of all that happened in it. */
export class History extends Transcript {
  /** In order. */
  readonly transcript = this.entries;
  /** The one that changed longest ago comes first. */
  readonly surfaces = new Map<string, StandingSurface>();

  /** Keeps parts of what it is given, so the caller must not change that afterwards. */
  apply(happening: Happening): void {
    if ('said' in happening) this.say(happening.said);
    else if ('ended' in happening) this.end(happening.ended, happening.how);
    else if ('retired' in happening) {
      this.surfaces.delete(happening.retired);
      this.retire(happening.retired);
    } else this.#take(happening.output, happening.turn);
  }

  #take(output: JsonObject, turn?: string): void {
    const { type, surfaceId } = peek(output);
    const traffic = describeIncoming(output);
    if (type) {
      if (surfaceId !== undefined) this.#draw(type, surfaceId, output);
    } else if (traffic.kind === 'text') this.hear(traffic, turn);
    else if (traffic.activity && turn !== undefined) {
      const open = this.turns.get(turn);
      if (open) open.activity = traffic.activity.done ? undefined : traffic.activity;
    }
  }

  #draw(type: string, id: string, message: JsonObject): void {
    let surface = this.surfaces.get(id);
    this.surfaces.delete(id);
    if (type === 'deleteSurface') return this.remove(this.seatOf(id));
    if (!surface) {
      const dialect = FIRST_MESSAGES.includes(type) && findDialect(message, type);
      if (!dialect) return;
      surface = new StandingSurface(id, dialect);
      if (!this.seatOf(id)) this.seat(id);
    } else if (type === 'createSurface') this.seat(id);
    surface.apply(type, message);
    this.surfaces.set(id, surface);
  }
}
