/** Shows an agent in hosts that have MCP Apps and no A2UI: the page as a resource, and results in its contract. */
import type { CallToolResult, Server } from '@modelcontextprotocol/server';
import {
  announce,
  APP_MIME_TYPE,
  BASIC_CATALOG_IDS,
  isObject,
  peek,
  type Capabilities,
  type JsonObject,
} from '../../core.js';
import { EMBED_CONTRACT, EMBED_URI, type EmbedPayload } from '../../embed/contract.js';
import { catalogsOf } from '../../embed/html.js';
import { readShippedPage } from '../../embed/shipped-page.js';
import type { Exchange } from './exchange.js';

export interface ToolCall {
  name: string;
  arguments?: JsonObject;
  _meta?: JsonObject;
}

/** What a tool's `_meta` says to a host: this one shows the page, and that one is for the page alone. */
export const SHOWS_PAGE = { ui: { resourceUri: EMBED_URI } };
export const FOR_PAGE_ONLY = { ui: { visibility: ['app'] } };

/** The model can only repeat an id that it was given. One that it made up could be another user's guess too. */
const OUR_ID = /^[\da-f]{32}$/;
export const CONVERSATION_ARGUMENT = {
  type: 'string',
  description: 'To go on with a conversation, the id that an earlier result gave. Otherwise leave it out.',
};

/** How much of the cards' own text the model is told. */
const SUMMARY_LENGTH = 500;
const WORDY = ['text', 'title', 'caption', 'label'];

/** The fixed words on the cards that these messages draw. */
function wordsIn(messages: JsonObject[]): string {
  const bodies = messages.flatMap((message) => Object.values(message)).filter(isObject);
  const components = bodies.flatMap(({ components }) => (Array.isArray(components) ? components : [])).filter(isObject);
  const words = components
    .flatMap((component) => WORDY.map((key) => component[key]))
    .filter((text) => typeof text === 'string');
  return [...new Set(words)].join(' | ').slice(0, SUMMARY_LENGTH);
}

function summaryOf(text: string, messages: JsonObject[], conversationId: string): string {
  const words = wordsIn(messages);
  const shown = `The user sees the result as interactive cards${words ? `, which read: ${words}` : '.'}`;
  return [text, messages.length ? shown : '', `conversationId: ${conversationId}`].filter(Boolean).join('\n\n');
}

export class McpApp {
  #given?: string;
  #loaded?: { page: string; capabilities: Capabilities };

  /** `page` is the output of `a2ui-surface embed`. The default has the bundled catalogs. */
  constructor(page?: string) {
    this.#given = page;
  }

  /** Adds the page to a server's resources. */
  offer(server: Server): void {
    const resource = { uri: EMBED_URI, mimeType: APP_MIME_TYPE, _meta: { ui: { prefersBorder: false } } };
    server.setRequestHandler('resources/list', () => ({ resources: [{ ...resource, name: 'A2UI' }] }));
    server.setRequestHandler('resources/read', async ({ params }) => {
      if (params.uri !== EMBED_URI) throw new Error('There is no such resource.');
      return { contents: [{ ...resource, text: (await this.#load()).page }] };
    });
  }

  /** A host's call, as a client that knows A2UI would have made it. The page puts that client's `_meta` in `a2ui`. */
  async asNativeCall({ name, arguments: given = {} }: ToolCall): Promise<ToolCall> {
    const { a2ui: fromPage, conversationId, ...fields } = given;
    const contextId = OUR_ID.test(String(conversationId)) ? conversationId : undefined;
    const clientCapabilities = (await this.#load()).capabilities;
    const a2ui = { contextId, ...(isObject(fromPage) && fromPage), clientCapabilities };
    return { name, arguments: fields, _meta: { a2ui } };
  }

  /** A call by the model opens a new view, which has none of the earlier messages. It gets its surfaces whole. */
  result(exchange: Exchange, outputs: JsonObject[], isNewView: boolean): CallToolResult {
    const { conversationId } = exchange;
    const text = outputs.flatMap((output) => (typeof output.text === 'string' ? output.text : [])).join('\n\n');
    const changes = outputs.filter((output) => typeof output.text !== 'string');
    const touched = new Set(changes.flatMap((message) => peek(message).surfaceId ?? []));
    const messages = isNewView ? [...touched].flatMap((id) => exchange.standing(id)) : changes;
    const a2ui: EmbedPayload = { contractVersion: EMBED_CONTRACT, messages, conversationId, text };
    return {
      content: [{ type: 'text', text: summaryOf(text, messages, conversationId) }],
      structuredContent: { a2ui },
    };
  }

  async #load(): Promise<{ page: string; capabilities: Capabilities }> {
    if (this.#loaded) return this.#loaded;
    const page = this.#given ?? (await readShippedPage());
    const capabilities = announce([...catalogsOf(page), { catalogId: BASIC_CATALOG_IDS['0.9'] }]);
    return (this.#loaded = { page, capabilities });
  }
}
