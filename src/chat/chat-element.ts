import { html, nothing, type CSSResultGroup, type PropertyValues } from 'lit';
import {
  isComposing,
  AgentElement,
  hasStored,
  spinner,
  WIDGET_WORDS,
  type Action,
  type BodyCode,
  type Outgoing,
} from '../api.js';
import { ChatSettings } from './chat-settings.js';
import { BUBBLE, CHEVRON, icon } from './icons.js';
import { Launcher } from './launcher.js';
import { LAUNCHER_WORDS } from './launcher-words.js';
import type { ChatPanel } from './panel.js';
import { shellStyles } from './shell-styles.js';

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
 * @csspart new-button - Starts a new conversation.
 * @csspart close-button - Closes a floating chat.
 * @csspart transcript - The scrolling area.
 * @csspart welcome - The default greeting.
 * @csspart message - Any message.
 * @csspart user-message - A message of the user.
 * @csspart agent-message - A message of the agent.
 * @csspart failed - A message of the user that may not have arrived.
 * @csspart note - The line that says that a message failed or an answer was stopped.
 * @csspart failure - That line, for a failure.
 * @csspart activity - The line that says that a tool is running.
 * @csspart card-placeholder - The box that stands for a card that is coming.
 * @csspart earlier-card - The button that draws a card which has been put away.
 * @csspart retired - The line in place of a card that is no longer available.
 * @csspart suggestions - The group of suggested prompts.
 * @csspart suggestion - One of them.
 * @csspart latest-button - Jumps to the end of the transcript.
 * @csspart composer - The box around the text field and its buttons.
 * @csspart input - The text field.
 * @csspart attach-button - Picks files to attach.
 * @csspart file - An attached file in the composer.
 * @csspart attachment - The name of a file in the user's message.
 * @csspart send-button - Sends the text.
 * @csspart stop-button - Stops the agent's answer.
 * @csspart launcher - The floating button.
 * @csspart unread - Its dot, when something came while the chat was closed.
 * @cssprop --a2ui-chat-width - The width of the floating panel, 400px.
 * @cssprop --a2ui-chat-height - The height of the chat: 560px inline, 640px floating.
 * @cssprop --a2ui-chat-offset - The floating button's distance from the corner of the window, 20px.
 * @fires {CustomEvent<{open: boolean}>} a2ui-toggle - A floating chat opened or closed.
 */
export class ChatElement extends ChatSettings<ChatPanel> {
  static override styles: CSSResultGroup = [AgentElement.styles, shellStyles];
  /** @internal Set by the entry that defines the element, which either has the code or knows where to fetch it. */
  static code: BodyCode<ChatPanel>;

  #launcher = new Launcher(this);
  /** Most visitors never open a floating chat, and a prompt costs its owner a model call. */
  #wanted = false;

  protected get code(): BodyCode<ChatPanel> {
    return ChatElement.code;
  }

  protected override get needsBody(): boolean {
    return this.isConnected && (this.#wanted || hasStored(this));
  }

  override send(textOrMessage: string | Outgoing | Action): Promise<boolean> {
    if (!this.#wanted) this.requestUpdate();
    this.#wanted = true;
    return super.send(textOrMessage);
  }

  override reset(): void {
    // A closed chat begins no conversation.
    this.#wanted = false;
    super.reset();
  }

  /** Stops the agent's current answer. */
  stop(): void {
    this.body?.stop();
  }

  /** Moves the focus to the composer. */
  override focus(options?: FocusOptions): void {
    if (this.body) this.body.focus(options);
    else void this.updateComplete.then(() => this.body?.focus(options));
  }

  async toggle(): Promise<void> {
    this.open = !this.open;
    await this.updateComplete;
    // The composer shows before the last part has come, so the visitor may be writing by now.
    const isWriting = this.shadowRoot?.activeElement instanceof HTMLTextAreaElement;
    if (!this.open) this.#launcher.focus();
    else if (!isWriting) this.body?.takeFocus();
  }

  protected override willUpdate(changed: PropertyValues): void {
    this.#wanted ||= !this.launcher || !!this.open;
    super.willUpdate(changed);
    if (this.body) this.body.awake = this.#wanted;
  }

  protected override updated(changed: PropertyValues): void {
    const open = !!this.open;
    const toggled = changed.has('open') && !!changed.get('open') !== open;
    if (this.launcher && toggled)
      this.dispatchEvent(new CustomEvent('a2ui-toggle', { detail: { open }, bubbles: true, composed: true }));
  }

  protected renderContent(): unknown {
    const name = this.heading || this.language.words(LAUNCHER_WORDS).chatHeading;
    const panel = this.body ? this.body.render(this.renderLoadFailure()) : this.#renderWaiting();
    if (!this.launcher) return html`<div class="panel" part="panel" role="group" aria-label=${name}>${panel}</div>`;
    return html`<div class="dock" popover="manual" @keydown=${this.#onKey}>${this.#renderLauncher()}
      <dialog class="panel" part="panel" aria-label=${name} @close=${this.#onClose}>${panel}</dialog>
    </div>`;
  }

  #renderWaiting(): unknown {
    if (this.loadFailed) return this.renderLoadFailure();
    return this.#wanted ? spinner(this.language.words(WIDGET_WORDS).loading) : nothing;
  }

  #renderLauncher(): unknown {
    const { chatOpen, chatClose, chatUnread } = this.language.words(LAUNCHER_WORDS);
    const unread = !!this.body?.unread;
    const invitation = unread ? `${chatOpen}: ${chatUnread}` : chatOpen;
    const symbol = this.open ? icon(CHEVRON) : html`<slot name="launcher">${icon(BUBBLE)}</slot>`;
    return html`<button class="button primary launcher" part="launcher" aria-haspopup="dialog"
      aria-expanded=${!!this.open} aria-label=${this.open ? chatClose : invitation} @click=${this.toggle}
      >${symbol}<span class="unread" part="unread" ?hidden=${!unread}></span></button>`;
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !this.open || event.defaultPrevented || isComposing(event)) return;
    // A surface's own dialog closes first.
    const path = event.composedPath();
    if (path.slice(0, path.indexOf(event.currentTarget!) - 1).some((node) => node instanceof HTMLDialogElement)) return;
    event.preventDefault();
    void this.toggle();
  }

  /** The browser closes a modal panel itself, as on Android's back gesture. */
  #onClose({ target }: Event): void {
    if (this.open && !(target as HTMLDialogElement).open) void this.toggle();
  }
}
