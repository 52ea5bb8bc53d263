import type { CallToolResult, JSONRPCMessage, ReadResourceResult, Transport } from '@modelcontextprotocol/client';
import {
  AppBridge,
  McpUiHostStylesSchema,
  type McpUiHostContext,
  type McpUiStyles,
} from '@modelcontextprotocol/ext-apps/app-bridge';
import * as z from 'zod/v4';
import { isObject, toText, type JsonObject } from '../../src/catalog-api.js';
import { AppHost, MAX_HEIGHT, type AppView } from '../../src/apps/app-host.js';
import type { McpAppProps } from './catalog.generated.js';

const HOST = { name: 'a2ui-surface', version: '1' };
const INVALID_REQUEST = -32600;
/** In milliseconds. */
const TIME_TO_SAVE = 15_000;

/** The keys of `data.paths` that travel as messages of the MCP Apps protocol itself. */
const RESERVED = ['toolInput', 'toolResult', 'modelContext'];

/** The SDK in an app may refuse the handshake unless every style variable is named, with a value or without. */
const NO_STYLES = Object.fromEntries(
  McpUiHostStylesSchema.shape.variables.unwrap().keyType.options.map(({ value }) => [value, undefined]),
);

const DATA_CHANGE = z.object({ key: z.string(), subpath: z.string().optional(), value: z.unknown().optional() });
const FUNCTION_CALL = z.object({ call: z.string(), args: z.record(z.string(), z.unknown()).optional() });

/** The data model may hold a whole tool result, or only its data. */
function asToolResult(value: unknown): CallToolResult {
  if (isObject(value) && Array.isArray(value.content)) return value as CallToolResult;
  const content = [{ type: 'text' as const, text: toText(value) }];
  return typeof value === 'object' ? { content, structuredContent: value } : { content };
}

/** Speaks the MCP Apps protocol through its own `AppBridge`, with the three methods that A2UI adds to it. */
export class BridgeHost extends AppHost<McpAppProps> {
  #bridge: AppBridge;
  #transport: Transport;
  #ready = false;

  constructor(view: AppView<McpAppProps>) {
    super(view);
    // Zod would try `eval`, which the page's policy reports.
    z.config({ jitless: true });
    const capabilities = {
      openLinks: {},
      logging: {},
      serverTools: {},
      message: { text: {} },
      ...(view.surface.server?.readResource && { serverResources: {} }),
      ...('modelContext' in this.values && { updateModelContext: { text: {}, structuredContent: {} } }),
    };
    this.#bridge = new AppBridge(null, HOST, capabilities, { hostContext: this.#readContext() });
    this.#transport = {
      start: async () => {},
      send: async (message) => view.send(message),
      close: async () => this.#transport.onclose?.(),
    };
    this.#listen();
    void this.#bridge.connect(this.#transport);
  }

  receive(message: JsonObject): void {
    if (message.jsonrpc === '2.0') this.#transport.onmessage?.(message as JSONRPCMessage);
  }

  refuse(id: string | number, message: string): void {
    this.view.send({ jsonrpc: '2.0', id, error: { code: INVALID_REQUEST, message } });
  }

  dataChanged(): void {
    if (!this.#ready) return;
    const { toolInput, toolResult } = this.values;
    const changes = this.data.catchUp(this.values);
    const changed = (name: string) => changes.some(({ key }) => key === name);
    if (changed('toolInput') && isObject(toolInput)) void this.#bridge.sendToolInput({ arguments: toolInput });
    for (const change of changes) {
      if (RESERVED.includes(change.key)) continue;
      void this.#bridge.notification({ method: 'ui/notifications/data-model-update', params: { ...change } });
    }
    const hasResult = toolResult !== undefined && toolResult !== null;
    if (changed('toolResult') && hasResult) void this.#bridge.sendToolResult(asToolResult(toolResult));
  }

  contextChanged(): void {
    if (this.#ready) this.#bridge.setHostContext(this.#readContext());
  }

  override tearDown(): Promise<unknown> | undefined {
    return this.#ready ? this.#bridge.teardownResource({}, { timeout: TIME_TO_SAVE }) : undefined;
  }

  override dispose(): void {
    this.#ready = false;
    void this.#bridge.close();
  }

  #readContext(): McpUiHostContext {
    const { theme, width, variables } = this.view.look();
    return {
      theme,
      styles: { variables: { ...NO_STYLES, ...variables } as McpUiStyles },
      containerDimensions: { width, maxHeight: MAX_HEIGHT },
      locale: this.view.services().locale,
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      displayMode: 'inline',
      availableDisplayModes: ['inline'],
      platform: 'web',
    };
  }

  #listen(): void {
    const { view } = this;
    const bridge = this.#bridge;
    /** The app gets a refusal as an error, and the page's developer as a warning. */
    const reported =
      <Args extends unknown[], Result>(handler: (...args: Args) => Result) =>
      async (...args: Args): Promise<Awaited<Result>> => {
        try {
          return await handler(...args);
        } catch (error) {
          view.warn((error as Error).message);
          throw error;
        }
      };

    bridge.addEventListener('initialized', () => {
      this.#ready = true;
      // An app that has reloaded itself knows nothing.
      this.data.catchUp({});
      this.contextChanged();
      this.dataChanged();
    });
    bridge.addEventListener('sizechange', ({ height }) => height && view.resize(height));
    bridge.addEventListener('loggingmessage', ({ level, data }) => console.debug(`MCP App ${level}:`, data));
    bridge.onrequestdisplaymode = async () => ({ mode: 'inline' });
    bridge.oncalltool = reported(({ name, arguments: args = {} }, { mcpReq }) =>
      this.#callTool(name, args, mcpReq.signal),
    );
    bridge.onreadresource = reported(({ uri }, { mcpReq }) => this.#readResource(uri, mcpReq.signal));
    bridge.onopenlink = reported(({ url }) => {
      this.openLink(url);
      return {};
    });
    bridge.onmessage = reported(({ role, content }) => {
      this.needGesture('A message from the user');
      const text = content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n');
      void this.act('ui/message', { role, content }, text || undefined);
      return {};
    });
    bridge.onupdatemodelcontext = reported(({ structuredContent, content }) => {
      if ('modelContext' in this.values) this.writeData({ key: 'modelContext', value: structuredContent ?? content });
      return {};
    });
    bridge.setNotificationHandler(
      'ui/notifications/data-model-change',
      { params: DATA_CHANGE },
      reported(({ key, subpath, value }) => this.writeData({ key, subpath, value })),
    );
    bridge.setRequestHandler(
      'ui/requests/function-call',
      { params: FUNCTION_CALL },
      reported(async ({ call, args = {} }) => ({ status: 'success', result: await this.callFunction(call, args) })),
    );
  }

  /** A tool runs on the page's MCP server if the page allows that. Otherwise the agent gets it as an action. */
  async #callTool(name: string, args: JsonObject, signal: AbortSignal): Promise<CallToolResult> {
    const { server, surfaceId } = this.view.surface;
    if (!this.view.props().allowedTools?.includes(name))
      throw new Error(`The app may not call "${name}". See its allowedTools, and the "tools" attribute.`);
    if (server?.allows(name, surfaceId)) {
      this.countRequest();
      return (await server.callTool(name, args, signal)) as CallToolResult;
    }
    await this.act(name, args);
    return { content: [] };
  }

  async #readResource(uri: string, signal: AbortSignal): Promise<ReadResourceResult> {
    const { server, surfaceId } = this.view.surface;
    if (!server?.readResource) throw new Error('There is no MCP server to read from.');
    this.countRequest();
    return (await server.readResource(uri, surfaceId, signal)) as ReadResourceResult;
  }
}
