import type { JsonObject } from '../protocol/json.js';
import type { Kind } from '../protocol/shape.js';

export interface CommonType {
  kind?: Kind;
  /** In the internal spelling. What is inside a binding, call, template or action is checked against `wire.json`. */
  schema: JsonObject;
  /** The TypeScript type of the resolved value. */
  type: string;
}

const dynamic = (kind: Kind, literal: string, type = literal): CommonType => ({
  kind,
  schema: { type: [literal, 'object'] },
  type,
});
const child: CommonType = { kind: 'child', schema: { type: 'string' }, type: 'string' };
const nothing: CommonType = { schema: {}, type: 'unknown' };

/** The definitions of `common_types.json` that a catalog may refer to, in any version. */
export const COMMON_TYPES: Record<string, CommonType> = {
  DynamicString: dynamic('string', 'string'),
  DynamicNumber: dynamic('number', 'number', 'number | undefined'),
  DynamicBoolean: dynamic('boolean', 'boolean'),
  DynamicStringList: {
    kind: 'list',
    schema: { type: ['array', 'object'], items: { type: 'string' } },
    type: 'string[]',
  },
  DynamicValue: { ...nothing, kind: 'value' },
  DataBinding: { kind: 'binding', schema: { type: 'object', required: ['@path'] }, type: 'unknown' },
  FunctionCall: { kind: 'binding', schema: { type: 'object', required: ['@call'] }, type: 'unknown' },
  Child: child,
  ComponentId: child,
  ChildList: { kind: 'children', schema: { type: ['array', 'object'], items: { type: 'string' } }, type: 'string' },
  Action: { kind: 'action', schema: { type: 'object' }, type: 'ActionHandler' },
  CheckRule: { schema: { type: 'object' }, type: 'FailedCheck' },
  CallId: { schema: { type: 'string' }, type: 'string' },
  Extensions: { schema: { type: 'object' }, type: 'Record<string, unknown>' },
  AccessibilityAttributes: { kind: 'value', schema: { type: 'object' }, type: 'Record<string, unknown>' },
  ComponentCommon: nothing,
  FunctionCommon: nothing,
  IndexSystemFunction: { kind: 'binding', schema: { type: 'object', required: ['@call'] }, type: 'unknown' },
};

/** The one common type that adds a property. */
export const CHECKABLE: JsonObject = {
  properties: { '@checks': { type: 'array', items: { $ref: 'common_types.json#/$defs/CheckRule' } } },
};
