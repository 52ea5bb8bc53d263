import { isObject, own, type JsonObject } from './json.js';
import type { Repair } from './problem.js';
import { isDynamic, type Shape } from './shape.js';
import type { Dialect } from './versions.js';

const CALL_KEYS = /^(call|args|catalogId|returnType|callableFrom)$/;
const SIGNED_ACTIONS = [
  ['@action', 'event'],
  ['@functionCall', 'functionCall'],
];

function addSign(object: JsonObject, key: string, path: string, expected: boolean, repair: Repair): void {
  if (!expected) repair(`"${key}" was read as "@${key}".`, `${path}/${key}`);
  object[`@${key}`] = object[key];
  delete object[key];
}

/** Gives `checks` or a shared key its "@", unless the type has a property of that name or both forms are there. */
export function respellKey(
  object: JsonObject,
  key: string,
  shape: Shape | undefined,
  path: string,
  { bare }: Dialect,
  repair: Repair,
): void {
  if (key in object && !own(shape?.props, key) && !(`@${key}` in object)) addSign(object, key, path, bare, repair);
}

/** The key that makes an object a binding or a call with no "@", if it has no keys that those lack. */
function bareKeyAmong(keys: string[]): 'path' | 'call' | undefined {
  if (keys.length === 1 && keys[0] === 'path') return 'path';
  return keys.every((name) => CALL_KEYS.test(name)) ? 'call' : undefined;
}

/** Rewrites one object in place, to the internal spelling of what its shape holds. It doesn't descend. */
export function respell(value: JsonObject, shape: Shape, path: string, dialect: Dialect, repair: Repair): void {
  if (shape.props?.['@checks']) respellKey(value, 'checks', shape, path, dialect, repair);
  if (shape.kind === 'action') respellAction(value, path, repair);
  if (!isDynamic(shape.kind)) return;
  // Where any JSON is allowed, 1.0 means {"path": …} as data.
  if (shape.kind !== 'value' || dialect.bare) {
    const keys = Object.keys(value);
    const key = bareKeyAmong(keys);
    if (key && typeof value[key] === 'string' && !own(shape.props, key))
      addSign(value, key, path, dialect.bare, repair);
    else if (dialect.bare && !('@path' in value || '@call' in value)) escapeKeys(value, keys, dialect);
  }
  if ('@call' in value) {
    delete value.returnType;
    delete value.callableFrom;
  }
}

/** Upstream's next draft writes a child, a list of them and a template all with `@child`. */
export function respellChildren(value: unknown, { kind }: Shape, path: string, repair: Repair): unknown {
  if ((kind !== 'child' && kind !== 'children') || !isObject(value) || !('@child' in value)) return value;
  repair('"@child" was read as version 1.0 spells it.', path);
  return '@path' in value ? { componentId: value['@child'], path: value['@path'] } : value['@child'];
}

/** Wraps an action that is written as a bare event or call, or as upstream's next draft has it. */
function respellAction(action: JsonObject, path: string, repair: Repair): void {
  for (const [signed, key] of SIGNED_ACTIONS) {
    if (!(signed in action) || key in action) continue;
    repair(`"${signed}" was read as "${key}".`, path);
    action[key] = action[signed];
    delete action[signed];
  }
  if ('event' in action || 'functionCall' in action) return;
  const isCall = 'call' in action || '@call' in action;
  if (!isCall && typeof action.name !== 'string') return;
  const wrapper = isCall ? 'functionCall' : 'event';
  repair(`The action was read as its "${wrapper}".`, path);
  const inner = { ...action };
  for (const key in inner) delete action[key];
  action[wrapper] = inner;
}

/** Before bindings gained their "@", a leading one meant nothing, so it is doubled to stay literal. In 1.0, two are one. */
function escapeKeys(value: JsonObject, keys: string[], { rich }: Dialect): void {
  const needsEscape = rich ? /^@(?!@)/ : /^@/;
  const signed = keys.filter((key) => needsEscape.test(key)).map((key) => [key, value[key]] as const);
  for (const [key] of signed) delete value[key];
  for (const [key, item] of signed) value[`@${key}`] = item;
}

/** Wraps a check that is written as a bare call. */
export function respellCheck(rule: unknown, path: string, repair: Repair): unknown {
  if (!isObject(rule) || 'condition' in rule || !('call' in rule || '@call' in rule)) return rule;
  repair('The call was read as "condition".', path);
  const { message, ...condition } = rule;
  return message === undefined ? { condition } : { condition, message };
}

export function camelCase(name: string): string {
  const words = name === name.toUpperCase() ? name.toLowerCase() : name;
  return words.replace(/^./, (first) => first.toLowerCase()).replace(/[_ -](.)/g, (_, next) => next.toUpperCase());
}
