import { Lazy } from '../../loading/lazy.js';
import { unwrap } from '../../protocol/envelope.js';
import { isObject } from '../../protocol/json.js';
import { toProblem } from '../../protocol/problem.js';
import type { Link } from '../connection.js';
import type { PlainTexts } from './plain-texts.js';

const textCode = new Lazy(async () => (await import('./plain-texts.js')).PlainTexts);

const hasText = (value: unknown) => unwrap(value).some((item) => isObject(item) && typeof item.text === 'string');

/** What an agent that doesn't vouch sends, in order. The code that reads A2UI in text is fetched at its first words. */
export class PlainOutput {
  #link: Link;
  #texts?: PlainTexts;
  /** What waits for that code. */
  #waiting?: (() => void)[];
  #loaded?: Promise<void>;

  constructor(link: Link) {
    this.#link = link;
  }

  receive = (value: unknown): void => {
    if (!hasText(value)) return this.#inOrder(() => this.#link.receive(value));
    this.#loaded ??= this.#load();
    this.#inOrder(() => (this.#texts ?? this.#link).receive(value));
  };

  /** The agent's texts are over. Resolves when all that came is applied. */
  async end(certain = true): Promise<void> {
    this.#inOrder(() => this.#texts?.end(certain));
    await this.#loaded;
  }

  #inOrder(work: () => void): void {
    if (this.#waiting) this.#waiting.push(work);
    else work();
  }

  async #load(): Promise<void> {
    const waiting: (() => void)[] = [];
    try {
      if (!textCode.value) this.#waiting = waiting;
      this.#texts = new (textCode.value ?? (await textCode.load()))(this.#link);
    } catch (error) {
      // The words still show.
      this.#link.report(toProblem(error, 'LOAD_FAILED'));
    }
    this.#waiting = undefined;
    for (const work of waiting) work();
  }
}
