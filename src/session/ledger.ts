import { isObject } from '../protocol/json.js';
import { toProblem } from '../protocol/problem.js';
import type { HeardText, Traffic } from '../protocol/traffic.js';
import type { Ending, Happening, Said } from '../protocol/vouching.js';
import type { Ledger } from '../transport/connection.js';
import type { Outbox } from './outbox.js';
import { restore, type Restorable, type Restoring } from './restore.js';
import { checkSnapshot } from './snapshot-format.js';

/** What a ledger needs from its session. */
export interface LedgerHost extends Restorable {
  readonly outbox: Outbox;
  /** Set while a conversation from an earlier page waits to be admitted. */
  resuming?: Restoring;
  greeted(): void;
  retire(surfaceId: string): void;
  observe(traffic: Traffic): void;
}

const ENDINGS: unknown[] = ['done', 'failed', 'stopped', 'interrupted'] satisfies Ending[];

/** Applies the record of an agent that vouches to a session. The agent is not trusted to keep to the format. */
export class SessionLedger implements Ledger {
  #session: LedgerHost;

  constructor(session: LedgerHost) {
    this.#session = session;
  }

  get resuming(): boolean {
    return !!this.#session.resuming;
  }

  get busy(): boolean {
    return this.#session.transcript.turns.size > 0;
  }

  greeted(): void {
    this.#session.greeted();
  }

  acknowledged(id: string): void {
    const letter = this.#session.outbox.letters.get(id);
    if (!letter) return;
    letter.vouched = true;
    // One that had failed was only thought to have.
    letter.stage = 'sending';
    letter.reached('arrived');
  }

  happened(happening: Happening): void {
    const { engine, scribe } = this.#session;
    if ('output' in happening) return scribe.take(happening.output, { turn: happening.turn });
    engine.inbox.add(() => {
      if ('said' in happening) this.#said(happening.said);
      else if ('ended' in happening) this.#ended(happening.ended, happening.how);
      else if ('retired' in happening) this.#session.retire(happening.retired);
    });
  }

  replace(value: unknown): void {
    const session = this.#session;
    const { engine, resuming } = session;
    try {
      const snapshot = checkSnapshot(value);
      const done: Restoring['done'] = (news) => {
        this.#finishLetters();
        if (resuming) resuming.done?.(news);
        else this.#tell(news);
        session.resuming = undefined;
        session.outbox.flush();
      };
      engine.inbox.add(() => {
        for (const entry of snapshot.transcript) if ('said' in entry) this.#recorded(entry.said.id);
      });
      restore(session, snapshot, { ...resuming, done });
    } catch (error) {
      engine.report(toProblem(error, 'PARSE_ERROR'));
    }
  }

  #said(said: Said): void {
    if (!isObject(said) || typeof said.id !== 'string' || typeof (said.text ?? '') !== 'string') return;
    this.#session.transcript.say(said);
    this.#recorded(said.id);
    this.#session.outbox.flush();
  }

  #recorded(id: string): void {
    const letter = this.#session.outbox.letters.get(id);
    if (letter) letter.recorded = true;
    this.acknowledged(id);
  }

  #ended(id: string, how: Ending): void {
    if (typeof id !== 'string') return;
    const { outbox, engine } = this.#session;
    outbox.end(id, ENDINGS.includes(how) ? how : 'done');
    if (how === 'failed') engine.report({ code: 'AGENT_ERROR', message: 'The agent failed.', severity: 'error' });
  }

  /** Learns from a snapshot how the turns that were open have ended. */
  #finishLetters(): void {
    const { outbox, transcript } = this.#session;
    for (const { id, recorded } of outbox.letters.values()) {
      if (recorded && !transcript.turns.has(id)) outbox.finish(id, transcript.endingOf(id));
    }
  }

  /** The host hears of text that it has missed as of any other. */
  #tell(news: HeardText[]): void {
    for (const { kind, ...piece } of news) {
      this.#session.observe({ kind, ...piece });
      this.#session.engine.emit('text', piece);
    }
  }
}
