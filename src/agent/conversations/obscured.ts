/** Finds the values of obscured fields in what a client has sent. */
import {
  actionOf,
  isObject,
  leaves,
  mapValues,
  own,
  pathsIn,
  SecretPlaces,
  segments,
  type Action,
  type History,
  type JsonObject,
} from '../../core.js';
import type { Input } from '../log/records.js';
import { eventsNamed } from './offers.js';

/** What the user typed into obscured fields. */
export interface Typed {
  all: string[];
  /** Those that their surface does not show anyway, as it does the word "password". */
  unseen: string[];
}

/** Where a conversation's obscured fields keep their values: those of one surface, or of all. */
export function secretPlaces({ surfaces }: History, ids: Iterable<string> = surfaces.keys()): SecretPlaces {
  const places = new SecretPlaces();
  for (const id of ids) {
    const surface = surfaces.get(id);
    if (surface) places.study([...surface.components.values()], surface.dialect.legacy, () => {});
  }
  return places;
}

/** Takes the obscured values out of what one surface has sent. */
class Sieve {
  #places: SecretPlaces;
  #isLegacy: boolean;
  #found: Set<string>;

  constructor(places: SecretPlaces, isLegacy: boolean, found: Set<string>) {
    this.#places = places;
    this.#isLegacy = isLegacy;
    this.#found = found;
  }

  data(value: unknown, pointer = ''): unknown {
    return this.#places.map(value, this.#takeOut, segments(pointer, this.#isLegacy));
  }

  action({ context, userMessage }: Action, event: JsonObject = {}): unknown {
    // v0.8 writes a context as a list of entries.
    const entries =
      Array.isArray(event.context) && event.context.filter(isObject).map(({ key, value }) => [key, value]);
    const written = entries ? Object.fromEntries(entries) : event.context;
    const values = mapValues(context, (value, key) => this.#result(isObject(written) && own(written, key), value));
    this.#result(event.userMessage, userMessage);
    return this.data(values);
  }

  /** `value` is what `written` came to: a binding, a call, or a literal that may hold those. */
  #result(written: unknown, value: unknown): unknown {
    if (Array.isArray(written) && Array.isArray(value)) return value.map((item, at) => this.#result(written[at], item));
    if (!isObject(written)) return value;
    const pointer = written['@path'] ?? written.path;
    if (typeof pointer === 'string') return this.data(value, pointer);
    if ('@call' in written || 'call' in written) {
      const readsSecret = pathsIn(written).some((path) => this.#isSecret(path));
      return readsSecret && typeof value === 'string' ? this.#takeOut(value) : value;
    }
    return isObject(value) ? mapValues(value, (item, key) => this.#result(own(written, key), item)) : value;
  }

  #isSecret(pointer: string): boolean {
    return this.#places.map(false, () => true, segments(pointer, this.#isLegacy)) === true;
  }

  #takeOut = (secret: unknown): string => {
    leaves(secret, (text) => this.#found.add(text));
    return '';
  };
}

export function typedIn({ message, dataModels }: Input, history: History): Typed {
  const action = actionOf(message);
  const call = message.callAgentFunction;
  const found = new Set<string>();
  const prefilled = new Set<string>();
  /** All that is known of those surfaces besides. */
  const open: unknown[] = [];
  for (const [id, { components, data, dialect }] of history.surfaces) {
    const hasSent = Object.hasOwn(dataModels, id) || id === (action ?? call)?.surfaceId;
    const places = hasSent && secretPlaces(history, [id]);
    if (!places || !places.any) continue;
    const sieve = new Sieve(places, dialect.legacy, found);
    open.push(new Sieve(places, dialect.legacy, prefilled).data(data));
    open.push([...components.values()], sieve.data(own(dataModels, id)));
    if (call?.surfaceId === id) open.push(sieve.data((call.callFunction as JsonObject).args));
    if (action?.surfaceId !== id) continue;
    // Which of several events of one name was sent is not known.
    const [event, ...others] = eventsNamed(action.name, components.get(action.sourceComponentId));
    open.push(sieve.action(action, event));
    for (const other of others) sieve.action(action, other);
  }
  // What the agent itself has put in a field is its to send again.
  const all = [...found].filter((secret) => !prefilled.has(secret));
  const openText = all.length ? JSON.stringify(open) : '';
  return { all, unseen: all.filter((secret) => !openText.includes(secret)) };
}
