import { compileCatalog } from '../../compiler/index.js';
import type { CompiledCatalog, JsonObject } from '../../core.js';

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

export interface MacroDefinition<Context> {
  name: string;
  description: string;
  /** A JSON Schema for each argument, in positional order. */
  properties?: Record<string, JsonObject>;
  required?: string[];
  /** The message of anything that it throws goes to the model. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- each macro names its own arguments' types
  expand(args: any, scope: MacroScope<Context>): Expansion | Promise<Expansion>;
}

export interface Macro<Context = unknown> extends MacroDefinition<Context> {
  /** A catalog of this one component. */
  catalog: CompiledCatalog;
}

/** A server function that looks like a component to the model. */
export function defineMacro<Context = unknown>(definition: MacroDefinition<Context>): Macro<Context> {
  const { name, description, properties = {}, required = [] } = definition;
  const components = { [name]: { type: 'object', description, properties, required } };
  return { ...definition, catalog: compileCatalog({ catalogId: `macro:${name}`, components }) };
}
