import { BASIC_CATALOG_ID, CatalogSchema, inBasicCatalog, type CompiledCatalog, type JsonObject } from '../../core.js';
import type { Vocabulary, Word } from './vocabulary.js';

const NOTATION = `You can show UI. Write it in A2UI Express between <a2ui> and </a2ui>; text outside the tags is chat.
It is drawn as you write, so put surface() first, then root, then components from top to bottom, and data last.
One statement a line; it may span lines inside brackets. Names may be used before they are defined.
surface("id")  starts a surface, replacing one of that id. It needs a component named root.
surface("id", update=true)  changes one that is showing. Send only what changed; data alone is best.
deleteSurface("id")
name = Component(a, b, key=c)  defines a component. Arguments go in the order listed, or by name; _ skips one.
$/path = value  sets data: "text", 1.5, true, null, [a, b] or {key: value}.
A child is a name or a nested component. Children are a list, or _template($/list, child) for one child per item.
$/a/b binds to data, and $a to a field of a template's item. Bind each input's value, and set it.
An action is Event("name", {key: $/path}), which comes back to you with those values, or a function call.
checks=[?name(arguments, "message")] tests an input's own value; start with a path to test another.
accessibility={label: "…"} fits any component. r"…" is a raw string, and """…""" spans lines.
Below, ? marks an optional argument, and ~ one that also takes a path or a function call.`;

const EXAMPLE = `Example:
<a2ui>
surface("signup")
root = Card(Column([Text("## Sign up"), price, email, terms, send]))
price = Text(formatString("Only \${formatCurrency(value: \${/price}, currency: 'EUR')} a month"))
email = TextField("Email", $/email, checks=[?email("Check the address")])
terms = CheckBox("I accept the terms", $/terms)
send = Button(Text("Send"), "primary", Event("signup", {email: $/email}),
  checks=[?email($/email, "Give your email"), {condition: $/terms, message: "Tick the box"}])
$/price = 9.5; $/email = ""; $/terms = false
</a2ui>`;

/** Most components have this, so its type and note are given once. */
const WEIGHT = 'weight';

const COMMON_NAMES: Record<string, string> = {
  string: '~string',
  number: '~number',
  boolean: '~boolean',
  list: '~[string]',
  value: '~any',
  binding: '$path',
};

const RULES = ['minimum', 'maximum', 'minItems', 'maxItems', 'pattern', 'format'];

/** No model writes an empty list where items are needed, or twenty where a few will do. */
const goesWithoutSaying = (rule: string, value: unknown) =>
  (rule === 'minItems' && value === 1) || (rule === 'maxItems' && Number(value) >= 20);

const oneLine = (text: unknown) =>
  String(text ?? '')
    .replace(/\s+/g, ' ')
    .trim();

/** Writes the signatures of one catalog. */
class Signatures {
  #schema: CatalogSchema;
  #allows: (property: string, value: unknown) => boolean;
  /** The notes of shared definitions, which are given once. */
  #told = new Set<JsonObject | string>();

  constructor({ source, catalogId }: CompiledCatalog, { spelling }: Vocabulary) {
    if (!source) throw new Error(`The catalog ${catalogId} was compiled without its JSON. Pass the JSON instead.`);
    this.#schema = new CatalogSchema(source);
    this.#allows = (property, value) =>
      catalogId !== BASIC_CATALOG_ID || inBasicCatalog(spelling.dialect.family, property, value);
  }

  lines(kind: 'components' | 'functions', words: Map<string, Word>): string[] {
    return this.#schema[kind].flatMap(([name, schema]) => {
      const word = words.get(name);
      if (word?.catalog.source !== this.#schema.json) return [];
      const { properties } = this.#schema.members(kind === 'functions' ? schema.args : schema, name);
      const { parameters, positional, shape } = word;
      const list = parameters.map((key, index) => {
        const isOptional = !shape.required?.includes(key);
        if (key === WEIGHT && isOptional && this.#told.has(WEIGHT)) return `${WEIGHT}?`;
        const sign = index < positional ? ':' : '=';
        return `${key}${isOptional ? '?' : ''}${sign} ${this.#type(properties[key], key, [])}`;
      });
      if (parameters.includes(WEIGHT)) this.#told.add(WEIGHT);
      if (shape.props?.['@checks']) list.push('checks?');
      const notes = [
        oneLine(schema.description),
        ...(['allowedParents', 'allowedChildren'] as const).map((key) =>
          Array.isArray(schema[key]) && schema[key].length
            ? `${key === 'allowedParents' ? 'Only inside' : 'Holds only'}: ${schema[key].join(', ')}.`
            : '',
        ),
        /^(agentOnly|rendererOrAgent)$/.test(String(schema.allowedCallers)) ? 'You may call it as a statement.' : '',
      ];
      const result =
        kind === 'functions' && schema.returnType
          ? ` -> ${String(schema.returnType).replace('validationResult', 'check')}`
          : '';
      return [[`${name}(${list.join(', ')})${result}`, ...notes].filter(Boolean).join(' ')];
    });
  }

  #type(schema: unknown, key: string, above: JsonObject[]): string {
    const parts = this.#schema.parts(schema, key);
    if (parts.some((part) => above.includes(part))) return 'same';
    const merged = Object.assign({}, ...parts) as JsonObject;
    const inner = (other: unknown, name = key) => this.#type(other, name, [...above, ...parts]);
    const kind = parts.map((part) => this.#schema.common(part)?.kind).find(Boolean);
    const options = (merged.oneOf ?? merged.anyOf) as unknown[] | undefined;
    const values = ('const' in merged ? [merged.const] : merged.enum) as unknown[] | undefined;
    let type: string;
    if (kind) type = COMMON_NAMES[kind] ?? kind;
    else if (values)
      type = values
        .filter((value) => this.#allows(key, value))
        .map((value) => JSON.stringify(value))
        .join('|');
    else if (merged.properties) {
      const { properties, required } = this.#schema.members(schema, key);
      const fields = Object.entries(properties).map(
        ([name, field]) => `${name}${required.includes(name) ? '' : '?'}: ${inner(field, name)}`,
      );
      type = `{${fields.join(', ')}}`;
    } else if (options) type = [...new Set(options.map((option) => inner(option)))].join('|');
    else if (merged.type === 'array') type = `[${inner(merged.items)}]`;
    else type = [merged.type ?? 'any'].flat().join('|');

    const rules = RULES.filter((rule) => rule in merged && !goesWithoutSaying(rule, merged[rule]));
    const described = parts.findLast((part) => part.description);
    const notes = rules.map((rule) => `${rule} ${merged[rule]}`);
    if (described && !this.#told.has(described)) notes.unshift(oneLine(described.description).replace(/\.$/, ''));
    if (described) this.#told.add(described);
    return notes.length ? `${type} /* ${notes.join('; ')} */` : type;
  }
}

/** The instructions for a model: the notation, then a signature for each component, macro and function. */
export function describeVocabulary(vocabulary: Vocabulary): string {
  const { components, functions, catalogs } = vocabulary;
  const macros = [...components.values()].filter((word) => word.macro).map((word) => word.catalog);
  const list = (title: string, from: CompiledCatalog[], kind: 'components' | 'functions') => {
    const lines = from.flatMap((catalog) =>
      new Signatures(catalog, vocabulary).lines(kind, kind === 'functions' ? functions : components),
    );
    return lines.length ? [title, ...lines].join('\n') : '';
  };
  return [
    NOTATION,
    catalogs[0].catalogId === BASIC_CATALOG_ID && EXAMPLE,
    list('Components:', catalogs, 'components'),
    list('Components that the server fills with real data. Prefer them where they fit:', macros, 'components'),
    list('Functions:', catalogs, 'functions'),
    ...catalogs.map(({ source }) => source?.instructions),
  ]
    .filter(Boolean)
    .join('\n\n');
}
