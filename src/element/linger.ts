import type { Letter } from '../session/letter.js';
import type { Session } from '../session/session.js';

/** It failed while the browser had no network, so it has certainly not arrived. */
const isStranded = ({ stage, failure, sentOffline }: Letter) =>
  stage === 'failed' && sentOffline && failure?.kind === 'network' && !failure.status;

/** Sees the user's messages to the agent after their element has gone, for as long as the page lives. */
export class Linger {
  #session: Session;
  #prompts: Set<string>;

  constructor(session: Session, prompts: Set<string>) {
    this.#session = session;
    this.#prompts = prompts;
    addEventListener('online', this.#resend);
  }

  /** Whether nothing is left that can still arrive. */
  get isOver(): boolean {
    const { status, outbox } = this.#session;
    return status === 'idle' || ![...outbox.letters.values()].some((letter) => this.#isAwaited(letter));
  }

  stop(): void {
    removeEventListener('online', this.#resend);
  }

  #isAwaited(letter: Letter): boolean {
    const { stage, message } = letter;
    if (stage === 'queued' || stage === 'sending') return true;
    // The page's own prompt is not worth calling a dead agent for ever.
    const isPrompt = message.text !== undefined && this.#prompts.has(message.text);
    return !isPrompt && (stage === 'waiting' || isStranded(letter));
  }

  /** Nobody is there to press Retry. */
  #resend = (): void => void this.#session.resend(this.#session.outbox.failed.filter(isStranded));
}
