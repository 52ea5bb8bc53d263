import { html, nothing, type CSSResultGroup, type PropertyDeclarations, type PropertyValues } from 'lit';
import { SurfaceElement, type Action, type Outgoing, type Services, type Session, type Traffic } from '../api.js';
import { Announcer } from './announcer.js';
import { Composer, isComposing } from './composer.js';
import { Follower } from './follower.js';
import { BUBBLE, CHEVRON, CROSS, DOWN, icon } from './icons.js';
import { Launcher } from './launcher.js';
import { CHAT_WORDS, type ChatWords } from './words.js';
import { chatStyles } from './styles.js';
import { Transcript } from './transcript.js';

/** A plain agent never says that its turn is over, so the sign that it is working gives up after this long. */
const PATIENCE = 20_000;

/**
 * A conversation with an agent: the user's messages, the agent's Markdown and its surfaces, in order. It has all the
 * attributes, members, tokens, parts and events of `<a2ui-surface>`.
 *
 * @tag a2ui-chat
 * @slot header - Replaces the heading.
 * @slot empty - Replaces the greeting that shows until something is said.
 * @slot loading - Replaces the dots that show while the agent is being reached or is working.
 * @slot error - Shown when the connection has failed.
 * @slot footer - A line under the composer, such as a disclaimer.
 * @slot launcher - Replaces the icon of the floating button.
 * @csspart panel - The box around the whole chat.
 * @csspart header - The bar with the heading.
 * @csspart close-button - Closes a floating chat.
 * @csspart transcript - The scrolling area.
 * @csspart welcome - The default greeting.
 * @csspart message - Any message.
 * @csspart user-message - A message of the user.
 * @csspart agent-message - A message of the agent.
 * @csspart failed - A message of the user that may not have arrived.
 * @csspart note - The line that says that a message failed or an answer was stopped.
 * @csspart failure - That line, for a failure.
 * @csspart suggestions - The group of suggested prompts.
 * @csspart suggestion - One of them.
 * @csspart latest-button - Jumps to the end of the transcript.
 * @csspart composer - The box around the text field and its buttons.
 * @csspart input - The text field.
 * @csspart send-button - Sends the text.
 * @csspart stop-button - Stops the agent's answer.
 * @csspart launcher - The floating button.
 * @csspart unread - Its dot, when something came while the chat was closed.
 * @cssprop --a2ui-chat-width - The width of the floating panel, 400px.
 * @cssprop --a2ui-chat-height - The height of the chat: 560px inline, 640px floating.
 * @cssprop --a2ui-chat-offset - The floating button's distance from the corner of the window, 20px.
 * @fires {CustomEvent<{open: boolean}>} a2ui-toggle - A floating chat opened or closed.
 */
export class ChatElement extends SurfaceElement {
  static override styles: CSSResultGroup = [SurfaceElement.styles, chatStyles];
  static override properties: PropertyDeclarations = {
    heading: {},
    placeholder: {},
    suggestions: { type: Array },
    launcher: { type: Boolean, reflect: true },
    open: { type: Boolean, reflect: true },
  };

  /** The title. An inline chat without one has no header. */
  declare heading?: string;
  /** The hint in the empty composer. */
  declare placeholder?: string;
  /** Prompts to offer, as a JSON list. They go when the user writes or picks one, and return when set to others. */
  declare suggestions?: string[];
  /** Float in a corner of the window, behind a button. The agent is not contacted until the chat first opens. */
  declare launcher?: boolean;
  /** Whether a floating chat is open. */
  declare open?: boolean;
  /** Replacements for the words of the widget and of the chat. */
  declare strings?: Partial<ChatWords>;

  #session?: Session;
  #transcript!: Transcript;
  #announcer?: Announcer;
  #follower = new Follower(this);
  #composer = new Composer(this, (text) => this.#ask(text));
  #worded?: [Services, ChatWords];
  #awake = false;
  /** What has changed while the chat slept. */
  #missed: PropertyValues = new Map();
  #guarding = false;
  #unread = false;
  /** The suggestions that the user has passed, as JSON. */
  #passed?: string;
  #lastAction?: Action;
  #expecting?: ReturnType<typeof setTimeout>;
  /** Whether the last thing that came from the agent was text, which shows by itself that it is working. */
  #speaking = false;

  constructor() {
    super();
    new Launcher(this);
    this.observers.add((message) => this.#onMessage(message));
    this.addEventListener('a2ui-status', () => this.#transcript?.interrupted());
    // Before version 1.0, `userMessage` doesn't go on the wire.
    this.addEventListener('a2ui-action', ({ detail }) => (this.#lastAction = detail));
    this.addEventListener('a2ui-send', ({ detail, target }) => target === this && this.#onSend(detail));
  }

  override get session(): Session {
    const session = super.session;
    if (session !== this.#session) {
      this.#session = session;
      this.#passed = undefined;
      this.#unread = false;
      this.#expect(false);
      this.#follower.jump();
      this.#transcript = new Transcript(session, {
        services: () => this.services,
        words: () => this.#words,
        shows: (id) => !this.surfaceId || this.surfaceId === id,
        grew: (message) => this.#arrived() || this.#announcer?.grew(message),
        send: (message) => void this.send(message),
        compose: (text) => this.#composer.focus(text),
      });
    }
    return session;
  }

  override send(textOrMessage: string | Outgoing | Action): Promise<boolean> {
    if (!this.#awake) this.requestUpdate();
    this.#awake = true;
    return super.send(textOrMessage);
  }

  /** Stops the agent's current answer. */
  stop(): void {
    const { session } = this;
    if (!this.#stoppable) return;
    this.#transcript.stop();
    this.#expect(false);
    this.#announcer?.say(this.#words.chatStopped);
    session.cancel();
  }

  /** Moves the focus to the composer. */
  override focus(options?: FocusOptions): void {
    this.#composer.focus(undefined, options);
  }

  protected override willUpdate(changed: PropertyValues): void {
    this.#announcer ??= new Announcer();
    if (this.open) this.#unread = false;
    this.#awake ||= !this.#closed;
    // Most visitors never open a floating chat, and a prompt costs its owner a model call.
    this.#missed = new Map([...changed, ...this.#missed]);
    if (this.#awake) {
      super.willUpdate(this.#missed);
      this.#missed.clear();
    }
    const session = this.isConnected ? this.session : this.#session;
    if (!session) return;
    if (changed.has('strings')) this.#worded = undefined;
    this.#transcript.update();
    if (session.unsent.length) this.#expect(false);
  }

  protected override updated(changed?: PropertyValues): void {
    super.updated();
    const root = this.renderRoot;
    if (this.launcher)
      this.#announcer!.relay(
        root.querySelector('.frame')?.lastElementChild?.textContent ?? '',
        !!root.querySelector('.panel:modal'),
      );
    if (this.isConnected) this.#follower.watch(this.#scroller);
    if (this.launcher && changed?.has('open') && !changed.get('open') !== !this.open)
      this.dispatchEvent(
        new CustomEvent('a2ui-toggle', { detail: { open: !!this.open }, bubbles: true, composed: true }),
      );
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    await super.getUpdateComplete();
    await this.#transcript?.settled();
    return true;
  }

  protected override placeSurface(container: HTMLElement, surfaceId: string): void {
    const seat = this.#transcript.seat(surfaceId);
    seat.append(container);
    this.#follower.keep = seat;
    this.#arrived();
    this.requestUpdate();
  }

  protected override renderContent(): unknown {
    const words = this.#words;
    const name = this.heading || words.chatHeading;
    const { region } = this.#announcer!;
    if (!this.launcher)
      return html`<div class="panel" part="panel" role="group" aria-label=${name}>${this.#renderPanel()}${region}</div>`;
    const label = this.open
      ? words.chatClose
      : this.#unread
        ? `${words.chatOpen}: ${words.chatUnread}`
        : words.chatOpen;
    return html`<div class="dock" popover="manual" @keydown=${this.#onKey}>
      <button class="button primary launcher" part="launcher" aria-haspopup="dialog" aria-expanded=${!!this.open}
        aria-label=${label} @click=${this.#toggle}>${this.open ? icon(CHEVRON) : html`<slot name="launcher">${icon(BUBBLE)}</slot>`}<span
        class="unread" part="unread" ?hidden=${!this.#unread}></span></button>
      <dialog class="panel" part="panel" aria-label=${name} @close=${this.#onClose}>${this.#renderPanel()}${region}</dialog>
    </div>`;
  }

  protected override renderNotices(): unknown {
    const { status, unsent } = this.#session!;
    const words = this.#words;
    if (status === 'offline')
      return html`<div part="notice" class="notice" role="status"><span>${words.offline}</span></div>`;
    if (status !== 'failed') return nothing;
    // A message that failed has its own Retry, which reconnects too.
    const notice = html`<div part="notice" class="notice error" role="alert"><span>${words.chatUnreachable}</span><button
      part="notice-button" class="button" @click=${() => (this.retry(), this.focus())}>${words.retry}</button></div>`;
    return html`<slot name="error">${unsent.length ? nothing : notice}</slot>`;
  }

  #renderPanel(): unknown {
    const { status, busy } = this.#session!;
    const words = this.#words;
    const { started, element } = this.#transcript;
    const working = busy > 0 || !!this.#expecting || (status === 'connecting' && !started);
    const heading = this.heading || (this.launcher && words.chatHeading);
    return html`<div class="header" part="header" ?hidden=${!heading && !this.querySelector(':scope > [slot=header]')}>
        <slot name="header" @slotchange=${() => this.requestUpdate()}><span class="heading">${heading || nothing}</span></slot>
        <button class="button borderless round" part="close-button" ?hidden=${!this.launcher} aria-label=${words.chatClose}
          @click=${this.#toggle}>${icon(CROSS)}</button>
      </div>
      <div class="scroller" part="transcript" role="log" aria-live="off" aria-label=${words.chatTranscript} tabindex="0"
        @input=${() => (this.#follower.following = false)}>
        <div class="content ${started ? '' : 'blank'}">
          ${started || working ? nothing : html`<slot name="empty"><div class="welcome" part="welcome"><span>${icon(BUBBLE)}</span>${words.chatWelcome}</div></slot>`}
          ${element}
          ${working && !this.#speaking ? html`<slot name="loading"><div class="dots" part="loading" role="status"><i></i><i></i><i></i><span class="hidden">${words.chatWorking}</span></div></slot>` : nothing}
          ${working ? nothing : this.#renderSuggestions()}
        </div>
      </div>
      <div class="footer">
        <button class="button round latest" part="latest-button" ?hidden=${!this.#follower.behind} aria-label=${words.chatLatest}
          title=${words.chatLatest} @click=${this.#toLatest}>${icon(DOWN)}</button>
        ${this.renderNotices()}
        ${this.#composer.render(words, this.placeholder, this.#stoppable ? () => this.stop() : undefined)}
        <slot name="footer"></slot>
      </div>`;
  }

  #renderSuggestions(): unknown {
    const { suggestions } = this;
    if (!Array.isArray(suggestions) || !suggestions.length || JSON.stringify(suggestions) === this.#passed)
      return nothing;
    return html`<div class="suggestions" part="suggestions" role="group" aria-label=${this.#words.chatSuggestions}>${suggestions.map(
      (text) =>
        html`<button class="button" part="suggestion" dir="auto" @click=${() => (this.#ask(`${text}`), this.#takeFocus())}>${text}</button>`,
    )}</div>`;
  }

  get #words(): ChatWords {
    const { services } = this;
    if (this.#worded?.[0] !== services) {
      this.#worded = [services, { ...services.strings, ...services.words(CHAT_WORDS) }];
      this.#transcript.reword();
    }
    return this.#worded[1];
  }

  get #scroller() {
    return this.renderRoot.querySelector<HTMLElement>('.scroller');
  }

  get #closed(): boolean {
    return !!this.launcher && !this.open;
  }

  get #stoppable(): boolean {
    return (
      !!this.#session?.busy && (this.connection ? !!this.connection.cancel : !/^wss?:/i.test(this.transport ?? ''))
    );
  }

  #ask(text: string): void {
    this.#passed = JSON.stringify(this.suggestions);
    void this.send(text);
    this.#follower.jump();
  }

  #onSend(message: Outgoing): void {
    const action = message.action ?? message.userAction;
    if (!action && message.text === undefined) return;
    const local = this.#lastAction?.timestamp === action?.timestamp ? this.#lastAction : undefined;
    const shown = this.#transcript.say(message, message.text ?? action!.userMessage ?? local?.userMessage);
    if (shown && action) this.#follower.jump();
    else this.#follower.resume();
    this.#speaking = false;
    this.#expect(!action && !!this.transport && !this.connection && (this.protocol || 'a2ui') === 'a2ui');
    this.requestUpdate();
  }

  #onMessage(traffic: Traffic): void {
    const speaking = traffic.kind === 'text';
    if (speaking !== this.#speaking || this.#expecting || !this.#transcript.started) this.requestUpdate();
    this.#speaking = speaking;
    this.#expect(false);
    if (speaking) this.#transcript.hear(traffic);
    else void this.#guardFocus();
  }

  /** A message may remove the control that has the focus, which must not fall out of the chat then. */
  async #guardFocus(): Promise<void> {
    const focused = this.shadowRoot?.activeElement;
    if (this.#guarding || !focused?.closest('.seat')) return;
    this.#guarding = true;
    await this.updateComplete;
    this.#guarding = false;
    if (!focused.isConnected && document.activeElement === document.body)
      this.#scroller?.focus({ preventScroll: true });
  }

  #expect(answer: boolean): void {
    clearTimeout(this.#expecting);
    this.#expecting = answer ? setTimeout(() => (this.#expect(false), this.requestUpdate()), PATIENCE) : undefined;
  }

  /** Marks new content as unread if the chat is closed, and returns whether it is. */
  #arrived(): boolean {
    if (this.#closed && !this.#unread) {
      this.#unread = true;
      this.services.announce(this.#words.chatUnread);
    }
    return this.#closed;
  }

  /** On a touch screen, focus in the composer would raise the keyboard over the answer. */
  #takeFocus(): void {
    if (matchMedia('(pointer: coarse)').matches) this.#scroller!.focus();
    else this.focus();
  }

  #toLatest(): void {
    this.#follower.jump();
    this.#takeFocus();
  }

  async #toggle(): Promise<void> {
    this.open = !this.open;
    await this.updateComplete;
    if (this.open) this.#takeFocus();
    else this.renderRoot.querySelector<HTMLElement>('.launcher')?.focus();
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !this.open || event.defaultPrevented || isComposing(event)) return;
    // A surface's own dialog closes first.
    const path = event.composedPath();
    if (path.slice(0, path.indexOf(event.currentTarget!) - 1).some((node) => node instanceof HTMLDialogElement)) return;
    event.preventDefault();
    void this.#toggle();
  }

  /** The browser closes a modal panel itself, as on Android's back gesture. */
  #onClose({ target }: Event): void {
    if (this.open && !(target as HTMLDialogElement).open) void this.#toggle();
  }
}
