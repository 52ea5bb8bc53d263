import { html, nothing, type ReactiveElement } from 'lit';
import { icon, SQUARE, UP } from './icons.js';
import { isComposing } from './keys.js';
import type { ChatWords } from './words.js';

/** The box that the user writes in, with Send and Stop. */
export class Composer {
  #host: ReactiveElement;
  /** Returns false if the text can't go now. */
  #send: (text: string) => boolean;
  #draft = '';

  constructor(host: ReactiveElement, send: (text: string) => boolean) {
    this.#host = host;
    this.#send = send;
  }

  get #field() {
    return this.#host.renderRoot?.querySelector<HTMLTextAreaElement>('.composer textarea');
  }

  get draft(): string {
    return this.#draft;
  }

  clear(): void {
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
    const blank = !this.#draft.trim();
    // Stop appears where Send was, so the second half of a double click must not count.
    const onStop = ({ detail }: MouseEvent) => detail < 2 && (stop!(), this.focus());
    // The unseen copy of the text gives the field its height.
    return html`<div class="composer" part="composer">
      <div class="draft" data-text=${this.#draft}><textarea part="input" rows="1" enterkeyhint="send"
        dir=${blank ? nothing : 'auto'} aria-label=${words.chatMessage} placeholder=${placeholder ?? words.chatPlaceholder}
        .value=${this.#draft} @input=${this.#onInput} @keydown=${this.#onKey}></textarea></div>
      <button class="button round stop" part="stop-button" ?hidden=${!stop} aria-label=${words.chatStop}
        title=${words.chatStop} @click=${onStop}>${icon(SQUARE)}</button>
      <button class="button primary round" part="send-button" ?hidden=${!!stop && blank} aria-disabled=${blank}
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
    this.focus();
    if (text && this.#send(text)) this.clear();
  };
}
