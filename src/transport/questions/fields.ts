/** The properties of a JSON Schema as inputs of the basic catalog, and the inputs' values back as JSON. */
import { defined, isObject, tryJson, type JsonObject } from '../../protocol/json.js';

export interface Schema {
  type?: string | string[];
  title?: string;
  description?: string;
  default?: unknown;
  format?: string;
  pattern?: string;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  const?: unknown;
  enum?: unknown[];
  enumNames?: string[];
  oneOf?: Schema[];
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

interface Choice {
  label: string;
  value: unknown;
}

/** `lane_number` and `laneNumber` give "Lane number". */
export function humanise(name: string): string {
  const words = name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(/[_-]+/g, ' ');
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

/** Python writes an optional field as a choice between its schema and null. */
function withoutNull(schema: Schema): Schema {
  const branches = schema.anyOf?.filter(({ type }) => type !== 'null');
  const only = branches?.length === 1 && !('const' in branches[0]) ? branches[0] : {};
  const merged = { ...only, ...schema };
  return { ...merged, type: [merged.type].flat().find((type) => type !== 'null') };
}

function choicesOf({ enum: values, enumNames, oneOf, anyOf }: Schema = {}): Choice[] {
  if (values) return values.map((value, index) => ({ value, label: enumNames?.[index] ?? String(value) }));
  const constants = (oneOf ?? anyOf ?? []).filter((branch) => 'const' in branch);
  return constants.map(({ const: value, title }) => ({ value, label: title ?? String(value) }));
}

const call = (name: string, args: JsonObject) => ({ '@call': name, args: defined(args) });

/** One property of the answer. */
export class Field {
  readonly label: string;
  readonly schema: Schema;
  #choices: Choice[];

  /** `id` names both its component and its place in the data model. */
  constructor(
    readonly id: string,
    readonly name: string,
    schema: Schema,
    readonly isRequired: boolean,
  ) {
    this.schema = withoutNull(schema);
    this.label = this.schema.title ?? humanise(name);
    this.#choices = choicesOf(this.#isList ? this.schema.items : this.schema);
  }

  get #isList(): boolean {
    return this.schema.type === 'array';
  }

  get #isNumber(): boolean {
    return this.schema.type === 'number' || this.schema.type === 'integer';
  }

  /** No input fits it, so it is typed as JSON. */
  get isStructured(): boolean {
    return !this.#choices.length && (this.#isList || this.schema.type === 'object');
  }

  get isSecret(): boolean {
    return this.schema.format === 'password';
  }

  get initialValue(): unknown {
    const given = this.schema.default ?? undefined;
    if (this.#choices.length) {
      const chosen: unknown[] = [given].flat();
      return this.#choices.flatMap(({ value }, index) => (chosen.includes(value) ? String(index) : []));
    }
    if (this.schema.type === 'boolean') return given === true;
    return typeof given === 'object' ? JSON.stringify(given) : String(given ?? '');
  }

  get component(): JsonObject {
    return { id: this.id, label: this.label, value: this.#binding, '@checks': this.checks, ...this.#input };
  }

  get #binding(): JsonObject {
    return { '@path': `/fields/${this.id}` };
  }

  get #input(): JsonObject {
    const { type, format } = this.schema;
    if (this.#choices.length) {
      const options = this.#choices.map(({ label }, index) => ({ label, value: String(index) }));
      return { component: 'ChoicePicker', options, variant: this.#isList ? 'multipleSelection' : 'mutuallyExclusive' };
    }
    if (type === 'boolean') return { component: 'CheckBox' };
    if (format === 'date' || format === 'date-time')
      return { component: 'DateTimeInput', enableDate: true, enableTime: format === 'date-time' };
    if (this.#isNumber) return { component: 'TextField', variant: 'number' };
    if (this.isSecret) return { component: 'TextField', variant: 'obscured' };
    return { component: 'TextField', variant: this.isStructured ? 'longText' : 'shortText' };
  }

  get checks(): JsonObject[] {
    if (this.schema.type === 'boolean') return [];
    const given = call('required', { value: this.#binding });
    const conditions = this.isRequired
      ? [given, ...this.#rules]
      : this.#rules.map((rule) => call('or', { values: [call('not', { value: given }), rule] }));
    return conditions.map((condition) => ({ condition }));
  }

  /** What must hold of a value that is given. */
  get #rules(): JsonObject[] {
    const { type, format, pattern, minimum, maximum, minItems, maxItems } = this.schema;
    const { minLength: min = minItems, maxLength: max = maxItems } = this.schema;
    const value = this.#binding;
    const isTyped = !this.#choices.length;
    const rules = [];
    const isBounded = minimum !== undefined || maximum !== undefined;
    if (isTyped && isBounded) rules.push(call('numeric', { value, min: minimum, max: maximum }));
    if (isTyped && type === 'integer') rules.push(call('regex', { value, pattern: '^-?\\d+$' }));
    if (isTyped && type === 'number') rules.push(call('regex', { value, pattern: '^-?\\d*\\.?\\d+$' }));
    if (isTyped && pattern) rules.push(call('regex', { value, pattern }));
    if (format === 'email') rules.push(call('email', { value }));
    if (min !== undefined || max !== undefined) rules.push(call('length', { value, min, max }));
    return rules;
  }

  #chosen(input: unknown): Choice[] {
    return this.#choices.filter((_, index) => [input].flat().includes(String(index)));
  }

  /** The JSON for what the input holds; undefined if it is empty. */
  read(input: unknown): unknown {
    if (this.#choices.length) {
      const values = this.#chosen(input).map(({ value }) => value);
      return this.#isList && values.length ? values : values[0];
    }
    if (this.schema.type === 'boolean') return input === true;
    const text = String(input ?? '');
    if (!text) return;
    if (this.#isNumber) return Number(text);
    if (this.schema.format === 'date-time') return new Date(text).toJSON();
    return this.isStructured ? (tryJson(text) ?? text) : text;
  }

  /** What the input holds, as the user reads it. */
  describe(input: unknown): string {
    if (this.schema.type === 'boolean') return input === true ? '✓' : '';
    if (!this.#choices.length) return String(input ?? '');
    return this.#chosen(input)
      .map(({ label }) => label)
      .join(', ');
  }
}

export function fieldsOf({ properties, required }: Schema = {}): Field[] {
  return Object.entries(properties ?? {})
    .filter(([, schema]) => isObject(schema))
    .map(([name, schema], index) => new Field(`field${index}`, name, schema, required?.includes(name) ?? false))
    .filter((field) => field.isRequired || !field.isStructured);
}
