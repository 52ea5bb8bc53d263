import type { Need } from '../loading/lazy.js';
import type { Traffic } from '../protocol/traffic.js';
import { Session, type SessionEvents } from '../session/session.js';
import type { Connection, TransportOptions } from '../transport/connection.js';
import { createConnection } from '../transport/index.js';
import { registry } from '../render/catalogs.js';
import { fire } from './events.js';

/** An element, as the session that it is in sees it. */
export interface Member {
  readonly element: HTMLElement & { fetch?: typeof fetch };
  readonly locale: string;
  shows(surfaceId: string): boolean;
  /** The session's state has changed; with an id, that surface was created or deleted. */
  refresh(surfaceId?: string): void;
  observe(traffic: Traffic): void;
  need: Need;
}

/** The sessions with an element in the page. */
const open = new Set<SharedSession>();

/** One session and the elements that show it. Each event is fired once, at the element that it concerns most. */
export class SharedSession {
  readonly session: Session;
  readonly members = new Set<Member>();
  /** The prompts that have been sent. */
  readonly prompts = new Set<string>();

  /** `key` stands for everything that two elements must agree on to share. */
  constructor(
    readonly key: unknown,
    options?: TransportOptions,
    connection?: Connection,
  ) {
    // Read at each request, so that a host may replace it without reconnecting.
    const customFetch: typeof fetch = (...args) => (this.first?.element.fetch ?? fetch)(...args);
    const each = (act: (member: Member) => void) => [...this.members].forEach(act);
    this.session = new Session(
      registry,
      {
        locale: () => this.first.locale,
        need: (part, arrived) => this.first.need(part, arrived),
        changed: () => each((member) => member.refresh()),
        observe: (traffic) => this.members.forEach((member) => member.observe(traffic)),
        emit: (type, detail, origin) => {
          const { surfaceId } = detail as { surfaceId?: string };
          if (type === 'surface-change') each((member) => member.refresh(surfaceId));
          if (type === 'status') {
            each((member) => (member.refresh(), fire(member.element, 'status', detail as SessionEvents['status'])));
            return true;
          }
          let target = origin as Pick<Member, 'element'> | undefined;
          if (surfaceId !== undefined)
            for (const member of this.members) if (member.shows(surfaceId)) target ??= member;
          target ??= this.first;
          return !target || fire(target.element, type, detail as never);
        },
      },
      connection ?? (options && createConnection({ ...options, fetch: customFetch })),
    );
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

  /** Lets other elements find it. */
  offer(): void {
    if (this.key) open.add(this);
  }

  /** Closes the connection, and keeps the state for the element's return. */
  suspend(): void {
    open.delete(this);
    this.session.close();
  }

  leave(member: Member): void {
    if (this.members.size === 1) {
      this.suspend();
      this.session.engine.clear();
    }
    this.members.delete(member);
  }
}
