import { actionOf, type Outgoing, type Problem, type Session, type Traffic } from '../api.js';
import { contentOf, typeOf } from './json.js';
import { Log, type Entry, type LogLimits } from './log.js';
import { Secrets } from './secrets.js';

/** A name that an agent chose is kept to this length beside its message, where the size limit doesn't count it. */
const NAME_LENGTH = 200;

/** What has happened in one conversation since the inspector joined it. */
export class Recording {
  readonly session: Session;
  readonly log: Log;
  /** Problems are here as well as in the log, so that a busy stream doesn't push them out. */
  readonly problems: Log;
  readonly secrets: Secrets;
  /** Whether the user has changed any data. */
  edited = false;
  /** Streamed pieces join one entry. That keeps the log short, and a secret that is split over pieces in one string. */
  #speech = new Map<string, { entry: Entry; text: string }>();

  constructor(session: Session, limits: () => LogLimits) {
    const { surfaces } = session.engine;
    this.session = session;
    this.log = new Log(limits);
    this.log.whole = !surfaces.size;
    this.problems = new Log(limits);
    this.secrets = new Secrets(surfaces, this.log);
  }

  received(traffic: Traffic): void {
    // A snapshot's text doesn't pass by here.
    if (this.session.engine.restoring) this.log.whole = false;
    if (traffic.kind === 'text' && traffic.id !== undefined)
      return this.#spoke(traffic.text, traffic.id, traffic.replace);
    const message = traffic.kind === 'text' ? { text: traffic.text } : traffic.message;
    const json = JSON.stringify(message) ?? 'null';
    this.secrets.read(message, json);
    this.#add('in', message, json);
  }

  sent(message: Outgoing): void {
    this.secrets.readFields();
    // As in the chat, an id that is used again in a later turn starts another message.
    if (!this.session.busy && (message.text ?? actionOf(message))) this.#speech.clear();
    this.#add('out', message, JSON.stringify(message));
  }

  failed(problem: Problem): void {
    const { severity: kind, code: type, surfaceId } = problem;
    // These quote the values that they could not use.
    if (type !== 'VALIDATION_FAILED') this.secrets.readFields();
    for (const log of [this.log, this.problems])
      log.add({ kind, type, surfaceId: surfaceId?.slice(0, NAME_LENGTH) }, JSON.stringify(problem));
  }

  clear(): void {
    // What the log says of secrets must be learnt before it goes.
    this.secrets.catchUp();
    this.log.clear();
    this.problems.clear();
  }

  /** Empties the conversation as well, so that what comes next is a whole log again. */
  startOver(): void {
    const { engine, transcript } = this.session;
    this.clear();
    engine.clear();
    for (const entry of transcript.entries) transcript.remove(entry);
    this.log.whole = true;
    this.edited = false;
  }

  #add(kind: 'in' | 'out', message: unknown, json: string): Entry {
    const { surfaceId } = contentOf(message);
    const type = typeOf(message)?.slice(0, NAME_LENGTH) ?? 'unknown';
    return this.log.add(
      { kind, type, surfaceId: typeof surfaceId === 'string' ? surfaceId.slice(0, NAME_LENGTH) : undefined },
      json,
    );
  }

  #spoke(text: string, id: string, replace?: boolean): void {
    const open = this.#speech.get(id);
    if (open && replace) open.text = '';
    if (open?.entry.json && this.log.entries.has(open.entry)) {
      open.text += JSON.stringify(text).slice(1, -1);
      return this.log.rewrite(open.entry, `{"id":${JSON.stringify(id)},"text":"${open.text}"}`);
    }
    for (const [other, { entry }] of this.#speech) {
      if (this.log.entries.has(entry)) break;
      this.#speech.delete(other);
    }
    const entry = this.#add('in', { text }, JSON.stringify({ id, text }));
    this.#speech.set(id, { entry, text: JSON.stringify(text).slice(1, -1) });
  }
}
