import {
  copyWithin,
  DEFAULT_LIMITS,
  isFileReference,
  isObject,
  OMITTED_MODELS,
  OPENING,
  VOUCH_PARAMETERS,
  type Capabilities,
  type Command,
  type JsonObject,
  type Outgoing,
} from '../../core.js';
import { readCursor, type Cursor } from '../log/cursor.js';
import { longestBody } from '../conversations/files.js';
import { overLimit, Refusal, type ServingLimits } from '../limits.js';
import type { Client, Input } from '../log/records.js';
import { readVisitor } from '../visitor.js';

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

export function parse(text: string, what: string): JsonObject {
  let value: unknown;
  try {
    value = copyWithin(JSON.parse(text), DEFAULT_LIMITS);
  } catch (error) {
    throw new Refusal(400, `${what} cannot be read. ${(error as Error).message}`);
  }
  if (!isObject(value)) throw new Refusal(400, `${what} must be a JSON object.`);
  return value;
}

/** Checks a message from a client, whatever protocol it came by. */
export function readMessage({ metadata, ...message }: JsonObject): Input {
  const [kind, ...others] = Object.keys(message).filter((key) => key !== 'version' && key !== 'files');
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
  const { files = [] } = message;
  if (!Array.isArray(files) || !files.every(isFileReference))
    throw new Refusal(400, 'Each of "files" needs a fileId, a fileName, a fileSize and a mimeType.');
  const models = Object.values(isObject(metadata) ? metadata : {}).flatMap((entry) =>
    isObject(entry) && isObject(entry.surfaces) ? Object.entries(entry.surfaces) : [],
  );
  const input = { message: message as Outgoing, dataModels: Object.fromEntries(models) };
  const omitted = isObject(metadata) && metadata[OMITTED_MODELS];
  return Array.isArray(omitted) ? { ...input, omittedDataModels: omitted.filter(isText) } : input;
}

/** Checks the body of a POST or a frame, which may also be a command. */
export function readSending(body: JsonObject): Input | Command {
  if (body.end === true) return { end: true };
  const stop = readId(body.stop, 'stop');
  if (stop) return { stop };
  const withdraw = readId(body.withdraw, 'withdraw');
  return withdraw ? { withdraw } : readMessage(body);
}

/** Checks an id that a client chose. An empty one is none. */
export function readId(value: unknown, name: string): string | undefined {
  if (value == null || value === '') return;
  if (typeof value === 'string' && value.length <= 200) return value;
  throw new Refusal(400, `${name} must be text of at most 200 characters.`);
}

export function readMessageId(value: unknown): string | undefined {
  if (value === OPENING) throw new Refusal(400, `A message's id can't be "${OPENING}".`);
  return readId(value, "A message's id");
}

export function readCapabilities(capabilities: JsonObject): Capabilities {
  for (const offer of Object.values(capabilities)) {
    if (!isObject(offer) || !Array.isArray(offer.supportedCatalogIds) || !offer.supportedCatalogIds.every(isText))
      throw new Refusal(400, 'Each version in the capabilities needs a list of supportedCatalogIds.');
  }
  return capabilities as Capabilities;
}

/** What the widget adds to each URL. */
export interface Handshake extends Client {
  id?: string;
  vouches: boolean;
  cursor?: Cursor;
  messageId?: string;
  socketId?: string;
  polls: boolean;
}

export const asksToVouch = (url: string) => new URL(url).searchParams.get(VOUCH_PARAMETERS.ask) === '1';

export function readHandshake({ url, headers }: Request): Handshake {
  const { searchParams: query } = new URL(url);
  const id = readId(query.get('a2uiContextId'), 'a2uiContextId');
  const text = query.get('a2uiCapabilities');
  const capabilities = text ? readCapabilities(parse(text, 'a2uiCapabilities')) : undefined;
  const visitor = readVisitor(Object.fromEntries(query));
  if (!asksToVouch(url)) {
    return {
      id,
      capabilities,
      visitor,
      vouches: false,
      polls: false,
      cursor: readCursor(headers.get('Last-Event-ID')),
    };
  }
  if (!id) throw new Refusal(400, `${VOUCH_PARAMETERS.ask} needs an a2uiContextId.`);
  return {
    id,
    capabilities,
    visitor,
    vouches: true,
    cursor: readCursor(query.get(VOUCH_PARAMETERS.after)),
    messageId: readMessageId(query.get(VOUCH_PARAMETERS.messageId)),
    socketId: readId(query.get(VOUCH_PARAMETERS.socket), VOUCH_PARAMETERS.socket),
    polls: query.get(VOUCH_PARAMETERS.poll) === '1',
  };
}

export function readBody(request: Request, limits: Pick<ServingLimits, 'bodyBytes' | 'fileBytes'>): Promise<string> {
  const longest = longestBody(limits);
  const tooLarge = () => overLimit(413, 'bodyBytes', limits);
  if (Number(request.headers.get('Content-Length')) > longest) throw tooLarge();
  let size = 0;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if ((size += chunk.length) > longest) throw tooLarge();
      controller.enqueue(chunk);
    },
  });
  return new Response(request.body?.pipeThrough(meter)).text();
}
