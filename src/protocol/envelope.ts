import { isObject, type JsonObject } from './json.js';
import { invalid, quote, type Repair } from './problem.js';
import { BASIC_CATALOG_IDS, basicFamily, dialectOf, type Dialect } from './versions.js';

const LEGACY_TYPES = ['beginRendering', 'surfaceUpdate', 'dataModelUpdate'] as const;
const TYPES = [
  'createSurface',
  'updateComponents',
  'updateDataModel',
  'deleteSurface',
  'callRendererFunction',
  'agentFunctionResponse',
] as const;
const BODY_KEYS = new Set<string>([...TYPES, ...LEGACY_TYPES]);

export const isMessageType = (key: string) => BODY_KEYS.has(key);

export type MessageType = (typeof TYPES)[number];

/** A message in the internal form. Its body is not validated yet. */
export interface Incoming {
  type: MessageType;
  body: JsonObject;
  dialect: Dialect;
  /** The id of the top component, which only v0.8 may choose. */
  root?: string;
}

/** The messages in a message, a list or `{messages}`. */
export function unwrap(input: unknown): unknown[] {
  const list = isObject(input) && Array.isArray(input.messages) ? input.messages : input;
  return Array.isArray(list) ? list : [list];
}

/** What a message says of itself, however faulty it is. */
export function peek(message: unknown): { type?: string; surfaceId?: string; functionCallId?: string } {
  const type = isObject(message) ? Object.keys(message).find((key) => BODY_KEYS.has(key)) : undefined;
  const body = type && (message as JsonObject)[type];
  const text = (key: string) => (isObject(body) && typeof body[key] === 'string' ? body[key] : undefined);
  return {
    type,
    surfaceId: text('surfaceId'),
    functionCallId: type === 'callRendererFunction' ? text('functionCallId') : undefined,
  };
}

/** The dialect of a message, as far as it can be told. `known` is that of the surface it names. */
export function findDialect(message: unknown, type: string | undefined, known?: Dialect): Dialect | undefined {
  if (!isObject(message)) return;
  if (LEGACY_TYPES.includes(type as never)) return dialectOf('0.8');
  const { version, createSurface, callRendererFunction, agentFunctionResponse, deleteSurface } = message;
  if (known && (version == null || version === known.version)) return known;
  if (version != null) return dialectOf(version);
  const family = basicFamily((createSurface as JsonObject | undefined)?.catalogId);
  return dialectOf(family ?? (callRendererFunction || agentFunctionResponse ? '1.0' : deleteSurface && '0.8'));
}

/**
 * False if anything is spelled `@path` or `@call`. Otherwise true if a bare one stands where data can't,
 * which settles what `{"path": …}` means in the places where it could be either.
 */
function spelledBare(value: unknown, name = '', inData = false): boolean | undefined {
  if (typeof value !== 'object' || !value) return;
  if ('@path' in value || '@call' in value) return false;
  let bare: boolean | undefined;
  for (const key in value) {
    const inner = spelledBare((value as JsonObject)[key], key, inData || key === 'context' || key === 'args');
    if (inner === false) return false;
    bare ??= inner;
    if (!inData && (key === 'path' || key === 'call') && /^(text|label|value|url|condition|functionCall)$/.test(name))
      bare = true;
  }
  return bare;
}

/** Checks the envelope, and returns its body with the differences between versions ironed out. */
export function openEnvelope(
  message: unknown,
  type: string | undefined,
  dialect: Dialect | undefined,
  known: Dialect | undefined,
  repair: Repair,
): JsonObject {
  if (!isObject(message) || !type) throw invalid(`A message must be an object with one of: ${TYPES.join(', ')}.`);
  const body = message[type];
  if (!isObject(body)) throw invalid(`${type} must be an object.`);
  if (!dialect) throw invalid(`"version" must be "1.0", "v0.9.1" or "v0.9", not ${quote(message.version)}.`);
  for (const key in message) {
    if (key === type || key === 'version') continue;
    if (BODY_KEYS.has(key)) throw invalid(`A message cannot have both ${type} and ${key}.`);
    repair(`The unknown field ${quote(key)} was dropped.`, '/');
  }
  if (message.version !== dialect.version || (dialect.version === 'v1.0' && type === 'createSurface')) {
    repair(`The version ${quote(message.version)} was read as ${dialect.family}.`, '/');
  }
  if (known && known.family !== dialect.family && type !== 'deleteSurface') {
    const mixed = `This ${dialect.family} message is for a ${known.family} surface.`;
    if (dialect.legacy || known.legacy) throw invalid(mixed);
    repair(mixed, '/');
  }
  if (dialect.rich) {
    // "v1.0" was sent both before and after bindings gained their "@", and models mix them up under "1.0" too.
    const bare = spelledBare(body.components ?? body.callFunction) ?? dialect.bare;
    if (bare && !dialect.bare) repair('"path" and "call" were read with an "@".', '/');
    dialect.bare = bare;
  } else if (type.includes('Function') || (dialect.legacy && /^(create|update)/.test(type))) {
    throw invalid(`${type} is not in version ${dialect.family}.`);
  }

  if (type === 'createSurface') respellCreation(body, dialect, repair);
  if (type === 'updateDataModel' && dialect.rich) {
    if (!('value' in body)) repair('updateDataModel needs a "value".', '/value');
    body.value ??= undefined;
  }
  return body;
}

function respellCreation(body: JsonObject, { family, rich }: Dialect, repair: Repair): void {
  const { catalogId, dataModel } = body;
  if (catalogId === undefined) {
    if (!rich) repair('No catalog is named; the basic catalog was used.', '/catalogId');
  } else if (basicFamily(catalogId) && catalogId !== BASIC_CATALOG_IDS[family]) {
    repair(`The catalog id was read as ${BASIC_CATALOG_IDS[family]}.`, '/catalogId');
  }
  if (!rich) {
    if (body.components || dataModel) repair(`Inline components and data are not in version ${family}.`, '/');
    return;
  }
  if (body.theme !== undefined) repair('"theme" is not in version 1.0.', '/theme');
  delete body.theme;
  if (isObject(dataModel)) for (const key in dataModel) if (dataModel[key] === null) delete dataModel[key];
}
