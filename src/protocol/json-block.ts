import { messagesIn } from './bindings.js';
import { isMessageType, unwrap } from './envelope.js';
import { limitError, type Limits } from './limits.js';
import { ObjectScanner } from './object-scanner.js';
import { A2uiError } from './problem.js';

export interface BlockSink {
  /** A message in wire form, not yet validated. */
  message(message: unknown): void;
  /** A part of a block that could not be read. Reading goes on. */
  error(error: A2uiError): void;
}

/** What may stand between the messages of a block: list punctuation, and a code fence inside tags. */
const FILLER = /[\s,[\]]+|`+\w*/g;

export const namesMessageType = (json: string) =>
  [...json.matchAll(/"(\w+)"\s*:/g)].some(([, key]) => isMessageType(key));

/** The JSON messages in one block of an agent's text. Each is passed on as soon as it is whole. */
export class JsonBlock {
  /** Once the block is over: the text that proved to be no part of it. */
  leftover?: string;
  #limits: Limits;
  #sink: BlockSink;
  #closer: string;
  #scanner?: ObjectScanner;
  #object = '';
  #oversized = false;
  /** The text since the last message. */
  #gap = '';
  #isA2ui: boolean;

  /** `closer` is the first character of the closing mark. Bare JSON has none, and may prove to be something else. */
  constructor(limits: Limits, sink: BlockSink, closer = '') {
    this.#limits = limits;
    this.#sink = sink;
    this.#closer = closer;
    this.#isA2ui = closer !== '';
  }

  /** Reads from the start of `text`, and returns how much it took. */
  read(text: string): number {
    return this.#scanner ? this.#readObject(this.#scanner, text) : this.#readGap(text);
  }

  /** The text has ended with the block still open. */
  end(): void {
    if (this.#scanner) this.#finishObject();
    // What follows the last message of a block that was never closed is prose.
    this.leftover ??= this.#isA2ui ? this.#gap.replace(/^[\s,]*\]?\s*/, '') : this.#gap;
  }

  #readGap(text: string): number {
    const stop = text.search(this.#closer ? new RegExp(`[{${this.#closer}]`) : /[^\s,[\]]/);
    const taken = stop < 0 ? text.length : stop;
    this.#gap += text.slice(0, taken);
    if (text[taken] === '{') this.#scanner = new ObjectScanner(this.#closer);
    else if (stop >= 0 && this.#closer) this.#close();
    else if (stop >= 0 || this.#gap.length > this.#limits.messageBytes) this.end();
    return taken;
  }

  #close(): void {
    if (this.#gap.replace(FILLER, ''))
      this.#sink.error(new A2uiError('PARSE_ERROR', 'An A2UI block ends in stray text.'));
    this.leftover = '';
  }

  #readObject(scanner: ObjectScanner, text: string): number {
    const taken = scanner.scan(text);
    this.#oversized ||= this.#object.length + taken > this.#limits.messageBytes;
    if (!this.#oversized) this.#object += text.slice(0, taken);
    if (scanner.outcome) this.#finishObject();
    return taken;
  }

  #finishObject(): void {
    const json = this.#object;
    const oversized = this.#oversized;
    this.#scanner = undefined;
    this.#object = '';
    this.#oversized = false;
    if (oversized) this.#sink.error(limitError('messageBytes', this.#limits));
    else if (!this.#passOn(json)) this.leftover = this.#gap + json;
    this.#gap = '';
  }

  /** Returns false for bare JSON that is not A2UI. */
  #passOn(json: string): boolean {
    let value: unknown;
    try {
      value = JSON.parse(json);
    } catch (error) {
      this.#isA2ui ||= namesMessageType(json);
      if (this.#isA2ui)
        this.#sink.error(new A2uiError('PARSE_ERROR', `An A2UI block is not JSON: ${(error as Error).message}`));
      return this.#isA2ui;
    }
    const messages = messagesIn(value);
    this.#isA2ui ||= messages !== undefined;
    if (this.#isA2ui) for (const message of messages ?? unwrap(value)) this.#sink.message(message);
    return this.#isA2ui;
  }
}
