import { ContextProvider } from '@lit/context';
import {
  html,
  LitElement,
  noChange,
  nothing,
  type CSSResultGroup,
  type PropertyDeclarations,
  type PropertyValues,
} from 'lit';
import { toJson } from '../protocol/json.js';
import { DEFAULT_LIMITS, type Limits } from '../protocol/limits.js';
import type { Action, Outgoing } from '../protocol/outgoing.js';
import type { Traffic } from '../protocol/traffic.js';
import type { Capabilities } from '../protocol/versions.js';
import type { Session } from '../session/session.js';
import type { Connection, Protocol, Status, TransportOptions } from '../transport/connection.js';
import { ColorScheme } from '../render/color-scheme.js';
import { inheritedLocale } from '../i18n/locale.js';
import { Parts } from '../loading/parts.js';
import { pageLoading } from '../render/dom.js';
import { createServices } from './page-services.js';
import { parseUrl } from './policy.js';
import { servicesContext, type Services } from '../render/services.js';
import { SharedSession } from './shared-session.js';
import { Stage } from '../render/stage.js';
import type { Strings } from '../i18n/strings.js';
import { onWordsChange, wordsIn } from '../i18n/words.js';
import { surfaceStyles } from './styles.js';

const words = (list?: string | null) => list?.match(/\S+/g) ?? undefined;

/**
 * Shows an agent's A2UI surfaces.
 *
 * @tag a2ui-surface
 * @slot loading - Shown while there is nothing yet, and the agent is being reached or is working.
 * @slot empty - Shown while there is no surface.
 * @slot error - Shown when the connection has failed.
 * @csspart surface - The box around each surface.
 * @csspart loading - The default loading state.
 * @csspart notice - A notice of being offline, of a failed connection or of a message that wasn't sent.
 * @csspart notice-button - Retry and Dismiss.
 * @fires {CustomEvent<Action>} a2ui-action - The user acted. Cancel it to keep the action from the agent.
 * @fires {CustomEvent<Outgoing>} a2ui-send - A message goes to the agent.
 * @fires {CustomEvent} a2ui-navigate - A link is about to open. Cancel it to route it yourself.
 * @fires {CustomEvent<Problem>} a2ui-error - A fault or a repair.
 * @fires {CustomEvent} a2ui-text - The agent said something.
 * @fires {CustomEvent} a2ui-status - The connection's state changed.
 * @fires {CustomEvent} a2ui-surface-change - A surface was created or deleted.
 * @fires {CustomEvent<Trace>} a2ui-trace - A record for monitoring, with no user data.
 */
export class SurfaceElement extends LitElement {
  static override styles: CSSResultGroup = surfaceStyles;
  static override properties: PropertyDeclarations = {
    transport: {},
    protocol: {},
    actionUrl: { attribute: 'action-url' },
    surfaceId: { attribute: 'surface-id' },
    catalogs: {},
    allowedOrigins: { attribute: 'allowed-origins' },
    prompt: {},
    withCredentials: { attribute: 'with-credentials', type: Boolean },
    noHandshake: { attribute: 'no-handshake', type: Boolean },
    theme: {},
    strict: { type: Boolean },
    tool: {},
    arguments: {},
    resource: {},
    tools: {},
    fetch: { attribute: false },
    connection: { attribute: false },
    limits: { type: Object },
    strings: { type: Object },
  };

  /** The agent's URL: `http(s)`, `ws(s)` or relative. */
  declare transport?: string;
  /** How to talk to it; `a2ui` by default. */
  declare protocol?: Protocol;
  /** Where `a2ui` over HTTP posts; `transport` by default. */
  declare actionUrl?: string;
  /** Show only this surface. */
  declare surfaceId?: string;
  /** The ids of the catalogs to allow and announce, with spaces between; all that are registered by default. */
  declare catalogs?: string;
  /** More origins that media may load from, with spaces between, or `*`. */
  declare allowedOrigins?: string;
  /** The first user text, sent on connecting. */
  declare prompt?: string;
  /** Send cookies across origins. */
  declare withCredentials?: boolean;
  /** Add no query parameters. */
  declare noHandshake?: boolean;
  /** By default it suits the host page; `auto` follows the operating system. */
  declare theme?: 'light' | 'dark' | 'auto';
  /** Refuse a whole message on any fault, and repair nothing. */
  declare strict?: boolean;
  /** MCP: the tool to start from. */
  declare tool?: string;
  /** MCP: its arguments, as JSON. */
  declare arguments?: string;
  /** MCP: the resource to start from. */
  declare resource?: string;
  /** MCP: the tools that an action may call by name, with spaces between. */
  declare tools?: string;
  /** A replacement `fetch`, for auth headers and token refresh. */
  declare fetch?: typeof fetch;
  /** A transport object of your own, in place of `transport`. */
  declare connection?: Connection;
  /** Limits to change. */
  declare limits?: Partial<Limits>;
  /** Replacements for the widget's own words. */
  declare strings?: Partial<Strings>;

  /** For add-ons: each is given every incoming message, and must copy what it keeps. */
  readonly observers = new Set<(traffic: Traffic) => void>();

  #shared?: SharedSession;
  /** The inline scripts that this session has been given. */
  #inline = new WeakSet<Element>();
  /** What was pushed before the first update, when `transport` or `fetch` may be yet to come. */
  #early: unknown[] = [];
  #scheme = new ColorScheme(this);
  #provider = new ContextProvider(this, { context: servicesContext });
  #resolved?: [written: string, url: string, actionUrl?: string];
  #announcement = '';
  #parts = new Parts(() => this.requestUpdate());
  #disconnect?: () => void;
  #stage: Stage = new Stage({
    element: this,
    services: () => this.services,
    ready: () => this.hasUpdated && this.isConnected,
    surfaces: () => this.#shared?.session.engine.surfaces,
    shows: (id) => !this.surfaceId || this.surfaceId === id,
    place: (container, id) => this.placeSurface(container, id),
    observe: (message) => this.observers.forEach((observer) => observer(message)),
    changed: () => this.requestUpdate(),
  });

  /** The state of the connection. */
  get status(): Status {
    return this.#shared?.session.status ?? 'idle';
  }

  /** What is announced to the agent. */
  get capabilities(): Capabilities {
    return this.session.engine.catalogs.capabilities();
  }

  /** For add-ons: the conversation behind this element. It is replaced when the agent is. */
  get session(): Session {
    const options = this.#transportOptions();
    const key =
      this.connection ?? (options && JSON.stringify([options, !this.fetch, words(this.catalogs), !this.strict]));
    if (this.#shared && this.#shared.key !== key) this.#leave();
    const fresh = !this.#shared;
    if (!this.#shared) {
      this.#shared =
        (this.isConnected && SharedSession.find(key, this.fetch)) || new SharedSession(key, options, this.connection);
      this.#shared.members.add(this.#stage);
      this.#inline = new WeakSet();
      this.#stage.refreshAll();
      this.requestUpdate();
    }
    const { session, members } = this.#shared;
    const { engine } = session;
    if (members.values().next().value === this.#stage) {
      engine.strict = !!this.strict;
      engine.catalogs.ids = words(this.catalogs);
      Object.assign(engine.limits, DEFAULT_LIMITS, this.limits);
    }
    if (this.isConnected) this.#shared.offer();
    if (fresh) for (const input of this.#early.splice(0)) this.push(input);
    return session;
  }

  /** Applies a message, a list, `{messages}`, or JSON or JSONL text. It never throws on bad content. */
  push(input: unknown): void {
    const { session } = this;
    if (!this.hasUpdated || pageLoading()) this.#applyInline(session);
    if (!this.hasUpdated) this.#early.push(input);
    session.push(input);
  }

  /** Sends user text, a renderer message, or the `detail` of an `a2ui-action`. Resolves to whether it arrived. */
  send(textOrMessage: string | Outgoing | Action): Promise<boolean> {
    return this.session.send(textOrMessage, this.#stage);
  }

  /** A copy of a surface's data; undefined if there is no such surface. */
  getDataModel(surfaceId = this.surfaceId): unknown {
    const { surfaces } = this.session.engine;
    return toJson((surfaceId ? surfaces.get(surfaceId) : surfaces.values().next().value)?.model.peek([]));
  }

  /** Connects again if the connection failed, and sends again what may not have arrived. */
  retry(): void {
    void this.session.resend();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const languages = new MutationObserver(() => this.#provide());
    const stopStrings = onWordsChange(() => this.#provide());
    languages.observe(document, { subtree: true, attributeFilter: ['lang'] });
    languages.observe(this, { attributeFilter: ['lang'] });
    this.#disconnect = () => (languages.disconnect(), stopStrings());
    if (this.hasUpdated) this.#provide();
    if (pageLoading()) document.addEventListener('DOMContentLoaded', () => this.requestUpdate(), { once: true });
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#disconnect?.();
    // It may be only moving.
    queueMicrotask(() => {
      if (this.isConnected) return;
      if (this.#shared?.members.size === 1) this.#shared.suspend();
      else this.#leave();
    });
  }

  protected override createRenderRoot() {
    const root = super.createRenderRoot();
    this.#stage.listen(root);
    return root;
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.hasUpdated || ['transport', 'allowedOrigins', 'strings'].some((name) => changed.has(name)))
      this.#provide();
    if (!this.isConnected) return;
    const { session } = this;
    if (changed.has('surfaceId')) this.#stage.refreshAll();
    // The page's own scripts get to set `fetch`, add listeners and register catalogs first.
    if (pageLoading()) return;
    this.#applyInline(session);
    session.resume();
    session.open();
    const { prompt } = this;
    const { prompts } = this.#shared!;
    if (prompt && !prompts.has(prompt) && prompts.add(prompt)) void this.send(prompt);
  }

  protected override updated(): void {
    this.#early = [];
    this.#stage.schedule();
  }

  /** `updateComplete` resolves when the whole visible tree has rendered. */
  protected override async getUpdateComplete(): Promise<boolean> {
    do {
      await super.getUpdateComplete();
      await this.#parts.settled();
      await this.#stage.settled();
    } while (this.isUpdatePending || this.#parts.loading);
    return true;
  }

  protected get services(): Services {
    if (!this.#provider.value) this.#provide();
    return this.#provider.value;
  }

  /** Puts the box of a new surface into the shadow root. */
  protected placeSurface(container: HTMLElement, _surfaceId: string): void {
    this.renderRoot.querySelector('.surfaces')!.append(container);
  }

  protected override render() {
    if (!this.#shared) return noChange;
    return html`<div class="frame" data-scheme=${this.#scheme.value}>${this.renderContent()}<div
      class="hidden" aria-live="polite">${this.#announcement}</div></div>`;
  }

  protected renderContent(): unknown {
    const { session } = this.#shared!;
    const { strings } = this.services;
    const waiting = session.status === 'connecting' || session.busy > 0 || (pageLoading() && !!this.transport);
    const blank = this.#stage.empty && session.status !== 'failed' && session.status !== 'offline';
    const loading = html`<slot name="loading"><div part="loading" role="status"><span class="spinner"></span><span
      class="hidden">${strings.loading}</span></div></slot>`;
    return html`<div class="surfaces"></div>${blank ? (waiting ? loading : html`<slot name="empty"></slot>`) : nothing}${this.renderNotices()}`;
  }

  protected renderNotices(): unknown {
    const { session } = this.#shared!;
    const { strings } = this.services;
    const button = (label: string, act: () => void) =>
      html`<button part="notice-button" class="button" @click=${act}>${label}</button>`;
    const retry = button(strings.retry, () => this.retry());
    const notice = (text: string, ...buttons: unknown[]) =>
      html`<div part="notice" class="notice ${buttons.length ? 'error' : ''}" role=${buttons.length ? 'alert' : 'status'}><span>${text}</span>${buttons}</div>`;
    if (session.status === 'failed') return html`<slot name="error">${notice(strings.failed, retry)}</slot>`;
    return [
      session.status === 'offline' ? notice(strings.offline) : nothing,
      session.unsent.length
        ? notice(
            strings.notSent,
            retry,
            button(strings.dismiss, () => session.dismiss()),
          )
        : nothing,
    ];
  }

  #transportOptions(): TransportOptions | undefined {
    const absolute = (url?: string) => (url ? (parseUrl(url)?.href ?? url) : undefined);
    if (!this.transport) return;
    // A single-page app changes its base URL as it routes, which must not look like another agent.
    const urls = `${this.transport} ${this.actionUrl}`;
    if (this.#resolved?.[0] !== urls) this.#resolved = [urls, absolute(this.transport)!, absolute(this.actionUrl)];
    return {
      url: this.#resolved[1],
      actionUrl: this.#resolved[2],
      protocol: this.protocol || 'a2ui',
      withCredentials: !!this.withCredentials,
      noHandshake: !!this.noHandshake,
      pageUrl: location.origin,
      tool: this.tool ?? undefined,
      arguments: this.arguments ?? undefined,
      resource: this.resource ?? undefined,
      tools: words(this.tools),
    };
  }

  #applyInline(session: Session): void {
    for (const script of this.querySelectorAll(':scope > script[type="application/a2ui+json"]')) {
      if (!this.#inline.has(script) && this.#inline.add(script)) session.push(script.textContent);
    }
  }

  #leave(): void {
    this.#shared?.leave(this.#stage);
    this.#shared = undefined;
    this.#stage.refreshAll();
  }

  #provide(): void {
    const before = this.#provider.value;
    const locale = inheritedLocale(this);
    this.#provider.setValue(
      createServices(this, {
        locale,
        words: wordsIn(locale, this.strings),
        need: this.#parts.need,
        trusted: [location.origin, this.#transportOptions()?.url ?? '', ...(words(this.allowedOrigins) ?? [])],
        trace: (policy) => this.#shared?.session.engine.trace({ direction: 'local', policy }),
        announce: (text) => {
          // A live region speaks only when its text changes.
          this.#announcement = text === this.#announcement ? `${text}\u00a0` : text;
          this.requestUpdate();
        },
      }),
    );
    if (before) this.#stage.reevaluate();
    this.requestUpdate();
  }
}
