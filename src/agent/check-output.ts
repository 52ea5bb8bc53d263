import {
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
  type JsonObject,
  type MessageType,
} from '../core.js';

const NO_CATALOGS = new AllowedCatalogs(new Registry());

/** Throws if no renderer could use an output. A component's properties are left to its catalog, in the renderer. */
export function checkOutput(output: JsonObject): void {
  const message = copyWithin(output, DEFAULT_LIMITS);
  const { type, surfaceId } = peek(message);
  if (!type && (typeof output.text === 'string' || isObject(output.activity))) return;
  const dialect = findDialect(message, type);
  const allowRepair = () => {};
  const body = openEnvelope(message, type, dialect, undefined, allowRepair);
  if (dialect?.mapTemplates) {
    if (surfaceId === undefined) throw invalid(`${type} needs a "surfaceId".`);
    return;
  }
  if (dialect) new Checker(NO_CATALOGS, dialect, allowRepair).body(type as MessageType, body);
  if (typeof body.path === 'string') splitPointer(body.path);
  for (const component of (body.components ?? []) as unknown[]) {
    if (!isObject(component) || typeof component.id !== 'string' || typeof component.component !== 'string') {
      throw invalid('Each component needs a string "id" and "component".');
    }
  }
}
