import { html, nothing, type ReactiveControllerHost } from 'lit';
import { Lull, type Session } from '../api.js';
import type { ChatWords } from './words.js';

/** A plain agent never says that its turn is over, so the sign that it is working gives up after this long. */
const PATIENCE = 20_000;

/** The signs that the agent is working: what it says that it is busy with, or else three dots. */
export class Progress {
  #host: ReactiveControllerHost;
  #expecting: Lull;
  /** Whether the last thing that came from the agent was text, which shows by itself that it is working. */
  #speaking = false;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
    this.#expecting = new Lull(PATIENCE, () => host.requestUpdate());
  }

  /** The user has said something. With `expectsAnswer`, the dots show until the agent is heard. */
  asked(expectsAnswer: boolean): void {
    this.#speaking = false;
    if (expectsAnswer) this.#expecting.restart();
    else this.#expecting.cancel();
    this.#host.requestUpdate();
  }

  heard(speaking: boolean): void {
    if (speaking !== this.#speaking || this.#expecting.waiting) this.#host.requestUpdate();
    this.#speaking = speaking;
    this.#expecting.cancel();
  }

  stopExpecting(): void {
    this.#expecting.cancel();
  }

  /** `started` is whether anyone has said anything. */
  isWorking({ status, busy, resuming, scribe }: Session, started: boolean): boolean {
    const isStarting = !started && (status === 'connecting' || (!!resuming && status === 'open'));
    const isAnswering = busy > 0 && status !== 'failed' && status !== 'offline';
    return isStarting || isAnswering || this.#expecting.waiting || scribe.activities.size > 0;
  }

  /** For while it is working. */
  render({ scribe }: Session, words: ChatWords): unknown {
    if (scribe.activities.size) return [...scribe.activities.values()].map((each) => renderActivity(each, words));
    if (this.#speaking) return nothing;
    return html`<slot name="loading"><div class="dots" part="loading" role="status"><i></i><i></i><i></i><span
      class="hidden">${words.chatWorking}</span></div></slot>`;
  }
}

function renderActivity({ kind, label }: { kind: string; label?: unknown }, words: ChatWords): unknown {
  const isCard = kind === 'card';
  const text = (typeof label === 'string' && label) || (isCard ? words.chatCard : words.chatTool);
  return html`<div class="activity ${isCard ? 'card' : ''}" part=${isCard ? 'card-placeholder' : 'activity'}
    role="status"><span class="spinner"></span><span dir="auto">${text}</span></div>`;
}
