import type { Output } from '../output.js';
import type { Fault } from './fault.js';
import type { Reply } from './reply.js';
import { Scanner, type Piece } from './scanner.js';

const CARD = { kind: 'card', id: 'card' } as const;

/** Takes one reply's text as it comes. Each method yields what is then due. */
export class ReplyReader {
  #reply: Reply;
  #scanner = new Scanner();
  #reportsActivity: boolean;
  #isCardComing = false;

  constructor(reply: Reply, reportsActivity: boolean) {
    this.#reply = reply;
    this.#reportsActivity = reportsActivity;
  }

  /** In the order of their lines. */
  get faults(): Fault[] {
    return this.#reply.faults.toSorted((a, b) => a.line - b.line);
  }

  async *write(chunk: string): AsyncGenerator<Output> {
    yield* this.#take(this.#scanner.write(chunk));
    const { unfinished } = this.#scanner;
    if (unfinished) yield* this.#reply.pause(unfinished, chunk.length) as Output[];
    yield* this.#announce();
  }

  async *end(lastChunk = ''): AsyncGenerator<Output> {
    yield* this.#take([...this.#scanner.write(lastChunk), ...this.#scanner.end()]);
    yield* this.#announce();
  }

  /** The text has broken off. An open block ends as a faulty one, without its unfinished statement. */
  async *abandon(): AsyncGenerator<Output> {
    yield* this.#take([{ type: 'end', cut: true }]);
    yield* this.#announce();
  }

  async *#take(pieces: Piece[]): AsyncGenerator<Output> {
    for (const piece of pieces) yield* (await this.#reply.take(piece)) as Output[];
  }

  #announce(): Output[] {
    const { isCardComing } = this.#reply;
    if (!this.#reportsActivity || isCardComing === this.#isCardComing) return [];
    this.#isCardComing = isCardComing;
    return [{ activity: isCardComing ? CARD : { ...CARD, done: true } }];
  }
}
