/** Checks what an app sends against a JSON Schema from the agent. Neither is trusted, so the work is bounded. */
import { dereference, format, validate, type Schema } from '@cfworker/json-schema';
import { matches } from '../../catalogs/basic/functions/regex.js';
import { escapeSegment } from '../api.js';
import { changedPart, type Edit } from './changed-part.js';

const MAX_STEPS = 1_000_000;
/** What applying one subschema to one value costs. A state of a pattern costs 1. */
const SUBSCHEMA_STEPS = 10;
const PATTERN_FORMAT = 'a2ui-pattern-';

type Spend = (steps: number) => void;

/**
 * The validator gives patterns to the browser's regular expressions, which may never finish. So each becomes a format
 * that our own matcher decides, under `name`. The schema's own formats are only notes, as JSON Schema says.
 */
function tame(schema: Schema, name: string, spend: Spend): void {
  const { pattern, type } = schema;
  if (schema.patternProperties) throw new Error('"patternProperties" is not supported.');
  delete schema.pattern;
  delete schema.format;
  if (pattern !== undefined) {
    schema.format = name;
    format[name] = (text) => matches(String(pattern), text, { spend });
  }
  // The validator reads this once each time that it applies the schema.
  Object.defineProperty(schema, 'type', {
    get() {
      spend(SUBSCHEMA_STEPS);
      return type;
    },
  });
}

/** Why the value does not fit the schema; undefined if it does. After an `edit`, only what that can spoil is checked. */
export function faultIn(value: unknown, agentsSchema: object, edit?: Edit): string | undefined {
  let steps = 0;
  const spend = (more: number) => {
    if ((steps += more) > MAX_STEPS) throw new Error('it takes too long to check.');
  };
  try {
    const schema = structuredClone(agentsSchema) as Schema;
    const lookup = dereference(schema);
    const subschemas = [...new Set(Object.values(lookup))].filter((each) => typeof each === 'object');
    subschemas.forEach((each, i) => tame(each, PATTERN_FORMAT + i, spend));
    const part = changedPart({ value, schema, path: [] }, lookup, edit);
    const { valid, errors } = validate(part.value, part.schema, '2020-12', lookup);
    if (valid) return undefined;
    const { instanceLocation, error } = errors[errors.length - 1];
    const location = ['#', ...part.path.map(escapeSegment)].join('/') + instanceLocation.slice(1);
    return `${location}: ${error.includes(PATTERN_FORMAT) ? 'String does not match its pattern.' : error}`;
  } catch (error) {
    return `the schema cannot be used: ${(error as Error).message}`;
  } finally {
    for (const name in format) if (name.startsWith(PATTERN_FORMAT)) delete format[name];
  }
}
