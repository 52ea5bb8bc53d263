import { JsonBlock, namesMessageType, type BlockSink } from './json-block.js';
import type { Limits } from './limits.js';

export interface ProseSink extends BlockSink {
  /** The next piece of the words around the blocks. */
  text(piece: string): void;
}

export interface ProseOptions {
  /** Also reads a `json` or unnamed fence that opens with a message, for a model that was asked to write A2UI. */
  jsonFences?: boolean;
}

const OPEN_TAG = '<a2ui-json>';
const CLOSE_TAG = '</a2ui-json>';

/** A mark is decided within this many characters, so no more than that is ever held back for one. */
const LOOKAHEAD = 256;

/** What may come before a fence on its line: indentation, quote marks and a list marker. */
const MARGIN = /^[\s>]*(?:(?:[-*+]|\d+[.)]) +)?$/;

/** Whether a text starts with a message or an `a2ui` fence. */
export function opensWithA2ui(text: string): boolean {
  const opening = text.slice(0, LOOKAHEAD);
  return /^\s*([[{]|```a2ui)/.test(opening) && namesMessageType(opening);
}

/**
 * Separates an agent's text, as it streams, into words and A2UI. A2UI is JSON that opens the text, or that stands
 * between `<a2ui-json>` tags or in an `a2ui` fence. Other fences and inline code stay words, whatever they hold.
 * The result does not depend on where the pieces were cut. Never give it a user's text.
 */
export class ProseReader {
  #limits: Limits;
  #sink: ProseSink;
  #options: ProseOptions;
  /** What has arrived and is not decided yet. */
  #rest = '';
  #words = '';
  /** The start of the current line of words. */
  #line = '';
  #block?: JsonBlock;
  /** The marks that opened the code fence, or the inline code, that the text is in. */
  #fence = '';
  #span = '';
  /** The character of an `a2ui` fence whose closing marks are still to be dropped. */
  #closing = '';
  #ended = false;

  constructor(limits: Limits, sink: ProseSink, options: ProseOptions = {}) {
    this.#options = options;
    this.#limits = limits;
    this.#sink = sink;
    this.#openBlock();
  }

  /** The text so far ends inside code, or inside what may be A2UI. */
  get isInBlock(): boolean {
    return !!(this.#block || this.#fence || this.#span);
  }

  /** The text so far ends inside what may be A2UI. */
  get isInA2ui(): boolean {
    return !!this.#block;
  }

  write(piece: string): void {
    this.#rest += piece;
    while (this.#rest && this.#step());
    this.#flush();
  }

  /** Gives up the marks that were held back, for a text that may or may not go on. A block stays open. */
  pause(): void {
    this.#ended = !this.#rest.startsWith(OPEN_TAG.slice(0, 2));
    this.write('');
    this.#ended = false;
  }

  /** Gives up what was held back. A block that was cut short is an error, and is not shown. */
  end(): void {
    this.#ended = true;
    this.write('');
    while (this.#block) {
      this.#block.end();
      this.#leaveBlock(this.#block);
      this.write('');
    }
  }

  /** Returns false if nothing can be decided until more text comes. */
  #step(): boolean {
    const block = this.#block;
    if (block) {
      this.#take(block.read(this.#rest));
      this.#leaveBlock(block);
      return true;
    }
    const mark = this.#rest.search(/[`~<\n]/);
    if (mark !== 0) return this.#say(mark < 0 ? this.#rest.length : mark);
    const ahead = this.#rest.slice(0, LOOKAHEAD);
    const isFinal = this.#ended || ahead.length === LOOKAHEAD;
    if (ahead[0] === '\n') return this.#endLine();
    return ahead[0] === '<' ? this.#readTag(ahead, isFinal) : this.#readMarks(ahead, isFinal);
  }

  #readTag(ahead: string, isFinal: boolean): boolean {
    if (this.#fence || this.#span) return this.#say(1);
    if (ahead.startsWith(CLOSE_TAG)) return this.#drop(CLOSE_TAG.length);
    const body = ahead.startsWith(OPEN_TAG) ? ahead.slice(OPEN_TAG.length).trimStart() : undefined;
    // A sentence may mention the tag, so it counts only if JSON follows.
    if (body && /^([[{]|```)/.test(body)) {
      this.#openBlock('<');
      return this.#drop(OPEN_TAG.length);
    }
    const mayBeTag =
      body === undefined ? OPEN_TAG.startsWith(ahead) || CLOSE_TAG.startsWith(ahead) : '```'.startsWith(body);
    return mayBeTag && !isFinal ? false : this.#say(1);
  }

  /** Reads a run of backticks or tildes. */
  #readMarks(ahead: string, isFinal: boolean): boolean {
    const [, marks, info, newline] = /^(`+|~+)([^\n]*)(\n?)/.exec(ahead) as string[];
    if (marks === ahead && !isFinal) return false;
    if (marks[0] === this.#closing) {
      this.#closing = '';
      return this.#drop(marks.length);
    }
    const mayBeFence = marks.length >= 3 && MARGIN.test(this.#line);
    if (mayBeFence && !newline && !isFinal) return false;
    if (this.#fence) {
      if (mayBeFence && marks.startsWith(this.#fence) && !info.trim()) this.#fence = '';
    } else if (mayBeFence && !info.includes('`')) {
      const isA2ui = this.#isA2uiFence(marks, info, ahead.slice(marks.length + info.length));
      if (isA2ui) return this.#openFence(marks[0], marks.length + info.length);
      if (isA2ui === undefined && !isFinal) return false;
      this.#fence = marks;
    } else if (marks[0] === '`') {
      if (!this.#span) this.#span = marks;
      else if (marks === this.#span) this.#span = '';
    }
    return this.#say(marks.length);
  }

  /** Undefined while the start of its body leaves that open. */
  #isA2uiFence(marks: string, info: string, ahead: string): boolean | undefined {
    if (/^\s*a2ui(-json)?(\s|$)/i.test(info)) return true;
    if (!this.#options.jsonFences || !/^\s*(jsonl?)?\s*$/i.test(info)) return false;
    const [body, after] = ahead.split(marks);
    if (!/^\s*([[{]|$)/.test(body)) return false;
    if (namesMessageType(body)) return true;
    return after === undefined ? undefined : false;
  }

  #openFence(mark: string, length: number): true {
    this.#openBlock(mark);
    this.#closing = mark;
    return this.#drop(length);
  }

  #openBlock(closer?: string): void {
    this.#flush();
    this.#block = new JsonBlock(this.#limits, this.#sink, closer);
  }

  #leaveBlock({ leftover }: JsonBlock): void {
    if (leftover === undefined) return;
    this.#rest = leftover + this.#rest;
    this.#block = undefined;
  }

  #endLine(): true {
    this.#say(1);
    this.#line = this.#span = '';
    return true;
  }

  #take(length: number): string {
    const taken = this.#rest.slice(0, length);
    this.#rest = this.#rest.slice(length);
    return taken;
  }

  #drop(length: number): true {
    this.#take(length);
    return true;
  }

  #say(length: number): true {
    const words = this.#take(length);
    this.#words += words;
    this.#line += words.slice(0, LOOKAHEAD - this.#line.length);
    return true;
  }

  #flush(): void {
    const words = this.#words;
    this.#words = '';
    if (words) this.#sink.text(words);
  }
}
