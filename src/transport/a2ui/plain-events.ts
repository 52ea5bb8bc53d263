import { looksLikeA2ui } from '../../protocol/bindings.js';
import { unwrap } from '../../protocol/envelope.js';
import { equal, isObject, randomId, tryJson } from '../../protocol/json.js';
import { STEADY } from '../backoff.js';
import type { Link } from '../connection.js';
import { agentFailed } from '../fault.js';
import { parse, type Wire } from '../stream.js';

const isSpoken = (item: unknown) => isObject(item) && (typeof item.text === 'string' || isObject(item.activity));

export const hasContent = (value: unknown): boolean => looksLikeA2ui(value) || unwrap(value).some(isSpoken);

export const isMessageEvent = (name = 'message'): boolean => name === 'message' || name === 'a2ui';

/** Reads the SSE events of one response. Besides messages, servers send `text`, `error`, `done` and heartbeats. */
export function eventHandler(link: Link, receive: (value: unknown) => void, fail: (error: Error) => void) {
  let textId = randomId();
  /** Returns true if the event says that the agent has finished. */
  return (data: string, name?: string): boolean => {
    const done = name === 'done' || data === '[DONE]';
    if (done) textId = randomId();
    else if (isMessageEvent(name)) parse(link, data, receive);
    else {
      const value: Wire = tryJson(data);
      const words = [value?.text, value?.message, value?.error, value, data].find((item) => typeof item === 'string');
      if (name === 'error') fail(agentFailed(words));
      else if (name === 'text') receive({ text: words, id: textId });
      else if (hasContent(value)) receive(value);
    }
    return done;
  };
}

/** An SSE event, or with no `data`, one value of a JSON or JSONL response. */
export interface Piece {
  data?: string;
  name?: string;
  id?: string;
  value?: unknown;
}

/** A finite response says the same on every reconnect. Applying it again would undo all that happened since. */
export class RepeatFilter {
  #earlier: Piece[];
  #pieces: Piece[] = [];
  #until = Date.now() + STEADY;

  /** `earlier` is the last response, if it was a short and finite one. */
  constructor(earlier: Piece[]) {
    this.#earlier = earlier;
  }

  /** What to compare the next response with, now that this one has ended. */
  get pieces(): Piece[] {
    return Date.now() < this.#until ? this.#pieces : [];
  }

  /** The pieces to apply now that this one has come. */
  filter(piece: Piece): Piece[] {
    const count = this.#pieces.length;
    const isRepeat = equal(piece, this.#earlier[count]);
    // If it has changed part of the way through, what was passed over counts after all.
    const passedOver = !isRepeat && count < this.#earlier.length ? [...this.#pieces] : [];
    if (!isRepeat) this.#earlier = [];
    if (isRepeat || Date.now() < this.#until) this.#pieces.push(piece);
    return isRepeat ? [] : [...passedOver, piece];
  }
}
