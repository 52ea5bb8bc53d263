import { findDialect, peek } from '../protocol/envelope.js';
import { isObject, type JsonObject } from '../protocol/json.js';
import type { Activity, Ending, Happening, Said } from '../protocol/vouching.js';
import { StandingSurface } from './standing-surface.js';

export interface TextEntry {
  text: string;
  id?: string;
  turn?: string;
}

/** Where a surface was created. One that is `retired` has no content any more. */
export interface SurfaceEntry {
  surface: string;
  retired?: true;
}

/** A row of the transcript. A turn that ends `done` leaves no row for that. */
export type Entry = { said: Said } | TextEntry | SurfaceEntry | { ended: string; how: Ending };

/** A user's turn that is running or waiting. */
export interface OpenTurn {
  id: string;
  activity?: Activity;
}

/** The messages that may come first for a surface. In v0.8 its content may come before its creation. */
const FIRST_MESSAGES = ['createSurface', 'beginRendering', 'surfaceUpdate', 'dataModelUpdate'];

/** A conversation as it stands: the fold of all that happened in it. Each step costs only its own size. */
export class History {
  /** In order. */
  readonly transcript = new Set<Entry>();
  /** The one that changed longest ago comes first. */
  readonly surfaces = new Map<string, StandingSurface>();
  readonly turns = new Map<string, OpenTurn>();
  /** The messages that further pieces may continue. */
  #texts = new Map<string, TextEntry>();
  #seats = new Map<string, SurfaceEntry>();

  /** Keeps parts of what it is given, so the caller must not change that afterwards. */
  apply(happening: Happening): void {
    if ('said' in happening) {
      const { said } = happening;
      // Some agents use one id for all that they ever say.
      if (!this.turns.size) this.#closeTexts(undefined);
      this.turns.set(said.id, { id: said.id });
      this.add({ said });
    } else if ('ended' in happening) {
      const { ended, how } = happening;
      this.turns.delete(ended);
      this.#closeTexts(ended);
      if (how !== 'done') this.add({ ended, how });
    } else if ('retired' in happening) {
      const seat = this.#unseat(happening.retired);
      if (seat) seat.retired = true;
    } else this.#hear(happening.output, happening.turn);
  }

  /** Appends a row as it is. */
  add(entry: Entry): void {
    this.transcript.add(entry);
    if ('surface' in entry && !entry.retired) this.#seats.set(entry.surface, entry);
    if ('text' in entry && entry.id !== undefined) this.#texts.set(entry.id, entry);
  }

  #hear(output: JsonObject, turn?: string): void {
    const { type, surfaceId } = peek(output);
    if (type) {
      if (surfaceId !== undefined) this.#draw(type, surfaceId, output);
    } else if (typeof output.text === 'string') {
      const id = typeof output.id === 'string' ? output.id : undefined;
      const begun = id === undefined ? undefined : this.#texts.get(id);
      if (begun && begun.turn === turn) begun.text += output.text;
      else if (output.text) this.add({ text: output.text, id, turn });
    } else if (isObject(output.activity) && turn !== undefined) {
      const open = this.turns.get(turn);
      if (open) open.activity = output.activity.done ? undefined : (output.activity as unknown as Activity);
    }
  }

  #draw(type: string, id: string, message: JsonObject): void {
    if (type === 'deleteSurface') {
      const seat = this.#unseat(id);
      if (seat) this.transcript.delete(seat);
      return;
    }
    let surface = this.surfaces.get(id);
    if (!surface) {
      const dialect = FIRST_MESSAGES.includes(type) && findDialect(message, type);
      if (!dialect) return;
      surface = new StandingSurface(id, dialect);
      if (!this.#seats.has(id)) this.add({ surface: id });
    }
    surface.apply(type, message);
    this.surfaces.delete(id);
    this.surfaces.set(id, surface);
  }

  #unseat(id: string): SurfaceEntry | undefined {
    const seat = this.#seats.get(id);
    this.#seats.delete(id);
    this.surfaces.delete(id);
    return seat;
  }

  #closeTexts(turn: string | undefined): void {
    for (const [id, entry] of this.#texts) if (entry.turn === turn) this.#texts.delete(id);
  }
}
