import type { WordsOf } from '../i18n/words.js';
import { Lazy, type Need } from '../loading/lazy.js';
import type { Traffic } from '../protocol/traffic.js';
import { registry } from '../render/catalogs.js';
import type { View } from '../session/keeping/keeper.js';
import { Session, type SessionEvents, type SessionHost } from '../session/session.js';
import type { Connection, TransportOptions } from '../transport/connection.js';
import { createConnection } from '../transport/index.js';
import { dispatch, fire } from './events.js';
import { LeaveGuard } from './leave-guard.js';
import type { Persistence } from './persistence.js';
import type { SettingsElement } from './settings-element.js';
import {
  agentKey,
  conversationKey,
  forgetEverywhere,
  tabs,
  tellTabs,
  wipe,
  type Farewell,
  type Persist,
} from './stored.js';

/** An element, as the session that it is in sees it. */
export interface Member {
  readonly element: SettingsElement;
  readonly locale: string;
  readonly words: WordsOf;
  /** What a chat stores besides the conversation. */
  readonly view?: View;
  shows(surfaceId: string): boolean;
  /** The session's state has changed; with an id, that surface was created or deleted. */
  refresh(surfaceId?: string): void;
  /** Another session has taken the place of the last. With `forget`, nothing that the user wrote may stay. */
  restarted(session: Session, forget: boolean): void;
  observe(traffic: Traffic): void;
  need: Need;
}

const persistence = new Lazy(async () => (await import('./persistence.js')).Persistence);

/** An action that is on its way has this many milliseconds to arrive after its element has gone. */
const LINGER = 10_000;

/** The sessions with an element in the page. */
const open = new Set<SharedSession>();

function onFarewell({ data }: MessageEvent<Farewell>): void {
  if (data.of === 'all') wipe(data.agent);
  for (const shared of [...open]) shared.follow(data);
}

/** One conversation at a time, and the elements that show it. Each event is fired once, at the one it concerns most. */
export class SharedSession {
  session: Session;
  readonly members = new Set<Member>();
  /** The prompts that have been sent. */
  readonly prompts = new Set<string>();
  #agent: string;
  #conversation: string;
  #givenId?: string;
  #user?: string;
  /** Another tab has seen this user go, so what is said here must not be stored under that name. */
  #userIsStale = false;
  #connect: () => Connection | undefined;
  #persistence?: Persistence;
  #guard = new LeaveGuard(
    () => this.session,
    (id) => !!this.#persistence?.holds(id),
  );
  /** Until it settles, the next conversation doesn't begin. */
  #pause?: Promise<unknown>;
  #lingering?: ReturnType<typeof setTimeout>;

  /** `key` stands for everything that two elements must agree on to share. */
  constructor(
    readonly key: unknown,
    element: SettingsElement,
    options?: TransportOptions,
  ) {
    const { connection } = element;
    // Read at each request, so that a host may replace it without reconnecting.
    const customFetch: typeof fetch = (...args) => (this.first?.element.fetch ?? fetch)(...args);
    this.#connect = () => connection ?? (options && createConnection({ ...options, fetch: customFetch }));
    this.#agent = agentKey(element);
    this.#conversation = conversationKey(element);
    this.#givenId = element.givenConversationId;
    this.session = this.#create();
  }

  /** The session that an element with this key and `fetch` may join. */
  static find(key: unknown, customFetch: unknown): SharedSession | undefined {
    return key
      ? [...open].find((shared) => shared.key === key && shared.first.element.fetch === customFetch)
      : undefined;
  }

  /** The member whose settings apply. */
  get first(): Member {
    return this.members.values().next().value!;
  }

  /** Whether it is a conversation from an earlier page. */
  get restored(): boolean {
    return !!this.#persistence?.restored;
  }

  /** Lets other elements, and other tabs, find it. */
  offer(): void {
    this.#stopLingering();
    if (!this.key) return;
    open.add(this);
    tabs().onmessage = onFarewell;
  }

  /** Follows `persist`, and takes up a stored conversation. Returns whether it may connect now. */
  prepare(): boolean {
    if (this.#pause) return false;
    const persist = this.#persist();
    if (this.#persistence && this.#persistence.persist !== persist) this.#stopKeeping('wipe');
    if (!persist || this.#persistence) return true;
    const Code = this.first.need(persistence, this.#refresh);
    if (!Code) return false;
    const keeping = new Code(this.session, persist, {
      agent: this.#agent,
      key: this.#agent + this.#conversation,
      user: () => this.#user,
      view: () => this.#view,
      outdated: (until) => this.#replace({ stored: 'keep', forget: !!until, pause: until }),
      otherUser: (user) => tellTabs({ agent: this.#agent, of: 'user', user }),
    });
    this.#persistence = keeping;
    keeping.start();
    if (keeping.restored) for (const { element } of this.members) if (element.prompt) this.prompts.add(element.prompt);
    return this.#persistence === keeping;
  }

  /** Signing in keeps an anonymous conversation. Any other change of user wipes it. */
  followUser(): void {
    const before = this.#user;
    const named = [...this.members].map(({ element }) => String(element.user ?? '')).filter(Boolean);
    this.#user = named[0];
    if (before === undefined || before === this.#user) return;
    this.#userIsStale = false;
    this.#replace({ forget: true });
    tellTabs({ agent: this.#agent, of: 'user', user: before });
  }

  /** Ends the conversation, in every tab that is in it, and begins another. */
  startAgain(): void {
    const id = this.session.line?.conversationId;
    if (id) tellTabs({ agent: this.#agent, of: 'id', id });
    this.#replace({ end: true });
  }

  /** Forgets every conversation with this agent, in every tab, and begins another. */
  reset(): void {
    const farewell: Farewell = { agent: this.#agent, of: 'all', id: this.session.line?.conversationId };
    this.#replace({ end: true, forget: true });
    if (!this.key) return;
    for (const other of [...open]) if (other !== this) other.follow(farewell);
    forgetEverywhere(farewell, this.first.element.persist);
  }

  /** Does as another tab or element has done. */
  follow({ agent, of, id, user }: Farewell): void {
    const isSame = id !== undefined && id === this.session.line?.conversationId;
    if (agent !== this.#agent) return;
    if (of === 'all') this.#replace({ end: !isSame && !this.#givenId, forget: true });
    else if (of === 'id' && isSame) this.#replace({});
    else if (of === 'user' && user === this.#user) {
      this.#userIsStale = true;
      this.#replace({ forget: true });
    }
  }

  /** Closes the connection, once what is on its way has arrived, and keeps the state for the element's return. */
  suspend(): void {
    open.delete(this);
    this.#stopKeeping('keep');
    if (this.session.outbox.delivering) this.#lingering ??= setTimeout(() => this.#close(), LINGER);
    else this.#close();
  }

  leave(member: Member): void {
    if (this.members.size === 1) {
      open.delete(this);
      this.#stopKeeping('keep');
      this.#close();
      this.session.engine.clear();
    }
    this.members.delete(member);
  }

  get #view(): View | undefined {
    return [...this.members].find(({ view }) => view)?.view;
  }

  /** `vouched` is the default of a chat: it acts as `tab` if the agent turns out to vouch. */
  #persist(): Exclude<Persist, 'none'> | 'vouched' | undefined {
    const { connection, protocol, noHandshake } = this.first.element;
    const asked = [...this.members].find(({ element }) => element.persist)?.element.persist;
    if (!this.session.line || this.#userIsStale) return;
    if (asked) return asked === 'tab' || asked === 'browser' ? asked : undefined;
    const mayVouch = !connection && !noHandshake && (protocol || 'a2ui') === 'a2ui';
    return mayVouch && this.#view ? 'vouched' : undefined;
  }

  #stopKeeping(stored: 'keep' | 'wipe'): void {
    this.#persistence?.stop(stored);
    this.#persistence = undefined;
  }

  #stopLingering(): void {
    clearTimeout(this.#lingering);
    this.#lingering = undefined;
  }

  #close(): void {
    this.#stopLingering();
    this.session.close();
    this.#guard.stop();
  }

  #replace(how: { end?: boolean; forget?: boolean; stored?: 'keep' | 'wipe'; pause?: Promise<unknown> }): void {
    const old = this.session;
    this.#stopKeeping(how.stored ?? 'wipe');
    old.keeping = undefined;
    // The host's own id is used again, so the agent must hear that the last conversation is over first.
    const pause = how.end ? old.line?.end() : how.pause;
    this.#close();
    old.engine.clear();
    this.prompts.clear();
    this.session = this.#create();
    this.#pause = pause;
    void pause?.then(() => {
      if (this.#pause === pause) this.#pause = undefined;
      this.#refresh();
    });
    for (const member of this.members) member.restarted(this.session, !!how.forget);
  }

  /** The agent has not admitted this visitor to the stored conversation. What they have written since goes on. */
  #onRefused(): void {
    const written = [...this.session.outbox.letters.values()].filter(({ message }) => message.text !== undefined);
    const settlers = written.map((letter) => letter.settle);
    for (const letter of written) letter.settle = () => {};
    this.#replace({});
    written.forEach(
      ({ message, sender }, index) => void this.session.send(message, sender.origin).then(settlers[index]),
    );
  }

  #refresh = (surfaceId?: string): void => {
    for (const member of [...this.members]) member.refresh(surfaceId);
  };

  #create(): Session {
    const host: SessionHost = {
      locale: () => this.first.locale,
      words: (vocabulary) => this.first.words(vocabulary),
      need: (part, arrived) => this.first.need(part, arrived),
      changed: () => this.#onChange(),
      refused: () => this.#onRefused(),
      observe: (traffic) => this.members.forEach((member) => member.observe(traffic)),
      emit: (type, detail, origin) => session !== this.session || this.#emit(type, detail, origin),
    };
    const session = new Session(registry, host, this.#connect());
    if (session.line) session.line.conversationId = this.#givenId;
    return session;
  }

  #onChange(): void {
    if (this.#lingering && !this.session.outbox.delivering) this.#close();
    if (open.has(this)) this.#guard.update();
    this.#refresh();
  }

  #emit: SessionHost['emit'] = (type, detail, origin) => {
    const { surfaceId } = detail as { surfaceId?: string };
    const members = [...this.members];
    if (type === 'surface-change') this.#refresh(surfaceId);
    if (type === 'status') {
      for (const { element } of members) fire(element, 'status', detail as SessionEvents['status']);
      return true;
    }
    const showing = surfaceId === undefined ? undefined : members.find((member) => member.shows(surfaceId));
    const target = (origin as Pick<Member, 'element'> | undefined) ?? showing ?? this.first;
    if (type === 'send' && target) this.#announceSend(target.element, detail as SessionEvents['send']);
    return !target || type === 'send' || fire(target.element, type, detail as never);
  };

  /** With no agent, and no listener to stand in for one, a function call would wait for nothing. */
  #announceSend(element: HTMLElement, message: SessionEvents['send']): void {
    const { heard } = dispatch(element, 'send', message);
    if (heard || this.session.line || !message.callAgentFunction) return;
    const { functionCallId } = message.callAgentFunction;
    const error = {
      code: 'UNKNOWN_FUNCTION',
      message: 'the catalog has no code for it, and there is no agent to ask.',
    };
    this.session.engine.uplink.answer({ functionCallId, error });
  }
}
