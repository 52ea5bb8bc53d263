import { filesIn, isFileReference, withoutFileContent } from '../../protocol/files.js';
import { equal, isObject, mapValues, walk, type JsonObject } from '../../protocol/json.js';
import type { Outgoing } from '../../protocol/outgoing.js';
import { Masker } from '../../secrets/mask.js';
import { isObscured, leaves, SecretPlaces } from '../../secrets/places.js';
import type { Edit } from '../../state/edits.js';
import type { Local } from '../../state/locals.js';
import type { Surface } from '../../state/surface.js';
import { messagesOf } from '../live-surface.js';
import type { Entry } from '../transcript.js';

const hasContent = (value: unknown) => isFileReference(value) && value.inlineData !== undefined;

/** A file whose content is gone would only look as if it were attached. */
function withoutInlineFiles(value: unknown): unknown {
  if (Array.isArray(value)) return value.filter((item) => !hasContent(item)).map(withoutInlineFiles);
  if (hasContent(value)) return undefined;
  return isObject(value) ? mapValues(value, withoutInlineFiles) : value;
}

/** Whether what was set on a component outside the data can be stored: not if it is, or was, obscured in any part. */
export function allowsLocal({ props, node, values }: Local): boolean {
  let isSecret = false;
  walk([props, node?.definition?.props], (part) => (isSecret ||= isObject(part) && isObscured(part)));
  return !isSecret && !filesIn([...values.values()]).some(hasContent);
}

/** Keeps obscured values and the contents of files out of what is stored. */
export class Redactor {
  #surfaces: Map<string, Surface>;
  #places = new WeakMap<Surface, SecretPlaces>();
  /** The values that have left the page, and so may come back in anything that the agent says. */
  #sent = new Set<string>();
  #masker = new Masker([]);

  constructor(surfaces: Map<string, Surface>) {
    this.#surfaces = surfaces;
  }

  /** A message that is about to leave, with masks in place of what is never stored. */
  message(message: Outgoing): Outgoing {
    const known = this.#sent.size;
    for (const surface of this.#surfaces.values()) {
      if (surface.edits.all.size) this.#placesOf(surface).map(surface.model.peek([]), this.#remember);
    }
    if (this.#sent.size !== known) this.#masker = new Masker(this.#sent);
    return this.#masker.message(withoutFileContent(message)) as Outgoing;
  }

  text(text: string): string {
    return this.#masker.text(text);
  }

  /** Whether an edit can be stored whole. */
  allows(surface: Surface, { path, value, base }: Edit): boolean {
    const places = this.#placesOf(surface);
    const isPlain = (data: unknown) =>
      !filesIn(data).some(hasContent) &&
      equal(
        places.map(data, () => '', [...path]),
        data,
      );
    return isPlain(value) && isPlain(base);
  }

  /** The messages that draw a surface, with its obscured fields empty. */
  surface(surface: Surface): JsonObject[] {
    const data = withoutInlineFiles(this.#placesOf(surface).map(surface.model.peek([]), () => ''));
    return this.#masker.message(messagesOf(surface, data)) as JsonObject[];
  }

  entry(entry: Entry): Entry {
    if ('text' in entry) return { ...entry, text: this.text(entry.text) };
    if (!('said' in entry) || entry.said.text === undefined) return entry;
    return { said: { ...entry.said, text: this.text(entry.said.text) } };
  }

  /** A protocol's own state. Only its prose is masked, as an id may hold a short secret by chance. */
  state(value: unknown, key = ''): unknown {
    if (!this.#sent.size || /id$/i.test(key)) return value;
    if (Array.isArray(value)) return value.map((item) => this.state(item, key));
    if (isObject(value)) return mapValues(value, (item, name) => this.state(item, name));
    return typeof value === 'string' ? this.text(value) : value;
  }

  #remember = (value: unknown): void => leaves(value, (text) => this.#sent.add(text));

  #placesOf(surface: Surface): SecretPlaces {
    const known = this.#places.get(surface);
    if (known) return known;
    const places = new SecretPlaces();
    const study = (components: unknown) => places.study(components, surface.dialect.legacy, () => {});
    study([...surface.components.values()].map(({ props }) => props));
    surface.listeners.add((id) => id !== undefined && study(surface.components.get(id)?.props));
    this.#places.set(surface, places);
    return places;
  }
}
