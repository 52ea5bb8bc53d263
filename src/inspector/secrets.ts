import { isObject, type JsonObject, type Session } from '../api.js';
import {
  DEFAULT_LIMITS,
  leaves,
  MASK,
  Masker,
  MAY_MATTER,
  SecretPlaces,
  segments,
  SHORT,
  type Surface,
  toData,
  trim,
  walk,
} from '../core.js';
import { contentOf } from './json.js';

import { bodyOf, type Log } from './log.js';

type Surfaces = Session['engine']['surfaces'];

/** Past this many values, the one that was seen longest ago is forgotten. */
const MOST_VALUES = 10_000;

/** The data in the `contents` of a v0.8 message. Each entry is read alone, as a faulty one must not hide the others. */
function readContents(contents: unknown): unknown[] {
  return [contents].flat().flatMap((entry) => {
    try {
      return [toData([entry], DEFAULT_LIMITS)];
    } catch {
      return [];
    }
  });
}

/**
 * Learns the values of obscured fields. Masking happens when something is shown or saved, so it reaches back to
 * data that came before its field did.
 */
export class Secrets {
  #surfaces: Surfaces;
  #log: Log;
  #places = new Map<string, SecretPlaces>();
  #values = new Set<string>();
  /** The surfaces whose logged data has to be read again, as they have new places. */
  #stale = new Set<string>();
  #masker?: Masker;
  #typed = '';

  constructor(surfaces: Surfaces, log: Log) {
    this.#surfaces = surfaces;
    this.#log = log;
    for (const { id, components, dialect } of surfaces.values())
      this.#study(
        id,
        [...components.values()].map(({ props }) => props),
        dialect.legacy,
      );
    this.readFields();
  }

  /** The same object until there is more to hide. */
  get masker(): Masker {
    this.catchUp();
    // What is being typed is not remembered, or each of its beginnings would be.
    const typed: string[] = [];
    this.#eachField((value) =>
      leaves(value, (text) => text.length >= SHORT && !this.#values.has(text) && typed.push(text)),
    );
    const typedNow = JSON.stringify(typed);
    if (typedNow !== this.#typed) this.#masker = undefined;
    this.#typed = typedNow;
    return (this.#masker ??= new Masker([...this.#values, ...typed]));
  }

  /** Reads the logged data that came before its field did. */
  catchUp(): void {
    if (!this.#stale.size) return;
    for (const entry of this.#log.entries) {
      if (entry.kind === 'in' && this.#stale.has(entry.surfaceId!)) this.#readData(contentOf(bodyOf(entry)));
      // A data model that was sent holds values too.
      if (entry.kind === 'out') this.#readMetadata(bodyOf(entry)?.metadata);
    }
    this.#stale.clear();
  }

  /** Reads a message from the agent. */
  read(message: unknown, json: string): void {
    const content = contentOf(message);
    const { surfaceId, components } = content;
    if (typeof surfaceId !== 'string') return;
    if (components && MAY_MATTER.test(json)) this.#study(surfaceId, components, 'surfaceUpdate' in (message as object));
    this.#readData(content);
  }

  /** Remembers what the fields hold now, as it may be about to leave the page. */
  readFields(): void {
    this.#eachField(this.#remember);
  }

  /** A surface's data, masked. */
  dataOf({ id, model }: Surface, masker: Masker): unknown {
    const data = model.peek([]);
    const hide = (value: unknown) => (value === '' || value == null ? value : MASK);
    return masker.data(this.#places.get(id)?.map(data, hide) ?? data);
  }

  #remember = (value: unknown): void =>
    leaves(value, (text) => {
      if (!this.#values.delete(text)) this.#masker = undefined;
      trim(this.#values.add(text), MOST_VALUES);
    });

  #study(surfaceId: string, components: unknown, legacy: boolean): void {
    if (!this.#places.has(surfaceId)) {
      for (const [id, { any }] of this.#places) if (!any && !this.#surfaces.has(id)) this.#places.delete(id);
      this.#places.set(surfaceId, new SecretPlaces());
    }
    if (this.#places.get(surfaceId)!.study(components, legacy, this.#remember)) this.#stale.add(surfaceId);
  }

  #readData({ surfaceId, path, value, dataModel, contents }: JsonObject): void {
    const places = this.#places.get(surfaceId as string);
    if (!places?.any) return;
    const at = segments(typeof path === 'string' ? path : '', !!contents);
    for (const data of contents ? readContents(contents) : [dataModel ?? value]) places.map(data, this.#remember, at);
  }

  #readMetadata(metadata: unknown): void {
    walk(metadata, (node) => {
      if (!isObject(node) || !isObject(node.surfaces)) return;
      for (const [surfaceId, dataModel] of Object.entries(node.surfaces)) this.#readData({ surfaceId, dataModel });
    });
  }

  #eachField(found: (value: unknown) => void): void {
    for (const [id, places] of this.#places) places.map(this.#surfaces.get(id)?.model.peek([]), found);
  }
}
