import { repairBasic } from '../protocol/basic-dialects.js';
import type { MessageType } from '../protocol/envelope.js';
import { isObject, own, type JsonObject } from '../protocol/json.js';
import { reportLargeInteger } from '../protocol/large-integers.js';
import { textSteps } from '../protocol/limits.js';
import { escapeSegment, parsePointer } from '../protocol/pointer.js';
import { A2uiError, invalid, quote, type Repair } from '../protocol/problem.js';
import { camelCase, respell, respellCheck, respellChildren, respellKey } from '../protocol/respell.js';
import { ANY_VALUE, isDynamic, type Shape } from '../protocol/shape.js';
import { repairTheme } from '../protocol/theme.js';
import { BASIC_CATALOG_ID, dialectOf, type Dialect } from '../protocol/versions.js';
import { EXPECTED, explain } from './explain.js';
import type { AllowedCatalogs } from './registry.js';
import type { Catalog, ComponentType } from './types.js';
import wire from './wire.generated.js';

/** The shapes of message bodies and of the common types. */
export const WIRE = wire.components;

/** A place in a component that names children: fixed ones, or one for each item of `template`. */
export interface ChildRef {
  /** A pointer into the component, without its first slash. */
  at: string;
  ids: string[];
  single?: boolean;
  template?: string;
}

/** A component that has passed validation. */
export interface Definition {
  id: string;
  type: string;
  catalog: Catalog;
  shape: ComponentType;
  dialect: Dialect;
  /** In the internal spelling. */
  props: JsonObject;
  children: ChildRef[];
  /** The properties that hold a binding, call or action somewhere, and so differ among instances. */
  dynamic: string[];
  /** The steps that each further instance costs, for its literal texts and lists. */
  cost: number;
  /** Where it was in its message. */
  path: string;
  /** The other properties, resolved once for all instances. */
  constants?: JsonObject;
}

/** An entry of a list such as `options` becomes elements of its own. */
const ENTRY_STEPS = 400;

const ANY_ARGUMENTS: Shape = { rest: ANY_VALUE };

/** Validates the parts of one message, rewriting them in place to the internal spelling. Faults are thrown. */
export class Checker {
  /** The component being checked. */
  #name = '';
  #base = '';
  #children: ChildRef[] = [];
  #expressions = 0;
  #cost = 0;

  constructor(
    readonly catalogs: AllowedCatalogs,
    readonly dialect: Dialect,
    readonly repair: Repair,
    /** The surface's own catalog. */
    public catalogId?: string,
  ) {}

  body(type: MessageType, body: JsonObject): void {
    this.#name = type;
    this.#object(body, WIRE[type], '');
    if (typeof body.path === 'string') this.#escapes(body.path, '/path');
    repairTheme(body.theme, this.repair);
    reportLargeInteger(body, this.repair);
  }

  /** Returns the component, and any that its repair added. */
  component(raw: unknown, path: string): Definition[] {
    const { dialect, repair } = this;
    if (!isObject(raw)) throw invalid('A component must be an object.', path);
    const { id, component: type } = raw;
    if (typeof id !== 'string') throw invalid('A component needs a string "id".', `${path}/id`);
    if (typeof type !== 'string') throw invalid('A component needs a string "component".', `${path}/component`);
    // A type of the surface's own catalog may have a property named "catalogId".
    if ('catalogId' in raw) {
      const local = own(this.catalogs.registry.get(this.catalogId ?? '')?.components, type);
      respellKey(raw, 'catalogId', local, path, dialect, repair);
    }
    const catalog = this.catalog(raw['@catalogId'], path);
    const shape = own(catalog.components, type);
    if (!shape) throw invalid(`The catalog has no component ${quote(type)}.`, `${path}/component`);
    for (const key of ['accessibility', 'metadata']) respellKey(raw, key, shape, path, dialect, repair);
    const extra = (catalog.catalogId === BASIC_CATALOG_ID || shape.basic) && repairBasic(raw, path, dialect, repair);

    const {
      id: _id,
      component: _type,
      '@catalogId': _catalog,
      '@accessibility': accessibility,
      '@metadata': metadata,
      ...props
    } = raw;
    const dynamic: string[] = [];
    this.#name = type;
    this.#base = path;
    this.#cost = 0;
    const children = (this.#children = []);
    respell(props, shape, path, dialect, repair);
    this.#object(props, shape, path, dynamic);
    this.#validate(props, shape, path);
    if (isObject(accessibility)) {
      this.#object(accessibility, WIRE.Accessibility, `${path}/@accessibility`);
      props['@accessibility'] = accessibility;
      dynamic.push('@accessibility');
    } else if (accessibility !== undefined)
      repair('"@accessibility" must be an object; it was dropped.', `${path}/@accessibility`, true);
    if (isObject(metadata)) props['@metadata'] = metadata;
    const definition = { id, type, catalog, shape, dialect, props, children, dynamic, path, cost: this.#cost };
    return extra ? [definition, ...this.component(extra, path)] : [definition];
  }

  /** Checks the form of a call that the agent asks the renderer to make. `call` then checks what it names. */
  agentCall(call: JsonObject): void {
    respell(call, { kind: 'binding' }, '/callFunction', this.dialect, this.repair);
    this.#object(call, { ...WIRE.Call, required: ['@call', 'catalogId'] }, '/callFunction');
  }

  catalog(id: unknown, path: string): Catalog {
    if (id !== undefined && typeof id !== 'string') throw invalid('A catalog id must be a string.', path);
    if ((id ?? this.catalogId) === undefined) this.repair('No catalog is named; the basic catalog was used.', path);
    const catalog = this.catalogs.get(id ?? this.catalogId, path);
    const { protocolVersion, catalogId } = catalog;
    // The surface's own catalog is checked once, as the surface is created.
    const hasVersionToCheck = id && protocolVersion && catalogId !== BASIC_CATALOG_ID;
    if (hasVersionToCheck && dialectOf(protocolVersion)?.family !== this.dialect.family)
      this.repair(`The catalog is for version ${protocolVersion}.`, path);
    return catalog;
  }

  #describe(path: string, message: string): string {
    return `${this.#name}${path.slice(this.#base.length, this.#base.length + 100).replaceAll('/', '.')} ${message}.`;
  }

  #fault(path: string, message: string): A2uiError {
    return invalid(this.#describe(path, message), path);
  }

  #validate(value: unknown, { validate, kind }: Shape, path: string): void {
    if (validate && !validate(value))
      throw this.#fault(path + validate.errors![0].instancePath, explain(validate, kind));
  }

  #pointer(pointer: unknown, path: string): void {
    try {
      parsePointer(pointer as string);
    } catch (error) {
      throw invalid((error as Error).message, path);
    }
    this.#escapes(pointer as string, path);
  }

  #escapes(pointer: string, path: string): void {
    if (/~(?![01])/.test(pointer))
      this.repair(`In the path ${quote(pointer)}, a "~" must be written "~0". It was read as it is.`, path, true);
  }

  #respelled(value: unknown, shape: Shape, path: string): unknown {
    if (typeof value !== 'string') return respellChildren(value, shape, path, this.repair);
    return shape.kind === 'string' ? value : this.#choice(value, shape, path);
  }

  /** A choice such as `calendar_today` or `space-between`, as its list spells it. */
  #choice(value: string, { validate }: Shape, path: string): string {
    if (!validate || validate(value) || !validate.errors?.some(({ keyword }) => keyword === 'enum')) return value;
    const spelled = camelCase(value);
    if (!validate(spelled)) return value;
    this.repair(`${quote(value)} was read as ${quote(spelled)}.`, path);
    return spelled;
  }

  #object(object: JsonObject, shape: Shape, path: string, dynamic?: string[]): void {
    const { props, rest, closed, required } = shape;
    for (const key of required ?? []) if (object[key] === undefined) throw this.#fault(path, `needs "${key}"`);
    for (const key in object) {
      const inner = own(props, key) ?? rest;
      if (inner?.dataPath && typeof object[key] === 'string') object[key] = { '@path': object[key] };
      const at = `${path}/${inner === rest ? escapeSegment(key) : key}`;
      if (inner) object[key] = this.#respelled(object[key], inner, at);
      const value = object[key];
      // Models often write null for "not set".
      const mayBeDropped = inner?.hint || (value === null && !required?.includes(key));
      const isDropped = inner ? mayBeDropped && inner.validate?.(value) === false : closed;
      if (isDropped) {
        const reason = inner ? explain(inner.validate!, inner.kind) : 'is not a known property';
        this.repair(`${this.#describe(at, reason)} It was dropped.`, at, value !== null);
        delete object[key];
      } else if (inner) {
        const before = this.#expressions;
        this.#value(value, inner, at);
        if (this.#expressions > before) dynamic?.push(key);
      }
    }
  }

  #value(value: unknown, shape: Shape, path: string): void {
    if (typeof value === 'string') {
      this.#cost += textSteps(value, path, true);
      if (shape.kind === 'child') this.#refer(path, { ids: [value], single: true });
    } else if (Array.isArray(value)) this.#list(value, shape, path);
    else if (isObject(value)) this.#compound(value, shape, path);
    this.#validate(value, shape, path);
  }

  #list(list: unknown[], { kind, items }: Shape, path: string): void {
    this.#cost += list.length * (items?.props ? ENTRY_STEPS : 1);
    const itemShape = kind === 'value' ? ANY_VALUE : items;
    if (kind === 'children') this.#refer(path, { ids: list as string[] });
    else if (kind === 'checks') this.#checks(list, path);
    else if (itemShape) list.forEach((item, index) => this.#value(item, itemShape, `${path}/${index}`));
  }

  /** An object in a value's place: an expression, an action, a template or data. */
  #compound(value: JsonObject, shape: Shape, path: string): void {
    const { kind } = shape;
    respell(value, shape, path, this.dialect, this.repair);
    if (isDynamic(kind) && ('@path' in value || '@call' in value)) this.#expression(value, path);
    else if (kind === 'action') this.#action(value, path);
    else if (kind === 'children') this.#template(value, path);
    else if (kind === 'value') this.#data(value, path);
    else if (kind && EXPECTED[kind]) throw this.#fault(path, `must be ${EXPECTED[kind]}`);
    else if (shape.props || shape.rest) this.#object(value, shape, path);
  }

  #template(template: JsonObject, path: string): void {
    this.#object(template, WIRE.Template, path);
    this.#pointer(template.path, path);
    this.#refer(path, { ids: [template.componentId as string], template: template.path as string });
  }

  #data(data: JsonObject, path: string): void {
    const reserved = Object.keys(data).find((key) => /^@(?!@)/.test(key));
    if (reserved) throw this.#fault(path, `has the reserved key ${quote(reserved)}; double its "@"`);
    this.#object(data, ANY_ARGUMENTS, path);
  }

  #refer(path: string, ref: Omit<ChildRef, 'at'>): void {
    this.#children.push({ at: path.slice(this.#base.length + 1), ...ref });
  }

  #checks(rules: unknown[], path: string): void {
    rules.forEach((given, index) => {
      const at = `${path}/${index}`;
      const rule = (rules[index] = respellCheck(given, at, this.repair));
      if (!isObject(rule)) throw this.#fault(at, 'must be an object');
      this.#expressions++;
      this.#object(rule, WIRE.Check, at);
    });
  }

  #action(action: JsonObject, path: string): void {
    this.#expressions++;
    if (isObject(action.event) === isObject(action.functionCall))
      throw this.#fault(path, 'needs either an "event" or a "functionCall" object');
    this.#object(action, WIRE.Action, path);
    if (action.event) this.#object(action.event as JsonObject, WIRE.Event, `${path}/event`);
  }

  #expression(value: JsonObject, path: string): void {
    this.#expressions++;
    if ('@call' in value) return this.call(value, path);
    this.#object(value, WIRE.Binding, path);
    this.#pointer(value['@path'], path);
  }

  /** Before 1.0 a call names no catalog. One that does is taken at its word only where the surface's own can't serve. */
  #ignoresCatalogOf({ catalogId }: JsonObject, name: string): boolean {
    if (this.dialect.rich || typeof catalogId !== 'string') return false;
    const { registry } = this.catalogs;
    return !registry.get(catalogId) || !!own(registry.get(this.catalogId ?? BASIC_CATALOG_ID)?.implementations, name);
  }

  call(call: JsonObject, path: string): void {
    if ('@catalogId' in call) throw this.#fault(path, 'takes "catalogId", not "@catalogId"');
    this.#object(call, WIRE.Call, path);
    const name = call['@call'] as string;
    if (!name.trim()) throw this.#fault(path, 'needs the name of a function');
    let shape: Shape | undefined = WIRE.Index;
    if (name[0] !== '@') {
      if (this.#ignoresCatalogOf(call, name)) delete call.catalogId;
      const catalog = this.catalog(call.catalogId, path);
      const declared = (shape = own(catalog.functions, name));
      if (declared?.allowedCallers === 'agentOnly' && this.#base) throw this.#fault(path, 'is agentOnly');
      if (!declared && !this.dialect.rich && !own(catalog.implementations, name)) {
        this.repair(`The catalog has no function ${quote(name)}.`, path, true);
      }
    } else if (name !== '@index' || 'catalogId' in call) throw this.#fault(path, 'must be "@index", with no catalog');
    const args = (call.args ??= {}) as JsonObject;
    this.#object(args, shape ?? ANY_ARGUMENTS, `${path}/args`);
    if (shape) this.#validate(args, shape, `${path}/args`);
  }
}
