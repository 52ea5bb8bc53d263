import express, { type Router } from 'express';
import { MIME_TYPE } from './agent.js';

export const EXTENSION = 'https://a2ui.org/a2a-extension/a2ui/';

export interface A2aOptions {
  name?: string;
  /** The A2UI versions that the agent writes, as the extension spells them. */
  versions?: string[];
  /** The extension's `params` for a version, such as `acceptsInlineCatalogs`. */
  params?: Record<string, Record<string, unknown>>;
  streaming?: boolean;
}

/** What the cards of A2A 0.3 and 1.0 have in common. */
export const describe = ({
  name = 'Agent',
  versions = ['v1.0', 'v0.9.1', 'v0.9'],
  params,
  streaming = true,
}: A2aOptions) => ({
  name,
  description: name,
  version: '1',
  capabilities: {
    streaming,
    extensions: versions.map((version) => ({ uri: EXTENSION + version, params: params?.[version] })),
  },
  defaultInputModes: ['text/plain', MIME_TYPE],
  defaultOutputModes: ['text/plain', MIME_TYPE],
  skills: [],
});

/** Serves a card that names the address at which the router was reached. */
export const cardRouter = (cardAt: (url: string) => object): Router =>
  express.Router().get('/.well-known/agent-card.json', (request, response) => {
    response.json(cardAt(`${request.protocol}://${request.host}${request.baseUrl}`));
  });
