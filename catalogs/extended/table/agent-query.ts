/** Pause in typing after which the agent is asked. */
const TYPING_PAUSE = 300;

/** Asks the agent for the rows of the latest query. One request is out at a time, so answers can't cross. */
export class AgentQuery {
  busy = false;
  #outdated = false;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    readonly request: () => Promise<void> | undefined,
    readonly onChange: () => void,
  ) {}

  send(typing: boolean): void {
    clearTimeout(this.#timer);
    if (typing) this.#timer = setTimeout(() => this.#run(), TYPING_PAUSE);
    else void this.#run();
  }

  async #run(): Promise<void> {
    this.#outdated = true;
    if (this.busy) return;
    this.busy = true;
    this.onChange();
    while (this.#outdated) {
      this.#outdated = false;
      await this.request();
    }
    this.busy = false;
    this.onChange();
  }
}
