import { html, nothing } from 'lit';
import { isComposing, Lazy, type FileReference, type Services } from '../api.js';
import type { Attachments } from './attachments.js';
import type { ChatSettings } from './chat-settings.js';
import { icon, SQUARE, UP } from './icons.js';
import type { ChatWords } from './words.js';

const attachmentsCode = new Lazy(() => import('./attachments.js'));

/** Returns false if the message can't go now. */
type Send = (text: string, files: FileReference[]) => boolean;

/** The box that the user writes in, with Send and Stop. */
export class Composer {
  #host: ChatSettings;
  #services: () => Services;
  #send: Send;
  #draft = '';
  #attachments?: Attachments;

  constructor(host: ChatSettings, services: () => Services, send: Send) {
    this.#host = host;
    this.#services = services;
    this.#send = send;
  }

  get #field() {
    return this.#host.renderRoot?.querySelector<HTMLTextAreaElement>('.composer textarea');
  }

  get draft(): string {
    return this.#draft;
  }

  /** Undefined unless the owner has turned them on, and their code has come. */
  #loadAttachments(): Attachments | undefined {
    if (typeof this.#host.attachments !== 'string') return undefined;
    const code = this.#services().need(attachmentsCode, this.#redraw);
    return code && (this.#attachments ??= new code.Attachments(this.#host, this.#services));
  }

  #redraw = () => this.#host.requestUpdate();

  /** Takes back the files of a message that was not sent. */
  attach(files: FileReference[]): void {
    this.#attachments?.restore(files);
  }

  clear(): void {
    this.#attachments?.clear();
    this.#set('');
  }

  /** Puts text before what is written already. */
  prepend(text: string): void {
    if (text) this.#set(this.#draft ? `${text}\n${this.#draft}` : text);
  }

  /** Moves the focus here. Text goes before what is written already. */
  focus(text?: string, options?: FocusOptions): void {
    this.prepend(text ?? '');
    this.#field?.focus(options);
  }

  /** With `stop`, the agent is answering and can be stopped. */
  render(words: ChatWords, placeholder?: string, stop?: () => void) {
    const attachments = this.#loadAttachments();
    const blank = !this.#draft.trim() && !attachments?.files.length;
    const isHeld = blank || !!attachments?.pending;
    // Stop appears where Send was, so the second half of a double click must not count.
    const onStop = ({ detail: clicks }: MouseEvent) => {
      if (clicks > 1) return;
      stop?.();
      this.focus();
    };
    // The unseen copy of the text gives the field its height.
    return html`<div class="composer" part="composer">
      ${attachments?.render(() => this.focus())}
      <div class="draft" data-text=${this.#draft}><textarea part="input" rows="1" enterkeyhint="send"
        dir=${this.#draft.trim() ? 'auto' : nothing} aria-label=${words.chatMessage} placeholder=${placeholder ?? words.chatPlaceholder}
        .value=${this.#draft} @input=${this.#onInput} @keydown=${this.#onKey}
        @paste=${(event: ClipboardEvent) => attachments?.paste(event)}></textarea></div>
      <button class="button round stop" part="stop-button" ?hidden=${!stop} aria-label=${words.chatStop}
        title=${words.chatStop} @click=${onStop}>${icon(SQUARE)}</button>
      <button class="button primary round" part="send-button" ?hidden=${!!stop && blank} aria-disabled=${isHeld}
        aria-label=${words.chatSend} title=${words.chatSend} @click=${this.#submit}>${icon(UP)}</button>
    </div>`;
  }

  #set(text: string): void {
    const field = this.#field;
    if (field && field.value !== text) field.value = text;
    this.#draft = text;
    this.#host.requestUpdate();
  }

  #onInput = (): void => this.#set(this.#field!.value);

  #onKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    this.#submit();
  };

  #submit = (): void => {
    const text = this.#draft.trim();
    const attachments = this.#loadAttachments();
    const files = attachments?.files ?? [];
    this.focus();
    if (attachments && !attachments.confirmReady()) return;
    if ((text || files.length) && this.#send(text, files)) this.clear();
  };
}
