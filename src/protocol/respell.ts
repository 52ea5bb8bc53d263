import { isObject, own, type JsonObject } from './json.js';
import type { Repair } from './problem.js';
import { isDynamic, type Shape } from './shape.js';
import type { Dialect } from './versions.js';

const CALL_KEYS = /^(call|args|catalogId|returnType|callableFrom)$/;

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

/** Rewrites one object in place, to the internal spelling of what its shape holds. It doesn't descend. */
export function respell(value: JsonObject, shape: Shape, path: string, dialect: Dialect, repair: Repair): void {
  if (shape.props?.['@checks']) respellKey(value, 'checks', shape, path, dialect, repair);
  if (!isDynamic(shape.kind)) return;
  // Where any JSON is allowed, 1.0 means {"path": …} as data.
  if (shape.kind !== 'value' || dialect.bare) {
    const keys = Object.keys(value);
    const key =
      keys.length === 1 && keys[0] === 'path' ? 'path' : keys.every((name) => CALL_KEYS.test(name)) ? 'call' : '';
    if (key && typeof value[key] === 'string' && !own(shape.props, key))
      addSign(value, key, path, dialect.bare, repair);
    else if (dialect.bare && !('@path' in value || '@call' in value)) escapeKeys(value, keys);
  }
  if ('@call' in value) {
    delete value.returnType;
    delete value.callableFrom;
  }
}

/** Before 1.0 a leading "@" meant nothing, so it is doubled to stay literal. */
function escapeKeys(value: JsonObject, keys: string[]): void {
  const signed = keys.filter((key) => key[0] === '@').map((key) => [key, value[key]] as const);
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
