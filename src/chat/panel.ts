import { html, nothing, type ReactiveController } from 'lit';
import { Conversation, defineElement, notice } from '../api.js';
import type { Action, Body, Outgoing, Services, Session, Shell, Traffic } from '../api.js';
import { AGENT_TEXT, AgentText } from './agent-text.js';
import { Announcer } from './announcer.js';
import type { ChatSettings } from './chat-settings.js';
import { Composer } from './composer.js';
import { Follower } from './follower.js';
import { BUBBLE, CROSS, DOWN, icon } from './icons.js';
import { LAUNCHER_WORDS } from './launcher-words.js';
import { panelStyles } from './styles.js';
import { Transcript } from './transcript.js';
import { CHAT_WORDS, type ChatWords } from './words.js';

/** A plain agent never says that its turn is over, so the sign that it is working gives up after this long. */
const PATIENCE = 20_000;

/** The body of `<a2ui-chat>`: its header, transcript and composer. */
export class ChatPanel implements Body, ReactiveController {
  readonly conversation: Conversation;
  /** Until it is set, the agent is not contacted. */
  awake = false;
  /** Something came while a floating chat was closed. */
  unread = false;
  #element: ChatSettings;
  #session?: Session;
  #transcript!: Transcript;
  #announcer = new Announcer();
  #follower: Follower;
  #composer: Composer;
  #worded?: [Services, ChatWords];
  #styled = false;
  #guarding = false;
  /** The suggestions that the user has passed, as JSON. */
  #passed?: string;
  #lastAction?: Action;
  #expecting?: ReturnType<typeof setTimeout>;
  /** Whether the last thing that came from the agent was text, which shows by itself that it is working. */
  #speaking = false;

  constructor(shell: Shell<ChatSettings>) {
    const { element } = shell;
    defineElement(AGENT_TEXT, AgentText);
    this.#element = element;
    this.#follower = new Follower(element);
    this.#composer = new Composer(element, (text) => this.#ask(text));
    this.conversation = new Conversation(shell, {
      place: (container, surfaceId) => this.#place(container, surfaceId),
      joined: (session) => this.#joined(session),
      asleep: () => !this.awake,
    });
    element.addController(this);
    element.observers.add((traffic) => this.#onMessage(traffic));
    element.addEventListener('a2ui-status', () => this.#transcript?.interrupted());
    // Before version 1.0, `userMessage` doesn't go on the wire.
    element.addEventListener('a2ui-action', ({ detail }) => (this.#lastAction = detail));
    element.addEventListener('a2ui-send', ({ detail, target }) => target === element && this.#onSend(detail));
  }

  stop(): void {
    if (!this.#stoppable) return;
    this.#transcript.stop();
    this.#expect(false);
    this.#announcer.say(this.#words.chatStopped);
    this.#session!.cancel();
  }

  focus(options?: FocusOptions): void {
    this.#composer.focus(undefined, options);
  }

  /** On a touch screen, focus in the composer would raise the keyboard over the answer. */
  takeFocus(): void {
    if (matchMedia('(pointer: coarse)').matches) this.#scroller!.focus();
    else this.focus();
  }

  async settled(): Promise<void> {
    await this.conversation.settled();
    await this.#transcript?.settled();
  }

  hostUpdate(): void {
    const { shadowRoot, open } = this.#element;
    if (!this.#styled) shadowRoot!.adoptedStyleSheets.push(...panelStyles.map(({ styleSheet }) => styleSheet!));
    this.#styled = true;
    if (open) this.unread = false;
    if (!this.#session) return;
    this.#transcript.update();
    if (this.#session.unsent.length) this.#expect(false);
  }

  hostUpdated(): void {
    const { renderRoot, launcher, isConnected } = this.#element;
    if (launcher) {
      const announced = renderRoot.querySelector('.frame')?.lastElementChild?.textContent ?? '';
      this.#announcer.relay(announced, !!renderRoot.querySelector('.panel:modal'));
    }
    if (isConnected) this.#follower.watch(this.#scroller);
  }

  render(loadFailure: unknown): unknown {
    if (!this.#session) return nothing;
    const { status, busy } = this.#session;
    const words = this.#words;
    const { started, element } = this.#transcript;
    const working = busy > 0 || !!this.#expecting || (status === 'connecting' && !started);
    const heading = this.#element.heading || (this.#element.launcher && words.chatHeading);
    return html`<div class="header" part="header" ?hidden=${!heading && !this.#element.querySelector(':scope > [slot=header]')}>
        <slot name="header" @slotchange=${() => this.#element.requestUpdate()}><span class="heading">${heading || nothing}</span></slot>
        <button class="button borderless round" part="close-button" ?hidden=${!this.#element.launcher} aria-label=${words.chatClose}
          @click=${() => this.#element.toggle()}>${icon(CROSS)}</button>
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
          title=${words.chatLatest} @click=${() => this.#toLatest()}>${icon(DOWN)}</button>
        ${this.#renderNotices(this.#session)}${loadFailure}
        ${this.#composer.render(words, this.#element.placeholder, this.#stoppable ? () => this.stop() : undefined)}
        <slot name="footer"></slot>
      </div>${this.#announcer.region}`;
  }

  #renderNotices({ status, unsent }: Session): unknown {
    const words = this.#words;
    if (status === 'offline') return notice(words.offline);
    if (status !== 'failed') return nothing;
    const press = () => {
      this.conversation.retry();
      this.focus();
    };
    // A message that failed has its own Retry, which reconnects too.
    return html`<slot name="error">${unsent.length ? nothing : notice(words.chatUnreachable, { label: words.retry, press })}</slot>`;
  }

  #renderSuggestions(): unknown {
    const { suggestions } = this.#element;
    if (!Array.isArray(suggestions) || !suggestions.length || JSON.stringify(suggestions) === this.#passed)
      return nothing;
    return html`<div class="suggestions" part="suggestions" role="group" aria-label=${this.#words.chatSuggestions}>${suggestions.map(
      (text) =>
        html`<button class="button" part="suggestion" dir="auto" @click=${() => (this.#ask(`${text}`), this.takeFocus())}>${text}</button>`,
    )}</div>`;
  }

  get #words(): ChatWords {
    const { services } = this.conversation;
    if (this.#worded?.[0] !== services) {
      this.#worded = [
        services,
        { ...services.strings, ...services.words(LAUNCHER_WORDS), ...services.words(CHAT_WORDS) },
      ];
      this.#transcript.reword();
    }
    return this.#worded[1];
  }

  get #scroller() {
    return this.#element.renderRoot.querySelector<HTMLElement>('.scroller');
  }

  get #stoppable(): boolean {
    return (
      !!this.#session?.busy &&
      (this.#element.connection ? !!this.#element.connection.cancel : !/^wss?:/i.test(this.#element.transport ?? ''))
    );
  }

  #ask(text: string): void {
    this.#passed = JSON.stringify(this.#element.suggestions);
    void this.conversation.send(text);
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
    this.#expect(
      !action &&
        !!this.#element.transport &&
        !this.#element.connection &&
        (this.#element.protocol || 'a2ui') === 'a2ui',
    );
    this.#element.requestUpdate();
  }

  #onMessage(traffic: Traffic): void {
    const speaking = traffic.kind === 'text';
    if (speaking !== this.#speaking || this.#expecting || !this.#transcript.started) this.#element.requestUpdate();
    this.#speaking = speaking;
    this.#expect(false);
    if (speaking) this.#transcript.hear(traffic);
    else void this.#guardFocus();
  }

  /** A message may remove the control that has the focus, which must not fall out of the chat then. */
  async #guardFocus(): Promise<void> {
    const focused = this.#element.shadowRoot?.activeElement;
    if (this.#guarding || !focused?.closest('.seat')) return;
    this.#guarding = true;
    await this.#element.updateComplete;
    this.#guarding = false;
    if (!focused.isConnected && document.activeElement === document.body)
      this.#scroller?.focus({ preventScroll: true });
  }

  #expect(answer: boolean): void {
    clearTimeout(this.#expecting);
    this.#expecting = answer
      ? setTimeout(() => (this.#expect(false), this.#element.requestUpdate()), PATIENCE)
      : undefined;
  }

  /** Marks new content as unread if the chat is closed, and returns whether it is. */
  #arrived(): boolean {
    if (this.#closed && !this.unread) {
      this.unread = true;
      this.conversation.services.announce(this.#words.chatUnread);
    }
    return this.#closed;
  }

  #toLatest(): void {
    this.#follower.jump();
    this.takeFocus();
  }

  get #closed(): boolean {
    return !!this.#element.launcher && !this.#element.open;
  }

  #joined(session: Session): void {
    const { conversation } = this;
    this.#session = session;
    this.#passed = undefined;
    this.unread = false;
    this.#expect(false);
    this.#follower.jump();
    this.#transcript = new Transcript(session, {
      services: () => conversation.services,
      words: () => this.#words,
      shows: (id) => conversation.shows(id),
      grew: (message) => this.#arrived() || this.#announcer.grew(message),
      send: (message) => void conversation.send(message),
      compose: (text) => this.#composer.focus(text),
    });
  }

  #place(container: HTMLElement, surfaceId: string): void {
    const seat = this.#transcript.seat(surfaceId);
    seat.append(container);
    this.#follower.keep = seat;
    this.#arrived();
    this.#element.requestUpdate();
  }
}
