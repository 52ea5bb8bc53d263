/** The MCP Apps that a server's tools name. Each call of such a tool becomes a surface with one `McpApp`. */
import { MCP_CATALOG_ID } from '../../protocol/app-catalogs.js';
import { randomId, type JsonObject } from '../../protocol/json.js';
import { APP_MESSAGE, APP_MIME_TYPE } from '../../protocol/mcp.js';
import { actionOf, type Outgoing } from '../../protocol/outgoing.js';
import { quote } from '../../protocol/problem.js';
import type { ToolServer } from '../../protocol/tool-server.js';
import { decodeText } from '../attachments.js';
import type { Link, TransportOptions } from '../connection.js';
import type { Wire } from '../stream.js';
import type { Content } from './content.js';

/** What the apps need from their server. */
export interface AppSource {
  tools(): Map<string, { title?: string; _meta?: Wire }>;
  request(method: 'tools/call' | 'resources/read', params: JsonObject, signal?: AbortSignal): Promise<JsonObject>;
}

export type App = Content & { _meta?: Wire };

const SURFACE_PREFIX = 'mcp-app:';

const isToolApp = (surfaceId?: string) => !!surfaceId?.startsWith(SURFACE_PREFIX);

/** The resource that a tool's or a result's `_meta` names for its UI. */
export const uiResourceOf = (meta?: Wire): string | undefined => meta?.ui?.resourceUri ?? meta?.['ui/resourceUri'];

/** Such a result is A2UI for us, and its app only an A2UI renderer for other hosts. */
export const bringsOwnUi = (result: Wire): boolean =>
  !!(result._meta?.a2ui?.contextId ?? result.structuredContent?.a2ui?.contractVersion);

export const isApp = ({ mimeType }: Content): boolean => mimeType?.replaceAll(' ', '') === APP_MIME_TYPE;

/** Whether the owner has set `sandbox`, without which the catalog is not announced. */
export const showsApps = (link: Link): boolean =>
  !!link.capabilities()['1.0']?.supportedCatalogIds.includes(MCP_CATALOG_ID);

/** What a tool's app has said for the user, if the message is that. */
export function wordsFromApp(outgoing: Outgoing): string | undefined {
  const action = actionOf(outgoing);
  return action?.name === APP_MESSAGE && isToolApp(action.surfaceId) ? action.userMessage : undefined;
}

export class McpApps implements ToolServer {
  /** The apps that have been read, by their URIs. */
  readonly known = new Map<string, App>();
  #listed: string[];
  #link: Link;
  #source: AppSource;

  constructor({ tool, tools = [] }: TransportOptions, link: Link, source: AppSource) {
    this.#listed = tool ? [tool, ...tools] : tools;
    this.#link = link;
    this.#source = source;
  }

  /** A tool's own app may also call what the server has made for apps alone. Any other tool must be listed. */
  allows(name: string, appSurfaceId?: string): boolean {
    const visibility: string[] = this.#source.tools().get(name)?._meta?.ui?.visibility ?? ['model', 'app'];
    if (!visibility.includes('app')) return false;
    return this.#listed.includes(name) || (!visibility.includes('model') && isToolApp(appSurfaceId));
  }

  callTool(name: string, args: JsonObject, signal?: AbortSignal): Promise<JsonObject> {
    return this.#source.request('tools/call', { name, arguments: args }, signal);
  }

  async readResource(uri: string, appSurfaceId: string, signal?: AbortSignal): Promise<JsonObject> {
    if (!isToolApp(appSurfaceId)) throw new Error('Only the app of a tool may read resources.');
    return this.#source.request('resources/read', { uri }, signal);
  }

  /** Shows an app with the input and the result of a call. */
  show(app: App, name: string, input: unknown, result: JsonObject): void {
    const tools = this.#source.tools();
    const surfaceId = SURFACE_PREFIX + randomId();
    const component = {
      id: 'root',
      component: 'McpApp',
      title: tools.get(name)?.title ?? name,
      htmlContent: app.text ?? decodeText(app.blob ?? ''),
      csp: app._meta?.ui?.csp ?? {},
      allowedTools: [...tools.keys()].filter((tool) => this.allows(tool, surfaceId)),
      data: { paths: { toolInput: '/toolInput', toolResult: '/toolResult', modelContext: '/modelContext' } },
    };
    const dataModel = { toolInput: input, toolResult: { content: [], ...result } };
    this.#link.receive({
      version: '1.0',
      createSurface: { surfaceId, catalogId: MCP_CATALOG_ID, components: [component], dataModel },
    });
  }

  reportNotShown(name: string): void {
    const message = `The tool ${quote(name)} has an MCP App. Apps need the "sandbox" attribute and the apps add-on.`;
    this.#link.report({ code: 'APP_ERROR', message, severity: 'error' });
  }
}
