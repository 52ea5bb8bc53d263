/** A budget that refills with time: so much at once, and so much a second after that. */
export class Allowance {
  #left: number;
  #checked = performance.now();

  constructor(
    readonly burst: number,
    readonly perSecond: number,
  ) {
    this.#left = burst;
  }

  /** Whether there was room. If not, nothing is taken. */
  take(amount = 1): boolean {
    const now = performance.now();
    this.#left = Math.min(this.burst, this.#left + ((now - this.#checked) / 1000) * this.perSecond);
    this.#checked = now;
    if (amount > this.#left) return false;
    this.#left -= amount;
    return true;
  }
}
