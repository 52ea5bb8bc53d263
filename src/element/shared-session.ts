import { Lazy } from '../loading/lazy.js';
import { registry } from '../render/catalogs.js';
import type { View } from '../session/keeping/keeper.js';
import { Session, type SessionEvents, type SessionHost } from '../session/session.js';
import type { Connection, TransportOptions } from '../transport/connection.js';
import { createConnection } from '../transport/index.js';
import { LeaveGuard } from './leave-guard.js';
import { Linger } from './linger.js';
import type { Member } from './member.js';
import type { Persistence } from './persistence.js';
import { fireAtMembers, fireLateFailure } from './session-events.js';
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

const persistence = new Lazy(async () => (await import('./persistence.js')).Persistence);

/** The sessions with an element in the page, or with a message still on its way. */
const open = new Set<SharedSession>();

function onFarewell({ data }: MessageEvent<Farewell>): void {
  if (data.of === 'all') wipe(data.agent);
  for (const shared of [...open]) shared.follow(data);
}

/** One conversation at a time, and the elements that show it. */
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
  /** Set from when its last element has gone until it closes. */
  #linger?: Linger;
  /** The last to leave, whose words serve until then. */
  #departed?: Member;

  /** `key` stands for everything that two elements must agree on to share. */
  constructor(
    readonly key: unknown,
    element: SettingsElement,
    options?: TransportOptions,
  ) {
    const { connection } = element;
    let hostFetch = element.fetch;
    const customFetch: typeof fetch = (...args) => {
      // A host may replace it without reconnecting. That of an element which has left is for another agent.
      if (this.members.size) hostFetch = this.first.element.fetch;
      return (hostFetch ?? fetch)(...args);
    };
    this.#connect = () => connection ?? (options && createConnection({ ...options, fetch: customFetch }));
    this.#agent = agentKey(element);
    this.#conversation = conversationKey(element);
    this.#givenId = element.givenConversationId;
    this.session = this.#create();
  }

  /** The session that an element with this key and `fetch` may join. */
  static find(key: unknown, customFetch: unknown): SharedSession | undefined {
    const fits = (shared: SharedSession) => shared.key === key && shared.first.element.fetch === customFetch;
    return key ? [...open].find((shared) => shared.#isJoinable && fits(shared)) : undefined;
  }

  /** The member whose settings apply. */
  get first(): Member {
    return this.members.values().next().value ?? this.#departed!;
  }

  /** Whether it is a conversation from an earlier page. */
  get restored(): boolean {
    return !!this.#persistence?.restored;
  }

  /** A member is in the page, so other elements and other tabs may find the session. */
  offer(member: Member): void {
    const { first } = this;
    if (this.#linger && first !== member) {
      if (first.view) member.view?.restore(first.view.save());
      first.superseded();
    }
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
    if (!persist || this.#persistence?.started) return true;
    const keeping = (this.#persistence ??= this.#keep(persist));
    if (!keeping?.start()) return false;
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
    this.#linger ??= new Linger(this.session, this.prompts);
    this.#closeIfDone();
  }

  leave(member: Member): void {
    if (this.members.size === 1) {
      // What is stored for an agent that doesn't vouch would go a second time, and the next session may use a
      // `connection` of the host's.
      const isStored = this.session.keeping?.active && !this.session.vouched;
      this.#departed = member;
      this.#stopKeeping('keep');
      if (isStored || typeof this.key !== 'string') this.#shutDown();
      else this.suspend();
      this.session.engine.clear();
    }
    this.members.delete(member);
  }

  /** While it lingers, only if it is stored. A new element would else take up the stored copy, and send that again. */
  get #isJoinable(): boolean {
    return !this.#linger || (!!this.#persistence && !!this.session.keeping?.active);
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

  /** Undefined until the code for it has come. */
  #keep(persist: Persistence['persist']): Persistence | undefined {
    const Code = this.first.need(persistence, this.#refresh);
    if (!Code) return;
    return new Code(this.session, persist, {
      agent: this.#agent,
      key: this.#agent + this.#conversation,
      user: () => this.#user,
      namesUser: () => [...this.members].some(({ element }) => element.user != null),
      refresh: () => this.#refresh(),
      view: () => this.#view,
      outdated: (until) => this.#replace({ stored: 'keep', forget: !!until, pause: until }),
      otherUser: (user) => tellTabs({ agent: this.#agent, of: 'user', user }),
    });
  }

  #stopKeeping(stored: 'keep' | 'wipe'): void {
    this.#persistence?.stop(stored);
    this.#persistence = undefined;
  }

  #stopLingering(): void {
    this.#linger?.stop();
    this.#linger = undefined;
  }

  #closeIfDone = (): void => {
    if (this.#linger?.isOver) this.#shutDown();
  };

  #shutDown(): void {
    open.delete(this);
    this.#stopLingering();
    this.#stopKeeping('keep');
    this.#close();
  }

  #close(): void {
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
    this.#closeIfDone();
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
    // A failure is reported after the change that it makes.
    if (this.#linger) queueMicrotask(this.#closeIfDone);
    if (open.has(this)) this.#guard.update();
    this.#refresh();
  }

  #emit: SessionHost['emit'] = (type, detail, origin) => {
    const members = [...this.members];
    if (type === 'surface-change') this.#refresh((detail as SessionEvents['surface-change']).surfaceId);
    const problem = type === 'error' ? (detail as SessionEvents['error']) : undefined;
    if (this.#linger && problem?.code === 'SEND_FAILED') return fireLateFailure(members.at(0)?.element, problem);
    return fireAtMembers(this.session, members, type, detail, origin);
  };
}
