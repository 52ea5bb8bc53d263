/** The servers in this folder are built on the official SDKs alone, as peers for the widget's transports. */
import type { Output, Turn as KitTurn } from '../../../../src/agent/index.js';
import type { Capabilities, Outgoing } from '../../../../src/core.js';

type Turn = Pick<KitTurn, 'conversationId' | 'message' | 'capabilities' | 'dataModels' | 'signal'>;
type Agent = { run(turn: Turn): AsyncIterable<Output> | Iterable<Output> }['run'];

export type { Agent, Capabilities, Outgoing, Turn };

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
