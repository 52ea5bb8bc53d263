import {
  isObject,
  Masker,
  peek,
  segments,
  SHORT,
  type History,
  type JsonObject,
  type SecretPlaces,
} from '../../core.js';
import { secretPlaces, type Typed } from '../conversations/obscured.js';

/** A shorter secret may be part of a date or an amount by chance, so in a surface it is known only by its place. */
const DISTINCT = 6;

/** A value that is nothing but a secret becomes empty, as a mask could be sent back as the password. */
class Blanker extends Masker {
  #secrets: string[];

  constructor(secrets: string[]) {
    super(secrets);
    this.#secrets = secrets;
  }

  override data(value: unknown): unknown {
    return typeof value === 'string' && this.#secrets.includes(value) ? '' : super.data(value);
  }
}

/** Keeps the obscured values of a turn out of its outputs, which are stored and go to every tab. */
export class Censor {
  #all: string[];
  #inWords: string[];
  #masker: Masker;
  #blanker: Blanker;
  #places: SecretPlaces;
  /** The end of the last piece of text, which may be the start of a secret. */
  #held?: { id: unknown; text: string };

  constructor({ all, unseen }: Typed, history: History) {
    this.#all = all;
    this.#inWords = unseen.filter(({ length }) => length >= SHORT);
    this.#masker = new Masker(this.#inWords);
    this.#blanker = new Blanker(unseen.filter(({ length }) => length >= DISTINCT));
    this.#places = secretPlaces(history);
  }

  /** The outputs that can go out now. */
  pass(output: JsonObject): JsonObject[] {
    const { type } = peek(output);
    if (!type && typeof output.text === 'string') return this.#piece(output, output.text);
    const message = type ? this.#withEmptyFields(output, type) : output;
    return [...this.flush(), this.#blanker.message(message) as JsonObject];
  }

  /** The text that was held back. */
  flush(): JsonObject[] {
    const held = this.#held;
    this.#held = undefined;
    return held ? [held] : [];
  }

  #piece(output: JsonObject, piece: string): JsonObject[] {
    const continues = this.#held?.id === output.id && !output.replace;
    const held = this.flush();
    const text = this.#masker.text(continues ? held[0].text + piece : piece);
    const safe = this.#inWords.reduce((least, secret) => Math.min(least, startOfPart(secret, text)), text.length);
    if (safe < text.length) this.#held = { id: output.id, text: text.slice(safe) };
    return [...(continues ? [] : held), { ...output, text: text.slice(0, safe) }];
  }

  /** An agent may send a form's data back. */
  #withEmptyFields(message: JsonObject, type: string): JsonObject {
    const body = message[type];
    const key = type === 'createSurface' ? 'dataModel' : 'value';
    if (!isObject(body) || !(key in body)) return message;
    const empty = (value: unknown) => (this.#all.includes(String(value)) ? '' : value);
    const path = typeof body.path === 'string' ? segments(body.path, false) : [];
    return { ...message, [type]: { ...body, [key]: this.#places.map(body[key], empty, path) } };
  }
}

/** From where on a text is the start of a secret. */
function startOfPart(secret: string, text: string): number {
  let at = Math.max(0, text.length - secret.length + 1);
  while (!secret.startsWith(text.slice(at))) at++;
  return at;
}
