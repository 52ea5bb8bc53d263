import basic from '../../../catalogs/basic/catalog.generated.js';
import combined from '../../../catalogs/combined/catalog.generated.js';
import extended from '../../../catalogs/extended/catalog.generated.js';
import iframe from '../../../catalogs/iframe/catalog.generated.js';
import mcp from '../../../catalogs/mcp/catalog.generated.js';
import {
  A2uiError,
  AllowedCatalogs,
  BASIC_CATALOG_ID,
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
  type Judge,
  type MessageType,
} from '../../core.js';

const registry = new Registry();
for (const catalog of [basic, extended, combined, iframe, mcp]) registry.register({ catalog });
const BUNDLED = new AllowedCatalogs(registry);

const allowRepair = () => {};

/** Only a renderer has the application's own catalogs. */
const isUnknownCatalog = (error: unknown) => error instanceof A2uiError && error.code === 'CATALOG_NOT_FOUND';

/** Decides as the widget does, for the catalogs that come with it. */
export const judge: Judge = (component, dialect, catalogId) => {
  // A v0.8 component is not in the form that the checker reads.
  if (dialect.legacy) return 'unknown';
  try {
    const [{ catalog }] = new Checker(BUNDLED, dialect, allowRepair, catalogId).component(
      structuredClone(component),
      '',
    );
    const rendererHasIt = catalog.catalogId === BASIC_CATALOG_ID || catalog.catalogId === catalogId;
    return rendererHasIt ? 'takes' : 'unknown';
  } catch (error) {
    return isUnknownCatalog(error) ? 'unknown' : 'refuses';
  }
};

function checkComponent(checker: Checker, component: unknown, index: number): void {
  try {
    checker.component(component, `/components/${index}`);
  } catch (error) {
    if (!isUnknownCatalog(error)) throw error;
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
    const body = openEnvelope(message, type, dialect, undefined, allowRepair);
    if (dialect.legacy) {
      if (surfaceId === undefined) throw invalid(`${type} needs a "surfaceId".`);
      continue;
    }
    const checker = new Checker(BUNDLED, dialect, allowRepair);
    checker.body(type as MessageType, body);
    if (typeof body.path === 'string') splitPointer(body.path);
    if (type === 'createSurface') created.set(surfaceId, body.catalogId as string | undefined);
    checker.catalogId = catalogOf(surfaceId!);
    ((body.components ?? []) as unknown[]).forEach((component, index) => checkComponent(checker, component, index));
  }
}
