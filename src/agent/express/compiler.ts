import type { Output } from '../turn.js';
import { ExpressError } from './fault.js';
import { describeVocabulary } from './prompt.js';
import { Reply, type Memory } from './reply.js';
import { Scanner } from './scanner.js';
import { Vocabulary, type VocabularyOptions } from './vocabulary.js';

export interface ExpressOptions<Context = unknown> extends VocabularyOptions<Context> {
  /** Handed to each macro. */
  context?: Context;
}

/** Teaches a model A2UI Express and compiles its replies. It remembers its surfaces, so use one for each conversation. */
export class ExpressCompiler<Context = unknown> {
  #vocabulary: Vocabulary;
  #context?: Context;
  #memory: Memory = { surfaces: new Map(), calls: 0 };

  constructor(options: ExpressOptions<Context> = {}) {
    this.#vocabulary = new Vocabulary(options);
    this.#context = options.context;
  }

  /** The model's instructions: the notation, and all that this client can show. */
  get prompt(): string {
    return describeVocabulary(this.#vocabulary);
  }

  /** The ids of the surfaces that it has made and not deleted. */
  get surfaces(): string[] {
    return [...this.#memory.surfaces.keys()];
  }

  /**
   * Compiles one reply, whole or in chunks cut anywhere. It yields chat text and valid messages as statements complete.
   * If any statement was faulty, it then throws an `ExpressError`.
   */
  async *compile(text: string | Iterable<string> | AsyncIterable<string>): AsyncGenerator<Output> {
    const scanner = new Scanner();
    const reply = new Reply(this.#vocabulary, this.#context, this.#memory);
    for await (const chunk of typeof text === 'string' ? [text] : text) {
      for (const piece of scanner.write(chunk)) yield* await reply.take(piece);
    }
    for (const piece of scanner.end()) yield* await reply.take(piece);
    if (reply.faults.length) throw new ExpressError(reply.faults.sort((a, b) => a.line - b.line));
  }
}
