import { isObject, type JsonObject } from '../protocol/json.js';
import { isDynamic } from '../protocol/shape.js';
import { Code, print, type Constants } from './print.js';
import { asSchema, type CatalogSchema } from './schema.js';
import { assertJsonSchema, ValidatorSource } from './validator-source.js';

/** With one of these, a value's members can't be judged one at a time. */
const ENTANGLED = /^(anyOf|oneOf|if|dependentSchemas|patternProperties|prefixItems|unevaluatedItems)$/;

export const orNone = <T>(list: T[] | undefined) => (list?.length ? list : undefined);

const without = (object: JsonObject, keys: string[]) =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

/** Whether keys that the schema doesn't list are refused. */
export const isClosed = (parts: JsonObject[]) =>
  parts.some(
    (part) => !part.patternProperties && (part.additionalProperties === false || part.unevaluatedProperties === false),
  );

/**
 * Finds the `Shape` of a value. Each member gets a small validator of its own wherever it can, so that equal ones are
 * shared and a near miss is repaired at any depth. A union gets one validator, and its members only their kinds.
 */
export class Planner {
  readonly validators: ValidatorSource;
  #schema: CatalogSchema;
  #constants: Constants;
  #ids = new Map<unknown, number>();
  /** A shape that is still being planned is undefined, or has a name if it was met inside itself. */
  #members = new Map<string, Code | undefined>();

  constructor(schema: CatalogSchema, constants: Constants) {
    this.#schema = schema;
    this.#constants = constants;
    this.validators = new ValidatorSource(schema, constants);
  }

  /** The plan of a value that must match all `schemas`. Without `exact`, it may match any, and is not validated. */
  shape(schemas: unknown[], where: string, exact = true, optional = false): JsonObject {
    for (const schema of schemas) assertJsonSchema(asSchema(schema), where);
    const parts = this.#schema.parts({ allOf: schemas }, where);
    for (const part of parts) assertJsonSchema(part, where);
    const kind = this.#schema.kind({ allOf: schemas }, where);
    const branches = kind === 'checks' ? [] : this.#schema.branches({ allOf: schemas }, where);
    const apart =
      exact &&
      !isDynamic(kind) &&
      !parts.some((part) => part.unevaluatedProperties || Object.keys(part).some((key) => ENTANGLED.test(key)));
    const required = [...new Set(parts.flatMap((part) => (part.required ?? []) as string[]))];
    const member = (found: unknown[], at: string, optional?: boolean) =>
      found.length ? this.#member(found, at, apart, optional) : undefined;

    const objects = branches.map((part) => part.properties).filter(isObject);
    const names = [...new Set(objects.flatMap(Object.keys))];
    const props = orNone(names)?.map((name) => {
      const found = objects.flatMap((object) => (Object.hasOwn(object, name) ? [object[name]] : []));
      return [name, member(found, `${where}.${name}`, !required.includes(name))];
    });
    const others = branches.flatMap((part) => [
      part.additionalProperties,
      ...Object.values(part.patternProperties ?? {}),
    ]);
    const rest = member(others.filter(isObject), where);
    const items = member(
      branches.flatMap((part) => [part.items ?? [], part.prefixItems ?? []].flat()),
      where,
    );
    const walked = props || rest;
    const planned = [
      'allOf',
      'items',
      ...(walked ? ['properties', 'required', 'additionalProperties', 'unevaluatedProperties'] : []),
    ];
    const own = apart
      ? parts.map((part) => without(part, this.#schema.common(part) ? planned : [...planned, '$ref']))
      : schemas.map(asSchema);
    return {
      kind,
      items,
      props: props && Object.fromEntries(props),
      rest,
      closed: (walked && (exact || schemas.length === 1) && isClosed(parts)) || undefined,
      required: apart && walked ? orNone(required) : undefined,
      hint: (exact && optional && parts.some((part) => part.enum)) || undefined,
      dataPath: (isDynamic(kind) && parts.some((part) => part['x-data-path'] === true)) || undefined,
      validate: exact ? this.validators.add(own, where) : undefined,
    };
  }

  #member(schemas: unknown[], where: string, exact: boolean, optional = false): Code {
    const key = [exact, optional, ...new Set(schemas.map((schema) => this.#idOf(schema)))].join();
    if (this.#members.has(key)) {
      const name = this.#members.get(key) ?? this.#constants.declare('shape', '{}');
      this.#members.set(key, name);
      return name;
    }
    this.#members.set(key, undefined);
    const shape = this.shape(schemas, where, exact, optional);
    const declared = this.#members.get(key);
    if (declared) this.#constants.fill(declared, shape);
    const name = declared ?? this.#constants.add('shape', print(shape));
    this.#members.set(key, name);
    return name;
  }

  #idOf(schema: unknown): number {
    const id = this.#ids.get(schema) ?? this.#ids.size;
    this.#ids.set(schema, id);
    return id;
  }
}
