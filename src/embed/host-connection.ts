import type { CallToolRequest, CallToolResult } from '@modelcontextprotocol/client';
import type { App } from '@modelcontextprotocol/ext-apps';
import {
  asToolCall,
  BASIC_CATALOG_ID,
  type Connection,
  type Delivery,
  type JsonObject,
  type Link,
  type Outgoing,
} from '../core.js';
import { readEmbedPayload, type EmbedPayload } from './contract.js';
import { hostTransport } from './host-transport.js';

/** As long as the kit lets a turn run. */
const TIMEOUT = 600_000;
const WORDS_SURFACE = 'a2ui-embed-words';

const textOf = ({ content = [] }: CallToolResult) =>
  content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n');

function payloadOf(result: CallToolResult): EmbedPayload {
  if (result.isError) throw Object.assign(new Error(`The tool failed: ${textOf(result)}`), { kind: 'agent' });
  return readEmbedPayload(result);
}

/** Reaches the agent through an MCP Apps host: its tool's result comes in, and actions go out as tool calls. */
export class HostConnection implements Connection {
  #app: App;
  #link?: Link;
  #input?: JsonObject;
  #conversationId?: string;
  #showsWords = false;

  constructor(app: App) {
    this.#app = app;
    app.addEventListener('toolinput', (input) => (this.#input = input.arguments));
    app.addEventListener('toolresult', (result) => this.#open(result));
    app.addEventListener('toolcancelled', () => this.#link?.status('closed'));
  }

  async connect(link: Link): Promise<void> {
    this.#link = link;
    link.status('connecting');
    await (this.#app.transport ? this.#callAgain() : this.#app.connect(hostTransport()));
  }

  /** Retry, after a result that could not be shown. */
  async #callAgain(): Promise<void> {
    const name = this.#app.getHostContext()?.toolInfo?.tool.name;
    if (!name) throw new Error('The host does not say which tool to call again.');
    this.#open(await this.#call({ name, arguments: this.#input }));
  }

  async send(message: Outgoing, metadata?: JsonObject, delivery?: Delivery): Promise<void> {
    const contextId = this.#conversationId;
    // The contract has actions only.
    if (!contextId && message.error) return;
    const { name, fields } = asToolCall(message);
    const { surfaceId, sourceComponentId, context = {} } = fields;
    // Hosts pass on a call's arguments, but not always its `_meta`.
    const args = contextId
      ? { ...fields, a2ui: { contextId, messageId: delivery?.id, ...this.#link?.visitor(), ...metadata } }
      : { name: fields.name, surfaceId, sourceComponentId, context };
    const result = await this.#call({ name, arguments: args });
    delivery?.reached('arrived');
    const payload = payloadOf(result);
    this.#link?.receive(payload.messages);
    if (message.error) return;
    this.#showWords(payload.text);
    await this.#tellModel(textOf(result), payload);
  }

  #call(params: CallToolRequest['params']): Promise<CallToolResult> {
    return this.#app.callServerTool(params, { timeout: TIMEOUT });
  }

  /** Shows the result of the model's own call. The model has its text, and says it in its own words. */
  #open(result: CallToolResult): void {
    try {
      const payload = payloadOf(result);
      this.#conversationId = payload.conversationId;
      this.#link?.receive(payload.messages);
      this.#link?.status('open');
    } catch (error) {
      this.#link?.status('failed', (error as Error).message, { kind: 'agent' });
    }
  }

  /** The model never sees the answer to an action, so the agent's words show here, below the cards. */
  #showWords(text?: string): void {
    const version = '1.0';
    const surfaceId = WORDS_SURFACE;
    if (this.#showsWords) this.#link?.receive({ version, deleteSurface: { surfaceId } });
    this.#showsWords = !!text;
    if (!text) return;
    const components = [{ id: 'root', component: 'Text', text, '@accessibility': { live: 'polite' } }];
    this.#link?.receive({ version, createSurface: { surfaceId, catalogId: BASIC_CATALOG_ID, components } });
  }

  /** The action has been done whether or not the host takes this. */
  async #tellModel(summary: string, { followUp }: EmbedPayload): Promise<void> {
    const app = this.#app;
    const { updateModelContext } = app.getHostCapabilities() ?? {};
    try {
      if (summary && updateModelContext) await app.updateModelContext({ content: [{ type: 'text', text: summary }] });
      if (followUp) await app.sendMessage({ role: 'user', content: [{ type: 'text', text: followUp.text }] });
    } catch (error) {
      this.#link?.report({ code: 'SEND_FAILED', message: (error as Error).message, severity: 'warning' });
    }
  }
}
