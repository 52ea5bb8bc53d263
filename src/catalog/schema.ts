import { isObject, own, type JsonObject } from '../protocol/json.js';
import { splitPointer, step } from '../protocol/pointer.js';
import { quote } from '../protocol/problem.js';
import { catalogError } from './catalog-error.js';
import { CHECKABLE, COMMON_TYPES, type CommonType } from './common-types.js';

export interface Members {
  /** In the order written, which is also the order of positional arguments. */
  properties: Record<string, JsonObject>;
  required: string[];
  /** The parts of the schema, for their other keywords. */
  parts: JsonObject[];
}

export interface FunctionDeclaration extends JsonObject {
  args: JsonObject;
}

const asSchema = (schema: unknown): JsonObject => (isObject(schema) ? schema : schema === false ? { not: {} } : {});

/** Reads a catalog's JSON, in the v0.9 or the 1.0 format. */
export class CatalogSchema {
  constructor(readonly json: JsonObject) {
    if (!isObject(json) || typeof json.catalogId !== 'string')
      throw catalogError('The catalog', 'it needs a "catalogId".');
  }

  /** The common type that a schema refers to directly. */
  common({ $ref }: JsonObject): CommonType | undefined {
    return own(COMMON_TYPES, /common_types\.json#\/\$defs\/(\w+)$/.exec(String($ref))?.[1] ?? '');
  }

  /** What any other `$ref` points to. */
  target(schema: JsonObject, where: string): JsonObject | undefined {
    const { $ref } = schema;
    if ($ref === undefined || this.common(schema)) return;
    if (/common_types\.json#\/\$defs\/Checkable$/.test(String($ref))) return CHECKABLE;
    const [file, pointer = ''] = String($ref).split('#');
    const found =
      (!file || file === this.json.$id || file === 'catalog.json') && splitPointer(pointer).reduce(step, this.json);
    if (!isObject(found))
      throw catalogError(where, `the $ref ${quote($ref)} is neither in this catalog nor a type of common_types.json.`);
    return found;
  }

  /** A schema and all that it takes in through `$ref` and `allOf`. */
  parts(schema: unknown, where: string, seen = new Set<JsonObject>()): JsonObject[] {
    const part = asSchema(schema);
    if (seen.has(part)) return [];
    seen.add(part);
    const inner = [this.target(part, where) ?? [], part.allOf ?? []].flat();
    return [...inner.flatMap((other) => this.parts(other, where, seen)), part];
  }

  members(schema: unknown, where: string): Members {
    const parts = this.parts(schema, where);
    const properties: Record<string, JsonObject> = {};
    for (const [name, property] of parts.flatMap((part) => Object.entries(asSchema(part.properties)))) {
      if (name === '__proto__') throw catalogError(where, 'no property may be named "__proto__".');
      if (!isObject(property) && typeof property !== 'boolean')
        throw catalogError(`${where}.${name}`, 'it must be a schema.');
      const earlier = own(properties, name);
      properties[name] = earlier ? { allOf: [earlier, property] } : asSchema(property);
    }
    return { properties, required: [...new Set(parts.flatMap((part) => (part.required ?? []) as string[]))], parts };
  }

  get components(): [string, JsonObject][] {
    return Object.entries(asSchema(this.json.components)).map(([name, schema]) => {
      if (!isObject(schema)) throw catalogError(name, 'a component must be an object schema.');
      return [name, schema];
    });
  }

  /** A component's own properties, without the keys that every component has. */
  component(name: string, schema: JsonObject): Members {
    const { properties, required, parts } = this.members(schema, name);
    const { component, id, ...rest } = properties;
    return { properties: rest, required: required.filter((key) => key !== 'component' && key !== 'id'), parts };
  }

  get functions(): [string, FunctionDeclaration][] {
    const { functions } = this.json;
    if (Array.isArray(functions))
      return functions.map((entry) => [entry.name, { ...entry, args: asSchema(entry.parameters) }]);
    return Object.entries(asSchema(functions)).map(([name, schema]) => {
      const { args = {}, returnType } = this.members(schema, name).properties;
      return [name, { returnType: returnType?.const, ...asSchema(schema), args }];
    });
  }
}
