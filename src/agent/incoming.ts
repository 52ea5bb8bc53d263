import { copyWithin, DEFAULT_LIMITS, isObject, type Capabilities, type JsonObject, type Outgoing } from '../core.js';
import { overLimit, Refusal, type ServingLimits } from './limits.js';
import type { Turn } from './turn.js';

type Test = (value: unknown) => boolean;

const isText: Test = (value) => typeof value === 'string';
const optional =
  (test: Test): Test =>
  (value) =>
    value === undefined || test(value);

const ACTION = {
  name: isText,
  surfaceId: isText,
  sourceComponentId: isText,
  timestamp: (value: unknown) => isText(value) && !Number.isNaN(Date.parse(value as string)),
  context: isObject,
  userMessage: optional(isText),
};

/** The fields of each message that a renderer may send. */
const BODIES = new Map(
  Object.entries<Record<string, Test>>({
    action: ACTION,
    userAction: ACTION,
    error: { code: optional(isText), message: optional(isText) },
    callAgentFunction: { surfaceId: isText, functionCallId: isText, callFunction: isObject },
    rendererFunctionResponse: { functionCallId: isText, error: optional(isObject) },
  }),
);

function parse(text: string, what: string): JsonObject {
  let value: unknown;
  try {
    value = copyWithin(JSON.parse(text), DEFAULT_LIMITS);
  } catch (error) {
    throw new Refusal(400, `${what} cannot be read. ${(error as Error).message}`);
  }
  if (!isObject(value)) throw new Refusal(400, `${what} must be a JSON object.`);
  return value;
}

/** Checks what a client sent in a POST or a frame. */
export function readMessage(text: string): Pick<Turn, 'message' | 'dataModels'> {
  const { metadata, ...message } = parse(text, 'The message');
  const [kind, ...others] = Object.keys(message).filter((key) => key !== 'version');
  const body = message[kind];
  const fields = BODIES.get(kind);
  if (
    others.length ||
    !optional(isText)(message.version) ||
    !(kind === 'text' ? isText(body) : fields && isObject(body))
  )
    throw new Refusal(400, `A message has a string "text", or one object of: ${[...BODIES.keys()].join(', ')}.`);
  for (const [name, test] of Object.entries(fields ?? {}))
    if (!test((body as JsonObject)[name])) throw new Refusal(400, `${kind}.${name} is missing or not valid.`);
  const models = Object.values(isObject(metadata) ? metadata : {}).flatMap((entry) =>
    isObject(entry) && isObject(entry.surfaces) ? Object.entries(entry.surfaces) : [],
  );
  return { message: message as Outgoing, dataModels: Object.fromEntries(models) };
}

/** The two parameters that the widget adds to each URL. */
export function readHandshake(url: string): { id?: string; capabilities?: Capabilities } {
  const { searchParams } = new URL(url);
  const id = searchParams.get('a2uiContextId') || undefined;
  const text = searchParams.get('a2uiCapabilities');
  if (id && id.length > 200) throw new Refusal(400, 'a2uiContextId is longer than 200 characters.');
  const capabilities = text ? parse(text, 'a2uiCapabilities') : undefined;
  for (const offer of Object.values(capabilities ?? {})) {
    if (!isObject(offer) || !Array.isArray(offer.supportedCatalogIds) || !offer.supportedCatalogIds.every(isText))
      throw new Refusal(400, 'Each version in a2uiCapabilities needs a list of supportedCatalogIds.');
  }
  return { id, capabilities: capabilities as Capabilities | undefined };
}

export function readBody(request: Request, limits: ServingLimits): Promise<string> {
  const tooLarge = overLimit(413, 'bodyBytes', limits);
  if (Number(request.headers.get('Content-Length')) > limits.bodyBytes) throw tooLarge;
  let size = 0;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if ((size += chunk.length) > limits.bodyBytes) throw tooLarge;
      controller.enqueue(chunk);
    },
  });
  return new Response(request.body?.pipeThrough(meter)).text();
}
