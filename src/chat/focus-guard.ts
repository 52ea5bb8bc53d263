import type { ReactiveElement } from 'lit';

/** A message may remove the control that has the focus, which must not fall out of the chat then. */
export class FocusGuard {
  #host: ReactiveElement;
  #refuge: () => HTMLElement | null;
  #watching = false;

  constructor(host: ReactiveElement, refuge: () => HTMLElement | null) {
    this.#host = host;
    this.#refuge = refuge;
  }

  /** Call it before a message is drawn. */
  async watch(): Promise<void> {
    const focused = this.#host.shadowRoot?.activeElement;
    if (this.#watching || !focused?.closest('.seat')) return;
    this.#watching = true;
    await this.#host.updateComplete;
    this.#watching = false;
    const wasLost = !focused.isConnected && document.activeElement === document.body;
    if (wasLost) this.#refuge()?.focus({ preventScroll: true });
  }
}
