/** Reads a v0.8 catalog as a v0.9 one, in step with how `LegacyReader` reads the messages for it. */
import { isObject, mapValues, own, type JsonObject } from '../protocol/json.js';
import { basicTypeOf, holdsAction, isRenamedProperty } from '../protocol/legacy-components.js';
import { BASIC_CATALOG_ID, dialectOf } from '../protocol/versions.js';
import { BASIC } from './basic-link.js';

/** v0.8 has no common types, so each catalog spells out its bindings and lists of children. */
const LEGACY_WRAPPER = /"(literal(String|Number|Boolean|Array|Object)|explicitList)":/;
const DYNAMIC_TYPES: Record<string, string> = {
  literalString: 'DynamicString',
  literalNumber: 'DynamicNumber',
  literalBoolean: 'DynamicBoolean',
};

const common = (type: string) => ({ $ref: `common_types.json#/$defs/${type}` });
const basic = (type: string) => ({ $ref: `${BASIC_CATALOG_ID}#/components/${type}` });
const propertiesOf = (schema: unknown) => (isObject(schema) && isObject(schema.properties) ? schema.properties : {});

/** The common type that v0.8 means by this schema, if any. `name` is that of its property. */
function commonTypeOf(schema: JsonObject, name: string): string | undefined {
  const keys = Object.keys(propertiesOf(schema));
  const literals = keys.filter((key) => key.startsWith('literal'));
  if (literals.length === 1) return own(DYNAMIC_TYPES, literals[0]) ?? 'DynamicValue';
  if (literals.length || keys.join() === 'path') return 'DynamicValue';
  if (keys.includes('explicitList') || (name === 'children' && keys.includes('template'))) return 'ChildList';
  if (keys.includes('name') && holdsAction(name)) return 'Action';
  if (schema.type === 'string' && /^child$|Child$/.test(name)) return 'ComponentId';
}

function upgradeSchema(schema: unknown, name = ''): unknown {
  if (!isObject(schema)) return schema;
  const type = commonTypeOf(schema, name);
  if (type) return { ...common(type), ...(schema.description !== undefined && { description: schema.description }) };
  return {
    ...schema,
    ...(isObject(schema.properties) && { properties: mapValues(schema.properties, upgradeSchema) }),
    ...(isObject(schema.items) && { items: upgradeSchema(schema.items) }),
  };
}

function isStandard(name: string, schema: unknown): boolean {
  const original = own(BASIC.components as JsonObject, basicTypeOf(name));
  const keys = Object.keys(propertiesOf(schema));
  const isKnown = (key: string) => isRenamedProperty(key) || Object.hasOwn(propertiesOf(original), key);
  return !!original && keys.length > 0 && keys.every(isKnown);
}

function upgradeComponent([name, schema]: [string, unknown]): [string, unknown][] {
  if (name === '$ref' || name === 'allOf') return [[name, schema]];
  if (isStandard(name, schema)) {
    // A TextField for a date is read as a DateTimeInput.
    const types = name === 'TextField' ? [name, 'DateTimeInput'] : [basicTypeOf(name)];
    return types.map((type) => [type, basic(type)]);
  }
  if (!isObject(schema)) return [[name, schema]];
  // In v0.8 every component takes a weight.
  return [
    [
      name,
      { ...schema, properties: { ...mapValues(propertiesOf(schema), upgradeSchema), weight: { type: 'number' } } },
    ],
  ];
}

function isLegacy(json: JsonObject): boolean {
  if (json.protocolVersion !== undefined) return dialectOf(json.protocolVersion)?.legacy ?? false;
  const text = JSON.stringify(json);
  return !text.includes('common_types.json') && ('styles' in json || LEGACY_WRAPPER.test(text));
}

/** Any other catalog is returned as it is. The result declares no version, so it serves agents of every one. */
export function upgradeCatalog(json: JsonObject): JsonObject {
  if (!isObject(json.components) || !isLegacy(json)) return json;
  const { protocolVersion, styles, $defs, ...rest } = json;
  return {
    ...rest,
    components: Object.fromEntries(Object.entries(json.components).flatMap(upgradeComponent)),
    ...(isObject($defs) && { $defs: mapValues($defs, upgradeSchema) }),
  };
}
