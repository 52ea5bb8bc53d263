import type { WordsOf } from '../i18n/words.js';
import type { JsonObject } from '../protocol/json.js';
import type { Shape } from '../protocol/shape.js';
import type { ToolServer } from '../protocol/tool-server.js';

/** The version of what `a2ui-surface compile` writes. */
export const CATALOG_FORMAT = 1;

export interface ComponentType extends Shape {
  props: Record<string, Shape>;
  allowedParents?: string[];
  allowedChildren?: string[];
  /** It is a copy of the basic catalog's type, whose element draws it unless another is given. */
  basic?: boolean;
}

/** The shape is that of the arguments. */
export interface FunctionType extends Shape {
  returnType?: string;
  allowedCallers?: 'rendererOnly' | 'agentOnly' | 'rendererOrAgent';
  requiresUserActivation?: boolean;
  /** It is a copy of the basic catalog's function, which runs unless another is given. */
  basic?: boolean;
}

export interface CompiledCatalog {
  format: number;
  catalogId: string;
  protocolVersion?: string;
  components: Record<string, ComponentType>;
  functions: Record<string, FunctionType>;
  /** The catalog's JSON, for agents that accept inline catalogs and for prompts. */
  source?: JsonObject;
}

export interface FunctionContext {
  /** A valid BCP 47 tag. */
  readonly locale: string;
  /** A set of words in that language, with the page's replacements. */
  readonly words: WordsOf;
  /** Reads the data model in the caller's scope. A binding runs again when what it read changes. */
  read(path: string): unknown;
  /** Calls a local function of the same catalog, or else of another. If it fails, that is reported and the result is undefined. */
  call(name: string, args: JsonObject): unknown;
  /** Charges work to the `steps` limit, and throws once that is spent. */
  spend(steps: number): void;
  /** The absolute pointer for a path in the caller's scope. */
  pointer(path: string): string;
  /** Writes to the data model in the caller's scope. Throws outside an action. */
  write(path: string, value: unknown): void;
  /** The page's MCP server, if it has one. */
  readonly server?: ToolServer;
  /** Opens a link under the URL policy. Throws if that refuses. */
  navigate(url: string): void;
}

/** It gets resolved arguments, and may return a promise. */
export interface CatalogFunction {
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- each function names its own arguments' types
  (args: any, context: FunctionContext): unknown;
  /** The arguments that it gets as functions, to call at once if it needs their values. */
  lazy?: readonly string[];
}

export interface ValidationResult {
  valid: boolean;
  code?: string;
  message?: string;
  severity?: 'error' | 'warning' | 'info';
}

/** A check that fails now. `message` is empty if the agent gave none. */
export interface FailedCheck {
  message: string;
  severity: 'error' | 'warning' | 'info';
  code?: string;
}

/**
 * Runs an action, and resolves once it is no longer busy. It never rejects. With `item`, a pointer into the
 * component's own properties such as `rows/3`, the action's relative paths start at that item.
 */
export type ActionHandler = (options?: { item?: string } | Event) => Promise<void>;

/** A compiled catalog and what implements it. */
export interface Catalog extends CompiledCatalog {
  /** Custom element names by component type. */
  tags: Record<string, string>;
  implementations: Record<string, CatalogFunction>;
}
