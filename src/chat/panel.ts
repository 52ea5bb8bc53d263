import { html, nothing, type ReactiveController } from 'lit';
import { actionOf, Conversation, defineElement } from '../api.js';
import type { Body, FileReference, JsonObject, Outgoing, Services, Session, Shell, Traffic } from '../api.js';
import { AGENT_TEXT, AgentText } from './agent-text.js';
import { Announcer } from './announcer.js';
import type { ChatSettings } from './chat-settings.js';
import { Composer } from './composer.js';
import { FocusGuard } from './focus-guard.js';
import { Follower } from './follower.js';
import { BUBBLE, CROSS, DOWN, icon, RESTART } from './icons.js';
import { LAUNCHER_WORDS } from './launcher-words.js';
import { Progress } from './progress.js';
import { panelStyles } from './styles.js';
import { Suggestions } from './suggestions.js';
import { TranscriptView } from './transcript.js';
import { noticesForTray } from './tray-notices.js';
import { extentOf } from './unread.js';
import { CHAT_WORDS, type ChatWords } from './words.js';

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
  #progress: Progress;
  #suggestions: Suggestions;
  #focusGuard: FocusGuard;
  #worded?: [Services, ChatWords];
  #styled = false;
  /** The user has opened or closed the chat on this page. */
  #toggled = false;

  constructor(shell: Shell<ChatSettings>) {
    const { element } = shell;
    defineElement(AGENT_TEXT, AgentText);
    this.#element = element;
    this.#follower = new Follower(element);
    this.#progress = new Progress(element);
    this.#focusGuard = new FocusGuard(element, () => this.#scroller);
    this.#suggestions = new Suggestions(element, (text) => {
      this.#ask(text);
      this.takeFocus();
    });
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
      notices: (all) => {
        const endIsInSight = !this.#follower.behind && !this.conversation.tray.dialogOwner;
        return [noticesForTray(all, this.#session!, endIsInSight), { failed: this.#words.chatUnreachable }];
      },
      view: { save: () => this.#save(), restore: (saved) => this.#restore(saved) },
    });
    element.addController(this);
    element.observers.add((traffic) => this.#onMessage(traffic));
    element.addEventListener('a2ui-toggle', () => (this.#toggled ||= !!navigator.userActivation?.isActive));
    element.addEventListener('a2ui-send', ({ detail, target }) => target === element && this.#onSend(detail));
  }

  stop(): void {
    if (!this.#session?.stoppable) return;
    this.#progress.stopExpecting();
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
    if (vouched || outbox.setback || outbox.failed.length) this.#progress.stopExpecting();
  }

  hostUpdated(): void {
    const { renderRoot, launcher, isConnected } = this.#element;
    if (launcher) this.#announcer.relay(renderRoot);
    const scroller = this.#scroller;
    if (!isConnected || !scroller) return;
    this.#follower.watch(scroller);
    this.#transcript.balanceSeats(scroller);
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
        @input=${() => (this.#follower.following = false)} @scroll=${this.#onScroll}>${this.#renderContent(this.#session)}</div>
      <div class="footer">
        <button class="button round latest" part="latest-button" ?hidden=${!this.#follower.behind} aria-label=${words.chatLatest}
          title=${words.chatLatest} @click=${() => this.#toLatest()}>${icon(DOWN)}</button>
        ${this.conversation.tray.home}${loadFailure}
        <div class="composer-row">${this.#composer.render(words, element.placeholder, stop)}${hasHeader ? nothing : this.#renderNew(this.#session)}</div>
        <slot name="footer"></slot>
      </div>${this.#announcer.region}`;
  }

  #renderContent(session: Session): unknown {
    const words = this.#words;
    const { started, element } = this.#transcript;
    const working = this.#progress.isWorking(session, started);
    const isQuiet = !working && !session.resuming && !session.busy;
    return html`<div class="content ${started ? '' : 'blank'}">
      ${!started && isQuiet ? html`<slot name="empty"><div class="welcome" part="welcome"><span>${icon(BUBBLE)}</span>${words.chatWelcome}</div></slot>` : nothing}
      ${element}
      ${working ? this.#progress.render(session, words) : nothing}
      ${isQuiet ? this.#suggestions.render(words.chatSuggestions) : nothing}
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
    this.#suggestions.pass();
    void this.conversation.send(files.length ? { text, files } : text);
    this.#follower.jump();
    return true;
  }

  #onSend(message: Outgoing): void {
    const action = actionOf(message);
    if (!action && message.text === undefined) return;
    const { transport, connection, protocol } = this.#element;
    const isPlainAgent = !!transport && !connection && (protocol || 'a2ui') === 'a2ui';
    this.#follower.resume();
    this.#progress.asked(!action && isPlainAgent);
  }

  #onMessage(traffic: Traffic): void {
    const speaking = traffic.kind === 'text';
    if (!this.#transcript.started) this.#element.requestUpdate();
    this.#progress.heard(speaking);
    if (!speaking) void this.#focusGuard.watch();
  }

  #onScroll = ({ currentTarget }: Event): void => this.#transcript.wakeNearby(currentTarget as HTMLElement);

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
    const seen = this.unread ? undefined : extentOf(this.#session!);
    return { composer: this.#composer.draft, open: !!this.#element.open, passed: this.#suggestions.passed, seen };
  }

  #restore({ composer, open, passed, seen }: JsonObject): void {
    const element = this.#element;
    if (typeof composer === 'string' && composer !== this.#composer.draft) this.#composer.prepend(composer);
    if (typeof passed === 'string') this.#suggestions.passed = passed;
    if (element.launcher && !this.#toggled && typeof open === 'boolean') element.open = open;
    this.unread = false;
    if (this.#closed && seen !== extentOf(this.#session!)) this.#markUnread();
    this.#follower.jump();
    element.requestUpdate();
  }

  #joined(session: Session, forget: boolean): void {
    const { conversation } = this;
    this.#transcript?.stop();
    this.#session = session;
    this.#suggestions.passed = undefined;
    this.unread = false;
    if (forget) {
      this.#composer.clear();
      this.#announcer.region.replaceChildren();
    }
    this.#progress.stopExpecting();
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
