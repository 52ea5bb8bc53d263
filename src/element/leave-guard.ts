import type { Letter } from '../session/letter.js';
import type { Session } from '../session/session.js';

/** Has the browser ask before leaving a page that holds an action which is neither delivered nor stored. */
export class LeaveGuard {
  #session: () => Session;
  #isStored: (id: string) => boolean;

  constructor(session: () => Session, isStored: (id: string) => boolean) {
    this.#session = session;
    this.#isStored = isStored;
  }

  /** It listens only while there is cause, as a listener keeps a page out of some browsers' caches. */
  update(): void {
    if (this.#undelivered().length) addEventListener('beforeunload', this.#ask);
    else this.stop();
  }

  stop(): void {
    removeEventListener('beforeunload', this.#ask);
  }

  #undelivered(): Letter[] {
    const { outbox, vouched, ended } = this.#session();
    // Any other agent may well have a message whose request is still open.
    const isUndelivered = ({ replaceable, stage }: Letter) => replaceable || (vouched && stage === 'sending');
    const canArrive = ({ failure }: Letter) => !ended && failure?.kind !== 'refused';
    return [...outbox.letters.values()].filter((letter) => letter.press && isUndelivered(letter) && canArrive(letter));
  }

  #ask = (event: Event): void => {
    if (this.#undelivered().some(({ id }) => !this.#isStored(id))) event.preventDefault();
  };
}
