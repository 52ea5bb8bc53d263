/** A mistake in a model's text. Lines count from the start of its reply. */
export interface Fault {
  line: number;
  message: string;
}

/** Enough for a model to see what it did wrong. */
const MOST_SHOWN = 20;

export const describeFault = ({ line, message }: Fault) => `Line ${line}: ${message}`;

/** Thrown once all that was right in a reply has been yielded. Its message can go to the model as it is. */
export class ExpressError extends Error {
  override name = 'ExpressError';

  constructor(readonly faults: Fault[]) {
    const more = faults.length - MOST_SHOWN;
    super([...faults.slice(0, MOST_SHOWN).map(describeFault), ...(more > 0 ? [`And ${more} more.`] : [])].join('\n'));
  }
}

/** The widget mends some mistakes and says so. Here nothing is mended. */
export const rejection = (message: string) => new Error(message.replace(/ It was dropped\.$/, ''));
