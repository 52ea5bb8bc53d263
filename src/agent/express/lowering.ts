import {
  BASIC_CATALOG_ID,
  DEFAULT_LIMITS,
  inBasicCatalog,
  limitError,
  own,
  quote,
  type JsonObject,
  type Shape,
} from '../../core.js';
import { bind, builtIn } from './arguments.js';
import type { Call, Expression } from './parser.js';
import type { Vocabulary, Word } from './vocabulary.js';

const EVENT = builtIn('Event', 1, 'name', 'context', 'userMessage');
const TEMPLATE = builtIn('_template', 2, 'path', 'component');

/** Where the names of one surface are, and what may be spent on spelling them out. */
export interface Names {
  vocabulary: Vocabulary;
  variables: Map<string, Expression>;
  spend(characters: number): void;
}

/** Turns one statement's expression into wire JSON. Nested components come out flat, with ids made from its name. */
export class Lowering {
  readonly components: JsonObject[] = [];
  readonly macros: { id: string; word: Word; args: JsonObject }[] = [];
  /** The ids of the children that it names. */
  readonly references = new Set<string>();
  /** Names that it needs the values of, and that are not defined yet. */
  readonly missing = new Set<string>();
  /** The ids of the components that need one of those themselves. */
  readonly incomplete = new Set<string>();
  /** The component whose arguments are being lowered. */
  #within = '';
  #names: Names;
  #vocabulary: Vocabulary;
  #owner: string;
  #inline = 0;
  #depth = 0;

  constructor(names: Names, owner = '') {
    this.#names = names;
    this.#vocabulary = names.vocabulary;
    this.#owner = owner;
  }

  isComponent(expression?: Expression): boolean {
    return expression?.type === 'call' && this.#vocabulary.components.has(expression.name);
  }

  component({ name, args }: Call, id = `${this.#owner}__${++this.#inline}`): string {
    const { spelling, components } = this.#vocabulary;
    const word = components.get(name)!;
    const { shape, macro, catalog } = word;
    const isBasic = catalog.catalogId === BASIC_CATALOG_ID;
    const checkable = shape.props!['@checks'];
    // Those that only 1.0 has are hints, which an older client does without.
    const newer = Object.keys(shape.props!).filter(
      (key) => isBasic && !inBasicCatalog('0.9', key) && !word.parameters.includes(key),
    );
    const named = args.map((arg) => (arg.name || !this.#isChecks(arg.value) ? arg : { ...arg, name: 'checks' }));
    const checks = checkable ? named.filter((arg) => arg.name === 'checks') : [];
    const bound = bind(
      word,
      named.filter((arg) => !checkable || arg.name !== 'checks'),
      macro ? [] : ['accessibility', ...newer],
    );
    const outer = this.#within;
    this.#within = id;
    const props: JsonObject = {};
    for (const [key, value] of bound) {
      if (word.parameters.includes(key)) props[key] = this.value(value, shape.props![key]);
      else if (key === 'accessibility') props[spelling.key(key)] = this.value(value);
    }
    const rules = checks.flatMap(({ value }) => this.#items(value)).map((rule) => this.#rule(rule, bound.get('value')));
    if (rules.length) props[spelling.key('checks')] = rules;
    this.#within = outer;

    this.#names.spend(2 * id.length);
    const foreign = this.#vocabulary.foreignId(word);
    const component = { id, component: name, ...(foreign && { [spelling.key('catalogId')]: foreign }), ...props };
    if (macro) this.macros.push({ id, word, args: props });
    else this.components.push(isBasic && name === 'Text' ? spelling.heading(component) : component);
    return id;
  }

  /** A value for the data model, where nothing is evaluated. */
  data(expression: Expression): unknown {
    return this.#descend(expression, (found) => {
      if (found.type === 'literal') return found.value;
      if (found.type === 'list') return found.items.map((item) => this.data(item));
      if (found.type === 'map') return Object.fromEntries(found.entries.map(([key, item]) => [key, this.data(item)]));
      throw new Error('Data holds only strings, numbers, booleans, null, lists and maps.');
    });
  }

  value(expression: Expression, shape: Shape = {}): unknown {
    const { spelling } = this.#vocabulary;
    const { kind } = shape;
    const target = this.#resolve(expression);
    if (expression.type === 'name' && this.isComponent(target) && kind === 'children')
      return [this.#child(expression.name)];
    if (
      expression.type === 'name' &&
      (kind === 'child' ? !target || this.isComponent(target) : !kind && this.isComponent(target))
    )
      return this.#child(expression.name);
    return this.#descend(expression, (found) => {
      switch (found.type) {
        case 'literal':
          return kind === 'child' && typeof found.value === 'string' ? this.#child(found.value) : found.value;
        case 'path':
          return spelling.binding(found.path);
        case 'list': {
          if (kind === 'child') throw new Error('One component goes here, not a list. Wrap it in a Column or Row.');
          const items = kind === 'children' ? { kind: 'child' as const } : kind === 'value' ? shape : shape.items;
          return found.items.map((item) => this.value(item, items));
        }
        case 'map':
          if (kind === 'value' && !spelling.dialect.rich)
            throw new Error(
              'This client takes no map there. Give each value its own key, or bind to a map in the data.',
            );
          return Object.fromEntries(
            found.entries.map(([key, item]) =>
              kind === 'value'
                ? [spelling.literalKey(key), this.value(item, shape)]
                : [key, this.value(item, own(shape.props, key) ?? shape.rest)],
            ),
          );
        case 'call':
        case 'check':
          return this.#call(found, shape);
        default:
          throw new Error('"_" only skips an argument.');
      }
    });
  }

  /** Throws unless the name of a call means something. */
  recognise({ name }: Call): void {
    if (name !== EVENT.name && name !== TEMPLATE.name) this.#function(name);
  }

  functionCall({ name, args }: Call, catalogId?: string): JsonObject {
    const word = this.#function(name);
    const values = [...bind(word, args)].map(([key, value]) => [key, this.value(value, word.shape.props![key])]);
    return this.#vocabulary.spelling.call(
      name,
      Object.fromEntries(values),
      catalogId ?? this.#vocabulary.foreignId(word),
    );
  }

  #function(name: string): Word {
    const { functions, components, unusable, spelling } = this.#vocabulary;
    const word = functions.get(name);
    if (word) return word;
    const elsewhere = unusable.find((catalog) => own(catalog.components, name) ?? own(catalog.functions, name));
    const known = [...(/^\p{Lu}/u.test(name) ? components : functions).keys()].join(', ');
    const reason = elsewhere
      ? `${name} is in a catalog that this ${spelling.dialect.version} client lacks`
      : `There is no ${quote(name)}`;
    throw new Error(`${reason}. Use one of: ${known}.`);
  }

  #call(call: Call, { kind }: Shape): unknown {
    const { name, args } = call;
    if (this.#vocabulary.components.has(name)) {
      if (kind && kind !== 'child' && kind !== 'children')
        throw new Error(`${name} is a component, but ${kind === 'action' ? 'an Event' : 'a value'} goes there.`);
      return kind === 'children' ? [this.component(call)] : this.component(call);
    }
    if (name === EVENT.name) {
      if (kind !== 'action')
        throw new Error('That Event is not in the place of an action. Name its argument, as in action=Event(…).');
      const bound = bind(EVENT, args);
      const shapes: Record<string, Shape> = { context: { rest: { kind: 'value' } } };
      return this.#vocabulary.spelling.event(
        Object.fromEntries([...bound].map(([key, value]) => [key, this.value(value, shapes[key])])),
      );
    }
    if (name === TEMPLATE.name) {
      const bound = bind(TEMPLATE, args);
      const path = this.#descend(bound.get('path')!, (found) => found.type === 'path' && found.path);
      if (path === false) throw new Error('_template takes a path first, as in _template($/items, item).');
      return { componentId: this.value(bound.get('component')!, { kind: 'child' }), path };
    }
    return kind === 'action' ? { functionCall: this.functionCall(call) } : this.functionCall(call);
  }

  #isChecks(expression: Expression): boolean {
    const [first] = this.#items(expression);
    return !!first && this.#resolve(first)?.type === 'check';
  }

  #items(expression: Expression): Expression[] {
    const found = this.#resolve(expression);
    return found?.type === 'list' ? found.items : [expression];
  }

  /** A check tests the component's own value unless it starts with another, and may end with its message. */
  #rule(expression: Expression, ownValue?: Expression): unknown {
    const { spelling } = this.#vocabulary;
    return this.#descend(expression, (found) => {
      if (found.type === 'map') return this.value(found);
      if (found.type !== 'check') return spelling.check(this.value(found));
      const { parameters, shape } = this.#function(found.name);
      const args = found.args.filter((arg) => arg.name !== 'message');
      const unnamed = args.filter((arg) => !arg.name);
      const first = unnamed[0] && this.#resolve(unnamed[0].value);
      const implicit = parameters[0] === 'value' && !['path', 'call', 'check'].includes(first?.type ?? '');
      if (implicit) {
        const given = args.findIndex((arg) => arg.name === 'value');
        const value = given < 0 ? ownValue : args.splice(given, 1)[0].value;
        if (!value) throw new Error(`?${found.name} has no value to check here. Start it with a path.`);
        args.unshift({ value });
      }
      const last = unnamed.at(-1);
      const text = last && this.#resolve(last.value);
      const place = own(shape.props, parameters[unnamed.length - (implicit ? 0 : 1)]);
      let message = found.args.find((arg) => arg.name === 'message')?.value;
      if (
        !message &&
        text?.type === 'literal' &&
        typeof text.value === 'string' &&
        (!place || place.validate?.(text.value) === false)
      )
        message = args.splice(args.indexOf(last!), 1)[0].value;
      return spelling.check(this.functionCall({ ...found, args }), message && this.data(message));
    });
  }

  #child(id: string): string {
    this.#names.spend(id.length);
    this.references.add(id);
    return id;
  }

  #resolve(expression: Expression): Expression | undefined {
    return expression.type === 'name' ? this.#names.variables.get(expression.name) : expression;
  }

  /** Names can repeat and contain each other, so every step is charged and counted. */
  #descend<T>(expression: Expression, lower: (found: Expression) => T): T | undefined {
    const found = this.#resolve(expression);
    if (!found) {
      this.missing.add((expression as { name: string }).name);
      this.incomplete.add(this.#within);
      return;
    }
    const text =
      found.type === 'literal'
        ? found.value
        : found.type === 'path'
          ? found.path
          : found.type === 'map'
            ? found.entries.map(([key]) => key)
            : '';
    this.#names.spend(String(text).length + 2);
    if (++this.#depth > DEFAULT_LIMITS.jsonDepth) throw limitError('jsonDepth', DEFAULT_LIMITS);
    const result = lower(found);
    this.#depth--;
    return result;
  }
}
