import type { ReactiveController } from 'lit';
import type { Strings } from '../i18n/strings.js';
import type { WordsOf } from '../i18n/words.js';
import type { Need } from '../loading/lazy.js';
import { toJson } from '../protocol/json.js';
import { DEFAULT_LIMITS } from '../protocol/limits.js';
import type { Action, Outgoing } from '../protocol/outgoing.js';
import type { Traffic } from '../protocol/traffic.js';
import { afterPageScripts, pageLoading } from '../render/dom.js';
import type { Services } from '../render/services.js';
import { Stage } from '../render/stage.js';
import type { View } from '../session/keeping/keeper.js';
import type { Notice, Way } from '../session/notices.js';
import type { Session } from '../session/session.js';
import { InlineMessages } from './inline-messages.js';
import type { Member } from './member.js';
import { NoticeTray } from './notice-tray.js';
import { ServicesProvider } from './services-provider.js';
import type { SettingsElement } from './settings-element.js';
import { SharedSession } from './shared-session.js';
import type { Shell } from './shell.js';
import { listed, sessionKey, transportOptions } from './transport-options.js';

/** What a conversation needs from the body that shows it. */
export interface Presenter {
  /** Puts the box of a new surface into the shadow root. */
  place(container: HTMLElement, surfaceId: string): void;
  /** The element is in another session now. With `forget`, nothing that the user wrote may stay. */
  joined?(session: Session, forget: boolean): void;
  /** Whether the agent is to be left alone for now, unless there is a conversation to go on with. */
  asleep?(): boolean;
  /** Whether a surface has been put away for now. */
  hides?(surfaceId: string): boolean;
  /** Those of the session's notices that the body doesn't show by itself, and its own words for any of them. */
  notices?(all: Notice[]): [Notice[], Partial<Strings>];
  /** What is stored besides the conversation. Having this makes storing the default. */
  view?: View;
}

/** Keeps an element in the session that its attributes ask for, and that session's surfaces on its stage. */
export class Conversation implements ReactiveController, Member {
  readonly element: SettingsElement;
  readonly need: Need;
  readonly tray: NoticeTray;
  #presenter: Presenter;
  #services: ServicesProvider;
  #stage: Stage;
  #shared?: SharedSession;
  #inline?: InlineMessages;
  #shownId?: string;
  #awaitedCatalogs?: string;
  #joinedId?: string;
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
      shows: (id) => this.shows(id) && !presenter.hides?.(id),
      place: (container, id) => presenter.place(container, id),
      changed: () => element.requestUpdate(),
    });
    this.tray = new NoticeTray({
      element,
      strings: () => this.services.strings,
      take: (way, about) => this.take(way, about),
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

  get words(): WordsOf {
    return this.services.words;
  }

  get view(): View | undefined {
    return this.#presenter.view;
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
    const key = sessionKey(element, options);
    const isStale = this.#shared?.key !== key || this.#joinedId !== element.givenConversationId;
    if (this.#shared && isStale) this.#leave();
    this.#joinedId = element.givenConversationId;
    const isNew = !this.#shared;
    const found = isNew && element.isConnected ? SharedSession.find(key, element.fetch) : undefined;
    const shared = (this.#shared ??= found ?? new SharedSession(key, element, options));
    shared.members.add(this);
    if (shared.first === this) this.#configure(shared.session);
    if (isNew) this.#entered(shared.session, false);
    if (element.isConnected) shared.offer(this);
    shared.followUser();
    return shared.session;
  }

  push(input: unknown): void {
    const session = this.join();
    if (!this.#drawn || pageLoading()) this.#inline?.apply();
    session.push(input);
  }

  send(textOrMessage: string | Outgoing | Action): Promise<boolean> {
    const session = this.join();
    const wasRemoved = this.#drawn && !this.element.isConnected;
    if (!wasRemoved || !session.line) return session.send(textOrMessage, this);
    session.engine.report({ code: 'SEND_FAILED', message: 'The element is not in the page.', severity: 'error' });
    return Promise.resolve(false);
  }

  dataModel(surfaceId?: string): unknown {
    const { surfaces } = this.join().engine;
    return toJson((surfaceId ? surfaces.get(surfaceId) : surfaces.values().next().value)?.model.peek([]));
  }

  retry(): void {
    void this.join().resend();
  }

  reset(): void {
    this.join();
    this.#shared!.reset();
  }

  startAgain(): void {
    this.#shared?.startAgain();
  }

  /** Goes on from a notice in the way that the visitor has chosen. */
  take(way: Way, { letters, turn }: Notice): void {
    const session = this.join();
    if (way === 'startAgain') this.startAgain();
    else if (way === 'retry') void session.resend(letters.length ? letters : undefined);
    else if (turn === undefined) session.dismiss(letters);
    else session.dismissSetback();
  }

  restarted(session: Session, forget: boolean): void {
    if (this.#shared!.first === this) this.#configure(session);
    this.#entered(session, forget);
  }

  superseded(): void {
    this.#leave();
  }

  drawNow(): void {
    this.#stage.flush();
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
      this.tray.stop();
      if (this.#shared?.members.size === 1) this.#shared.suspend();
      else this.#leave();
    });
  }

  hostUpdate(): void {
    const { element } = this;
    if (this.#services.update()) this.#stage.reevaluate();
    if (!element.isConnected) return;
    this.join();
    if (this.#shownId !== element.surfaceId) this.#stage.refreshAll();
    this.#shownId = element.surfaceId;
    // The page's own scripts get to set `fetch`, add listeners and register catalogs first.
    if (!pageLoading()) this.#start();
  }

  hostUpdated(): void {
    if (!this.#drawn) this.#stage.listen(this.element.renderRoot);
    this.#drawn = true;
    this.#stage.schedule();
    const { session } = this;
    if (!session || !this.element.isConnected) return;
    const [notices, reworded] = this.#presenter.notices?.(session.notices) ?? [session.notices];
    this.tray.show(notices, session.status === 'failed', reworded);
    if (session.ended) this.#stage.freeze();
  }

  #configure({ engine }: Session): void {
    const { strict, catalogs, limits, sandbox } = this.element;
    engine.strict = !!strict;
    engine.catalogs.ids = listed(catalogs);
    engine.catalogs.withApps = !!sandbox;
    Object.assign(engine.limits, DEFAULT_LIMITS, limits);
  }

  #entered(session: Session, forget: boolean): void {
    this.#inline = new InlineMessages(this.element, session);
    this.#presenter.joined?.(session, forget);
    this.#stage.refreshAll();
    this.element.requestUpdate();
  }

  #start(): void {
    const shared = this.#shared!;
    this.#reportMissingCatalogs(shared.session);
    const isAsleep = this.#presenter.asleep?.();
    if (!isAsleep) this.#inline?.apply();
    if (!shared.prepare() || (isAsleep && !shared.restored)) return;
    this.#inline?.apply();
    shared.session.open();
    const { prompt } = this.element;
    const { prompts } = shared;
    if (!prompt || prompts.has(prompt)) return;
    prompts.add(prompt);
    void this.send(prompt);
  }

  /** The session waits for every catalog that the element lists, so one that never comes leaves it blank. */
  #reportMissingCatalogs({ engine }: Session): void {
    const missing = engine.catalogs.missing.join();
    if (!missing || missing === this.#awaitedCatalogs) return;
    this.#awaitedCatalogs = missing;
    afterPageScripts(() => {
      for (const id of this.element.isConnected ? engine.catalogs.missing : []) {
        const message = `Nothing is drawn until the catalog "${id}" is registered. Those that are: ${engine.catalogs.registry.ids.join(', ')}.`;
        engine.report({ code: 'CATALOG_NOT_FOUND', severity: 'error', message });
      }
    });
  }

  #leave(): void {
    this.#shared?.leave(this);
    this.#shared = undefined;
    this.#stage.refreshAll();
  }
}
