import { isObject, mapValues, type JsonObject } from '../protocol/json.js';
import { quote } from '../protocol/problem.js';
import { isDynamic, type Kind } from '../protocol/shape.js';
import { dialectOf } from '../protocol/versions.js';
import { COMMON_TYPES } from './common-types.js';
import { catalogError } from './catalog-error.js';
import { CatalogSchema, type Members } from './schema.js';
import { CATALOG_FORMAT } from './types.js';
import { ValidatorSource } from './validator-source.js';

const IDENTIFIER = /^[\p{XID_Start}_][\p{XID_Continue}]*$/u;

/** Keywords that tie a type's properties together, and so can't be checked one property at a time. */
const ACROSS = /^(anyOf|oneOf|not|if|then|else|dependentRequired|dependentSchemas|m(in|ax)Properties)$/;

/** JavaScript to write as it is. */
class Code {
  constructor(readonly text: string) {}
}

function print(value: unknown): string {
  if (value instanceof Code) return value.text;
  if (Array.isArray(value)) return `[${value.map(print).join(',')}]`;
  if (!isObject(value)) return JSON.stringify(value).replaceAll('<', '\\u003c');
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{${entries.map(([key, item]) => `${key === '__proto__' ? `[${print(key)}]` : print(key)}:${print(item)}`).join(',')}}`;
}

const orNone = <T>(list: T[] | undefined) => (list?.length ? list : undefined);

/** Finds the plan of every component and function, and writes it with its validators. */
class Planner {
  #schema: CatalogSchema;
  #validators: ValidatorSource;
  /** The shapes being planned. One that is met again inside itself gets a variable. */
  #open = new Map<JsonObject, string | undefined>();
  #recursive: string[] = [];

  constructor(schema: CatalogSchema) {
    this.#schema = schema;
    this.#validators = new ValidatorSource(schema);
  }

  /** A schema's parts, and those of the branches of its unions. */
  #branches(schema: unknown, where: string, seen = new Set<JsonObject>()): JsonObject[] {
    return this.#schema
      .parts(schema, where, seen)
      .flatMap((part) => [
        part,
        ...[part.oneOf ?? [], part.anyOf ?? []].flat().flatMap((branch) => this.#branches(branch, where, seen)),
      ]);
  }

  #kind(schema: JsonObject, where: string): Kind | undefined {
    const kinds = (parts: JsonObject[]) => parts.flatMap((part) => this.#schema.common(part)?.kind ?? []);
    const parts = this.#schema.parts(schema, where);
    if (parts.some(({ items }) => isObject(items) && this.#schema.common(items) === COMMON_TYPES.CheckRule))
      return 'checks';
    const [direct] = kinds(parts);
    const inUnion = kinds(this.#branches(schema, where));
    return direct ?? (inUnion.includes('value') ? 'value' : inUnion.some(isDynamic) ? 'binding' : inUnion[0]);
  }

  #shape(schema: JsonObject, where: string): JsonObject | Code {
    if (this.#open.has(schema)) {
      const name = this.#open.get(schema) ?? `shape${this.#recursive.push('') - 1}`;
      this.#open.set(schema, name);
      return new Code(name);
    }
    this.#open.set(schema, undefined);
    const kind = this.#kind(schema, where);
    const branches = kind === 'checks' ? [] : this.#branches(schema, where);
    const inner = (schemas: unknown[], name: string) => {
      const found = schemas.filter(isObject);
      return found.length ? this.#shape(found.length > 1 ? { anyOf: found } : found[0], name) : undefined;
    };
    const objects = branches.map((part) => part.properties).filter(isObject);
    const names = [...new Set(objects.flatMap(Object.keys))];
    const closed = this.#schema
      .parts(schema, where)
      .some(
        (part) =>
          !part.patternProperties && (part.additionalProperties === false || part.unevaluatedProperties === false),
      );
    const shape = {
      kind,
      items: inner(
        branches.flatMap((part) => [part.items, part.prefixItems].flat()),
        where,
      ),
      props:
        orNone(names) &&
        Object.fromEntries(
          names.map((name) => [
            name,
            inner(
              objects.map((o) => o[name]),
              `${where}.${name}`,
            ) ?? {},
          ]),
        ),
      rest: inner(
        branches.flatMap((part) => [part.additionalProperties, ...Object.values(part.patternProperties ?? {})]),
        where,
      ),
      closed: closed || undefined,
    };
    const name = this.#open.get(schema);
    this.#open.delete(schema);
    if (name) this.#recursive[Number(name.slice('shape'.length))] = `Object.assign(${name},${print(shape)});`;
    return shape;
  }

  #validator(schema: JsonObject, where: string): Code | undefined {
    const name = this.#validators.add(schema, where);
    return name ? new Code(name) : undefined;
  }

  /** Each property has its own validator, so that equal ones are shared and an error names its property. */
  #type(name: string, { properties, required, parts }: Members, untyped?: Kind): JsonObject {
    const missing = required.find((key) => !Object.hasOwn(properties, key));
    if (missing && !untyped) throw catalogError(`${name}.${missing}`, 'it is required but not declared.');
    const across = parts.map((part) =>
      Object.fromEntries(Object.entries(part).filter(([keyword]) => ACROSS.test(keyword))),
    );
    const constraints = across.filter((part) => Object.keys(part).length);
    return {
      props: mapValues(properties, (schema, key) => {
        const where = `${name}.${key}`;
        if (!IDENTIFIER.test(key.replace(/^@/, ''))) throw catalogError(where, 'a name must be an identifier.');
        const shape = this.#shape(schema, where) as JsonObject;
        const own = this.#schema.parts(schema, where);
        const validate = this.#validator(schema, where);
        const style = !untyped && !required.includes(key) && (key === 'weight' || own.some((part) => part.enum));
        return {
          ...shape,
          kind:
            shape.kind ??
            (validate && !own.some((part) => /object|array/.test(String(part.type)) && !part.properties && !part.items)
              ? undefined
              : untyped),
          hint: style || undefined,
          default: own.findLast((part) => 'default' in part)?.default,
          validate,
        };
      }),
      required: orNone(required),
      validate: orNone(constraints) && this.#validator({ allOf: constraints }, name),
    };
  }

  #named(name: string): void {
    if (!IDENTIFIER.test(name) || name === 'Surface')
      throw catalogError(quote(name), 'a name must be an identifier other than "Surface".');
  }

  write(withSource: boolean): string {
    const { json } = this.#schema;
    if (json.protocolVersion !== undefined && !dialectOf(json.protocolVersion)) {
      throw catalogError('The catalog', `the protocolVersion ${quote(json.protocolVersion)} is unknown.`);
    }
    const components = this.#schema.components.map(([name, schema]) => {
      this.#named(name);
      const members = this.#schema.component(name, schema);
      const list = (key: string) => orNone(members.parts.flatMap((part) => part[key] ?? []));
      return [
        name,
        {
          ...this.#type(name, members),
          closed: true,
          allowedParents: list('allowedParents'),
          allowedChildren: list('allowedChildren'),
        },
      ];
    });
    const functions = this.#schema.functions.map(
      ([name, { args, returnType, allowedCallers, requiresUserActivation }]) => {
        this.#named(name);
        if (!/^(undefined|rendererOnly|agentOnly|rendererOrAgent)$/.test(String(allowedCallers))) {
          throw catalogError(name, `allowedCallers can't be ${quote(allowedCallers)}.`);
        }
        const members = this.#schema.members(args, name);
        const { closed } = this.#shape(args, name) as JsonObject;
        const rest = closed ? undefined : { kind: 'value' };
        return [
          name,
          { ...this.#type(name, members, 'value'), closed, rest, returnType, allowedCallers, requiresUserActivation },
        ];
      },
    );
    const catalog = {
      format: CATALOG_FORMAT,
      catalogId: json.catalogId,
      protocolVersion: json.protocolVersion,
      components: Object.fromEntries(components),
      functions: Object.fromEntries(functions),
      source: withSource ? json : undefined,
    };
    const variables = this.#recursive.map((_, index) => `const shape${index}={};`);
    return `(() => {\n${this.#validators}\n${[...variables, ...this.#recursive].join('')}\nreturn ${print(catalog)};\n})()`;
  }
}

/**
 * Compiles a catalog's JSON to a JavaScript expression whose value is a `CompiledCatalog`. It needs no import and
 * no `eval`. A fault in the catalog throws an error that names the component and property.
 */
export const compileCatalogSource = (json: object, { withSource = true } = {}): string =>
  new Planner(new CatalogSchema(json as JsonObject)).write(withSource);
