import {
  defined,
  equal,
  findDialect,
  History,
  isObject,
  Masker,
  peek,
  segments,
  SHORT,
  step,
  toPointer,
  type JsonObject,
  type SecretPlaces,
} from '../../core.js';
import { secretPlaces, type Typed } from '../conversations/obscured.js';
import { writeAround } from './write-around.js';

/** A shorter secret may be part of a date or an amount by chance, so in a surface it is known only by its place. */
const DISTINCT = 6;

/** A value that is nothing but a secret becomes empty, as a mask could be sent back as the password. */
class Blanker extends Masker {
  #secrets: string[];
  #blanked: () => void;

  constructor(secrets: string[], blanked: () => void) {
    super(secrets);
    this.#secrets = secrets;
    this.#blanked = blanked;
  }

  override data(value: unknown): unknown {
    if (typeof value !== 'string' || !this.#secrets.includes(value)) return super.data(value);
    this.#blanked();
    return '';
  }
}

/** Keeps the obscured values of a turn out of its outputs, which are stored and go to every tab. */
export class Censor {
  #all: string[];
  #inWords: string[];
  #masker: Masker;
  #blanker: Blanker;
  #places: SecretPlaces;
  /** The surfaces with all that has passed here, which the conversation's own fold has only once it is stored. */
  #ahead = new History();
  /** The end of the last piece of text, which may be the start of a secret. */
  #held?: { id: unknown; text: string };

  /** `blanked` is called for each secret that is emptied outside its own field. */
  constructor({ all, unseen }: Typed, history: History, blanked: () => void) {
    this.#all = all;
    this.#inWords = unseen.filter(({ length }) => length >= SHORT);
    this.#masker = new Masker(this.#inWords);
    this.#blanker = new Blanker(
      unseen.filter(({ length }) => length >= DISTINCT),
      blanked,
    );
    this.#places = secretPlaces(history);
    for (const surface of history.surfaces.values()) this.#note(surface.messages());
  }

  /** The outputs that can go out now. */
  pass(output: JsonObject): JsonObject[] {
    const { type } = peek(output);
    if (!type && typeof output.text === 'string') return this.#piece(output, output.text);
    const messages = type ? this.#sparingFields(output, type) : [output];
    const censored = messages.map((message) => this.#blanker.message(message) as JsonObject);
    this.#note(censored);
    return [...this.flush(), ...censored];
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

  #note(messages: JsonObject[]): void {
    for (const output of structuredClone(messages)) this.#ahead.apply({ output });
  }

  /** An agent may send a form's data back. Its obscured fields are then not written, or else are written empty. */
  #sparingFields(message: JsonObject, type: string): JsonObject[] {
    const body = message[type];
    const key = type === 'createSurface' ? 'dataModel' : 'value';
    if (!isObject(body) || !(key in body)) return [message];
    const empty = (value: unknown) => (this.#all.includes(String(value)) ? '' : value);
    const path = typeof body.path === 'string' ? segments(body.path, false) : [];
    const emptied = this.#places.map(body[key], empty, path);
    if (equal(emptied, body[key])) return [message];
    const withBody = (changes: JsonObject) => ({ ...message, [type]: defined({ ...body, ...changes }) });
    if (type !== 'updateDataModel') return [withBody({ [key]: emptied })];
    const before = path.reduce(step, this.#ahead.surfaces.get(body.surfaceId as string)?.data);
    const nothing = findDialect(message, type)?.rich ? null : undefined;
    return writeAround(path, before, body.value, emptied).map(({ path, value = nothing }) =>
      withBody({ path: toPointer(path), value }),
    );
  }
}

/** From where on a text is the start of a secret. */
function startOfPart(secret: string, text: string): number {
  let at = Math.max(0, text.length - secret.length + 1);
  while (!secret.startsWith(text.slice(at))) at++;
  return at;
}
