/** Before 1.0 a surface has one catalog, so several are written as one, in the form that v0.9 tools read. */
import { inBasicCatalog } from '../src/protocol/basic-dialects.js';
import { mapValues, type JsonObject } from '../src/protocol/json.js';

interface Schema extends JsonObject {
  properties: Record<string, JsonObject>;
  allOf?: JsonObject[];
}

export interface CatalogJson {
  instructions?: string;
  components: Record<string, Schema>;
  functions?: Record<string, Schema>;
  $defs: JsonObject;
}

const COMMON = 'https://a2ui.org/specification/v0_9/common_types.json#/$defs/';

const withOlderTypes = (catalog: CatalogJson): CatalogJson =>
  JSON.parse(
    JSON.stringify(catalog)
      .replaceAll('common_types.json#/$defs/Child"', 'common_types.json#/$defs/ComponentId"')
      .replaceAll('common_types.json#/$defs/', COMMON),
  );

/** Our basic catalog is the union of every version's. */
function withoutLaterProperties(schema: Schema): Schema {
  const kept = Object.entries(schema.properties).filter(([name]) => inBasicCatalog('0.9', name));
  return { ...schema, properties: Object.fromEntries(kept) };
}

const olderComponent = (schema: Schema) => ({
  ...schema,
  allOf: [{ $ref: `${COMMON}ComponentCommon` }, ...(schema.allOf ?? [])],
  unevaluatedProperties: false,
});

/** In v0.9 a DynamicValue can't be a literal object, which is what `append` usually gets. */
function allowingObjects(args: Schema): Schema {
  const widen = (schema: JsonObject) =>
    schema.$ref === `${COMMON}DynamicValue` ? { anyOf: [schema, { type: 'object' }] } : schema;
  return { ...args, properties: mapValues(args.properties, widen) };
}

function olderFunction({ returnType, requiresUserActivation, properties, ...schema }: Schema, name: string) {
  const result = returnType === 'validationResult' ? 'boolean' : returnType;
  return {
    ...schema,
    properties: {
      call: { const: name },
      args: allowingObjects(properties.args as Schema),
      // A call names the type that its place needs, and such a function can give any.
      returnType: result === 'any' ? { type: 'string' } : { const: result },
    },
    required: ['call', 'args'],
    unevaluatedProperties: false,
  };
}

const anyOf = (kind: string, schemas: object) => ({
  oneOf: Object.keys(schemas).map((name) => ({ $ref: `#/${kind}/${name}` })),
});

export function combineCatalogs(basic: CatalogJson, ...others: CatalogJson[]): JsonObject {
  const olderBasic = { ...basic, components: mapValues(basic.components, withoutLaterProperties) };
  const catalogs = [olderBasic, ...others].map(withOlderTypes);
  const merge = (key: 'components' | 'functions' | '$defs') => Object.assign({}, ...catalogs.map((each) => each[key]));
  const components = mapValues(merge('components'), olderComponent);
  const functions = mapValues(merge('functions'), olderFunction);
  return {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    catalogId: 'urn:a2ui-surface:combined:v1',
    protocolVersion: 'v0.9',
    title: 'Combined catalog',
    description: 'The basic, extended and file upload catalogs as one, for agents that speak v0.9.',
    instructions: catalogs.flatMap(({ instructions }) => instructions ?? []).join(' '),
    components,
    functions,
    $defs: {
      ...merge('$defs'),
      theme: { type: 'object', properties: { primaryColor: { type: 'string', pattern: '^#[0-9a-fA-F]{6}$' } } },
      anyComponent: anyOf('components', components),
      anyFunction: anyOf('functions', functions),
    },
  };
}
