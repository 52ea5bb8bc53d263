import { equal, isObject, randomId, tryJson, type JsonObject } from '../protocol/json.js';
import { fromUser, type Outgoing } from '../protocol/outgoing.js';
import { quote } from '../protocol/problem.js';
import type { Delivery, Link, TransportOptions } from './connection.js';
import { CLOSED, Fault } from './fault.js';
import { McpServer } from './mcp/server.js';
import { callFor } from './mcp/tools.js';
import { isAnswer } from './questions/questions.js';
import type { Adapter } from './turns.js';

class McpAdapter implements Adapter {
  #options: TransportOptions;
  #server?: McpServer;

  constructor(options: TransportOptions) {
    this.#options = options;
  }

  get #startArguments(): JsonObject {
    const parsed = tryJson(this.#options.arguments || '{}');
    if (!isObject(parsed)) throw new Fault('The "arguments" attribute must be a JSON object.');
    return parsed;
  }

  async open(link: Link): Promise<void> {
    const { signal } = link;
    const { tool, resource } = this.#options;
    if (!tool && !resource) throw new Fault('MCP needs a "tool" or "resource" attribute.');
    const params = { name: tool, arguments: this.#startArguments };
    // It is all that tells a stateless server which calls belong together.
    if (!link.conversationId) link.identify(randomId());
    const server = (this.#server = new McpServer(this.#options, link));
    await server.connect();
    if (server.state.hasStarted) return;
    if (resource) {
      const isUi = await server.showResource(signal, resource);
      if (!isUi && !server.questions.areOpen) throw new Fault(`The resource ${quote(resource)} is not A2UI.`);
    }
    if (tool) await server.perform(signal, { method: 'tools/call', params });
    server.state.hasStarted = true;
  }

  async exchange(
    _link: Link,
    signal: AbortSignal,
    outgoing: Outgoing,
    dataModels: JsonObject | undefined,
    delivery: Delivery,
  ): Promise<void> {
    const server = this.#server;
    if (!server) throw new Fault(CLOSED);
    const isSecret = !equal(delivery.storable ?? outgoing, outgoing);
    const options = { messageId: delivery.id, dataModels, isSecret, arrived: () => delivery.reached('arrived') };
    if (isAnswer(outgoing)) return server.answer(signal, outgoing, options);
    const params = callFor(outgoing, server.tools, this.#options, this.#startArguments);
    if (fromUser(outgoing)) await server.dismiss();
    if (params) await server.perform(signal, { method: 'tools/call', params }, options);
  }
}

/** The Model Context Protocol: UI comes from a tool or resource that the page names. */
export const mcp = (options: TransportOptions): Adapter => new McpAdapter(options);
