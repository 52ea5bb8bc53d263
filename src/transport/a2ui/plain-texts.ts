import { unwrap } from '../../protocol/envelope.js';
import { toProblem } from '../../protocol/problem.js';
import { ProseReader } from '../../protocol/prose-reader.js';
import { describeIncoming, type HeardText } from '../../protocol/traffic.js';
import type { Link } from '../connection.js';
import { Passage } from '../passage.js';

/** Nothing says when a message is whole, so after this many quiet milliseconds its last marks are shown as they are. */
const QUIET = 1000;
/** The messages that a further piece may continue. An endless stream has no end of them. */
const MOST_OPEN = 20;

/** Shows the `{text}` of an agent that doesn't vouch, and draws any A2UI in it. */
export class PlainTexts {
  #link: Link;
  /** By id, oldest first. */
  #open = new Map<string, Passage>();
  #quiet?: ReturnType<typeof setTimeout>;

  constructor(link: Link) {
    this.#link = link;
  }

  receive(value: unknown): void {
    for (const message of unwrap(value)) {
      const traffic = describeIncoming(message);
      if (traffic.kind !== 'text') this.#link.receive(message);
      else if (traffic.id === undefined) this.#showWhole(traffic.text);
      else this.#continue(traffic.id, traffic);
    }
  }

  /** Ends the messages so far. Unless that is `certain`, one that is in the middle of its A2UI goes on. */
  end(certain: boolean): void {
    clearTimeout(this.#quiet);
    for (const [id, passage] of this.#open) if (certain || !passage.isInA2ui) this.#close(id);
  }

  #close(id: string): void {
    this.#open.get(id)?.end();
    this.#open.delete(id);
  }

  #continue(id: string, { text, replace }: HeardText): void {
    const passage = this.#open.get(id) ?? new Passage(this.#link, { id });
    this.#open.set(id, passage);
    if (this.#open.size > MOST_OPEN) this.#close([...this.#open.keys()][0]);
    if (replace) passage.replace(text);
    else passage.write(text);
    clearTimeout(this.#quiet);
    this.#quiet = setTimeout(() => this.#open.forEach((each) => each.pause()), QUIET);
  }

  /** The words on each side of a card are a message of their own. */
  #showWhole(text: string): void {
    const link = this.#link;
    let words = '';
    let hasA2ui = false;
    const say = () => {
      if (words.trim() || !hasA2ui) link.text(words);
      words = '';
    };
    const reader = new ProseReader(link.limits, {
      text: (piece) => (words += piece),
      message(message) {
        hasA2ui = true;
        say();
        link.receive(message);
      },
      error: (error) => link.report(toProblem(error, 'PARSE_ERROR')),
    });
    reader.write(text);
    reader.end();
    say();
  }
}
