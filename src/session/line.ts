import type { WordsOf } from '../i18n/words.js';
import { toProblem } from '../protocol/problem.js';
import { describeVisitor } from '../protocol/visitor.js';
import type { Engine } from '../state/engine.js';
import type { Connection, Failure, Ledger, Link, Status } from '../transport/connection.js';
import { CLOSED, failureOf, Fault } from '../transport/fault.js';

/** What a line needs from its session. */
export interface LineHost {
  engine: Engine;
  ledger: Ledger;
  words: WordsOf;
  locale(): string;
  kept(): boolean;
  receive(input: unknown): void;
  replay(): void;
  status(status: Status, reason?: string, failure?: Failure): void;
  /** The conversation's id, or the protocol's own state, has changed. */
  changed(): void;
}

/** The longest wait for the agent to hear that a conversation is over. */
const FAREWELL = 2000;

/** A session's connection, through each of its links. */
export class Line {
  /** The host's, the stored one, or the one that the connection has chosen. */
  conversationId?: string;
  /** What the protocol needs to go on. */
  saved?: unknown;
  /** What comes next may have been seen, on this page or an earlier one. */
  hasHistory = false;
  #host: LineHost;
  #link?: AbortController;
  #wanted = false;
  /** Nothing more is heard, though the link may stay open for a moment. */
  #deaf = false;
  #waiting: ((started: boolean) => void)[] = [];

  constructor(
    readonly connection: Connection,
    host: LineHost,
  ) {
    this.#host = host;
  }

  /** The connection, while it has a link. */
  get started(): Connection | undefined {
    return this.#link && this.connection;
  }

  /** Asks for a link, which `start` then makes. */
  want(): void {
    if (this.#wanted || this.#deaf) return;
    this.#wanted = true;
    this.#host.status('connecting');
  }

  /** Returns whether it made a link. */
  start(): boolean {
    if (!this.#wanted || this.#link) return false;
    void this.#connect();
    return true;
  }

  close(): void {
    this.#wanted = false;
    if (!this.#deaf) this.#link?.abort();
    this.#link = undefined;
    for (const release of this.#waiting.splice(0)) release(false);
  }

  /** Tells the agent that the conversation is over for good, and then closes. */
  async end(): Promise<void> {
    const link = this.#link;
    let timer: ReturnType<typeof setTimeout> | undefined;
    this.#deaf = true;
    this.close();
    if (link && this.connection.end) {
      const late = new Promise((resolve) => (timer = setTimeout(resolve, FAREWELL)));
      await Promise.race([this.connection.end(), late]).catch(() => {});
    }
    clearTimeout(timer);
    link?.abort();
  }

  /** The connection, as soon as it has a link. */
  async ready(): Promise<Connection> {
    if (!this.#link && !(await new Promise((resolve) => this.#waiting.push(resolve)))) throw new Fault(CLOSED);
    return this.connection;
  }

  async #connect(): Promise<void> {
    const { signal } = (this.#link = new AbortController());
    let setsStatus = false;
    const link = this.#linkWith(signal, () => (setsStatus = true));
    if (this.hasHistory) this.#host.replay();
    this.hasHistory = true;
    try {
      const connecting = this.connection.connect(link);
      for (const release of this.#waiting.splice(0)) release(true);
      await connecting;
      if (!setsStatus) link.status('open');
    } catch (error) {
      link.status('failed', toProblem(error, '').message, failureOf(error));
      for (const release of this.#waiting.splice(0)) release(true);
    }
  }

  #linkWith(signal: AbortSignal, onStatus: () => void): Link {
    const host = this.#host;
    const { engine, ledger } = host;
    const current = () => this;
    /** A link that was closed can no longer touch the state. */
    const live =
      <Args extends unknown[]>(act: (...args: Args) => unknown) =>
      (...args: Args) => {
        if (!signal.aborted && !this.#deaf) act(...args);
      };
    const keep = (change: Partial<Pick<Line, 'conversationId' | 'saved'>>) => {
      Object.assign(this, change);
      host.changed();
    };
    return {
      signal,
      limits: engine.limits,
      get conversationId() {
        return current().conversationId;
      },
      get saved() {
        return current().saved;
      },
      get kept() {
        return host.kept();
      },
      ledger: {
        get resuming() {
          return ledger.resuming;
        },
        get busy() {
          return ledger.busy;
        },
        greeted: live(() => ledger.greeted()),
        acknowledged: live((id) => ledger.acknowledged(id)),
        happened: live((happening) => ledger.happened(happening)),
        replace: live((snapshot) => ledger.replace(snapshot)),
      },
      words: host.words,
      visitor: () => describeVisitor(host.locale()),
      capabilities: (withInline) => engine.catalogs.capabilities(withInline),
      loadCatalogs: () => engine.catalogs.load(),
      identify: live((conversationId) => conversationId === this.conversationId || keep({ conversationId })),
      remember: live((saved) => (this.saved = saved)),
      serve: live((server) => (engine.server = server)),
      receive: live(host.receive),
      text: live((text, id, options) => host.receive({ text, id, ...options })),
      activity: live((activity) => host.receive({ activity })),
      status: live((...change) => {
        onStatus();
        host.status(...change);
      }),
      replay: live(host.replay),
      report: live((problem) => engine.report(problem)),
    };
  }
}
