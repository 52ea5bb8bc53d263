import { Ajv2020 } from 'ajv/dist/2020.js';
import standalone from 'ajv/dist/standalone/index.js';
import { isObject, mapValues, type JsonObject } from '../protocol/json.js';
import { catalogError } from './catalog-error.js';
import type { CatalogSchema } from './schema.js';

const ANNOTATIONS =
  /^(description|title|default|examples|deprecated|format|metadata|discriminator|\$(id|schema|comment|defs)|x-.*)$/;
const MAPS = /^(properties|patternProperties|dependentSchemas)$/;
const DATA = /^(const|enum|required|dependentRequired|type)$/;

/** Ajv's code asks for two small helpers. They are written out, so that a compiled catalog needs no import. */
const HELPERS: Record<string, string> = {
  ucs2length: '((text) => [...text].length)',
  equal:
    '(function same(a, b) { return a === b || (!!a && !!b && typeof a === "object" && a.constructor === b.constructor && ' +
    'Object.keys(a).length === Object.keys(b).length && Object.keys(a).every((key) => same(a[key], b[key]))); })',
};

/** Turns schemas into Ajv standalone code. Equal schemas share one validator. */
export class ValidatorSource {
  #catalog: CatalogSchema;
  #ajv = new Ajv2020({
    strict: false,
    messages: false,
    validateFormats: false,
    ownProperties: false,
    loopEnum: 1,
    code: { source: true, esm: true },
  });
  #names = new Map<string, string>();
  #targets = new Map<JsonObject, string>();
  #unevaluated = false;

  constructor(catalog: CatalogSchema) {
    this.#catalog = catalog;
    this.#ajv.validateSchema({});
  }

  /** The name of the validator for a schema; undefined if it allows anything. */
  add(schema: JsonObject, where: string): string | undefined {
    const internal = this.#rewrite(schema, where) as JsonObject;
    const key = JSON.stringify(internal);
    if (key === '{}') return;
    let name = this.#names.get(key);
    if (!name) {
      this.#names.set(key, (name = `check${this.#names.size}`));
      this.#register(internal, name, where);
      // Tracking what was evaluated triples the code, so it is on only for a catalog that needs it.
      Object.assign(this.#ajv.opts, { dynamicRef: false, unevaluated: this.#unevaluated });
      try {
        this.#ajv.getSchema(name);
      } catch (error) {
        throw catalogError(where, (error as Error).message);
      }
    }
    return name;
  }

  #register(schema: JsonObject, name: string, where: string): void {
    if (!this.#ajv.validateSchema(schema)) {
      const [{ instancePath, keyword }] = this.#ajv.errors!;
      throw catalogError(where, `the schema's "${instancePath.slice(1) || keyword}" is not valid JSON Schema.`);
    }
    this.#ajv.addSchema(schema, name);
  }

  #rewrite(schema: unknown, where: string): unknown {
    if (Array.isArray(schema)) return schema.map((item) => this.#rewrite(item, where));
    if (!isObject(schema)) return schema;
    const result: JsonObject = {};
    for (const [keyword, value] of Object.entries(schema)) {
      if (keyword === '$ref' || ANNOTATIONS.test(keyword)) continue;
      this.#unevaluated ||= keyword.startsWith('unevaluated');
      // The common types overlap here, as each takes any object, so one match among them must be enough.
      const loosened = keyword === 'oneOf' && !schema.anyOf && JSON.stringify(value).includes('"$ref"');
      result[loosened ? 'anyOf' : keyword] = DATA.test(keyword)
        ? value
        : MAPS.test(keyword) && isObject(value)
          ? mapValues(value, (item) => this.#rewrite(item, where))
          : this.#rewrite(value, where);
    }
    const common = this.#catalog.common(schema);
    const target = this.#catalog.target(schema, where);
    if (common) return Object.keys(result).length ? { allOf: [common.schema, result] } : common.schema;
    return target ? { ...result, $ref: this.#define(target, where) } : result;
  }

  #define(target: JsonObject, where: string): string {
    let name = this.#targets.get(target);
    if (!name) {
      this.#targets.set(target, (name = `definition${this.#targets.size}`));
      this.#register(this.#rewrite(target, where) as JsonObject, name, where);
    }
    return name;
  }

  /** Statements that declare every validator. */
  toString(): string {
    const generate = (standalone as unknown as { default: typeof standalone.default }).default;
    return generate(this.#ajv, Object.fromEntries([...this.#names.values()].map((name) => [name, name])))
      .replace('"use strict";', '')
      .replace(/export (const check\d+ = validate\d+;)/g, '$1')
      .replace(/,schemaPath:"(?:[^"\\]|\\.)*"/g, '')
      .replace(/require\("ajv\/dist\/runtime\/(\w+)"\)\.default/g, (_, name: string) => HELPERS[name]);
  }
}
