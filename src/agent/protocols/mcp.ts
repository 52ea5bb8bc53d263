/** Serves a handler's agent over MCP, on the official SDK. */
import { createMcpHandler, Server, type CallToolResult } from '@modelcontextprotocol/server';
import { ACTION_TOOL, ERROR_TOOL, isObject, MIME_TYPE, quote, type JsonObject } from '../../core.js';
import type { Handler } from '../serving/handler.js';
import type { Hub } from '../serving/hub.js';
import { parse, readBody } from '../serving/incoming.js';
import { Refusal } from '../limits.js';
import { serve } from '../serving/serve.js';
import { BAD_ENDINGS, Exchange, wholeOutputs, type Arrival } from './exchange.js';
import { CONVERSATION_ARGUMENT, FOR_PAGE_ONLY, McpApp, SHOWS_PAGE, type ToolCall } from './mcp-app.js';

export interface McpOptions {
  /** The server's name. */
  name?: string;
  /** The tool that shows the first UI and takes chat text: the page's `tool` attribute. The default is `show`. */
  tool?: string;
  /** Tells a model when to call that tool. */
  description?: string;
  /** The HTML that MCP Apps hosts show, from `a2ui-surface embed`. The default has the bundled catalogs. */
  page?: string;
}

interface Endpoint {
  hub: Hub;
  tool: string;
  app: McpApp;
}

function toolsOf(tool: string, description = 'Shows the UI, or answers a message.') {
  const type = 'object' as const;
  const text = { type: 'string', description: "The user's message. Without it, the first UI is shown." };
  const properties = { text, conversationId: CONVERSATION_ARGUMENT };
  const forPage = { inputSchema: { type }, _meta: FOR_PAGE_ONLY };
  return [
    { name: tool, description, inputSchema: { type, properties }, _meta: SHOWS_PAGE },
    { name: ACTION_TOOL, description: "Reports the user's action on the UI.", ...forPage },
    { name: ERROR_TOOL, description: 'Reports a fault in the UI.', ...forPage },
  ];
}

function messageIn({ name, arguments: fields = {} }: ToolCall, tool: string): JsonObject {
  if (name === tool)
    return fields.text === undefined ? {} : { text: fields.text, ...(!!fields.files && { files: fields.files }) };
  if (name === ERROR_TOOL) return { error: fields };
  if (name !== ACTION_TOOL) throw new Refusal(400, `There is no tool named ${quote(name)}.`);
  // Function calls and responses come as actions named after their kind.
  const isFunction = fields.name === 'callAgentFunction' || fields.name === 'rendererFunctionResponse';
  if (!isFunction || !isObject(fields.context)) return { action: fields };
  const { version, ...body } = fields.context;
  return { version, [fields.name as string]: body };
}

function arrivalOf(call: ToolCall, tool: string): Arrival {
  const { contextId, messageId, clientCapabilities, ...metadata } = isObject(call._meta?.a2ui)
    ? call._meta.a2ui
    : ({} as JsonObject);
  return {
    conversationId: contextId,
    messageId,
    message: messageIn(call, tool),
    metadata: { ...metadata, a2uiClientCapabilities: clientCapabilities },
  };
}

function toBlock(output: JsonObject): CallToolResult['content'][number] {
  if (typeof output.text === 'string') return { type: 'text', text: output.text };
  return { type: 'resource', resource: { uri: 'a2ui://message', mimeType: MIME_TYPE, text: JSON.stringify(output) } };
}

const failure = (text: string): CallToolResult => ({ content: [{ type: 'text', text }], isError: true });

/** Runs one turn as a tool call. Its result names the conversation, for a client that did not. */
async function callTool(
  { hub, tool, app }: Endpoint,
  request: Request,
  call: ToolCall,
  left: AbortSignal,
): Promise<CallToolResult> {
  let exchange: Exchange | undefined;
  try {
    const knowsA2ui = isObject(call._meta?.a2ui);
    exchange = await Exchange.begin(hub, request, arrivalOf(knowsA2ui ? call : await app.asNativeCall(call), tool));
    const batches: JsonObject[][] = [];
    const how = await exchange.follow((outputs) => batches.push(outputs), left);
    if (how !== 'done') return failure(BAD_ENDINGS[how]);
    const outputs = wholeOutputs(batches.flat());
    if (!knowsA2ui) return app.result(exchange, outputs, call.name === tool);
    return { content: outputs.map(toBlock), _meta: { a2ui: { contextId: exchange.conversationId } } };
  } catch (error) {
    if (!left.aborted) return failure(hub.refusal(error).message);
    exchange?.dropped();
    return failure(BAD_ENDINGS.stopped);
  }
}

/** `app.use('/mcp', toNodeListener(mcpHandler(handler)))`: Streamable HTTP without sessions. A tool call is a turn. */
export function mcpHandler({ hub }: Handler, options: McpOptions = {}): (request: Request) => Promise<Response> {
  const { name = 'agent', tool = 'show', description, page } = options;
  const app = new McpApp(page);
  const tools = toolsOf(tool, description);

  function serverFor(request: Request): Server {
    const server = new Server({ name, version: '1' }, { capabilities: { tools: {}, resources: {} } });
    app.offer(server);
    server.setRequestHandler('tools/list', () => ({ tools }));
    server.setRequestHandler('tools/call', ({ params }, { mcpReq }) =>
      callTool({ hub, tool, app }, request, params, AbortSignal.any([mcpReq.signal, request.signal])),
    );
    return server;
  }

  return serve(hub, async (request) => {
    await hub.authorize(request);
    const parsedBody =
      request.method === 'POST' ? parse(await readBody(request, hub.limits), 'The request') : undefined;
    return createMcpHandler(() => serverFor(request)).fetch(request, { parsedBody });
  });
}
