import { compileCatalog } from '../../compiler/index.js';
import type { CompiledCatalog, JsonObject } from '../../core.js';
import type { ObjectOf } from './schema-types.js';

export interface Expansion {
  /** Express statements. Their `root` takes the macro's place, and their other names are private. */
  ui: string;
  /** Values for the top-level keys of the surface's data model. */
  data?: JsonObject;
}

export interface MacroScope<Context> {
  /** What was given to the compiler, such as the conversation's state. */
  context: Context;
  surfaceId: string;
  /** Whether this client has a component. */
  has(component: string): boolean;
}

/** A JSON Schema for each argument, in positional order. */
export type MacroProperties = Record<string, Readonly<JsonObject>>;

export interface MacroDefinition<
  Context = unknown,
  Properties extends MacroProperties = MacroProperties,
  Required extends keyof Properties = never,
> {
  name: string;
  description: string;
  properties?: Properties;
  required?: readonly Required[];
  /** The message of anything that it throws goes to the model. */
  expand(args: ObjectOf<Properties, Required>, scope: MacroScope<Context>): Expansion | Promise<Expansion>;
}

export interface Macro<Context = unknown> {
  name: string;
  /** A catalog of this one component. */
  catalog: CompiledCatalog;
  expand(args: JsonObject, scope: MacroScope<Context>): Expansion | Promise<Expansion>;
}

/** A server function that looks like a component to the model. The types of its arguments follow from `properties`. */
export function defineMacro<
  Context = unknown,
  const Properties extends MacroProperties = MacroProperties,
  const Required extends keyof Properties = never,
>(definition: MacroDefinition<Context, Properties, Required>): Macro<Context> {
  const { name, description, properties = {}, required = [] } = definition;
  const components = { [name]: { type: 'object', description, properties, required } };
  return {
    name,
    catalog: compileCatalog({ catalogId: `macro:${name}`, components }),
    // The compiler has validated them against `properties`.
    expand: (args, scope) => definition.expand(args as ObjectOf<Properties, Required>, scope),
  };
}
