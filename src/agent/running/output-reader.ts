import { isObject, peek, quote, randomId, unwrap, type JsonObject } from '../../core.js';
import type { ServingLimits } from '../limits.js';
import type { Output } from '../turn.js';

/** Turns what an agent says into single outputs. Its pieces of text in a row make one chat message. */
export class OutputReader {
  #limits: ServingLimits;
  #textId?: string;
  #latest = { id: undefined as unknown, length: 0 };

  constructor(limits: ServingLimits) {
    this.#limits = limits;
  }

  read(output: Output): JsonObject[] {
    if (typeof output === 'string') return [this.#measure({ text: output, id: (this.#textId ??= newTextId()) })];
    this.#textId = undefined;
    return unwrap(output).map((item) => {
      if (!isObject(item)) throw new TypeError(`An agent says text and A2UI messages, not ${quote(item)}.`);
      const isText = typeof item.text === 'string' && !peek(item).type;
      return isText ? this.#measure({ ...item, id: item.id ?? newTextId() }) : item;
    });
  }

  #measure(piece: JsonObject): JsonObject {
    if (piece.id !== this.#latest.id || piece.replace) this.#latest = { id: piece.id, length: 0 };
    this.#latest.length += (piece.text as string).length;
    const { textLength } = this.#limits;
    if (this.#latest.length > textLength) {
      throw new RangeError(`A chat message is over the "textLength" limit of ${textLength}.`);
    }
    return piece;
  }
}

const newTextId = () => randomId().slice(0, 12);
