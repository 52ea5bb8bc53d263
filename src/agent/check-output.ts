import basic from '../../catalogs/basic/catalog.generated.js';
import {
  A2uiError,
  AllowedCatalogs,
  Checker,
  copyWithin,
  DEFAULT_LIMITS,
  findDialect,
  invalid,
  isObject,
  openEnvelope,
  peek,
  Registry,
  splitPointer,
  type History,
  type JsonObject,
  type MessageType,
} from '../core.js';

const registry = new Registry();
registry.register({ catalog: basic });
const BASIC_ONLY = new AllowedCatalogs(registry);

/** Only a renderer has any catalog but the basic one. */
function checkComponent(checker: Checker, component: unknown, index: number): void {
  try {
    checker.component(component, `/components/${index}`);
  } catch (error) {
    const isUnknownCatalog = error instanceof A2uiError && error.code === 'CATALOG_NOT_FOUND';
    if (!isUnknownCatalog) throw error;
  }
}

/** Stands for the catalog of a surface that this conversation doesn't have, such as one that the page drew. */
const UNKNOWN = 'unknown';

/** Throws if no renderer could use one of these outputs. With a conversation's history, its surfaces are known too. */
export function checkOutputs(outputs: JsonObject[], history?: History): void {
  const created = new Map<unknown, string | undefined>();
  const catalogOf = (id: string) => {
    if (created.has(id)) return created.get(id);
    const surface = history?.surfaces.get(id);
    return surface ? surface.catalogId : UNKNOWN;
  };
  for (const output of outputs) {
    const message = copyWithin(output, DEFAULT_LIMITS);
    const { type, surfaceId } = peek(message);
    if (!type && (typeof output.text === 'string' || isObject(output.activity))) continue;
    const dialect = findDialect(message, type)!;
    const allowRepair = () => {};
    const body = openEnvelope(message, type, dialect, undefined, allowRepair);
    if (dialect.legacy) {
      if (surfaceId === undefined) throw invalid(`${type} needs a "surfaceId".`);
      continue;
    }
    const checker = new Checker(BASIC_ONLY, dialect, allowRepair);
    checker.body(type as MessageType, body);
    if (typeof body.path === 'string') splitPointer(body.path);
    if (type === 'createSurface') created.set(surfaceId, body.catalogId as string | undefined);
    checker.catalogId = catalogOf(surfaceId!);
    ((body.components ?? []) as unknown[]).forEach((component, index) => checkComponent(checker, component, index));
  }
}
