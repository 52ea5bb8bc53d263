import { html, nothing, type ReactiveController } from 'lit';
import { Conversation, defineElement, Lull } from '../api.js';
import type {
  Body,
  FileReference,
  JsonObject,
  Notice,
  Outgoing,
  Services,
  Session,
  Shell,
  Strings,
  Traffic,
} from '../api.js';
import { AGENT_TEXT, AgentText } from './agent-text.js';
import { Announcer } from './announcer.js';
import type { ChatSettings } from './chat-settings.js';
import { Composer } from './composer.js';
import { Follower } from './follower.js';
import { BUBBLE, CROSS, DOWN, icon, RESTART } from './icons.js';
import { LAUNCHER_WORDS } from './launcher-words.js';
import { panelStyles } from './styles.js';
import { TranscriptView } from './transcript.js';
import { progressOf } from './unread.js';
import { CHAT_WORDS, type ChatWords } from './words.js';

/** A plain agent never says that its turn is over, so the sign that it is working gives up after this long. */
const PATIENCE = 20_000;

/** The body of `<a2ui-chat>`: its header, transcript and composer. */
export class ChatPanel implements Body, ReactiveController {
  readonly conversation: Conversation;
  /** Until it is set, the agent is contacted only to go on with a stored conversation. */
  awake = false;
  /** Something came while a floating chat was closed. */
  unread = false;
  #element: ChatSettings;
  #session?: Session;
  #transcript!: TranscriptView;
  #announcer = new Announcer();
  #follower: Follower;
  #composer: Composer;
  #worded?: [Services, ChatWords];
  #styled = false;
  #guarding = false;
  #measuring = false;
  /** The user has opened or closed the chat on this page. */
  #toggled = false;
  /** The suggestions that the user has passed, as JSON. */
  #passed?: string;
  #expecting = new Lull(PATIENCE, () => this.#element.requestUpdate());
  /** Whether the last thing that came from the agent was text, which shows by itself that it is working. */
  #speaking = false;

  constructor(shell: Shell<ChatSettings>) {
    const { element } = shell;
    defineElement(AGENT_TEXT, AgentText);
    this.#element = element;
    this.#follower = new Follower(element);
    this.#composer = new Composer(
      element,
      () => this.conversation.services,
      (text, files) => this.#ask(text, files),
    );
    this.conversation = new Conversation(shell, {
      place: (container, surfaceId) => this.#place(container, surfaceId),
      joined: (session, forget) => this.#joined(session, forget),
      asleep: () => !this.awake,
      hides: (surfaceId) => this.#transcript.seats.isAsleep(surfaceId),
      notices: (all) => this.#forTray(all),
      view: { save: () => this.#save(), restore: (saved) => this.#restore(saved) },
    });
    element.addController(this);
    element.observers.add((traffic) => this.#onMessage(traffic));
    element.addEventListener('a2ui-toggle', () => (this.#toggled ||= !!navigator.userActivation?.isActive));
    element.addEventListener('a2ui-send', ({ detail, target }) => target === element && this.#onSend(detail));
  }

  stop(): void {
    if (!this.#session?.stoppable) return;
    this.#expect(false);
    this.#announcer.say(this.#words.chatStopped);
    this.#session.cancel();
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
    const { vouched, outbox } = this.#session;
    this.#transcript.update();
    if (vouched || outbox.setback || outbox.failed.length) this.#expect(false);
  }

  hostUpdated(): void {
    const { renderRoot, launcher, isConnected } = this.#element;
    if (launcher) {
      const announced = renderRoot.querySelector('.frame')?.lastElementChild?.textContent ?? '';
      this.#announcer.relay(announced, !!renderRoot.querySelector('.panel:modal'));
    }
    const scroller = this.#scroller;
    if (!isConnected || !scroller) return;
    this.#follower.watch(scroller);
    this.#transcript.seats.balance(() => this.#transcript.seatsNear(scroller));
    this.#wakeNearby();
  }

  render(loadFailure: unknown): unknown {
    if (!this.#session) return nothing;
    const element = this.#element;
    const words = this.#words;
    const heading = element.heading || (element.launcher && words.chatHeading);
    const hasHeader = !!heading || !!element.querySelector(':scope > [slot=header]');
    const stop = this.#session.stoppable ? () => this.stop() : undefined;
    return html`<div class="header" part="header" ?hidden=${!hasHeader}>
        <slot name="header" @slotchange=${() => element.requestUpdate()}><span class="heading">${heading || nothing}</span></slot>
        ${hasHeader ? this.#renderNew(this.#session) : nothing}
        <button class="button borderless round" part="close-button" ?hidden=${!element.launcher} aria-label=${words.chatClose}
          @click=${() => element.toggle()}>${icon(CROSS)}</button>
      </div>
      <div class="scroller" part="transcript" role="log" aria-live="off" aria-label=${words.chatTranscript} tabindex="0"
        @input=${() => (this.#follower.following = false)} @scroll=${this.#wakeNearby}>${this.#renderContent(this.#session)}</div>
      <div class="footer">
        <button class="button round latest" part="latest-button" ?hidden=${!this.#follower.behind} aria-label=${words.chatLatest}
          title=${words.chatLatest} @click=${() => this.#toLatest()}>${icon(DOWN)}</button>
        ${this.conversation.tray.home}${loadFailure}
        <div class="composer-row">${this.#composer.render(words, element.placeholder, stop)}${hasHeader ? nothing : this.#renderNew(this.#session)}</div>
        <slot name="footer"></slot>
      </div>${this.#announcer.region}`;
  }

  #renderContent({ status, busy, resuming, scribe }: Session): unknown {
    const words = this.#words;
    const { started, element } = this.#transcript;
    const isStarting = !started && (status === 'connecting' || (!!resuming && status === 'open'));
    const isAnswering = (busy > 0 && status !== 'failed' && status !== 'offline') || this.#expecting.waiting;
    const activities = [...scribe.activities.values()].map(({ kind, label }) => {
      const isCard = kind === 'card';
      const text = (typeof label === 'string' && label) || (isCard ? words.chatCard : words.chatTool);
      return html`<div class="activity ${isCard ? 'card' : ''}" part=${isCard ? 'card-placeholder' : 'activity'}
        role="status"><span class="spinner"></span><span dir="auto">${text}</span></div>`;
    });
    const working = isStarting || isAnswering || activities.length > 0;
    const showsDots = working && !this.#speaking && !activities.length;
    const isQuiet = !working && !resuming && !busy;
    return html`<div class="content ${started ? '' : 'blank'}">
      ${!started && isQuiet ? html`<slot name="empty"><div class="welcome" part="welcome"><span>${icon(BUBBLE)}</span>${words.chatWelcome}</div></slot>` : nothing}
      ${element}${activities}
      ${showsDots ? html`<slot name="loading"><div class="dots" part="loading" role="status"><i></i><i></i><i></i><span class="hidden">${words.chatWorking}</span></div></slot>` : nothing}
      ${isQuiet ? this.#renderSuggestions() : nothing}
    </div>`;
  }

  #renderNew({ line }: Session): unknown {
    const { chatNew } = this.#words;
    const press = () => {
      this.takeFocus();
      this.conversation.startAgain();
    };
    return html`<button class="button borderless round" part="new-button" ?hidden=${!line || !this.#transcript.started}
      aria-label=${chatNew} title=${chatNew} @click=${press}>${icon(RESTART)}</button>`;
  }

  #renderSuggestions(): unknown {
    const { suggestions } = this.#element;
    if (!Array.isArray(suggestions) || !suggestions.length || JSON.stringify(suggestions) === this.#passed)
      return nothing;
    const pick = (text: unknown) => {
      this.#ask(`${text}`);
      this.takeFocus();
    };
    return html`<div class="suggestions" part="suggestions" role="group" aria-label=${this.#words.chatSuggestions}>${suggestions.map(
      (text) => html`<button class="button" part="suggestion" dir="auto" @click=${() => pick(text)}>${text}</button>`,
    )}</div>`;
  }

  /** The transcript has its own notes, under the user's words and at the end of a turn. */
  #forTray(all: Notice[]): [Notice[], Partial<Strings>] {
    const { outbox, transcript } = this.#session!;
    const isText = ({ message }: { message: Outgoing }) => message.text !== undefined;
    const notices = all.flatMap((about) => {
      if (about.turn !== undefined) {
        const wasAction = !!transcript.question(about.turn)?.said.action;
        return wasAction && (this.#follower.behind || this.conversation.tray.dialogOwner) ? about : [];
      }
      // A message that failed has its own Retry, which reconnects too.
      if (about.cause === 'failed' && outbox.failed.some(isText)) return [];
      const letters = about.letters.filter((letter) => !isText(letter));
      return letters.length || !about.letters.length ? { ...about, letters } : [];
    });
    return [notices, { failed: this.#words.chatUnreachable }];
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

  get #closed(): boolean {
    return !!this.#element.launcher && !this.#element.open;
  }

  /** Returns false if the text must stay in the composer, because only a new conversation could take it. */
  #ask(text: string, files: FileReference[] = []): boolean {
    if (this.#session?.ended) {
      this.conversation.tray.home.querySelector('button')?.focus();
      return false;
    }
    this.#passed = JSON.stringify(this.#element.suggestions);
    void this.conversation.send(files.length ? { text, files } : text);
    this.#follower.jump();
    return true;
  }

  #onSend(message: Outgoing): void {
    const action = message.action ?? message.userAction;
    if (!action && message.text === undefined) return;
    const { transport, connection, protocol } = this.#element;
    const isPlainAgent = !!transport && !connection && (protocol || 'a2ui') === 'a2ui';
    this.#follower.resume();
    this.#speaking = false;
    this.#expect(!action && isPlainAgent);
    this.#element.requestUpdate();
  }

  #onMessage(traffic: Traffic): void {
    const speaking = traffic.kind === 'text';
    if (speaking !== this.#speaking || this.#expecting.waiting || !this.#transcript.started)
      this.#element.requestUpdate();
    this.#speaking = speaking;
    this.#expect(false);
    if (!speaking) void this.#guardFocus();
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
    if (answer) this.#expecting.restart();
    else this.#expecting.cancel();
  }

  /** Draws the surfaces that were put away, as the reader comes near them. */
  #wakeNearby = (): void => {
    if (this.#measuring || !this.#transcript.seats.anyAsleep) return;
    this.#measuring = true;
    // After the next frame, by when the view has followed any new content.
    requestAnimationFrame(() =>
      setTimeout(() => {
        const scroller = this.#scroller;
        this.#measuring = false;
        for (const row of scroller ? this.#transcript.seatsNear(scroller) : []) this.#transcript.seats.wake(row);
      }),
    );
  };

  #grew(message?: AgentText): void {
    const { engine, resuming, line } = this.#session!;
    const isFromEarlierPage = resuming || (engine.restoring && !line?.hasHistory);
    if (isFromEarlierPage) return;
    if (this.#closed) this.#markUnread();
    else if (message && !engine.restoring) this.#announcer.grew(message);
  }

  #markUnread(): void {
    if (this.unread) return;
    this.unread = true;
    this.conversation.services.announce(this.#words.chatUnread);
  }

  #toLatest(): void {
    this.#follower.jump();
    this.takeFocus();
  }

  #save(): JsonObject {
    const seen = this.unread ? undefined : progressOf(this.#session!);
    return { composer: this.#composer.draft, open: !!this.#element.open, passed: this.#passed, seen };
  }

  #restore({ composer, open, passed, seen }: JsonObject): void {
    const element = this.#element;
    if (typeof composer === 'string' && composer !== this.#composer.draft) this.#composer.prepend(composer);
    if (typeof passed === 'string') this.#passed = passed;
    if (element.launcher && !this.#toggled && typeof open === 'boolean') element.open = open;
    this.unread = false;
    if (this.#closed && seen !== progressOf(this.#session!)) this.#markUnread();
    this.#follower.jump();
    element.requestUpdate();
  }

  #joined(session: Session, forget: boolean): void {
    const { conversation } = this;
    this.#transcript?.stop();
    this.#session = session;
    this.#passed = undefined;
    this.unread = false;
    if (forget) {
      this.#composer.clear();
      this.#announcer.region.replaceChildren();
    }
    this.#expect(false);
    this.#follower.jump();
    this.#transcript = new TranscriptView(session, {
      services: () => conversation.services,
      words: () => this.#words,
      admits: (id) => conversation.shows(id),
      refresh: (id) => conversation.refresh(id),
      drawNow: () => conversation.drawNow(),
      grew: (message) => this.#grew(message),
      acted: () => this.#follower.jump(),
      take: (way, about) => conversation.take(way, about),
      send: (text, files) => void this.#ask(text, files),
      attach: (files) => this.#composer.attach(files),
      compose: (text) => this.#composer.focus(text),
    });
    this.#transcript.start();
  }

  #place(container: HTMLElement, surfaceId: string): void {
    const seat = this.#transcript.seats.take(surfaceId);
    if (!seat) return;
    seat.append(container);
    if (seat === this.#transcript.newestSeat) this.#follower.keep = seat;
    this.#element.requestUpdate();
  }
}
