import type { Outgoing } from '../../src/protocol/outgoing.js';
import type { Capabilities } from '../../src/protocol/versions.js';

export type { Capabilities, Outgoing };

/** One request to an agent, whichever protocol it came by. */
export interface Turn {
  conversationId: string;
  /** `{text}`, `{version, action}` or another renderer message. Empty when an MCP page asks for its first UI. */
  message: Outgoing;
  /** Keyed by A2UI version. */
  capabilities: Capabilities;
  /** The data models of `sendDataModel` surfaces, by surface id. */
  dataModels: Record<string, unknown>;
  /** Aborts when the user stops the turn. */
  signal: AbortSignal;
}

/** Yields pieces of text and A2UI messages. Throwing fails the turn. */
export type Agent = (turn: Turn) => AsyncIterable<string | object> | Iterable<string | object>;

export const MIME_TYPE = 'application/a2ui+json';

/** Large enough for inline catalogs and data models. The SDKs' own parsers stop at 100 kB. */
export const BODY_LIMIT = '4mb';

export interface Metadata {
  a2uiClientCapabilities?: Capabilities;
  a2uiRendererCapabilities?: Capabilities;
  a2uiClientDataModel?: { surfaces: object };
  a2uiRendererDataModel?: { surfaces: object };
}

export const readMetadata = (metadata: Metadata = {}): Pick<Turn, 'capabilities' | 'dataModels'> => ({
  capabilities: { ...metadata.a2uiClientCapabilities, ...metadata.a2uiRendererCapabilities },
  dataModels: { ...metadata.a2uiClientDataModel?.surfaces, ...metadata.a2uiRendererDataModel?.surfaces },
});
