import type { JsonObject } from '../../core.js';

type Changes = [key: string, json?: string][];

/** The `turn.state` of a conversation's turns on this process. It is stored key by key. */
export class SharedState {
  readonly value: JsonObject = {};
  /** The JSON of each key when it was last saved or adopted. */
  #agreed = new Map<string, string>();
  #saving = 0;

  /** Takes over the keys that another process has changed. */
  adopt(stored: Map<string, string>): void {
    // Until a save is back from the store, that holds older values than these.
    if (this.#saving) return;
    for (const [key, json] of this.#differences(stored)) {
      if (json) this.value[key] = JSON.parse(json);
      else delete this.value[key];
    }
    this.#agreed = new Map(stored);
  }

  /** Hands `store` the keys that have changed. Throws at once if a value is not JSON. */
  save(store: (changes: Changes) => Promise<void>): Promise<void> {
    const current = new Map<string, string>();
    for (const [key, value] of Object.entries(this.value)) {
      const json = JSON.stringify(value);
      if (json) current.set(key, json);
    }
    const changes = this.#differences(current);
    this.#agreed = current;
    this.#saving++;
    return store(changes).finally(() => this.#saving--);
  }

  #differences(other: Map<string, string>): Changes {
    const changed: Changes = [...other].filter(([key, json]) => this.#agreed.get(key) !== json);
    const deleted = [...this.#agreed.keys()].filter((key) => !other.has(key));
    return [...changed, ...deleted.map((key): [string] => [key])];
  }
}
