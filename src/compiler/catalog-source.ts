import { catalogError } from '../catalog/catalog-error.js';
import { CATALOG_FORMAT } from '../catalog/types.js';
import { mapValues, own, type JsonObject } from '../protocol/json.js';
import { quote } from '../protocol/problem.js';
import { isDynamic } from '../protocol/shape.js';
import { dialectOf } from '../protocol/versions.js';
import { BASIC } from './basic-link.js';
import { isClosed, orNone, Planner } from './planner.js';
import { Constants, print } from './print.js';
import { CatalogSchema, type FunctionDeclaration, type Members } from './schema.js';
import { assertJsonSchema } from './validator-source.js';

/** An identifier, or several joined as in `Menu.Item` and `aria-label`. */
const NAME = /^[\p{XID_Start}_][\p{XID_Continue}]*(?:[.:-][\p{XID_Continue}]+)*$/u;

/** Keywords that tie a type's properties together, and so can't be checked one property at a time. */
const ACROSS = /^(anyOf|oneOf|not|if|then|else|dependentRequired|dependentSchemas|m(in|ax)Properties)$/;

const basic = new CatalogSchema(BASIC);
const BASIC_COMPONENTS = Object.fromEntries(basic.components);
const BASIC_FUNCTIONS = Object.fromEntries(basic.functions);

function assertName(name: string): void {
  if (!NAME.test(name) || name === 'Surface')
    throw catalogError(
      quote(name),
      'a name must be an identifier, or several joined by "." or "-", other than "Surface".',
    );
}

/** Writes the plan of every component and function, with its validators. */
class CatalogWriter {
  #schema: CatalogSchema;
  #constants: Constants;
  #planner: Planner;
  #builtIn: boolean;

  constructor(schema: CatalogSchema, constants: Constants, builtIn: boolean) {
    this.#builtIn = builtIn;
    this.#schema = schema;
    this.#constants = constants;
    this.#planner = new Planner(schema, constants);
  }

  /** Whether a type is the basic catalog's type of the same name, or a narrower one. */
  #narrows({ properties, required }: Members, original: Members, name: string, isCall = false): boolean {
    const fits = ([key, schema]: [string, JsonObject]) => {
      if (!own(original.properties, key)) return false;
      // The surface applies a weight, so the element doesn't mind how it is given.
      if (key === 'weight') return true;
      const kind = this.#schema.kind(schema, `${name}.${key}`);
      const wanted = basic.kind(original.properties[key], name);
      // An element needs its values converted, where a function converts its own.
      if (isCall && isDynamic(kind)) return !wanted || isDynamic(wanted);
      return kind === wanted || (isDynamic(wanted) && !kind);
    };
    return (
      !this.#builtIn &&
      Object.entries(properties).every(fits) &&
      original.required.every((key) => required.includes(key))
    );
  }

  #type(name: string, { properties, required, parts }: Members, isCall = false): JsonObject {
    const missing = required.find((key) => !Object.hasOwn(properties, key));
    if (missing) throw catalogError(`${name}.${missing}`, 'it is required but not declared.');
    const props = mapValues(properties, (schema, key) => {
      const where = `${name}.${key}`;
      if (!NAME.test(key.replace(/^@/, ''))) throw catalogError(where, 'a name must be an identifier.');
      const optional = !isCall && !required.includes(key);
      const shape = this.#planner.shape([schema], where, true, optional);
      const ownParts = this.#schema.parts(schema, where);
      // An argument that says nothing of its contents may hold bindings anywhere.
      const open = !shape.validate || ownParts.some((part) => /object|array/.test(String(part.type)));
      const hasMembers = shape.props || shape.items || shape.rest;
      if (isCall && open && !hasMembers) shape.kind ??= 'value';
      if (optional && key === 'weight') shape.hint = true;
      if (!isCall) shape.default = ownParts.findLast((part) => 'default' in part)?.default;
      return this.#constants.add('shape', print(shape));
    });
    const across = parts.map((part) => Object.fromEntries(Object.entries(part).filter(([key]) => ACROSS.test(key))));
    for (const part of across) {
      assertJsonSchema(part, name);
      const inBranches = this.#schema.branches(part, name).flatMap((branch) => Object.keys(branch.properties ?? {}));
      const stray = inBranches.find((key) => !Object.hasOwn(properties, key));
      if (stray)
        throw catalogError(`${name}.${stray}`, 'declare it in "properties", not only in a "oneOf" or "anyOf".');
    }
    return { props, required: orNone(required), validate: this.#planner.validators.add(across, name) };
  }

  #component(name: string, schema: JsonObject): JsonObject {
    assertName(name);
    const members = this.#schema.component(name, schema);
    const original = own(BASIC_COMPONENTS, name) && basic.component(name, BASIC_COMPONENTS[name]);
    const isBasic = original && this.#narrows(members, original, name);
    // The basic elements count on their defaults, also for properties that this catalog leaves out.
    for (const [key, { default: value }] of Object.entries(isBasic ? original.properties : {})) {
      if (value === undefined) continue;
      const declared = own(members.properties, key) ?? { enum: [value] };
      const allowed = this.#schema.parts(declared, name).find((part) => part.enum)?.enum as unknown[] | undefined;
      members.properties[key] = {
        allOf: [{ default: allowed?.includes(value) === false ? allowed[0] : value }, declared],
      };
    }
    const list = (key: string) => orNone(members.parts.flatMap((part) => part[key] ?? []));
    return {
      ...this.#type(name, members),
      closed: true,
      allowedParents: list('allowedParents'),
      allowedChildren: list('allowedChildren'),
      basic: isBasic || undefined,
    };
  }

  #function(name: string, declaration: FunctionDeclaration): JsonObject {
    assertName(name);
    const { args, allowedCallers } = declaration;
    if (!/^(undefined|rendererOnly|agentOnly|rendererOrAgent)$/.test(String(allowedCallers)))
      throw catalogError(name, `allowedCallers can't be ${quote(allowedCallers)}.`);
    const members = this.#schema.members(args, name);
    const closed = isClosed(members.parts);
    if (!closed) for (const key of members.required) members.properties[key] ??= {};
    const original = own(BASIC_FUNCTIONS, name);
    const isBasic = original && this.#narrows(members, basic.members(original.args, name), name, true);
    // v0.9 has no way to say that a function needs a gesture, or gives a ValidationResult.
    const { returnType, requiresUserActivation } = isBasic ? { ...declaration, ...original } : declaration;
    return {
      ...this.#type(name, members, true),
      ...(closed ? { closed } : { rest: { kind: 'value' } }),
      returnType,
      allowedCallers,
      requiresUserActivation,
      basic: isBasic || undefined,
    };
  }

  write(withSource: boolean): string {
    const { json, components, functions } = this.#schema;
    if (json.protocolVersion !== undefined && !dialectOf(json.protocolVersion))
      throw catalogError('The catalog', `the protocolVersion ${quote(json.protocolVersion)} is unknown.`);
    return print({
      format: CATALOG_FORMAT,
      catalogId: json.catalogId,
      protocolVersion: json.protocolVersion,
      components: Object.fromEntries(components.map(([name, schema]) => [name, this.#component(name, schema)])),
      functions: Object.fromEntries(functions.map(([name, declaration]) => [name, this.#function(name, declaration)])),
      source: withSource ? json : undefined,
    });
  }
}

/** @internal An expression for a catalog that the widget itself holds. It refers to `constants`. */
export const builtInSource = (json: object, constants: Constants): string =>
  new CatalogWriter(new CatalogSchema(json as JsonObject), constants, true).write(false);

/**
 * Compiles a catalog's JSON to a JavaScript expression whose value is a `CompiledCatalog`. It needs no import and
 * no `eval`. A fault in the catalog throws an error that names the component and property.
 */
export function compileCatalogSource(json: object): string {
  const constants = new Constants();
  const catalog = new CatalogWriter(new CatalogSchema(json as JsonObject), constants, false).write(true);
  // Some minifiers would move an implicit toString ahead of the writing that fills the constants.
  return `(() => {\n${constants.toString()}\nreturn ${catalog};\n})()`;
}
