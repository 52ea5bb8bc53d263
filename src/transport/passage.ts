import { randomId } from '../protocol/json.js';
import { toProblem } from '../protocol/problem.js';
import { ProseReader } from '../protocol/prose-reader.js';
import type { Link } from './connection.js';

/** What a passage needs to go on after a reload. */
export interface PassageRecord {
  id: string;
  /** The text as the agent wrote it, A2UI included. */
  source: string;
}

/** One message of an agent's text. Its words are shown as they come, and any A2UI in it is drawn. */
export class Passage {
  readonly record: PassageRecord;
  /** The text without its A2UI. */
  words = '';
  #link: Link;
  #draw: (message: unknown) => void;
  #reader: ProseReader;
  /** Words that follow a card are a message of their own, so that they show below it. */
  #ids: string[] = [];
  #currentId?: string;
  /** White space alone starts no message. */
  #blank = '';
  #silent = true;
  /** The next words take the place of the first message, which so stays where it is. */
  #isReplacing = false;

  /** Any `source` in the record is taken to be on screen already. */
  constructor(link: Link, record: Partial<PassageRecord> = {}, draw = link.receive) {
    this.record = Object.assign(record, { id: record.id ?? randomId(), source: record.source ?? '' });
    this.#link = link;
    this.#draw = draw;
    this.#reader = this.#newReader();
    this.#reader.write(this.record.source);
    this.#silent = false;
  }

  get isInBlock(): boolean {
    return this.#reader.isInBlock;
  }

  get isInA2ui(): boolean {
    return this.#reader.isInA2ui;
  }

  write(piece: string): void {
    this.record.source += piece;
    this.#reader.write(piece);
  }

  /** Takes back the words so far, and shows these instead. */
  replace(text: string): void {
    for (const id of this.#ids.splice(0).slice(1)) this.#link.text('', id, { replace: true });
    this.#isReplacing = true;
    this.#currentId = undefined;
    this.record.source = this.words = this.#blank = '';
    this.#reader = this.#newReader();
    this.write(text);
    if (this.#isReplacing) this.#link.text('', this.record.id, { replace: true });
    this.#isReplacing = false;
  }

  pause(): void {
    this.#reader.pause();
  }

  end(): void {
    this.#reader.end();
  }

  #newReader(): ProseReader {
    return new ProseReader(this.#link.limits, {
      text: (piece) => this.#say(piece),
      message: (message) => {
        this.#currentId = undefined;
        if (!this.#silent) this.#draw(message);
      },
      error: (error) => {
        if (!this.#silent) this.#link.report(toProblem(error, 'PARSE_ERROR'));
      },
    });
  }

  #say(piece: string): void {
    this.words += piece;
    if (!this.#currentId && !piece.trim()) {
      this.#blank += piece;
      return;
    }
    if (!this.#currentId) {
      this.#currentId = this.#ids.length ? `${this.record.id}.${this.#ids.length}` : this.record.id;
      this.#ids.push(this.#currentId);
    }
    if (!this.#silent)
      this.#link.text(this.#blank + piece, this.#currentId, this.#isReplacing ? { replace: true } : undefined);
    this.#isReplacing = false;
    this.#blank = '';
  }
}

/** Shows a text that has arrived whole. */
export function showText(link: Link, text: string, id?: string, draw?: (message: unknown) => void): void {
  const passage = new Passage(link, { id }, draw);
  passage.write(text);
  passage.end();
}

/** A text without its white space, in which a repeat may differ. */
export const squeeze = (text: string): string => text.replace(/\s+/g, '');
