/**
 * What a place in a component holds, found from its catalog's schema.
 * `string` to `binding` may be a binding or a call; `value` is any JSON with those at any depth;
 * `binding` is a union of literals and bindings, whose result is not converted.
 */
export type Kind =
  'string' | 'number' | 'boolean' | 'list' | 'value' | 'binding' | 'child' | 'children' | 'action' | 'checks';

/** An Ajv validator. */
export interface Validator {
  (value: unknown): boolean;
  errors?: { instancePath: string; keyword: string; params: Record<string, unknown> }[] | null;
}

/** The plan of a value. It is part of the compiled catalog format. */
export interface Shape {
  kind?: Kind;
  items?: Shape;
  props?: Record<string, Shape>;
  /** The shape of keys that `props` doesn't list. */
  rest?: Shape;
  /** Keys that `props` doesn't list are not allowed. */
  closed?: boolean;
  required?: string[];
  /** An optional style value, which is dropped if it can't be used. */
  hint?: boolean;
  /** A string here is a data path, which is read as a binding. */
  dataPath?: boolean;
  default?: unknown;
  validate?: Validator;
}

export const isDynamic = (kind?: Kind): boolean =>
  kind !== undefined && kind !== 'child' && kind !== 'children' && kind !== 'action' && kind !== 'checks';

export const ANY_VALUE: Shape = { kind: 'value' };
