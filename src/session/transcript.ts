import type { Activity, Ending, Said } from '../protocol/vouching.js';

export interface SaidEntry {
  said: Said;
  /** In a snapshot: the surface and pointer of each place whose data this turn has written. */
  wrote?: [surfaceId: string, pointer: string][];
}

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

export interface EndingEntry {
  ended: string;
  how: Ending;
}

/** A row of the transcript. A turn that ends `done` leaves no row for that. */
export type Entry = SaidEntry | TextEntry | SurfaceEntry | EndingEntry;

/** A user's turn that is running or waiting. */
export interface OpenTurn {
  id: string;
  activity?: Activity;
}

/** `appended` is also said of a row that has moved to the end. */
export type TranscriptListener = (entry: Entry, change: 'appended' | 'changed' | 'removed') => void;

/** Both sides of a conversation, in order. Each step costs only its own size. */
export class Transcript {
  readonly entries = new Set<Entry>();
  /** Oldest first. */
  readonly turns = new Map<string, OpenTurn>();
  readonly listeners = new Set<TranscriptListener>();
  /** The messages that further pieces may continue. */
  #texts = new Map<string, TextEntry>();
  #seats = new Map<string, SurfaceEntry>();
  /** The seats that were taken since the user last wrote. */
  #recentSeats = new Set<SurfaceEntry>();
  #questions = new Map<string, SaidEntry>();

  /** The user's message that has this id. */
  question(id: string): SaidEntry | undefined {
    return this.#questions.get(id);
  }

  /** How a turn that is over has ended. */
  endingOf(id: string): Ending {
    for (const entry of this.entries) if ('ended' in entry && entry.ended === id) return entry.how;
    return 'done';
  }

  /** Appends a row as it is, or moves it to the end. */
  add(entry: Entry): void {
    this.entries.delete(entry);
    this.entries.add(entry);
    if ('said' in entry) {
      this.#questions.set(entry.said.id, entry);
      if (entry.said.text !== undefined) this.#recentSeats.clear();
    } else if ('surface' in entry && !entry.retired) {
      this.#seats.set(entry.surface, entry);
      this.#recentSeats.add(entry);
    } else if ('text' in entry && entry.id !== undefined) this.#texts.set(entry.id, entry);
    this.#tell(entry, 'appended');
  }

  remove(entry: Entry | undefined): void {
    if (!entry || !this.entries.delete(entry)) return;
    if ('said' in entry) this.#questions.delete(entry.said.id);
    else if ('surface' in entry && this.#seats.get(entry.surface) === entry) this.#seats.delete(entry.surface);
    else if ('text' in entry && entry.id !== undefined && this.#texts.get(entry.id) === entry)
      this.#texts.delete(entry.id);
    this.#tell(entry, 'removed');
  }

  /** Opens a turn. A message that is here already, as it is being sent again, moves to the end. */
  say(said: Said): void {
    // Some agents use one id for all that they ever say.
    if (!this.turns.size) this.closeTexts();
    this.turns.set(said.id, { id: said.id });
    this.add(this.#questions.get(said.id) ?? { said });
  }

  /** Takes a piece of the agent's words, and returns the row that holds it. */
  hear({ text, id, replace }: { text: string; id?: string; replace?: boolean }, turn?: string): TextEntry | undefined {
    const begun = id === undefined ? undefined : this.#texts.get(id);
    if (begun && begun.turn === turn) {
      this.rewrite(begun, replace ? text : begun.text + text);
      return begun;
    }
    if (!text) return;
    const entry = { text, id, turn };
    this.add(entry);
    return entry;
  }

  rewrite(entry: TextEntry, text: string): void {
    entry.text = text;
    if (text) this.#tell(entry, 'changed');
    else this.remove(entry);
  }

  end(id: string, how: Ending): void {
    const open = [...this.turns.keys()];
    const waiting = open.includes(id) ? open.slice(open.indexOf(id) + 1) : [];
    this.turns.delete(id);
    this.closeTexts(id);
    if (how === 'done') return;
    this.add({ ended: id, how });
    // Under a message that still waits, the ending would seem to be its own.
    for (const later of waiting) {
      const question = this.#questions.get(later);
      if (question) this.add(question);
    }
  }

  /** No further piece continues the messages of this turn; with none given, those from outside any turn. */
  closeTexts(turn?: string): void {
    for (const [id, entry] of this.#texts) if (entry.turn === turn) this.#texts.delete(id);
  }

  seatOf(surfaceId: string): SurfaceEntry | undefined {
    return this.#seats.get(surfaceId);
  }

  /** Gives a surface its place. One that is created again, after the user has written, is an answer and moves down. */
  seat(surfaceId: string): void {
    const seat = this.#seats.get(surfaceId);
    if (!seat || !this.#recentSeats.has(seat)) this.add(seat ?? { surface: surfaceId });
  }

  retire(surfaceId: string): void {
    const seat = this.#seats.get(surfaceId);
    if (!seat) return;
    this.#seats.delete(surfaceId);
    seat.retired = true;
    this.#tell(seat, 'changed');
  }

  #tell(...change: Parameters<TranscriptListener>): void {
    for (const listener of this.listeners) listener(...change);
  }
}
