import type { Schema } from '@cfworker/json-schema';
import { isIndex, isObject, own, step, type Path } from '../api.js';

/** A write at `path` inside a value, which was `before`. */
export interface Edit {
  before: unknown;
  path: Path;
}

/** A value, where it is in the whole, and the schema that it has to fit. */
interface Part {
  value: unknown;
  schema: Schema | boolean;
  path: Path;
}

type Lookup = Record<string, Schema | boolean>;

const NOTES = ['$schema', '$id', '$defs', 'definitions', '$comment', 'title', 'description', 'default', 'examples'];
/** Under these keywords each member of a list or an object is judged by itself, and one more does no harm. */
const OPEN = [...NOTES, 'type', 'items', 'properties', 'additionalProperties', 'required', 'minItems', 'minProperties'];
/** These mind only which members there are. */
const CLOSED = [...OPEN, 'maxItems', 'maxProperties', 'propertyNames'];

const hasOnly = (schema: Schema, keywords: string[]) => Object.keys(schema).every((key) => keywords.includes(key));

/** A schema that is only a reference stands for its target. */
function resolve(schema: Schema | boolean, lookup: Lookup): Schema | boolean {
  const isReference = typeof schema === 'object' && schema.$ref !== undefined && hasOnly(schema, [...NOTES, '$ref']);
  return isReference ? (lookup[schema.__absolute_ref__ ?? ''] ?? schema) : schema;
}

/** The schema of one member, if a write to that can't spoil its container in any other way. */
function memberSchema(schema: Schema, container: unknown, key: string): Schema | boolean | undefined {
  const isList = Array.isArray(container);
  const isInRange = isList ? isIndex(key) && Number(key) <= container.length : isObject(container);
  const isNew = step(container, key) === undefined;
  if (!isInRange || !hasOnly(schema, isNew ? OPEN : CLOSED)) return;
  const type = isList ? 'array' : 'object';
  if (![schema.type ?? type].flat().includes(type)) return;
  if (isList) return Array.isArray(schema.items) ? undefined : (schema.items ?? true);
  return own(schema.properties, key) ?? schema.additionalProperties ?? true;
}

/** The smallest part that must fit its schema for a whole that fitted before an edit to fit after it. */
export function changedPart(whole: Part, lookup: Lookup, edit?: Edit): Part {
  let part = whole;
  let before = edit?.before;
  for (const key of edit?.path ?? []) {
    const container = resolve(part.schema, lookup);
    const schema = typeof container === 'object' ? memberSchema(container, before, key) : undefined;
    const value = step(part.value, key);
    if (schema === undefined || value === undefined) break;
    part = { value, schema, path: [...part.path, key] };
    before = step(before, key);
  }
  return part;
}
