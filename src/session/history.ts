import { findDialect, peek } from '../protocol/envelope.js';
import { type JsonObject } from '../protocol/json.js';
import { describeIncoming } from '../protocol/traffic.js';
import type { Happening } from '../protocol/vouching.js';
import { StandingSurface, type Judge } from './standing-surface.js';
import { Transcript } from './transcript.js';

export type { Judge };
export type { Entry, OpenTurn, SurfaceEntry, TextEntry } from './transcript.js';

/** The messages that may come first for a surface. In v0.8 its content may come before its creation. */
const FIRST_MESSAGES = ['createSurface', 'beginRendering', 'surfaceUpdate', 'dataModelUpdate'];

const WRITES_DATA = ['createSurface', 'deleteSurface', 'updateDataModel', 'dataModelUpdate'];
/** Past this many places, a turn counts as having written a surface's whole model. */
const MOST_WRITES = 20;

/** A conversation as it stands, for a keeper that has no engine: the fold of all that happened in it. */
export class History extends Transcript {
  /** In order. */
  readonly transcript = this.entries;
  /** The one that changed longest ago comes first. */
  readonly surfaces = new Map<string, StandingSurface>();

  /** Without a `judge`, it keeps a few earlier definitions of each component, for a renderer that refuses the last. */
  constructor(readonly judge?: Judge) {
    super();
  }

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
      if (surfaceId === undefined) return;
      if (turn !== undefined && this.surfaces.has(surfaceId)) this.#noteWrite(turn, surfaceId, type, output);
      this.#draw(type, surfaceId, output);
    } else if (traffic.kind === 'text') this.hear(traffic, turn);
    else if (traffic.activity && turn !== undefined) {
      const open = this.turns.get(turn);
      if (open) open.activity = traffic.activity.done ? undefined : traffic.activity;
    }
  }

  /** A client that missed the turn learns from this whether an empty field was cleared, or never filled by the agent. */
  #noteWrite(turn: string, surfaceId: string, type: string, message: JsonObject): void {
    const question = this.question(turn);
    if (!question || !WRITES_DATA.includes(type)) return;
    const wrote = (question.wrote ??= []);
    const { path } = message[type] as JsonObject;
    const isExact = type === 'updateDataModel' && typeof path === 'string' && wrote.length < MOST_WRITES;
    const pointer = isExact ? path : '';
    const isKnown = wrote.some(([id, known]) => id === surfaceId && (known === pointer || known === ''));
    if (!isKnown) wrote.push([surfaceId, pointer]);
  }

  #draw(type: string, id: string, message: JsonObject): void {
    let surface = this.surfaces.get(id);
    this.surfaces.delete(id);
    if (type === 'deleteSurface') return this.remove(this.seatOf(id));
    if (!surface) {
      const dialect = FIRST_MESSAGES.includes(type) && findDialect(message, type);
      if (!dialect) return;
      surface = new StandingSurface(id, dialect, this.judge);
      if (!this.seatOf(id)) this.seat(id);
    } else if (type === 'createSurface') this.seat(id);
    surface.apply(type, message);
    this.surfaces.set(id, surface);
  }
}
