import type { ReactiveController } from 'lit';
import type { Need } from '../loading/lazy.js';
import { toJson } from '../protocol/json.js';
import { DEFAULT_LIMITS } from '../protocol/limits.js';
import type { Action, Outgoing } from '../protocol/outgoing.js';
import type { Traffic } from '../protocol/traffic.js';
import { pageLoading } from '../render/dom.js';
import type { Services } from '../render/services.js';
import { Stage } from '../render/stage.js';
import type { Session } from '../session/session.js';
import { ServicesProvider } from './services-provider.js';
import type { SettingsElement } from './settings-element.js';
import { SharedSession, type Member } from './shared-session.js';
import type { Shell } from './shell.js';
import { listed, transportOptions } from './transport-options.js';

/** What a conversation needs from the body that shows it. */
export interface Presenter {
  /** Puts the box of a new surface into the shadow root. */
  place(container: HTMLElement, surfaceId: string): void;
  /** The element is in another session now. */
  joined?(session: Session): void;
  /** Whether the agent is to be left alone for now. */
  asleep?(): boolean;
}

/** Keeps an element in the session that its attributes ask for, and that session's surfaces on its stage. */
export class Conversation implements ReactiveController, Member {
  readonly element: SettingsElement;
  readonly need: Need;
  #presenter: Presenter;
  #services: ServicesProvider;
  #stage: Stage;
  #shared?: SharedSession;
  /** The inline scripts that this session has been given. */
  #inline = new WeakSet<Element>();
  #shownId?: string;
  /** The body has been drawn, so there is a place for surfaces. */
  #drawn = false;

  constructor(shell: Shell, presenter: Presenter) {
    const { element } = shell;
    this.element = element;
    this.need = shell.parts.need;
    this.#presenter = presenter;
    this.#services = new ServicesProvider(shell, (policy) =>
      this.session?.engine.trace({ direction: 'local', policy }),
    );
    this.#stage = new Stage({
      element,
      services: () => this.services,
      ready: () => this.#drawn && element.isConnected,
      surfaces: () => this.session?.engine.surfaces,
      shows: (id) => this.shows(id),
      place: (container, id) => presenter.place(container, id),
      changed: () => element.requestUpdate(),
    });
    element.addController(this);
  }

  /** Undefined until the first `join`, and after leaving one that other elements are still in. */
  get session(): Session | undefined {
    return this.#shared?.session;
  }

  get services(): Services {
    return this.#services.value;
  }

  get locale(): string {
    return this.services.locale;
  }

  /** Whether no surface has anything on screen. */
  get empty(): boolean {
    return this.#stage.empty;
  }

  get drawing(): boolean {
    return this.#stage.drawing;
  }

  /** Enters the session that suits the attributes as they are now, unless the element is in it already. */
  join(): Session {
    const { element } = this;
    const options = transportOptions(element);
    const settings = [options, !element.fetch, listed(element.catalogs), !element.strict, !element.sandbox];
    const key = element.connection ?? (options && JSON.stringify(settings));
    if (this.#shared && this.#shared.key !== key) this.#leave();
    const isNew = !this.#shared;
    const found = isNew && element.isConnected ? SharedSession.find(key, element.fetch) : undefined;
    const shared = (this.#shared ??= found ?? new SharedSession(key, options, element.connection));
    shared.members.add(this);
    if (shared.first === this) this.#configure(shared.session);
    if (element.isConnected) shared.offer();
    if (isNew) this.#entered(shared.session);
    return shared.session;
  }

  push(input: unknown): void {
    const session = this.join();
    if (!this.#drawn || pageLoading()) this.#applyInline(session);
    session.push(input);
  }

  send(textOrMessage: string | Outgoing | Action): Promise<boolean> {
    return this.join().send(textOrMessage, this);
  }

  dataModel(surfaceId?: string): unknown {
    const { surfaces } = this.join().engine;
    return toJson((surfaceId ? surfaces.get(surfaceId) : surfaces.values().next().value)?.model.peek([]));
  }

  retry(): void {
    void this.join().resend();
  }

  settled(): Promise<void> {
    return this.#stage.settled();
  }

  shows(surfaceId: string): boolean {
    const only = this.element.surfaceId;
    return !only || only === surfaceId;
  }

  refresh(surfaceId?: string): void {
    if (surfaceId === undefined) this.element.requestUpdate();
    else this.#stage.refresh(surfaceId);
  }

  observe(traffic: Traffic): void {
    for (const observer of this.element.observers) observer(traffic);
  }

  hostConnected(): void {
    const update = () => this.element.requestUpdate();
    if (pageLoading()) document.addEventListener('DOMContentLoaded', update, { once: true });
    update();
  }

  hostDisconnected(): void {
    // It may be only moving.
    queueMicrotask(() => {
      if (this.element.isConnected) return;
      if (this.#shared?.members.size === 1) this.#shared.suspend();
      else this.#leave();
    });
  }

  hostUpdate(): void {
    const { element } = this;
    if (this.#services.update()) this.#stage.reevaluate();
    if (!element.isConnected) return;
    const session = this.join();
    if (this.#shownId !== element.surfaceId) this.#stage.refreshAll();
    this.#shownId = element.surfaceId;
    // The page's own scripts get to set `fetch`, add listeners and register catalogs first.
    if (!pageLoading() && !this.#presenter.asleep?.()) this.#start(session);
  }

  hostUpdated(): void {
    if (!this.#drawn) this.#stage.listen(this.element.renderRoot);
    this.#drawn = true;
    this.#stage.schedule();
  }

  #configure({ engine }: Session): void {
    const { strict, catalogs, limits, sandbox } = this.element;
    engine.strict = !!strict;
    engine.catalogs.ids = listed(catalogs);
    engine.catalogs.withApps = !!sandbox;
    Object.assign(engine.limits, DEFAULT_LIMITS, limits);
  }

  #entered(session: Session): void {
    this.#inline = new WeakSet();
    this.#presenter.joined?.(session);
    this.#stage.refreshAll();
    this.element.requestUpdate();
  }

  #start(session: Session): void {
    this.#applyInline(session);
    session.resume();
    session.open();
    const { prompt } = this.element;
    const { prompts } = this.#shared!;
    if (!prompt || prompts.has(prompt)) return;
    prompts.add(prompt);
    void this.send(prompt);
  }

  #applyInline(session: Session): void {
    for (const script of this.element.querySelectorAll(':scope > script[type="application/a2ui+json"]')) {
      if (this.#inline.has(script)) continue;
      this.#inline.add(script);
      session.push(script.textContent);
    }
  }

  #leave(): void {
    this.#shared?.leave(this);
    this.#shared = undefined;
    this.#stage.refreshAll();
  }
}
