import { html, nothing, type CSSResultGroup, type PropertyValues } from 'lit';
import { Language } from '../i18n/language.js';
import { WIDGET_WORDS } from '../i18n/strings.js';
import type { Lazy } from '../loading/lazy.js';
import { Parts } from '../loading/parts.js';
import type { Action, Outgoing } from '../protocol/outgoing.js';
import type { Capabilities } from '../protocol/versions.js';
import { ColorScheme } from '../render/color-scheme.js';
import type { Session } from '../session/session.js';
import type { Status } from '../transport/connection.js';
import type { Conversation } from './conversation.js';
import { fire } from './events.js';
import { notice } from './notice.js';
import { SettingsElement } from './settings-element.js';
import type { Shell } from './shell.js';
import { agentKey, forgetEverywhere } from './stored.js';
import { surfaceStyles } from './styles.js';

/** The bulk of an element, whose code may come later than the element does. */
export interface Body {
  readonly conversation: Conversation;
  /** Resolves when all that it holds is drawn. */
  settled(): Promise<unknown>;
}

export type BodyCode<Kind extends Body> = Lazy<new (shell: Shell<never>) => Kind> & {
  /** Called at each update of an element that is waiting for it. */
  meanwhile?(element: SettingsElement): void;
};

/** What is announced within this many milliseconds is joined, as when Tab leaves a faulty field for a disabled button. */
const ONE_BREATH = 100;

/** An input as it is now, whatever its owner does to it later. What has no JSON is left for the engine to refuse. */
function copyOf(input: unknown): unknown {
  try {
    return typeof input === 'string' ? input : JSON.stringify(input);
  } catch {
    return input;
  }
}

/** What `<a2ui-surface>` and `<a2ui-chat>` share: their members, in a small shell around a body that does the work. */
export abstract class AgentElement<Kind extends Body = Body> extends SettingsElement {
  static override styles: CSSResultGroup = surfaceStyles;

  protected body?: Kind;
  #parts = new Parts((error) => this.#onLoadFailure(error));
  protected language = new Language(this, this.#parts.need);
  #scheme = new ColorScheme(this);
  #announcement = '';
  #announcedAt = 0;
  /** The calls that were made before the body had come. */
  #waiting: ((body: Kind) => void)[] = [];
  /** What was pushed before the first update, when `transport` or `fetch` may be yet to come. */
  #early: { input: unknown; session: Session }[] = [];

  protected abstract get code(): BodyCode<Kind>;
  protected abstract renderContent(): unknown;

  /** The state of the connection. */
  get status(): Status {
    return this.session?.status ?? 'idle';
  }

  /** The id of the conversation. Set it to use your own. */
  get conversationId(): string | undefined {
    return this.session?.line?.conversationId ?? this.givenConversationId;
  }

  set conversationId(id: string | undefined) {
    this.givenConversationId = id ? String(id) : undefined;
    this.requestUpdate();
  }

  /** What is announced to the agent. */
  get capabilities(): Capabilities {
    return this.wake()?.conversation.join().engine.catalogs.capabilities() ?? {};
  }

  /** For add-ons: the conversation that the element is in. It is replaced when the agent is. */
  get session(): Session | undefined {
    return this.body?.conversation.session;
  }

  /** Applies a message, a list, `{messages}`, or JSON or JSONL text. It never throws on bad content. */
  push(input: unknown): void {
    const body = this.wake();
    if (!body) {
      const copy = copyOf(input);
      this.#waiting.push(({ conversation }) => conversation.push(copy));
      return;
    }
    if (!this.hasUpdated) this.#early.push({ input: copyOf(input), session: body.conversation.join() });
    body.conversation.push(input);
  }

  /** Sends user text, a renderer message, or the `detail` of an `a2ui-action`. Resolves to whether it arrived. */
  send(textOrMessage: string | Outgoing | Action): Promise<boolean> {
    const body = this.wake();
    if (body) return body.conversation.send(textOrMessage);
    return new Promise<Kind>((resolve) => this.#waiting.push(resolve)).then(({ conversation }) =>
      conversation.send(textOrMessage),
    );
  }

  /** A copy of a surface's data; undefined if there is no such surface. */
  getDataModel(surfaceId = this.surfaceId): unknown {
    return this.body?.conversation.dataModel(surfaceId);
  }

  /** Tries again what failed: loading a part, connecting, and sending what may not have arrived. */
  retry(): void {
    this.#parts.retry();
    this.body?.conversation.retry();
    this.requestUpdate();
  }

  /** Forgets the conversation and all that the user wrote, in every tab, and starts again. */
  reset(): void {
    if (this.body) this.body.conversation.reset();
    else forgetEverywhere({ agent: agentKey(this), of: 'all' }, this.persist);
  }

  /** Whether the element has any use for its body yet. */
  protected get needsBody(): boolean {
    return this.isConnected;
  }

  /** The body, which is made now if its code is there, and fetched if not. */
  protected wake = (): Kind | undefined => {
    if (this.body) return this.body;
    const Body = this.#parts.need(this.code, this.wake);
    if (!Body) return;
    const announce = (text: string) => this.#announce(text);
    const body = new Body({ element: this as never, language: this.language, parts: this.#parts, announce });
    this.body = body;
    for (const call of this.#waiting.splice(0)) call(body);
    this.requestUpdate();
    return body;
  };

  protected override willUpdate(_changed: PropertyValues): void {
    if (this.needsBody && !this.wake()) this.code.meanwhile?.(this);
    for (const { input, session } of this.#early.splice(0)) {
      const { conversation } = this.body!;
      if (conversation.join() !== session) conversation.push(input);
    }
  }

  /** `updateComplete` resolves when the whole visible tree has rendered, with every part that it had to fetch. */
  protected override async getUpdateComplete(): Promise<boolean> {
    do {
      await super.getUpdateComplete();
      await this.#parts.settled();
      await this.body?.settled();
    } while (this.isUpdatePending || this.#parts.loading || this.body?.conversation.drawing);
    return true;
  }

  protected override render() {
    return html`<div class="frame" data-scheme=${this.#scheme.value}>${this.renderContent()}<div
      class="hidden" aria-live="polite">${this.#announcement}</div></div>`;
  }

  protected get loadFailed(): boolean {
    return this.#parts.failed;
  }

  protected renderLoadFailure(): unknown {
    if (!this.loadFailed) return nothing;
    const { failed, retry } = this.language.words(WIDGET_WORDS);
    return notice(failed, { label: retry, press: () => this.retry() });
  }

  #onLoadFailure(error: unknown): void {
    const message = `A part of the widget could not be loaded. ${error}`;
    fire(this, 'error', { code: 'LOAD_FAILED', message, severity: 'error' });
    this.requestUpdate();
  }

  #announce(text: string): void {
    const last = this.#announcement;
    if (Date.now() - this.#announcedAt >= ONE_BREATH) {
      // A live region speaks only when its text changes.
      this.#announcement = text === last ? `${text}\u00a0` : text;
      this.#announcedAt = Date.now();
    } else if (!last.includes(text)) this.#announcement = `${last} ${text}`;
    this.requestUpdate();
  }
}
