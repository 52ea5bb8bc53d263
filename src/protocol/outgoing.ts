import { filesIn, type FileReference } from './files.js';
import type { JsonObject } from './json.js';
import type { Problem } from './problem.js';
import { metadataKey, type Dialect } from './versions.js';

export interface Action {
  name: string;
  surfaceId: string;
  sourceComponentId: string;
  timestamp: string;
  context: JsonObject;
  userMessage?: string;
  /** A host may add this before it sends the action. Only 1.0 carries it. */
  metadata?: { extensions?: JsonObject };
}

export interface FunctionResponse {
  functionCallId: string;
  value?: unknown;
  error?: { code: string; message: string };
}

/** A message to the agent in wire form. It has one of the keys after `version`. */
export interface Outgoing {
  version?: string;
  /** What the user typed; not an A2UI message. */
  text?: string;
  /** What the user attached to `text`, which may then be empty. */
  files?: FileReference[];
  action?: Action;
  /** An action, as v0.8 spells it. */
  userAction?: Action;
  error?: JsonObject;
  callAgentFunction?: JsonObject;
  rendererFunctionResponse?: FunctionResponse;
}

export const actionOf = (message: Outgoing): Action | undefined => message.action ?? message.userAction;

/** The files that a protocol with file parts sends as such: attachments, and those that are inline in an action. */
export const carriedFiles = (message: Outgoing): FileReference[] =>
  message.files ?? filesIn(actionOf(message)).filter(({ inlineData }) => inlineData !== undefined);

/** Actions and text come from the user, who must learn if they fail. */
export const fromUser = (message: Outgoing): boolean => message.text !== undefined || actionOf(message) !== undefined;

/** Whether it is the result of a function that the agent called, or that function's failure. */
export const answersCall = ({ rendererFunctionResponse, error }: Outgoing): boolean =>
  Boolean(rendererFunctionResponse ?? error?.functionCallId);

/** The open turn may be waiting for a function's result, so calls and their answers never wait for it. */
export const isUrgent = (message: Outgoing): boolean => Boolean(message.callAgentFunction ?? answersCall(message));

export function writeAction({ version, rich }: Dialect, action: Action): Outgoing {
  const { userMessage, metadata, ...plain } = action;
  return version ? { version, action: rich ? action : plain } : { userAction: plain };
}

/** The schemas give these codes exactly four fields. */
const WITH_PATH = /^(VALIDATION_FAILED|UNALLOWED_)/;

export function writeError(
  { version, rich }: Dialect,
  { code, message, surfaceId, path }: Problem,
  functionCallId?: string,
): Outgoing {
  if (functionCallId) {
    return { version: rich ? version : '1.0', error: { code: 'INVALID_FUNCTION_CALL', message, functionCallId } };
  }
  const error = { code, message, surfaceId, ...((path || WITH_PATH.test(code)) && { path: path || '/' }) };
  return version ? { version, error } : { error };
}

export interface AgentCall {
  name: string;
  catalogId: string;
  args: JsonObject;
}

export const writeCall = (
  { version, bare }: Dialect,
  surfaceId: string,
  functionCallId: string,
  { name, catalogId, args }: AgentCall,
): Outgoing => ({
  version,
  callAgentFunction: {
    surfaceId,
    functionCallId,
    callFunction: { [bare && version !== '1.0' ? 'call' : '@call']: name, catalogId, args },
  },
});

export const writeResponse = ({ version }: Dialect, rendererFunctionResponse: FunctionResponse): Outgoing => ({
  version,
  rendererFunctionResponse,
});

/** The metadata key, beyond the protocol, that lists the surfaces whose models a message had no room for. */
export const OMITTED_MODELS = 'a2uiOmittedDataModels';

/** The transport metadata that carries the models of `sendDataModel` surfaces; undefined if there are none. */
export function writeDataModels(
  surfaces: { id: string; dialect: Dialect; data: unknown }[],
  omitted: string[],
): JsonObject | undefined {
  let metadata: Record<string, { version?: string; surfaces: JsonObject }> | undefined;
  for (const { id, dialect, data } of surfaces) {
    const entry = ((metadata ??= {})[metadataKey(dialect, 'DataModel')] ??= { version: dialect.version, surfaces: {} });
    Object.defineProperty(entry.surfaces, id, { value: data, enumerable: true, writable: true, configurable: true });
  }
  return omitted.length ? { ...metadata, [OMITTED_MODELS]: omitted } : metadata;
}
