import { findDialect, openEnvelope } from '../protocol/envelope.js';
import { equal, isObject, type JsonObject } from '../protocol/json.js';
import { DEFAULT_LIMITS } from '../protocol/limits.js';
import { splitPointer } from '../protocol/pointer.js';
import { basicFamily, type Dialect } from '../protocol/versions.js';
import { DataModel } from '../state/data-model.js';

/** What a renderer does with a component, on a surface of this catalog. */
export type Judge = (component: JsonObject, dialect: Dialect, catalogId?: string) => 'takes' | 'refuses' | 'unknown';

const MOST_FALLBACKS = 3;

const isBasic = (catalogId: unknown) => catalogId === undefined || !!basicFamily(catalogId);

/** Folds the messages of one surface into the few that draw it as it stands. */
export class StandingSurface {
  /** By id, as the agent wrote them. */
  readonly components = new Map<unknown, JsonObject>();
  /** For a component that a renderer may refuse, the definitions before it, latest first. It then keeps one of those. */
  #fallbacks = new Map<unknown, JsonObject[]>();
  #creation?: JsonObject;
  #data = new DataModel(DEFAULT_LIMITS);
  /** v0.8 spells data as lists of entries, so its last write to each path is kept as it came. */
  #legacyWrites = new Map<unknown, JsonObject>();

  constructor(
    readonly id: string,
    readonly dialect: Dialect,
    readonly judge?: Judge,
  ) {}

  get catalogId(): string | undefined {
    const body = this.#creation?.createSurface ?? this.#creation?.beginRendering;
    return isObject(body) && typeof body.catalogId === 'string' ? body.catalogId : undefined;
  }

  /** What the agent has written, from v0.9 on. It is valid only until the next message. */
  get data(): unknown {
    return this.#data.peek([]);
  }

  /** Keeps parts of the message, so the caller must not change it afterwards. */
  apply(type: string, message: JsonObject): void {
    const { components, dataModel, ...body } = message[type] as JsonObject;
    const dialect = this.#open(type, message);
    if (!dialect) return;
    for (const component of Array.isArray(components) ? components : []) {
      if (isObject(component)) this.#define(component, dialect);
    }
    if (type === 'createSurface' || type === 'beginRendering') {
      this.#creation = { ...message, [type]: body };
      if (dataModel) this.#write('', dataModel);
    } else if (type === 'updateDataModel') {
      this.#write(body.path ?? '', dialect.rich ? (body.value ?? undefined) : body.value);
    } else if (type === 'dataModelUpdate') {
      this.#legacyWrites.delete(body.path);
      this.#legacyWrites.set(body.path, message);
    }
  }

  messages(): JsonObject[] {
    const { id: surfaceId, dialect } = this;
    const { version } = dialect;
    const creation = this.#creation ? [this.#creation] : [];
    const definitions = this.#generations().map((components) => ({ surfaceId, components }));
    if (!version) {
      return [...definitions.map((surfaceUpdate) => ({ surfaceUpdate })), ...this.#legacyWrites.values(), ...creation];
    }
    return [
      ...creation,
      { version, updateDataModel: { surfaceId, path: '/', value: this.#data.get([]) } },
      ...definitions.map((updateComponents) => ({ version, updateComponents })),
    ];
  }

  /** The dialect of a message, unless a renderer refuses the whole of it. */
  #open(type: string, message: JsonObject): Dialect | undefined {
    const { dataModel: _data, ...body } = message[type] as JsonObject;
    const changesCatalog =
      type === 'createSurface' && this.#creation && isBasic(this.catalogId) && !isBasic(body.catalogId);
    if (changesCatalog) return;
    const dialect = findDialect(message, type, this.dialect);
    try {
      openEnvelope({ ...message, [type]: body }, type, dialect, this.dialect, () => {});
      return dialect;
    } catch {
      return undefined;
    }
  }

  /** Only a replacement is judged: a renderer that refuses a first definition has nothing else to show. */
  #define(component: JsonObject, dialect: Dialect): void {
    const { id } = component;
    const before = this.components.get(id);
    if (before) {
      if (equal(before, component)) return;
      const verdict = this.judge?.(component, dialect, this.catalogId) ?? 'unknown';
      if (verdict === 'refuses') return;
      if (verdict === 'takes') this.#fallbacks.delete(id);
      else this.#fallbacks.set(id, [before, ...(this.#fallbacks.get(id) ?? [])].slice(0, MOST_FALLBACKS));
    }
    this.components.set(id, component);
  }

  /** The lists of components to send: the oldest fallbacks first, and last those that stand. */
  #generations(): JsonObject[][] {
    const generations = this.components.size ? [[...this.components.values()]] : [];
    for (const fallbacks of this.#fallbacks.values()) {
      for (const [age, component] of fallbacks.entries()) (generations[age + 1] ??= []).push(component);
    }
    return generations.reverse();
  }

  #write(path: unknown, value: unknown): void {
    try {
      this.#data.set(splitPointer(path as string), value);
    } catch {
      // A renderer refuses the same write, and reports it.
    }
  }
}
