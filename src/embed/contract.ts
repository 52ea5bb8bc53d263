/** The contract between an MCP server and the page that shows its A2UI as an MCP App. It is `@a2ui/embed`'s. */
import { isObject, type JsonObject, quote } from '../core.js';

export const EMBED_URI = 'ui://a2ui/app.html';
export const EMBED_CONTRACT = '1.0';

/** A tool result's `structuredContent.a2ui`. Hosts keep it from the model. */
export interface EmbedPayload {
  contractVersion: string;
  messages: unknown[];
  /** The page posts this to the host's conversation, as the user's. */
  followUp?: { text: string };
  /** Our addition. With it the server is the kit, which takes more from the page than bare actions. */
  conversationId?: string;
  /** Our addition: what the agent said to the user. */
  text?: string;
}

/** Throws a message for the server's developer if the result has no payload that we can read. */
export function readEmbedPayload(result: { structuredContent?: unknown }): EmbedPayload {
  const payload = (result.structuredContent as JsonObject | undefined)?.a2ui;
  if (!isObject(payload)) throw new Error('The tool result has no structuredContent.a2ui.');
  const { contractVersion, messages } = payload;
  if (!/^1\.\d+$/.test(String(contractVersion)))
    throw new Error(`The contractVersion ${quote(contractVersion)} is not 1.x.`);
  if (!Array.isArray(messages)) throw new Error('structuredContent.a2ui.messages must be a list.');
  return payload as unknown as EmbedPayload;
}
