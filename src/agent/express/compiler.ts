import type { Output } from '../output.js';
import { ExpressError } from './fault.js';
import { describeVocabulary } from './prompt.js';
import { Reply, type Memory } from './reply.js';
import { ReplyReader } from './reply-reader.js';
import { SurfaceWriter, type SavedSurface } from './surface-writer.js';
import { Vocabulary, type VocabularyOptions } from './vocabulary.js';

/** What a compiler remembers, as JSON. */
export interface SavedExpress {
  format: 1;
  surfaces: SavedSurface[];
  calls: number;
}

export interface ExpressOptions<Context = unknown> extends VocabularyOptions<Context> {
  /** Handed to each macro. */
  context?: Context;
  /** Also yields an activity while a card is being written and nothing of it shows yet. */
  activity?: boolean;
  /** The date that the prompt gives, or false for none. By default it is today's in `timeZone`. */
  today?: string | false;
  /** The visitor's, from `turn.timeZone`. Without it the date is the server's, and the prompt says so. */
  timeZone?: string;
  /** What `save()` returned, to go on with that conversation. */
  saved?: SavedExpress;
}

/** `save()` keeps this many of the latest surfaces whole, within this many characters. Of others it keeps the ids. */
const MOST_SAVED = 20;
const SAVED_LENGTH = 200_000;

function dateIn(timeZone?: string): string {
  const format = new Intl.DateTimeFormat('en-GB', { dateStyle: 'full', timeZone });
  const whose = timeZone ? "the user's time zone" : "the server's time zone, which may not be the user's";
  return `${format.format()} in ${whose} (${format.resolvedOptions().timeZone})`;
}

/** Teaches a model A2UI Express and compiles its replies. It remembers its surfaces, so use one for each conversation. */
export class ExpressCompiler<Context = unknown> {
  #vocabulary: Vocabulary;
  #options: ExpressOptions<Context>;
  #memory: Memory;

  constructor(options: ExpressOptions<Context> = {}) {
    const { surfaces = [], calls = 0 } = options.saved ?? {};
    this.#vocabulary = new Vocabulary(options);
    this.#options = options;
    const writers = surfaces.map((saved) => SurfaceWriter.restore(this.#vocabulary, saved));
    this.#memory = { surfaces: new Map(writers.map((writer) => [writer.id, writer])), faulty: new Set(), calls };
  }

  /** The model's instructions: the notation, and all that this client can show. */
  get prompt(): string {
    const { timeZone, today = dateIn(timeZone) } = this.#options;
    // The date comes last, so that a provider can cache the rest.
    return describeVocabulary(this.#vocabulary) + (today ? `\n\nToday is ${today}.` : '');
  }

  /** The ids of the surfaces that it has made and not deleted. */
  get surfaces(): string[] {
    return [...this.#memory.surfaces.keys()];
  }

  save(): SavedExpress {
    let room = SAVED_LENGTH;
    const latestFirst = [...this.#memory.surfaces.values()].reverse().map((writer, index) => {
      const saved = index < MOST_SAVED ? writer.save() : undefined;
      const length = saved ? JSON.stringify(saved).length : Infinity;
      if (!saved || length > room) return { id: writer.id };
      room -= length;
      return saved;
    });
    const surfaces = latestFirst.reverse();
    return { format: 1, surfaces, calls: this.#memory.calls };
  }

  /** Starts a reply that is handed over piece by piece. `compile` is the usual way. */
  begin(): ReplyReader {
    const { context, activity = false } = this.#options;
    return new ReplyReader(new Reply(this.#vocabulary, context, this.#memory), activity);
  }

  /**
   * Compiles one reply, whole or in chunks cut anywhere. It yields chat text, and valid messages for whatever is certain
   * when a chunk ends. If any statement was faulty, it then throws an `ExpressError`.
   */
  async *compile(text: string | Iterable<string> | AsyncIterable<string>): AsyncGenerator<Output> {
    const reader = this.begin();
    if (typeof text === 'string') yield* reader.end(text);
    else {
      try {
        for await (const chunk of text) yield* reader.write(chunk);
      } catch (error) {
        yield* reader.abandon();
        throw error;
      }
      yield* reader.end();
    }
    if (reader.faults.length) throw new ExpressError(reader.faults);
  }
}
