/** Code that is fetched when it is first needed. A classic script has it inside, and so gives it in a microtask. */
export class Lazy<T> {
  /** Undefined until it has come. */
  value?: T;
  #fetch: () => Promise<T>;
  #fetching?: Promise<T>;

  constructor(fetch: () => Promise<T>) {
    this.#fetch = fetch;
  }

  /** For an entry that imports the code anyway. */
  static of<T>(value: T): Lazy<T> {
    return Object.assign(new Lazy(async () => value), { value });
  }

  /** After a failure, the next call tries again. */
  load(): Promise<T> {
    if (this.value) return Promise.resolve(this.value);
    return (this.#fetching ??= this.#fetch().then(
      (value) => (this.value = value),
      (error) => {
        this.#fetching = undefined;
        throw error;
      },
    ));
  }
}

/** Gives a part if it has come. Otherwise it starts to fetch it, and calls `arrived` once it is there. */
export type Need = <T>(part: Lazy<T>, arrived: () => void) => T | undefined;
