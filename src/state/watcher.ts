/** Something that a watcher can depend on: a place in the data model, or a call under way. */
export interface Source {
  /** Each watcher, with the run in which it last asked. */
  readonly watchers: Map<Watcher, number>;
  /** Its last watcher has gone. */
  release(): void;
}

/** Remembers what one computation read, and is woken when any of it changes. */
export abstract class Watcher {
  #sources: Source[] = [];
  #run = 0;

  /** It cares only which items a list has, not what is in them. */
  readonly shallow?: boolean;

  /** Data that it watches is about to change. */
  beforeChange?(): void;

  abstract wake(): void;

  watch(source: Source): void {
    if (source.watchers.get(this) === this.#run) return;
    source.watchers.set(this, this.#run);
    this.#sources.push(source);
  }

  /** Runs `compute`, then lets go of whatever it no longer watched. */
  track<T>(compute?: () => T): T {
    const before = this.#sources;
    this.#sources = [];
    this.#run++;
    try {
      return compute?.() as T;
    } finally {
      for (const source of before) {
        if (source.watchers.get(this) !== this.#run && source.watchers.delete(this) && !source.watchers.size)
          source.release();
      }
    }
  }

  stop(): void {
    this.track();
  }
}
