import { peek, type JsonObject } from '../../core.js';
import type { Output } from '../output.js';
import { breakOffAfter } from '../running/unfinished-work.js';
import type { Fault } from './fault.js';
import type { Reply } from './reply.js';
import { Scanner, type Piece } from './scanner.js';

const CARD = { kind: 'card', id: 'card' } as const;

const isDrawing = (output: unknown): output is JsonObject => peek(output).type?.includes('Function') === false;

/** Takes one reply's text as it comes. Each method yields what is then due. */
export class ReplyReader {
  #reply: Reply;
  #scanner = new Scanner();
  #reportsActivity: boolean;
  #isCardComing = false;
  /** The outputs that its caller has not got past, last first. */
  #due: (string | JsonObject)[] = [];
  #isBrokenOff = false;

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
    if (unfinished) this.#reply.pause(unfinished, chunk.length);
    yield* this.#give();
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
    this.#goOn();
    for (const piece of pieces) {
      await this.#reply.take(piece);
      yield* this.#give();
    }
  }

  *#give(): Generator<Output> {
    this.#goOn();
    for (this.#due = this.#reply.takeOutputs().reverse(); this.#due.length; this.#due.pop()) {
      const output = this.#due[this.#due.length - 1];
      if (isDrawing(output)) breakOffAfter.set(output, this.#breakOff);
      yield output as Output;
    }
    this.#goOn();
  }

  #goOn(): void {
    if (this.#isBrokenOff) throw new Error('The turn of this reply is over.');
  }

  /** Like `abandon`, for a turn that can no longer wait for its agent. */
  #breakOff = (lastSent: object): JsonObject[] => {
    const unsent = this.#due.splice(0).filter((output) => output !== lastSent);
    this.#isBrokenOff = true;
    this.#reply.breakOff();
    return [...unsent.reverse(), ...this.#reply.takeOutputs()].filter(isDrawing);
  };

  #announce(): Output[] {
    const { isCardComing } = this.#reply;
    if (!this.#reportsActivity || isCardComing === this.#isCardComing) return [];
    this.#isCardComing = isCardComing;
    return [{ activity: isCardComing ? CARD : { ...CARD, done: true } }];
  }
}
