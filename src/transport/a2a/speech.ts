import { opensWithA2ui } from '../../protocol/prose-reader.js';
import type { Link } from '../connection.js';
import { Passage, squeeze, type PassageRecord } from '../passage.js';

/** A passage, with the artifact or the run of status messages that writes it. */
export interface SpokenRecord extends Partial<PassageRecord> {
  /** Undefined once the passage is closed. */
  channel?: string;
}

const STATUS = 'status';

/**
 * Whether a status message with a new id is a remark of its own, as against the next piece of a model's stream.
 * Pieces carry their own spaces, so a capital letter hard against a finished phrase gives a new remark away.
 */
function startsRemark(ending: string, text: string, isStream: boolean): boolean {
  const endsSentence = /\p{L}{2}[^\s\p{L}]*[.!?…]$/u.test(ending);
  // One word may be the rest of a name, as in "Open" and "AI".
  const isPhrase = /\S \S/.test(text);
  const endsPhrase = !isStream && isPhrase && /\S \S.*[\p{L}\p{N}%)]$/u.test(ending);
  return /^[\p{Lu}\p{Extended_Pictographic}]/u.test(text) && (endsSentence || endsPhrase);
}

/**
 * The words of one turn. Agents stream them as status messages or as an artifact, whole or in pieces, and often
 * say all of it again at the end. Each thing is shown once.
 */
export class Speech {
  #link: Link;
  #records: SpokenRecord[];
  #draw: (message: unknown) => void;
  #passages: Passage[] = [];
  #open = new Map<string, Passage>();
  /** The text of artifacts that may prove to be a repeat. */
  #held = new Map<string, string>();
  #messageId?: string;
  /** The end of the status messages' text, and whether that has come in more than one piece. */
  #ending = '';
  #isStream = false;

  /** `records` is saved state: it holds what was shown before a reload, and gains what is shown now. */
  constructor(link: Link, records: SpokenRecord[], draw: (message: unknown) => void) {
    this.#link = link;
    this.#records = records;
    this.#draw = draw;
    for (const record of records) this.#adopt(record);
  }

  /** Whether a message only says again what was just streamed, or, if it ends the turn, anything said in it. */
  repeats(text: string, isLast: boolean): boolean {
    if (isLast) return this.#wasSaid(text);
    const passage = this.#open.get(STATUS);
    if (!passage || passage.isInBlock || !text.trim()) return text === passage?.record.source;
    const isSame = (said: string) => text.length * 2 > said.length && squeeze(text) === squeeze(said);
    return isSame(passage.record.source) || isSame(passage.words);
  }

  /** Takes the text of a status message, or of a direct one. */
  say(text: string, messageId: string, isLast: boolean): void {
    const passage = this.#open.get(STATUS);
    const said = passage?.record.source ?? '';
    const isAllSoFar = text.length > said.length && said.trim() !== '' && text.startsWith(said);
    if (!isAllSoFar && !passage?.isInBlock && this.#startsAfresh(text, messageId, isLast)) this.pause();
    this.#messageId = messageId;
    this.#isStream = this.#open.has(STATUS);
    this.#ending = (this.#ending + text).slice(-80);
    this.#write(STATUS, isAllSoFar ? text.slice(said.length) : text);
  }

  /** Something other than words has come, so the next status message starts afresh. */
  pause(): void {
    this.close(STATUS);
  }

  /** Takes the next piece of an artifact's text. */
  stream(channel: string, piece: string): void {
    const held = this.#held.get(channel);
    const mayRepeat = held !== undefined || (!this.#open.has(channel) && this.#opensLikeSaid(piece));
    if (!mayRepeat) return this.#write(channel, piece);
    const text = (held ?? '') + piece;
    this.#held.set(channel, text);
    const saidLength = this.#passages.reduce((sum, { record }) => sum + record.source.length + 2, 0);
    if (text.length > saidLength) this.#release(channel);
  }

  /** An artifact's text no longer starts as it did. What was shown of it is taken back, unless it was complete. */
  rewrite(channel: string): void {
    this.#held.delete(channel);
    this.#open.get(channel)?.replace('');
  }

  close(channel: string): void {
    this.#release(channel);
    const passage = this.#open.get(channel);
    if (!passage) return;
    this.#open.delete(channel);
    delete (passage.record as SpokenRecord).channel;
    passage.end();
  }

  end(): void {
    for (const channel of [...this.#held.keys(), ...this.#open.keys()]) this.close(channel);
  }

  #startsAfresh(text: string, messageId: string, isLast: boolean): boolean {
    const hasNewId = messageId !== this.#messageId;
    const readsOn = /^[\s\p{Po}]/u.test(text);
    if (isLast && hasNewId && !readsOn) return true;
    return (hasNewId || isLast) && startsRemark(this.#ending, text, this.#isStream);
  }

  /** A part that is A2UI from its start is that, whatever words came before it. */
  #write(channel: string, text: string): void {
    if (!this.#open.get(channel)?.isInBlock && opensWithA2ui(text)) this.close(channel);
    this.#passageOf(channel).write(text);
  }

  #release(channel: string): void {
    const text = this.#held.get(channel);
    this.#held.delete(channel);
    if (!text || this.#wasSaid(text)) return;
    const streamed = this.#open.get(STATUS);
    const said = streamed?.record.source ?? '';
    if (!streamed || !text.startsWith(said)) return this.#passageOf(channel).write(text);
    // The artifact goes on where the status messages left off.
    this.#open.delete(STATUS);
    this.#open.set(channel, streamed);
    (streamed.record as SpokenRecord).channel = channel;
    streamed.write(text.slice(said.length));
  }

  #opensLikeSaid(piece: string): boolean {
    const opening = squeeze(piece);
    return this.#saidTexts()
      .flat()
      .some((said) => said && (said.startsWith(opening) || opening.startsWith(said)));
  }

  /** Whether the text is that of one passage, or of all from some passage on. */
  #wasSaid(text: string): boolean {
    const wanted = squeeze(text);
    return this.#saidTexts().some((texts) => {
      let tail = '';
      return texts.reverse().some((said) => said === wanted || (tail = said + tail) === wanted);
    });
  }

  /** Every passage as it was written, and then as it was shown. */
  #saidTexts(): string[][] {
    const recent = this.#passages.slice(-50);
    return [recent.map(({ record }) => squeeze(record.source)), recent.map(({ words }) => squeeze(words))];
  }

  #passageOf(channel: string): Passage {
    const open = this.#open.get(channel);
    if (open) return open;
    const record = { channel };
    this.#records.push(record);
    return this.#adopt(record);
  }

  #adopt(record: SpokenRecord): Passage {
    const passage = new Passage(this.#link, record, this.#draw);
    this.#passages.push(passage);
    if (record.channel) this.#open.set(record.channel, passage);
    return passage;
  }
}
