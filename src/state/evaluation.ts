import { WIRE } from '../catalog/check.js';
import type { Catalog, FailedCheck, FunctionContext } from '../catalog/types.js';
import { wordsFor, type WordsOf } from '../i18n/words.js';
import { OWN_PROPERTY } from '../protocol/basic-dialects.js';
import { isObject, mapValues, own, toJson, type JsonObject } from '../protocol/json.js';
import { limitError } from '../protocol/limits.js';
import { parsePointer, toPointer, type Path } from '../protocol/pointer.js';
import { A2uiError, quote } from '../protocol/problem.js';
import { ANY_VALUE, isDynamic, type Kind, type Shape } from '../protocol/shape.js';
import { itemPointer } from '../protocol/templates.js';
import type { Dialect } from '../protocol/versions.js';
import { CANCELLED, PENDING } from './calls.js';
import { toBoolean, toList, toNumber, toText } from './coerce.js';
import type { Place } from './scope.js';
import type { Origin, Surface } from './surface.js';
import type { Watcher } from './watcher.js';

export function resolvePath(pointer: string, place: Place, dialect: Dialect): Path {
  if (place.index !== undefined) pointer = itemPointer(dialect, pointer);
  const path = parsePointer(pointer);
  return pointer[0] === '/' || !place.path.length ? path : place.path.concat(path);
}

/** What functions need from whoever shows the surface. */
export interface Environment extends Origin {
  readonly locale: string;
  readonly words?: WordsOf;
  navigate(url: string): void;
  /** Whether the user has just acted. */
  activated(): boolean;
}

/** The name of the slot for the children named at this place in a component. */
export const slotName = (at: string): string => (at === 'child' || at === 'children' ? '' : at);

const COERCE: Partial<Record<Kind, (value: unknown) => unknown>> = {
  string: toText,
  number: toNumber,
  boolean: toBoolean,
  list: toList,
};

export const coerce = (value: unknown, kind?: Kind): unknown => (kind && COERCE[kind] ? COERCE[kind](value) : value);

interface Rule {
  condition: JsonObject;
  message?: string;
}

const CALL_STEPS = 20;
const FAILURE_STEPS = 1000;
/** Pause in typing after which an agent function is asked. */
const TYPING_PAUSE = 400;

/** The functions that have been seen to return a promise. */
const asynchronous = new WeakSet<object>();

const isLazy = (catalog: Catalog | undefined, name: string, argument: string) =>
  own(catalog?.implementations, name)?.lazy?.includes(argument);

const sortKeys = (_: string, value: unknown) =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** One run over a component's property or an action. */
export abstract class Evaluation {
  #steps = 0;
  #depth = 0;

  /** `agent` is a `callRendererFunction`. */
  abstract readonly caller: 'binding' | 'action' | 'agent';
  /** Sets this evaluation's calls apart from all others; empty to share them. */
  protected callPrefix = '';
  /** The results so far, in an evaluation that starts again after waiting but must run each function once. */
  protected results?: Map<JsonObject, unknown>;

  constructor(
    readonly surface: Surface,
    readonly environment: Environment,
    readonly dialect: Dialect,
    readonly place: Place,
    readonly watcher: Watcher,
  ) {}

  protected abstract read(path: Path): unknown;
  /** Reports a failure that spoils only a part of the result. */
  abstract report(error: unknown): void;
  protected ownProperty?(key: string): unknown;
  protected handler?(action: JsonObject): unknown;

  spend(steps: number): void {
    const { engine } = this.surface;
    if ((this.#steps += steps) > engine.limits.steps || !this.surface.spend(steps))
      throw limitError('steps', engine.limits);
  }

  /** Resolves a validated value. `at` is where it is in its component, and is left out for arguments, which stay unconverted. */
  value(value: unknown, shape: Shape | undefined, at?: string): unknown {
    const kind = shape?.kind;
    if (kind === 'child' || kind === 'children') return value === null ? value : slotName(at ?? '');
    if (!shape || typeof value !== 'object' || value === null) return value;
    const inner = (item: unknown, itemShape: Shape | undefined, key: string | number) => {
      this.spend(1);
      return this.value(item, kind === 'value' ? ANY_VALUE : itemShape, at && `${at}/${key}`);
    };
    if (Array.isArray(value)) {
      if (kind === 'checks') return this.#failures(value);
      return kind === 'value' || shape.items ? value.map((item, i) => inner(item, shape.items, i)) : value;
    }
    const object = value as JsonObject;
    if (kind === 'action') return this.handler?.(object);
    if (isDynamic(kind) && ('@path' in object || '@call' in object)) return this.#dynamic(object, kind, at);
    if (kind !== 'value')
      return shape.props || shape.rest
        ? mapValues(object, (item, key) => inner(item, own(shape.props, key) ?? shape.rest, key))
        : object;
    return Object.fromEntries(
      Object.entries(object).map(([key, item]) => [key.replace(/^@/, ''), inner(item, ANY_VALUE, key)]),
    );
  }

  #dynamic(expression: JsonObject, kind?: Kind, at?: string): unknown {
    const resolve = () => this.#resolve(expression);
    if (!at) return resolve();
    // One title that fails must not take all the tabs with it.
    const isInsideProperty = at.includes('/');
    const result = coerce(isInsideProperty ? this.attempt(resolve) : resolve(), kind);
    if (kind === 'list') this.#charge(result);
    if (kind === 'string') this.surface.show(result as string, at);
    return result;
  }

  #resolve(expression: JsonObject & { [OWN_PROPERTY]?: string }): unknown {
    if ('@call' in expression) return this.#invoke(expression);
    const property = expression[OWN_PROPERTY];
    return property ? this.ownProperty?.(property) : this.#bound(expression['@path'] as string);
  }

  /** Gives undefined if `compute` fails. Waiting, cancellation and limits are not failures of one part. */
  attempt<T>(compute: () => T): T | undefined {
    try {
      return compute();
    } catch (error) {
      if (error === PENDING || error === CANCELLED || (this.#depth && /LIMIT/.test((error as A2uiError)?.code)))
        throw error;
      this.report(error);
      if (this.#depth) this.spend(FAILURE_STEPS);
    }
  }

  /** Calls a function that the renderer has, with arguments that are resolved already. */
  callLocal(catalog: Catalog, name: string, args: JsonObject): unknown {
    const given = mapValues(args, (value, key) => (isLazy(catalog, name, key) ? () => value : value));
    return this.#call(catalog, name, given, false);
  }

  /** A call inside a text can't name a catalog, so a name that the text's own one lacks is sought in the rest. */
  #catalogFor(name: string, preferred: Catalog): Catalog {
    if (name === '@index' || own(preferred.functions, name) || own(preferred.implementations, name)) return preferred;
    const { catalogs } = this.surface.engine;
    const found = catalogs.implementing(name);
    const mayBeUnloaded = !found && catalogs.registry.offers.size > 0;
    if (mayBeUnloaded) this.surface.calls.result('catalogs', this.watcher, () => catalogs.load());
    return found ?? preferred;
  }

  /** Long values are work for whoever gets them. */
  #charge(value: unknown): void {
    if (typeof value === 'string' || Array.isArray(value)) this.spend(value.length / (Array.isArray(value) ? 2 : 20));
  }

  #bound(pointer: string): unknown {
    this.spend(1);
    return this.read(resolvePath(pointer, this.place, this.dialect));
  }

  /** Checks that a limit has cut short have not passed. */
  #failures(rules: Rule[]): FailedCheck[] {
    return this.attempt(() => rules.flatMap((rule) => this.#check(rule) ?? [])) ?? [{ message: '', severity: 'error' }];
  }

  #check({ condition, message }: Rule): FailedCheck | undefined {
    this.spend(1);
    let result: unknown;
    try {
      result = this.attempt(() => this.value(condition, ANY_VALUE));
    } catch {
      // A check that is waiting for its answer counts as valid.
      return;
    }
    if (toBoolean(result)) return;
    const { message: found, severity, code } = isObject(result) ? result : ({} as JsonObject);
    return {
      message: toText(condition['@path'] === undefined ? message || found : found || message),
      severity: severity === 'warning' || severity === 'info' ? severity : 'error',
      ...(typeof code === 'string' && { code }),
    };
  }

  #invoke(call: JsonObject): unknown {
    if (this.results?.has(call)) return this.results.get(call);
    const name = call['@call'] as string;
    const catalog =
      name === '@index'
        ? undefined
        : this.surface.engine.catalogs.get((call.catalogId as string) ?? this.surface.catalogId);
    const shape: Shape | undefined = catalog ? own(catalog.functions, name) : WIRE.Index;
    const args = mapValues(call.args as JsonObject, (item, key) => {
      const resolve = () => this.value(item, own(shape?.props, key) ?? ANY_VALUE);
      return isLazy(catalog, name, key) ? resolve : resolve();
    });
    const result = this.#call(catalog, name, args, this.dialect.rich && this.caller !== 'agent');
    this.results?.set(call, result);
    return result;
  }

  #call(catalog: Catalog | undefined, name: string, args: JsonObject, mayAskAgent: boolean): unknown {
    this.spend(CALL_STEPS);
    if (!catalog || name === '@index') return this.#index(args);
    const implementation = own(catalog.implementations, name);
    if (!implementation && !mayAskAgent) throw this.#refusal(name, 'is not a function of this catalog');
    this.#admitCaller(catalog, name);
    this.#admitArguments(catalog, name, args);
    return implementation ? this.#run(catalog, name, args) : this.#askAgent(catalog, name, args);
  }

  #index({ offset }: JsonObject): number {
    const { index } = this.place;
    if (index === undefined) throw new A2uiError('EXPRESSION_ERROR', '"@index" works only inside a template.');
    return index + (toNumber(offset) ?? 0);
  }

  #refusal(name: string, reason: string): A2uiError {
    const code = this.caller === 'agent' ? 'INVALID_FUNCTION_CALL' : 'EXPRESSION_ERROR';
    return new A2uiError(code, `${quote(name)} ${reason}.`);
  }

  #admitCaller(catalog: Catalog, name: string): void {
    const { allowedCallers = 'rendererOnly', requiresUserActivation } = own(catalog.functions, name) ?? {};
    const excluding = this.caller === 'agent' ? 'rendererOnly' : 'agentOnly';
    if (allowedCallers === excluding) throw this.#refusal(name, `is ${allowedCallers}`);
    if (!requiresUserActivation) return;
    const userIsActing = this.caller === 'action' && this.environment.activated();
    if (!userIsActing) throw this.#refusal(name, 'runs only when the user acts');
  }

  /** Charges for the arguments. Those that cross the wire, in either direction, must also fit their declaration. */
  #admitArguments(catalog: Catalog, name: string, args: JsonObject): void {
    const declared = own(catalog.functions, name);
    const goesToAgent = !own(catalog.implementations, name);
    const crossesWire = goesToAgent || this.caller === 'agent';
    for (const arg in args) {
      const { kind, validate } = own(declared?.props, arg) ?? {};
      const value = args[arg];
      const becomesText = isObject(value) && (kind === 'string' || goesToAgent);
      this.#charge(becomesText ? toText(value) : value);
      const isLeftOut = value === undefined && !declared?.required?.includes(arg);
      if (!crossesWire || !validate || isLeftOut || typeof value === 'function') continue;
      args[arg] = coerce(value, kind);
      if (!validate(args[arg])) throw this.#refusal(name, `got a bad "${arg}"`);
    }
  }

  #keyOf({ catalogId }: Catalog, name: string, args: JsonObject): string {
    return this.callPrefix + JSON.stringify([catalogId, name, args], sortKeys);
  }

  #askAgent(catalog: Catalog, name: string, args: JsonObject): unknown {
    const { surface } = this;
    const isShared = this.caller === 'binding';
    const start = (done: AbortSignal) =>
      surface.engine.uplink.call(surface, { name, args, catalogId: surface.spell(catalog) }, done);
    return surface.calls.result(this.#keyOf(catalog, name, args), this.watcher, start, {
      cache: isShared,
      delay: isShared && surface.typing ? TYPING_PAUSE : 0,
    });
  }

  #run(catalog: Catalog, name: string, args: JsonObject): unknown {
    const { calls, engine } = this.surface;
    const implementation = catalog.implementations[name];
    const key = () => this.#keyOf(catalog, name, args);
    const isUnderWay = asynchronous.has(implementation) && calls.has(key());
    if (isUnderWay) return calls.result(key(), this.watcher, () => {});
    if (this.#depth > engine.limits.treeDepth) throw limitError('treeDepth', engine.limits);
    let result: unknown;
    this.#depth++;
    try {
      result = implementation(args, this.#context(catalog));
    } finally {
      this.#depth--;
    }
    if (result instanceof Promise) {
      asynchronous.add(implementation);
      return calls.result(key(), this.watcher, () => result);
    }
    // Before 1.0, a check's function gives a boolean.
    const givesVerdict = own(catalog.functions, name)?.returnType === 'validationResult';
    return givesVerdict && !this.dialect.rich ? toBoolean(result) : result;
  }

  #context(catalog: Catalog): FunctionContext {
    const { locale, words } = this.environment;
    return {
      locale,
      words: words ?? ((vocabulary) => wordsFor(vocabulary, locale)),
      read: (pointer) => this.#bound(pointer),
      call: (name, args) => this.attempt(() => this.callLocal(this.#catalogFor(name, catalog), name, args)),
      pointer: (pointer) => toPointer(resolvePath(pointer, this.place, this.dialect)),
      spend: (steps) => this.spend(steps),
      server: this.surface.engine.server,
      write: (pointer, value) => {
        if (this.caller !== 'action') throw new Error('Only an action may write data.');
        this.surface.userWrite(resolvePath(pointer, this.place, this.dialect), toJson(value), () => false);
      },
      navigate: (url) => {
        if (this.caller !== 'action') throw new Error('Only an action may open a link.');
        this.environment.navigate(url);
      },
    };
  }
}
