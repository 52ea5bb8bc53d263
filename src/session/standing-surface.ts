import { findDialect } from '../protocol/envelope.js';
import { isObject, type JsonObject } from '../protocol/json.js';
import { DEFAULT_LIMITS } from '../protocol/limits.js';
import { splitPointer } from '../protocol/pointer.js';
import type { Dialect } from '../protocol/versions.js';
import { DataModel } from '../state/data-model.js';

/** Folds the messages of one surface into the few that draw it as it stands. It needs no catalog. */
export class StandingSurface {
  /** By id, as the agent wrote them. */
  readonly components = new Map<unknown, JsonObject>();
  #creation?: JsonObject;
  #data = new DataModel(DEFAULT_LIMITS);
  /** v0.8 spells data as lists of entries, so its last write to each path is kept as it came. */
  #legacyWrites = new Map<unknown, JsonObject>();

  constructor(
    readonly id: string,
    readonly dialect: Dialect,
  ) {}

  get catalogId(): string | undefined {
    const body = this.#creation?.createSurface ?? this.#creation?.beginRendering;
    return isObject(body) && typeof body.catalogId === 'string' ? body.catalogId : undefined;
  }

  /** Keeps parts of the message, so the caller must not change it afterwards. */
  apply(type: string, message: JsonObject): void {
    const { components, dataModel, ...body } = message[type] as JsonObject;
    for (const component of Array.isArray(components) ? components : []) {
      if (isObject(component)) this.components.set(component.id, component);
    }
    if (type === 'createSurface' || type === 'beginRendering') {
      this.#creation = { ...message, [type]: body };
      if (dataModel) this.#write('', dataModel);
    } else if (type === 'updateDataModel') {
      const nullDeletes = findDialect(message, type, this.dialect)?.rich;
      this.#write(body.path ?? '', nullDeletes ? (body.value ?? undefined) : body.value);
    } else if (type === 'dataModelUpdate') {
      this.#legacyWrites.delete(body.path);
      this.#legacyWrites.set(body.path, message);
    }
  }

  messages(): JsonObject[] {
    const { id: surfaceId, dialect } = this;
    const { version } = dialect;
    const creation = this.#creation ? [this.#creation] : [];
    const update = { surfaceId, components: [...this.components.values()] };
    const ifDrawn = (message: JsonObject) => (this.components.size ? [message] : []);
    if (!version) return [...ifDrawn({ surfaceUpdate: update }), ...this.#legacyWrites.values(), ...creation];
    return [
      ...creation,
      { version, updateDataModel: { surfaceId, path: '/', value: this.#data.get([]) } },
      ...ifDrawn({ version, updateComponents: update }),
    ];
  }

  #write(path: unknown, value: unknown): void {
    try {
      this.#data.set(splitPointer(path as string), value);
    } catch {
      // A renderer refuses the same write, and reports it.
    }
  }
}
