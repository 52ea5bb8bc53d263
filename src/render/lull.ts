/** Calls back once something has not happened for a while. However often it happens, it sets one timer a period. */
export class Lull {
  #length: number;
  #done: () => void;
  #last = 0;
  #timer?: ReturnType<typeof setTimeout>;

  /** `length` is in milliseconds. */
  constructor(length: number, done: () => void) {
    this.#length = length;
    this.#done = done;
  }

  get waiting(): boolean {
    return this.#timer !== undefined;
  }

  /** Waits from now. */
  restart(): void {
    this.#last = performance.now();
    this.#timer ??= setTimeout(this.#check, this.#length);
  }

  cancel(): void {
    if (this.waiting) clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #check = (): void => {
    const left = this.#last + this.#length - performance.now();
    this.#timer = left > 0 ? setTimeout(this.#check, left) : undefined;
    if (!this.waiting) this.#done();
  };
}
