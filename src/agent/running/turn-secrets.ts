import { Masker, type JsonObject } from '../../core.js';
import { Censor } from './censor.js';
import type { Journal } from '../log/journal.js';
import type { Typed } from '../conversations/obscured.js';
import type { Secrets } from '../turn.js';

const BLANKED =
  'An output held what the user typed into an obscured field, so that value was emptied. ' +
  'To carry it to a later turn, use turn.secrets.keep.';

interface Kept {
  value: unknown;
  typed: Typed;
}

/** The obscured values that one turn knows: those of its message, and those that it takes over from earlier turns. */
export class TurnSecrets implements Secrets {
  #journal: Journal;
  #stamp: { turn: string; runner: string };
  #onError: (error: Error) => void;
  #hasWarned = false;
  #typed: Typed = { all: [], unseen: [] };
  #masker?: Masker;
  #censor?: Censor;
  /** What an earlier censor had held back. */
  #due: JsonObject[] = [];

  constructor(journal: Journal, stamp: { turn: string; runner: string }, onError: (error: Error) => void) {
    this.#onError = onError;
    this.#journal = journal;
    this.#stamp = stamp;
  }

  mask = <Json>(json: Json): Json => {
    const text = this.#masker && JSON.stringify(json);
    return text ? (this.#masker?.data(JSON.parse(text)) as Json) : json;
  };

  keep = (name: string, value: unknown): Promise<void> => {
    const enclosure: Kept = { value, typed: this.#typed };
    return this.#journal.insist({ type: 'keep', ...this.#stamp, name, enclosure });
  };

  take = async (name: string): Promise<unknown> => {
    const position = this.#journal.ledger.secrets.get(name);
    const kept = position === undefined ? undefined : await this.#journal.enclosure<Kept>(position);
    if (!kept) return;
    this.learn(kept.typed);
    await this.#journal.insist({ type: 'take', ...this.#stamp, name });
    return kept.value;
  };

  learn({ all, unseen }: Typed): void {
    if (!all.length) return;
    this.#typed = { all: [...this.#typed.all, ...all], unseen: [...this.#typed.unseen, ...unseen] };
    this.#masker = new Masker(this.#typed.all);
    this.#due = this.flush();
    this.#censor = new Censor(this.#typed, this.#journal.ledger.history, this.#warn);
  }

  /** The agent may count on getting that value back. */
  #warn = (): void => {
    if (!this.#hasWarned) this.#onError(new Error(BLANKED));
    this.#hasWarned = true;
  };

  /** An output as it may be stored and sent. */
  censor(output: JsonObject): JsonObject[] {
    return this.#censor ? [...this.#due.splice(0), ...this.#censor.pass(output)] : [output];
  }

  /** What is left to send when the agent has finished. */
  flush(): JsonObject[] {
    return [...this.#due.splice(0), ...(this.#censor?.flush() ?? [])];
  }
}
