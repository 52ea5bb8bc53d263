import type { Incoming } from './envelope.js';
import { defined, type JsonObject } from './json.js';
import { KeyOrder } from './key-order.js';
import { toComponent } from './legacy-components.js';
import { legacyPointer, toData } from './legacy-data.js';
import { limitError, type Limits } from './limits.js';
import { splitPointer } from './pointer.js';
import { invalid } from './problem.js';
import { BASIC_CATALOG_ID, basicFamily, type Dialect } from './versions.js';

/**
 * Turns v0.8 messages into the internal form. Updates wait for `beginRendering`, which names their catalog.
 * Later versions pass as they are.
 */
export class LegacyReader {
  #early = new Map<unknown, (() => Incoming[])[]>();
  /** The catalog of each surface that has another than the basic one. */
  #catalogs = new Map<unknown, unknown>();
  #keyOrders = new Map<unknown, KeyOrder>();

  constructor(
    readonly limits: Limits,
    /** Whether a catalog's type is a copy of the basic catalog's. */
    readonly isCopy: (catalogId: string, type: string) => boolean,
  ) {}

  /** The steps to take now, each of which may fail by itself. */
  read(type: string, body: JsonObject, dialect: Dialect, exists: boolean): (() => Incoming[])[] {
    if (!dialect.legacy) return [() => [{ type: type as Incoming['type'], body, dialect }]];
    const { surfaceId } = body;
    const message = (type: Incoming['type'], fields: JsonObject): Incoming => ({
      type,
      dialect,
      body: defined({ surfaceId, ...fields }),
    });
    const write = (fields: JsonObject): Incoming => {
      if (typeof fields.path === 'string')
        this.#keyOrders.get(surfaceId)?.wrote(splitPointer(fields.path), fields.value);
      return message('updateDataModel', fields);
    };
    const waiting = this.#early.get(surfaceId) ?? [];
    if (type === 'deleteSurface' || type === 'beginRendering') {
      this.#early.delete(surfaceId);
      this.#catalogs.delete(surfaceId);
      const keyOrder = (exists && this.#keyOrders.get(surfaceId)) || new KeyOrder();
      this.#keyOrders.delete(surfaceId);
      if (type === 'deleteSurface') return [() => [message(type, {})]];
      const { root, styles: theme, catalogId = BASIC_CATALOG_ID } = body;
      if (typeof root !== 'string') throw invalid('beginRendering needs a "root".', '/root');
      if (!basicFamily(catalogId)) this.#catalogs.set(surfaceId, catalogId);
      this.#keyOrders.set(surfaceId, keyOrder);
      const creation = { ...message('createSurface', { catalogId, theme }), root, dialect: { ...dialect, keyOrder } };
      return [() => [creation], ...waiting];
    }
    const convert = () => {
      if (type === 'dataModelUpdate') {
        const path = legacyPointer(body.path ?? '');
        return [
          write({
            path: typeof path === 'string' ? `/${path}` : path,
            value: toData(body.contents, this.limits),
          }),
        ];
      }
      const seeds: JsonObject[] = [];
      const catalogId = this.#catalogs.get(surfaceId);
      const isBasic = (name: string) => typeof catalogId !== 'string' || this.isCopy(catalogId, name);
      const components = Array.isArray(body.components)
        ? body.components.map((entry) => toComponent(entry, isBasic, seeds))
        : body.components;
      return [...seeds.map(write), message('updateComponents', { components })];
    };
    if (exists || typeof surfaceId !== 'string') return [convert];
    if (!waiting.length && this.#early.size >= this.limits.surfaces) throw limitError('surfaces', this.limits);
    if (waiting.length >= this.limits.components) throw limitError('components', this.limits);
    waiting.push(convert);
    this.#early.set(surfaceId, waiting);
    return [];
  }
}
