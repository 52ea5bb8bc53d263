import { html, nothing, render } from 'lit';
import { isFileReference, discard, move, noticeOf } from '../api.js';
import type { EndingEntry, Entry, FileReference, Letter, Notice, Services, Session, TextEntry, Way } from '../api.js';
import { AGENT_TEXT, type AgentText } from './agent-text.js';
import { ALERT, CLIP, icon } from './icons.js';
import { Seats, type SeatsHost } from './seats.js';

/** What a transcript needs from its chat. */
export interface TranscriptHost extends SeatsHost {
  services(): Services;
  /** The agent has added a row, or more text to this message. */
  grew(message?: AgentText): void;
  /** The user has pressed something that adds words of theirs. */
  acted(): void;
  take(way: Way, about: Notice): void;
  send(text: string, files?: FileReference[]): void;
  /** Puts files back into the composer. */
  attach(files: FileReference[]): void;
  /** Puts text into the composer; with none, only moves the focus there. */
  compose(text?: string): void;
}

/** Rows are grouped, so that a browser lays out and paints only the group that changed. */
const GROUP_SIZE = 50;

const ENDING_WORDS = { stopped: 'chatStopped', failed: 'agentFailed' } as const;

function box(className: string, part?: string): HTMLElement {
  const element = Object.assign(document.createElement('div'), { className });
  if (part) element.setAttribute('part', part);
  return element;
}

/** What the user wrote, under the names of what they attached. */
function bubble(text: string, files: FileReference[]): HTMLElement {
  const element = Object.assign(box('bubble', 'message user-message'), { dir: 'auto' });
  for (const { fileName } of files)
    render(html`${icon(CLIP)}<bdi>${fileName}</bdi>`, element.appendChild(box('attachment', 'attachment')));
  element.append(text);
  return element;
}

/** Draws a session's transcript. Rows are placed by hand, so that adding one costs the same however many there are. */
export class TranscriptView {
  readonly element = box('rows');
  readonly seats: Seats;
  /** The row of the surface that came last, unless that was restored. */
  newestSeat?: HTMLElement;
  #session: Session;
  #host: TranscriptHost;
  /** An action without words has no row. */
  #rows = new Map<Entry, HTMLElement>();
  /** The texts that may have yet to draw. */
  #drawing = new Set<AgentText>();
  /** Under each of the user's messages that is waiting or has failed. */
  #notes = new Map<Letter, HTMLElement>();
  #failedRows: HTMLElement[] = [];
  /** The ending that offers to ask again, until the user says something else. */
  #lastEnding?: EndingEntry;
  /** The latest message with files. The transcript has only their names, which are not enough to ask again. */
  #withFiles?: Letter;
  #measuring = false;

  constructor(session: Session, host: TranscriptHost) {
    this.#session = session;
    this.#host = host;
    this.seats = new Seats(session, host);
  }

  /** Whether anyone has said anything. */
  get started(): boolean {
    return this.#rows.size > 0;
  }

  /** Draws what there is, and follows the session from now on. */
  start(): void {
    const { entries, listeners } = this.#session.transcript;
    for (const entry of entries) this.#append(entry);
    listeners.add(this.#onChange);
  }

  stop(): void {
    this.#session.transcript.listeners.delete(this.#onChange);
  }

  /** Brings the notes under the user's messages in line with the outbox. */
  update(): void {
    const { outbox, transcript, ended } = this.#session;
    const stale = this.#notes;
    this.#notes = new Map();
    for (const row of this.#failedRows.splice(0)) row.part.remove('failed');
    for (const letter of outbox.letters.values()) {
      if (letter.message.files) this.#withFiles = letter;
      const about = noticeOf(letter);
      const row = about && this.#rows.get(transcript.question(letter.id)!);
      if (!about || !row) continue;
      if (letter.stage === 'failed') this.#failedRows.push(row.lastElementChild as HTMLElement);
      // An action's notice belongs where the user acted.
      if (letter.message.text === undefined) continue;
      const note = stale.get(letter) ?? box('');
      stale.delete(letter);
      this.#notes.set(letter, note);
      this.#drawNote(note, ended ? { ...about, ways: [] } : about, letter);
      if (row.nextElementSibling !== note) row.after(note);
    }
    for (const row of this.#failedRows) row.part.add('failed');
    for (const note of stale.values()) note.remove();
  }

  /** Call it when surfaces have been drawn. */
  balanceSeats(scroller: HTMLElement): void {
    this.seats.balance(() => this.#seatsNear(scroller));
    this.wakeNearby(scroller);
  }

  /** Draws the surfaces that were put away, as the reader comes near them. */
  wakeNearby(scroller: HTMLElement): void {
    if (this.#measuring || !this.seats.anyAsleep) return;
    this.#measuring = true;
    // After the next frame, by when the view has followed any new content.
    requestAnimationFrame(() =>
      setTimeout(() => {
        this.#measuring = false;
        if (this.element.isConnected) for (const row of this.#seatsNear(scroller)) this.seats.wake(row);
      }),
    );
  }

  /** Resolves when all text is drawn. */
  settled(): Promise<unknown> {
    const pending = [...this.#drawing].filter((text) => text.isUpdatePending && text.isConnected);
    this.#drawing = new Set(pending);
    return Promise.all(pending.map((text) => text.updateComplete));
  }

  /** The language or a policy has changed. */
  reword(): void {
    const { chatYou, chatAgent } = this.#host.words();
    for (const [entry, row] of this.#rows) {
      if ('ended' in entry) this.#drawEnding(entry);
      else if ('surface' in entry) this.seats.reword(row);
      else row.firstElementChild!.textContent = 'said' in entry ? chatYou : chatAgent;
      if ('text' in entry) this.#write(entry, row).requestUpdate();
    }
  }

  /** The surfaces' rows that are within a view's height of the view. */
  #seatsNear(scroller: HTMLElement): Set<Element> {
    const { top, bottom, height } = scroller.getBoundingClientRect();
    const isNear = (element: Element) => {
      const edges = element.getBoundingClientRect();
      return edges.bottom > top - height && edges.top < bottom + height;
    };
    const groups = height ? [...this.element.children].filter(isNear) : [];
    return new Set(groups.flatMap((group) => [...group.children].filter((row) => row.matches('.seat') && isNear(row))));
  }

  #onChange = (entry: Entry, change: 'appended' | 'changed' | 'removed'): void => {
    if (change === 'appended') this.#append(entry);
    const row = this.#rows.get(entry);
    if (!row) return;
    if (change === 'removed') {
      this.#rows.delete(entry);
      discard(row);
    } else if ('text' in entry) this.#host.grew(this.#write(entry, row));
    else if ('said' in entry) {
      const letter = this.#session.outbox.letters.get(entry.said.id);
      if (entry.said.action && letter && !letter.dispatched) this.#host.acted();
    } else if ('surface' in entry && change === 'appended') {
      this.newestSeat = this.#session.engine.restoring ? undefined : row;
      this.#host.grew();
    }
    if ('surface' in entry && change !== 'appended') this.seats.release(row);
  };

  #append(entry: Entry): void {
    if ('said' in entry || 'ended' in entry) this.#noteLatest(entry);
    const row = this.#rows.get(entry) ?? this.#create(entry);
    if (!row) return;
    this.#rows.set(entry, row);
    if ('ended' in entry) this.#drawEnding(entry);
    const last = this.element.lastElementChild;
    if (last?.lastElementChild === row) return;
    // A note stays beside what it is about.
    const fits = last && (last.childElementCount < GROUP_SIZE || row.classList.contains('note'));
    move(fits ? last : this.element.appendChild(box('group')), row, null);
    if ('surface' in entry) this.seats.wake(row);
  }

  #noteLatest(entry: Entry): void {
    const earlier = this.#lastEnding;
    this.#lastEnding = 'ended' in entry ? entry : undefined;
    if (earlier) this.#drawEnding(earlier);
  }

  #create(entry: Entry): HTMLElement | undefined {
    const { chatYou, chatAgent } = this.#host.words();
    if ('ended' in entry) return entry.how === 'stopped' ? box('note', 'note') : box('note failure', 'note failure');
    if ('surface' in entry) {
      const row = box('seat');
      this.seats.add(entry, row);
      return row;
    }
    if ('said' in entry) {
      const { text = '', attachments } = entry.said;
      const files = [attachments].flat().filter(isFileReference);
      return text.trim() || files.length ? this.#message('user', chatYou, bubble(text, files)) : undefined;
    }
    const message = Object.assign(document.createElement(AGENT_TEXT) as AgentText, { services: this.#host.services });
    message.setAttribute('part', 'message agent-message');
    message.setAttribute(
      'exportparts',
      'link: text-link, heading: text-heading, copy-button: text-copy-button, placeholder: text-placeholder',
    );
    const row = this.#message('agent', chatAgent, message);
    this.#write(entry, row);
    return row;
  }

  /** Screen readers hear the speaker's name. */
  #message(className: string, speaker: string, content: HTMLElement): HTMLElement {
    const row = box(className);
    row.append(Object.assign(box('hidden'), { textContent: speaker }), content);
    return row;
  }

  #write({ text }: TextEntry, row: HTMLElement): AgentText {
    const message = row.lastElementChild as AgentText;
    message.text = text;
    this.#drawing.add(message);
    return message;
  }

  /** The button goes with its note, so the focus moves to the composer, with any text that `act` gives. */
  #button(label: string, act: () => string | void): unknown {
    const press = () => this.#host.compose(act() || undefined);
    return html`<button part="notice-button" class="button borderless" @click=${press}>${label}</button>`;
  }

  #drawNote(note: HTMLElement, about: Notice, letter: Letter): void {
    const words = this.#host.words();
    const hasFailed = letter.stage === 'failed';
    const giveBack = () => {
      this.#session.dismiss([letter]);
      this.#host.attach(letter.message.files ?? []);
      return letter.message.text;
    };
    const buttons = about.ways.map((way) =>
      way === 'retry'
        ? this.#button(words.retry, () => this.#host.take(way, about))
        : this.#button(way === 'cancel' ? words.cancel : words.chatEdit, giveBack),
    );
    note.className = hasFailed ? 'note own failure' : 'note own';
    note.setAttribute('part', hasFailed ? 'note failure' : 'note');
    note.setAttribute('role', hasFailed ? 'alert' : 'status');
    render(html`<span>${hasFailed ? icon(ALERT) : nothing}${words[about.cause]}</span><span>${buttons}</span>`, note);
  }

  #drawEnding(entry: EndingEntry): void {
    const row = this.#rows.get(entry);
    if (!row) return;
    const words = this.#host.words();
    const { transcript, outbox, ended } = this.#session;
    const { text = '', action, attachments } = transcript.question(entry.ended)?.said ?? {};
    const files = this.#withFiles?.id === entry.ended ? this.#withFiles.message.files : undefined;
    const isWhole = attachments ? !!files : !!text;
    const isLatest = entry === this.#lastEnding;
    const { setback } = outbox;
    const cause = setback?.turn === entry.ended && setback.failure.kind === 'signed-out' ? 'signedOut' : undefined;
    const word = cause ?? ENDING_WORDS[entry.how as keyof typeof ENDING_WORDS] ?? 'cutShort';
    // An action may have taken effect, so only a question is offered again.
    const offersRetry = isLatest && isWhole && !action && !ended;
    const retry = offersRetry ? this.#button(words.retry, () => this.#host.send(text, files)) : nothing;
    if (entry.how !== 'stopped' && isLatest) row.setAttribute('role', 'alert');
    render(html`<span>${entry.how === 'stopped' ? nothing : icon(ALERT)}${words[word]}</span>${retry}`, row);
  }
}
