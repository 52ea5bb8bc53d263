/** What an agent may yield. */
import type { Activity, JsonObject } from '../core.js';

interface Identified {
  id: string;
  component: string;
}

/** A component's other keys are its catalog's to define. */
export type ComponentJson = Identified | (Identified & JsonObject);

/** The body of each message that an agent sends, in v0.9 and 1.0. */
interface Bodies {
  createSurface: {
    surfaceId: string;
    catalogId?: string;
    sendDataModel?: boolean;
    components?: readonly ComponentJson[];
    dataModel?: object;
    theme?: JsonObject;
    metadata?: JsonObject;
  };
  updateComponents: { surfaceId: string; components: readonly ComponentJson[] };
  updateDataModel: { surfaceId: string; path?: string; value?: unknown };
  deleteSurface: { surfaceId: string };
  callRendererFunction: { functionCallId: string; surfaceId?: string; callFunction: JsonObject };
  agentFunctionResponse: { functionCallId: string; value?: unknown; error?: { code: string; message: string } };
}

/** Those of v0.8. */
interface LegacyBodies {
  beginRendering: { surfaceId: string; root: string; catalogId?: string; styles?: JsonObject };
  surfaceUpdate: { surfaceId: string; components: readonly { id: string; component: JsonObject; weight?: number }[] };
  dataModelUpdate: { surfaceId: string; path?: string; contents: readonly JsonObject[] };
  deleteSurface: { surfaceId: string };
}

type OneOf<Choices> = { [Type in keyof Choices]: Pick<Choices, Type> }[keyof Choices];

/** An A2UI message from an agent. */
export type AgentMessage = ({ version: string } & OneOf<Bodies>) | OneOf<LegacyBodies>;

/** Pieces with the same `id` continue one chat message, or with `replace` take its place. */
export interface TextPiece {
  text: string;
  id?: string;
  replace?: boolean;
}

/** A piece of text, one or more A2UI messages, or what the agent is busy with. */
export type Output =
  | string
  | TextPiece
  | AgentMessage
  | readonly AgentMessage[]
  | { messages: readonly AgentMessage[] }
  | { activity: Activity };
