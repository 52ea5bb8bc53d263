/**
 * A request that can outlast its turn. When the agent stops to wait for the user, the turn ends, so that the user
 * can act. The request stays open, and a later turn may attend to it again.
 */
export class Errand {
  #controller = new AbortController();
  #done: Promise<void>;
  #release?: () => void;

  /** `work` is aborted with `closed`, and when a turn that attends to it is stopped. */
  constructor(closed: AbortSignal, work: (signal: AbortSignal) => Promise<void>) {
    const { abort } = this;
    closed.addEventListener('abort', abort);
    // Deferred, so that the work can reach its own errand.
    this.#done = Promise.resolve(this.#controller.signal)
      .then(work)
      .finally(() => closed.removeEventListener('abort', abort));
    this.#done.catch(() => {});
  }

  abort = (): void => this.#controller.abort();

  /** Ends the turn that attends to this errand, if one does. */
  release(): void {
    this.#release?.();
  }

  /** Settles as the work does, or resolves when the errand is released. */
  async attend(turn: AbortSignal): Promise<void> {
    if (turn.aborted) this.abort();
    turn.addEventListener('abort', this.abort);
    try {
      await Promise.race([this.#done, new Promise<void>((resolve) => (this.#release = resolve))]);
    } finally {
      turn.removeEventListener('abort', this.abort);
    }
  }
}
