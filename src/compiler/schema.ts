import { catalogError } from '../catalog/catalog-error.js';
import { isObject, own, type JsonObject } from '../protocol/json.js';
import { step } from '../protocol/pointer.js';
import { quote } from '../protocol/problem.js';
import { isDynamic, type Kind } from '../protocol/shape.js';
import { BASIC, isBasicFile } from './basic-link.js';
import { CHECKABLE, COMMON_TYPES, type CommonType } from './common-types.js';
import { upgradeCatalog } from './legacy-catalog.js';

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

export const asSchema = (schema: unknown): JsonObject =>
  isObject(schema) ? schema : schema === false ? { not: {} } : {};

/** Reads a catalog's JSON, in the v0.8, the v0.9 or the 1.0 format. */
export class CatalogSchema {
  readonly json: JsonObject;
  /** It was bundled with its own copy of the common types. */
  #bundled: boolean;

  constructor(json: JsonObject) {
    if (!isObject(json) || typeof json.catalogId !== 'string')
      throw catalogError('The catalog', 'it needs a "catalogId".');
    this.json = upgradeCatalog(json);
    this.#bundled = isObject(json.$defs) && 'DataBinding' in json.$defs;
  }

  #commonName($ref: unknown): string {
    const [, file, name = ''] = /^(.*common_types\.json)?#\/\$defs\/(\w+)$/.exec(String($ref)) ?? [];
    return file || this.#bundled ? name : '';
  }

  /** The common type that a schema refers to directly. */
  common({ $ref }: JsonObject): CommonType | undefined {
    return $ref === undefined ? undefined : own(COMMON_TYPES, this.#commonName($ref));
  }

  /** What any other `$ref` points to. */
  target(schema: JsonObject, where: string): JsonObject | undefined {
    const { $ref } = schema;
    if ($ref === undefined || this.common(schema)) return;
    if (this.#commonName($ref) === 'Checkable') return CHECKABLE;
    const [file, pointer = ''] = String($ref).split('#');
    const local = ['', 'catalog.json', this.json.$id, this.json.catalogId].includes(file);
    const segments = decodeURIComponent(pointer)
      .split('/')
      .slice(1)
      .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
    const document = local ? this.json : isBasicFile(file) && BASIC;
    const found = pointer.startsWith('/') && segments.reduce<unknown>(step, document);
    if (!isObject(found))
      throw catalogError(where, `the $ref ${quote($ref)} is not in this catalog, the basic one or common_types.json.`);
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

  /** A schema's parts, and those of the branches of its unions. */
  branches(schema: unknown, where: string, seen = new Set<JsonObject>()): JsonObject[] {
    return this.parts(schema, where, seen).flatMap((part) => [
      part,
      ...[part.oneOf ?? [], part.anyOf ?? []].flat().flatMap((branch) => this.branches(branch, where, seen)),
    ]);
  }

  /** What a value is to the renderer, by the common types that its schema refers to. */
  kind(schema: unknown, where: string): Kind | undefined {
    const kinds = (parts: JsonObject[]) => parts.flatMap((part) => this.common(part)?.kind ?? []);
    const parts = this.parts(schema, where);
    const items = this.parts({ allOf: parts.flatMap((part) => part.items ?? []) }, where);
    if (items.some((part) => this.common(part) === COMMON_TYPES.CheckRule)) return 'checks';
    const [direct] = kinds(parts);
    if (direct) return direct;
    const inUnion = kinds(this.branches(schema, where));
    if (inUnion.includes('value')) return 'value';
    return inUnion.some(isDynamic) ? 'binding' : inUnion[0];
  }

  members(schema: unknown, where: string): Members {
    const parts = this.parts(schema, where);
    if (parts.some((part) => !isObject(part.properties ?? {}) || !Array.isArray(part.required ?? [])))
      throw catalogError(where, '"properties" must be an object, and "required" a list.');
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

  /** The components or functions. A catalog may take in whole sets through `$ref` and `allOf`; later names win. */
  #entries(key: 'components' | 'functions'): [string, JsonObject][] {
    const all = this.json[key] ?? {};
    if (!isObject(all)) throw catalogError('The catalog', `"${key}" must be an object, by name.`);
    const named = this.parts(all, key).flatMap(({ $ref, allOf, ...rest }) => Object.entries(rest));
    return [...new Map(named)].map(([name, schema]) => {
      if (!isObject(schema)) throw catalogError(name, 'it must be an object schema.');
      return [name, schema];
    });
  }

  get components(): [string, JsonObject][] {
    return this.#entries('components');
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
      return functions.map((entry) => [String(entry?.name ?? ''), { ...entry, args: asSchema(entry?.parameters) }]);
    return this.#entries('functions').map(([name, schema]) => {
      const { properties, parts } = this.members(schema, name);
      return [
        name,
        Object.assign({ returnType: properties.returnType?.const }, ...parts, { args: properties.args ?? {} }),
      ];
    });
  }
}
