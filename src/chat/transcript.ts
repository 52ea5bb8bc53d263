import { html, nothing, render } from 'lit';
import type { Outgoing, Services, Session } from '../api.js';
import { AGENT_TEXT, type AgentText } from './agent-text.js';
import { ALERT, icon } from './icons.js';
import { Repeats, type Piece } from './repeats.js';
import type { ChatWords } from './words.js';

/** What a transcript needs from its chat. */
export interface TranscriptHost {
  services(): Services;
  words(): ChatWords;
  shows(surfaceId: string): boolean;
  /** The agent's message has more text. */
  grew(message: AgentText): void;
  send(message: Outgoing): void;
  /** Puts text into the composer; with none, only moves the focus there. */
  compose(text?: string): void;
}

/** Something that the user sent. An action without a `userMessage` has no row. */
interface Sent {
  key: string;
  message: Outgoing;
  row?: HTMLElement;
  /** Says that it failed or was stopped. */
  note?: HTMLElement;
}

/** Rows are grouped, so that a browser lays out and paints only the group that changed. */
const GROUP_SIZE = 50;

const actionOf = (message: Outgoing) => message.action ?? message.userAction;

/** The session copies messages as it sends them, so they are recognised by content. */
function keyOf(message: Outgoing): string {
  const action = actionOf(message);
  return JSON.stringify(action ? [action.surfaceId, action.sourceComponentId, action.timestamp] : message.text);
}

function box(className: string, part?: string): HTMLElement {
  const element = Object.assign(document.createElement('div'), { className });
  if (part) element.setAttribute('part', part);
  return element;
}

/** The rows of one conversation. They are placed by hand, so that adding one costs the same however many there are. */
export class Transcript {
  readonly element = box('rows');
  /** Whether anyone has said anything. */
  started = false;
  #session: Session;
  #host: TranscriptHost;
  #texts: AgentText[] = [];
  /** The messages that further pieces may continue. */
  #open = new Map<string, AgentText>();
  #repeats?: Repeats;
  #seats = new Map<string, { row: HTMLElement; surface: WeakRef<object> }>();
  #sent: Sent[] = [];
  #failed = new Map<Outgoing, Sent>();
  #stopped?: Sent;
  /** The hidden names of the speakers, with the word that each shows. */
  #speakers = new Map<HTMLElement, 'chatYou' | 'chatAgent'>();

  constructor(session: Session, host: TranscriptHost) {
    this.#session = session;
    this.#host = host;
  }

  /** The connection broke, so what comes next may have come before. */
  interrupted(): void {
    this.#repeats = undefined;
  }

  hear(piece: Piece): void {
    if (!piece.text) return;
    if (this.#session.engine.replaying) this.#repeats ??= new Repeats(this.#texts.map(({ text }) => text));
    else this.#repeats = undefined;
    for (const { text, id } of this.#repeats?.filter(piece) ?? [piece]) {
      const message = this.#open.get(id!) ?? this.#addText(id);
      message.text += text;
      this.#host.grew(message);
    }
  }

  /** Notes a message of the user's, with the words to show for it. Returns whether it has a row. */
  say(message: Outgoing, words?: string): boolean {
    const key = keyOf(message);
    const again = this.#takeRetried(key);
    const sent: Sent = { key, message, row: again?.row };
    // Some streams use one id for all that they ever say.
    if (!this.#session.busy) this.#open.clear();
    this.#stopped?.note?.remove();
    this.#stopped = undefined;
    if (sent.row) {
      sent.row.lastElementChild!.part.remove('failed');
      if (this.#nextQuestion(sent.row)) this.#add(sent.row);
    } else if (words?.trim()) {
      const bubble = Object.assign(box('bubble', 'message user-message'), { dir: 'auto', textContent: words });
      sent.row = this.#addMessage('user', 'chatYou', bubble);
    }
    this.#sent.push(sent);
    return !!sent.row;
  }

  /** The row of a surface, which is where the conversation was when it was created. */
  seat(surfaceId: string): HTMLElement {
    this.#seatSurfaces();
    this.started = true;
    return this.#seats.get(surfaceId)!.row;
  }

  /** The user stopped the agent's answer. */
  stop(): void {
    const sent = this.#sent.at(-this.#session.busy);
    if (!sent || this.#stopped) return;
    this.#open.clear();
    this.#stopped = sent;
    this.#add((sent.note = box('note', 'note')));
    this.#drawNotes();
  }

  /** Brings the notes of failure in line with the session. */
  update(): void {
    const { unsent } = this.#session;
    for (const [message, { note }] of this.#failed) {
      if (!unsent.includes(message) && this.#failed.delete(message)) note!.remove();
    }
    for (const message of unsent) {
      if (this.#failed.has(message)) continue;
      const key = keyOf(message);
      const sent = this.#sent.filter((each) => each.key === key && !each.note).at(-1) ?? { key, message };
      const note = (sent.note = box('note failure', 'note failure'));
      const next = sent.row && this.#nextQuestion(sent.row);
      note.setAttribute('role', 'alert');
      sent.row?.lastElementChild!.part.add('failed');
      this.#failed.set(message, sent);
      if (next) next.before(note);
      else this.#add(note);
    }
    if (!this.#session.busy) this.#sent = [];
    this.#drawNotes();
  }

  /** Resolves when all text is drawn. */
  settled(): Promise<unknown> {
    return Promise.all(
      this.#texts.filter((text) => text.isUpdatePending && text.isConnected).map((text) => text.updateComplete),
    );
  }

  /** The language or a policy has changed. */
  reword(): void {
    const words = this.#host.words();
    for (const [label, word] of this.#speakers) label.textContent = words[word];
    for (const text of this.#texts) text.requestUpdate();
  }

  /** It goes through the chat, as another element on the same connection would otherwise get the event. */
  #retry(message: Outgoing): void {
    if (this.#session.status === 'failed') this.#session.reconnect();
    for (const each of this.#session.dismiss(message)) this.#host.send(each);
  }

  #takeRetried(key: string): Sent | undefined {
    for (const [message, sent] of this.#failed) {
      if (sent.key !== key || this.#session.unsent.includes(message)) continue;
      this.#failed.delete(message);
      sent.note!.remove();
      return sent;
    }
  }

  #nextQuestion(row: Element): Element | undefined {
    return [...this.element.querySelectorAll('.user')].find(
      (other) => row.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING,
    );
  }

  #drawNotes(): void {
    const session = this.#session;
    const words = this.#host.words();
    // The button goes with its note, so the focus needs somewhere to be.
    const button = (label: string, act: () => string | void) =>
      html`<button part="notice-button" class="button borderless" @click=${() => this.#host.compose(act() || undefined)}>${label}</button>`;
    for (const [message, { note, row }] of this.#failed) {
      const retry = button(words.retry, () => this.#retry(message));
      const other =
        message.text === undefined
          ? button(words.dismiss, () => void session.dismiss(message))
          : button(words.chatEdit, () => (session.dismiss(message), row?.remove(), message.text));
      render(html`<span>${icon(ALERT)}${words.notSent}</span><span>${retry}${other}</span>`, note!);
    }
    if (!this.#stopped) return;
    const { text } = this.#stopped.message;
    // An action that was stopped may have taken effect, so only a question is offered again.
    const retry = text === undefined ? nothing : button(words.retry, () => this.#host.send({ text }));
    render(html`<span>${words.chatStopped}</span>${retry}`, this.#stopped.note!);
  }

  #addText(id?: string): AgentText {
    const message = Object.assign(document.createElement(AGENT_TEXT) as AgentText, {
      text: '',
      services: this.#host.services,
    });
    message.setAttribute('part', 'message agent-message');
    message.setAttribute(
      'exportparts',
      'link: text-link, heading: text-heading, copy-button: text-copy-button, placeholder: text-placeholder',
    );
    this.#addMessage('agent', 'chatAgent', message);
    this.#texts.push(message);
    if (id !== undefined) this.#open.set(id, message);
    return message;
  }

  #addMessage(className: string, speaker: 'chatYou' | 'chatAgent', content: HTMLElement): HTMLElement {
    const row = box(className);
    const label = Object.assign(box('hidden'), { textContent: this.#host.words()[speaker] });
    this.#speakers.set(label, speaker);
    row.append(label, content);
    this.#add(row);
    return row;
  }

  #add(row: HTMLElement): void {
    this.#seatSurfaces();
    this.started = true;
    this.#append(row);
  }

  #append(row: HTMLElement): void {
    const last = this.element.lastElementChild;
    // A note stays beside what it is about.
    const fits = last && (last.childElementCount < GROUP_SIZE || row.classList.contains('note'));
    (fits ? last : this.element.appendChild(box('group'))).append(row);
  }

  /** A surface is drawn a moment after it is created, by when later text may have come. */
  #seatSurfaces(): void {
    const { surfaces, replaying } = this.#session.engine;
    for (const [id, { row }] of this.#seats)
      if (!replaying && !surfaces.has(id) && this.#seats.delete(id)) row.remove();
    for (const [id, surface] of surfaces) {
      const seat = this.#seats.get(id);
      if (seat?.surface.deref() === surface || !this.#host.shows(id)) continue;
      const row = seat?.row ?? box('seat');
      // One that is deleted and created again is news, unless a replay did that.
      if (!seat || !replaying) this.#append(row);
      this.#seats.set(id, { row, surface: new WeakRef(surface) });
    }
  }
}
