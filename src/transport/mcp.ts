import { isA2uiType, looksLikeA2ui, MIME_TYPE } from '../protocol/bindings.js';
import { isObject, randomId, tryJson, type JsonObject } from '../protocol/json.js';
import { actionOf } from '../protocol/outgoing.js';
import { quote } from '../protocol/problem.js';
import type { Link, TransportOptions } from './connection.js';
import { agentFailed, Fault } from './fault.js';
import { McpClient } from './mcp-client.js';
import type { Wire } from './stream.js';
import type { Adapter } from './turns.js';

interface Content {
  mimeType?: string;
  text?: string;
  resource?: Content;
  annotations?: { audience?: string[] };
}

interface Tool {
  name: string;
  inputSchema?: { properties?: JsonObject; additionalProperties?: unknown };
  _meta?: Wire;
}

const ACTION_TOOL = 'a2ui_action';
const ERROR_TOOL = 'a2ui_error';

/** Shows the blocks of a result, and returns whether any was A2UI. */
function show(link: Link, blocks: Content[] = [], quiet?: boolean): boolean {
  let drew = false;
  for (const block of blocks) {
    if (block.annotations?.audience?.join() === 'assistant') continue;
    const { mimeType, text } = block.resource ?? block;
    if (!text) continue;
    const json = tryJson(text);
    if (isA2uiType(mimeType) || looksLikeA2ui(json)) {
      drew = true;
      link.receive(text);
    } else if (typeof json !== 'object' && !quiet && !block.resource) link.text(text, randomId());
  }
  return drew;
}

/** The Model Context Protocol: UI comes from a tool or resource that the page names. */
export function mcp(options: TransportOptions): Adapter {
  const tools = new Map<string, Tool>();
  /** The UI resources that are on screen. */
  const templates = new Set<string>();
  /** All that tells a stateless server which calls belong together. */
  const contextId = randomId();
  let client: McpClient;
  let startArguments: JsonObject;

  const readResource = async (link: Link, signal: AbortSignal, uri: string) =>
    show(link, (await client.call(signal, 'resources/read', { uri })).contents, true);

  async function callTool(
    link: Link,
    signal: AbortSignal,
    name: string,
    args: unknown,
    dataModels?: JsonObject,
  ): Promise<void> {
    const result = await client.call(signal, 'tools/call', { name, arguments: args }, { contextId, ...dataModels });
    const blocks: Content[] = result.content ?? [];
    if (result.isError) throw agentFailed(blocks.map((block) => block.text).join(' '));
    const template = result._meta?.ui?.resourceUri ?? tools.get(name)?._meta?.ui?.resourceUri;
    if (template && !templates.has(template)) {
      await readResource(link, signal, template);
      templates.add(template);
    }
    const structured = result.structuredContent?.a2ui?.messages;
    if (!show(link, blocks, name === ERROR_TOOL) && structured) link.receive(structured);
  }

  /** Leaves out the fields that a tool's schema would refuse. */
  function fit(name: string, fields: object): JsonObject {
    const { properties = {}, additionalProperties } = tools.get(name)!.inputSchema ?? {};
    return Object.fromEntries(
      Object.entries(fields).filter(([key]) => additionalProperties !== false || key in properties),
    );
  }

  return {
    async open(link) {
      const { signal } = link;
      const { tool, resource } = options;
      const parsed = tryJson(options.arguments || '{}');
      if (!tool && !resource) throw new Fault('MCP needs a "tool" or "resource" attribute.');
      if (!isObject(parsed)) throw new Fault('The "arguments" attribute must be a JSON object.');
      startArguments = parsed;
      client = new McpClient(options, link, { 'io.modelcontextprotocol/ui': { mimeTypes: [MIME_TYPE] } });

      if (await client.initialize()) {
        let cursor: string | undefined;
        // The bound stops a server that pages for ever.
        for (let pages = 0; pages < 100 && (!pages || cursor); pages++) {
          const page = await client.call(signal, 'tools/list', { cursor });
          for (const item of page.tools as Tool[]) tools.set(item.name, item);
          cursor = page.nextCursor;
        }
      }
      if (resource) {
        if (!(await readResource(link, signal, resource)))
          throw new Fault(`The resource ${quote(resource)} is not A2UI.`);
        templates.add(resource);
      }
      if (tool) await callTool(link, signal, tool, startArguments);
    },

    async exchange(link, signal, outgoing, dataModels) {
      const { text, error, version, ...rest } = outgoing;
      const call = (name: string, args: unknown) => callTool(link, signal, name, args, dataModels);
      if (error) return tools.has(ERROR_TOOL) ? call(ERROR_TOOL, fit(ERROR_TOOL, error)) : undefined;
      if (text !== undefined) {
        if (!options.tool) throw new Fault('Text needs a "tool" attribute to go to.');
        return call(options.tool, { ...startArguments, text });
      }
      // A function call or response has no convention, so it travels as an action named after its kind.
      const [kind, body] = Object.entries(rest)[0];
      const action = actionOf(outgoing) ?? { name: kind, context: { version, ...body } };
      if (tools.has(ACTION_TOOL)) return call(ACTION_TOOL, fit(ACTION_TOOL, action));
      if (options.tools?.includes(action.name)) return call(action.name, action.context);
      throw new Fault(
        `The server has no ${ACTION_TOOL} tool, and the "tools" attribute does not list ${quote(action.name)}.`,
      );
    },
  };
}
