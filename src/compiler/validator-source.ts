import { _, Ajv2020, type CodeKeywordDefinition } from 'ajv/dist/2020.js';
import standalone from 'ajv/dist/standalone/index.js';
import { catalogError } from '../catalog/catalog-error.js';
import { isObject, mapValues, type JsonObject } from '../protocol/json.js';
import { isDynamic } from '../protocol/shape.js';
import { print, type Code, type Constants } from './print.js';
import type { CatalogSchema } from './schema.js';

/** The keywords that constrain a value, by what they hold. All others are annotations. */
const DATA =
  /^(type|const|enum|required|dependentRequired|pattern|multipleOf|uniqueItems|nullable|m(in|ax)(imum|Length|Items|Contains|Properties)|exclusiveM(in|ax)imum)$/;
const SCHEMAS =
  /^((all|any|one)Of|not|if|then|else|items|prefixItems|contains|propertyNames|additionalProperties|unevaluated(Items|Properties))$/;
const MAPS = /^(properties|patternProperties|dependentSchemas)$/;

/** An object passes only if it is a binding or a call. */
const EXPRESSION = { if: { type: 'object' }, then: { anyOf: [{ required: ['@path'] }, { required: ['@call'] }] } };

/** Ajv's code asks for two small helpers. They are written out, so that a compiled catalog needs no import. */
const HELPERS: Record<string, string> = {
  ucs2length: '(text) => [...text].length',
  equal:
    'function same(a, b) { return a === b || (!!a && !!b && typeof a === "object" && Array.isArray(a) === Array.isArray(b) && ' +
    'Object.keys(a).length === Object.keys(b).length && Object.keys(a).every((key) => same(a[key], b[key]))); }',
};

/** Ajv's own `enum` compares deeply, which strings and numbers don't need. */
const PLAIN_ENUM: CodeKeywordDefinition = {
  keyword: 'enum',
  error: { message: '', params: ({ schemaCode }) => _`{allowedValues: ${schemaCode}}` },
  code: (context) => context.pass(_`${context.schemaCode}.includes(${context.data})`),
};

let metaValidator: Ajv2020 | undefined;

export function assertJsonSchema({ $schema, ...schema }: JsonObject, where: string): void {
  metaValidator ??= new Ajv2020({ strict: false, validateFormats: false });
  if (metaValidator.validateSchema(schema)) return;
  const [{ instancePath, message }] = metaValidator.errors!;
  throw catalogError(where, `this is not valid JSON Schema: "${instancePath.slice(1)}" ${message}.`);
}

/** Takes out of Ajv's module what the renderer never reads. Each pattern has a quote, so no string can match it. */
const trim = (code: string) =>
  code
    .replace(/,schemaPath:"(?:[^"\\]|\\.)*"/g, '')
    .replaceAll(
      '{instancePath="", parentData, parentDataProperty, rootData=data}={}',
      code.includes('rootData}') ? '$&' : '{instancePath=""}={}',
    )
    .replace(/require\("ajv\/dist\/runtime\/(\w+)"\)\.default/g, (_, name: string) => HELPERS[name]);

/** Turns schemas into Ajv standalone code. Schemas that differ only in their values, as enums do, share the code. */
export class ValidatorSource {
  #catalog: CatalogSchema;
  #constants: Constants;
  #known = new Map<string, Code>();
  #names = new Map<JsonObject, string>();
  /** What `$ref`s point to, rewritten. */
  #definitions = new Map<string, unknown>();

  constructor(catalog: CatalogSchema, constants: Constants) {
    this.#catalog = catalog;
    this.#constants = constants;
  }

  /** One validator for all of `schemas`; undefined if they allow anything. */
  add(schemas: JsonObject[], where: string): Code | undefined {
    const allOf = schemas
      .map((each) => this.#rewrite(each, where) as JsonObject)
      .filter((each) => print(each) !== '{}');
    if (!allOf.length) return;
    const schema = allOf.length > 1 ? { allOf } : allOf[0];
    const key = JSON.stringify(schema);
    try {
      if (!this.#known.has(key)) this.#known.set(key, this.#generate(schema, key));
    } catch (error) {
      throw catalogError(where, `${(error as Error).message}.`);
    }
    return this.#known.get(key);
  }

  #generate(schema: JsonObject, json: string): Code {
    // A fresh Ajv numbers its variables from the start, so equal code is equal text.
    const ajv = new Ajv2020({
      meta: false,
      validateSchema: false,
      strict: false,
      messages: false,
      code: { source: true, esm: true },
    });
    const definitions = json.includes('"$ref"') ? [...this.#definitions] : [];
    // Tracking what was evaluated triples the code, so it is on only where it is needed.
    const unevaluated = (json + JSON.stringify(definitions)).includes('"unevaluated');
    Object.assign(ajv.opts, { dynamicRef: false, unevaluated });
    ajv.removeKeyword('enum').addKeyword(PLAIN_ENUM);
    for (const [name, definition] of definitions) ajv.addSchema(definition as JsonObject, name);

    const module = (standalone as unknown as { default: typeof standalone.default }).default(ajv, ajv.compile(schema));
    const [header, name] = /^.*?export default (\w+);/.exec(module)!;
    const body = module.slice(header.length);
    const [, variable] = /^const (schema\d+) = /.exec(body) ?? [];
    const declaration = `const ${variable} = ${json};`;
    const rest = body.slice(declaration.length);
    const shared = body.startsWith(declaration) && 'enum' in schema;
    const make = this.#constants.add(
      'make',
      `(${shared ? variable : ''}) => {${trim(shared ? rest : body)} return ${name};}`,
    );
    return this.#constants.add('check', `${make.text}(${shared ? print(schema) : ''})`);
  }

  #rewrite(schema: unknown, where: string): unknown {
    if (Array.isArray(schema)) return schema.map((item) => this.#rewrite(item, where));
    if (!isObject(schema)) return schema;
    const result: JsonObject = {};
    const also: unknown[] = [];
    for (const [keyword, value] of Object.entries(schema)) {
      if (keyword === 'anyOf' || keyword === 'oneOf') {
        // Branches overlap once common types take any object and formats go unchecked, so one match must do.
        const overlap = /"(\$ref|format)"/.test(JSON.stringify(value));
        also.push({ [overlap ? 'anyOf' : keyword]: (value as unknown[]).map((item) => this.#branch(item, where)) });
      } else if (keyword === 'enum' && (value as unknown[]).some((item) => item && typeof item === 'object'))
        also.push({ anyOf: (value as unknown[]).map((item) => ({ const: item })) });
      else if (DATA.test(keyword)) result[keyword] = value;
      else if (SCHEMAS.test(keyword)) result[keyword] = this.#rewrite(value, where);
      else if (MAPS.test(keyword))
        result[keyword] = mapValues(value as JsonObject, (item) => this.#rewrite(item, where));
    }
    if ((result.enum as unknown[])?.every((item) => typeof item === result.type)) delete result.type;
    const common = this.#catalog.common(schema);
    const target = this.#catalog.target(schema, where);
    if (common) also.push(common.schema);
    if (target) result.$ref = this.#define(target, where);
    if (also.length === 1 && !Object.keys(result).length) return also[0];
    return also.length ? { ...result, allOf: [...also, ...((result.allOf ?? []) as unknown[])] } : result;
  }

  /** Elsewhere the plan tells a binding from a stray object. In a union only the validator can. */
  #branch(schema: unknown, where: string): unknown {
    const dynamic = this.#catalog.parts(schema, where).some((part) => {
      const kind = this.#catalog.common(part)?.kind;
      return isDynamic(kind) && kind !== 'value' && kind !== 'binding';
    });
    const rewritten = this.#rewrite(schema, where);
    return dynamic ? { allOf: [rewritten, EXPRESSION] } : rewritten;
  }

  #define(target: JsonObject, where: string): string {
    let name = this.#names.get(target);
    if (!name) {
      assertJsonSchema(target, where);
      this.#names.set(target, (name = `definition${this.#names.size}`));
      this.#definitions.set(name, this.#rewrite(target, where));
    }
    return name;
  }
}
