import type { Lazy, Need } from './lazy.js';

/** The lazy parts that one element waits for. One that fails stays wanted until `retry` gets it. */
export class Parts {
  #wanted = new Map<Lazy<unknown>, Set<() => void>>();
  #loading = new Set<Promise<void>>();
  #failed = new Set<Lazy<unknown>>();
  #onFailure: (error: unknown) => void;

  constructor(onFailure: (error: unknown) => void) {
    this.#onFailure = onFailure;
  }

  get loading(): boolean {
    return this.#loading.size > 0;
  }

  get failed(): boolean {
    return this.#failed.size > 0;
  }

  need: Need = (part, arrived) => {
    if (part.value) return part.value;
    const callbacks = this.#wanted.get(part);
    if (callbacks) callbacks.add(arrived);
    else {
      this.#wanted.set(part, new Set([arrived]));
      this.#load(part);
    }
  };

  retry(): void {
    for (const part of this.#failed) this.#load(part);
    this.#failed.clear();
  }

  /** Resolves when each part that is on its way has come or failed. */
  settled(): Promise<unknown> {
    return Promise.allSettled(this.#loading);
  }

  #load(part: Lazy<unknown>): void {
    const loading = part.load().then(
      () => {
        const callbacks = this.#wanted.get(part)!;
        this.#loading.delete(loading);
        this.#wanted.delete(part);
        for (const arrived of callbacks) arrived();
      },
      (error) => {
        this.#loading.delete(loading);
        this.#failed.add(part);
        this.#onFailure(error);
      },
    );
    this.#loading.add(loading);
  }
}
