import { isObject } from '../protocol/json.js';
import type { Link } from './connection.js';

const kindOf = (value: unknown) => (Array.isArray(value) ? 'array' : typeof value);

/**
 * An adapter's state, which it then changes in place. It is what the link has saved, from this page or an earlier
 * one, if that has the fields of `blank`, and otherwise `blank`.
 */
export function recall<State extends object>(link: Link, blank: State): State {
  const { saved } = link;
  const fits = isObject(saved) && Object.entries(blank).every(([key, value]) => kindOf(saved[key]) === kindOf(value));
  const state = fits ? (saved as State) : blank;
  link.remember(state);
  return state;
}

/** Sets a field of the state. A secret is kept for this page, and is left out when the state is written as JSON. */
export function setField<State, Key extends keyof State>(state: State, key: Key, value: State[Key], isSecret = false) {
  Object.defineProperty(state, key, { value, enumerable: !isSecret, writable: true, configurable: true });
}
