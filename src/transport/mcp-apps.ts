/** MCP Apps that a server's tools name. Each is shown as a surface with one `McpApp` component. */
import { APP_MIME_TYPE } from '../protocol/mcp.js';
import { randomId, type JsonObject } from '../protocol/json.js';
import { quote } from '../protocol/problem.js';
import { MCP_CATALOG_ID } from '../protocol/app-catalogs.js';
import type { ToolServer } from '../protocol/tool-server.js';
import type { Link, TransportOptions } from './connection.js';
import type { Wire } from './stream.js';

export interface AppTool {
  name: string;
  title?: string;
  _meta?: Wire;
}

/** What the apps need from their connection. */
export interface AppSource {
  tools: Map<string, AppTool>;
  request(method: string, params: JsonObject, signal?: AbortSignal): Promise<Wire>;
}

export interface ToolRun {
  name: string;
  input: unknown;
  result: JsonObject;
  /** The page made the call as it opened, so a new connection makes it again. */
  opening: boolean;
}

const SURFACE_PREFIX = 'mcp-app:';

/** Whether a surface holds the app of one of the server's tools. */
export const isToolApp = (surfaceId: unknown): boolean => String(surfaceId).startsWith(SURFACE_PREFIX);

/** The resource that a tool's or a result's `_meta` names for its UI. */
export const uiResourceOf = (meta?: Wire): string | undefined => meta?.ui?.resourceUri ?? meta?.['ui/resourceUri'];

/** The app among the contents of a resource. */
export const appIn = (contents: Wire[] = []): Wire | undefined =>
  contents.find(({ mimeType }) => mimeType?.replaceAll(' ', '') === APP_MIME_TYPE);

/** Whether the owner has set `sandbox`, without which the catalog is not announced. */
export const showsApps = (link: Link): boolean =>
  !!link.capabilities()['1.0']?.supportedCatalogIds.includes(MCP_CATALOG_ID);

const fromBase64 = (blob = '') => new TextDecoder().decode(Uint8Array.from(atob(blob), (char) => char.charCodeAt(0)));

export class McpApps implements ToolServer {
  #listed: string[];
  #source: AppSource;

  constructor({ tool, tools = [] }: TransportOptions, source: AppSource) {
    this.#listed = tool ? [tool, ...tools] : tools;
    this.#source = source;
  }

  /** A tool's own app may also call what the server has made for its apps. Any other tool must be listed. */
  allows(name: string, appSurfaceId?: string): boolean {
    const meta = this.#source.tools.get(name)?._meta;
    const visibility: string[] | undefined = meta?.ui?.visibility;
    if (visibility && !visibility.includes('app')) return false;
    const madeForApps = !!visibility && !visibility.includes('model');
    return this.#listed.includes(name) || (madeForApps && isToolApp(appSurfaceId));
  }

  callTool(name: string, args: JsonObject, signal?: AbortSignal): Promise<JsonObject> {
    return this.#source.request('tools/call', { name, arguments: args }, signal);
  }

  async readResource(uri: string, appSurfaceId: string, signal?: AbortSignal): Promise<JsonObject> {
    if (!isToolApp(appSurfaceId)) throw new Error('Only the app of a tool may read resources.');
    return this.#source.request('resources/read', { uri }, signal);
  }

  /** Shows an app with its tool's input and result. Returns false, and says why, if the page has no sandbox. */
  show(link: Link, app: Wire, { name, input, result, opening }: ToolRun): boolean {
    if (!showsApps(link)) {
      const message = `The tool ${quote(name)} has an MCP App. To show it, set the "sandbox" attribute and load the apps add-on.`;
      link.report({ code: 'APP_ERROR', message, severity: 'error' });
      return false;
    }
    const { tools } = this.#source;
    const surfaceId = SURFACE_PREFIX + (opening ? name : randomId());
    const component = {
      id: 'root',
      component: 'McpApp',
      title: tools.get(name)?.title ?? name,
      htmlContent: app.text ?? fromBase64(app.blob),
      csp: app._meta?.ui?.csp ?? {},
      allowedTools: [...tools.keys()].filter((tool) => this.allows(tool, surfaceId)),
      data: { paths: { toolInput: '/toolInput', toolResult: '/toolResult', modelContext: '/modelContext' } },
    };
    const dataModel = { toolInput: input, toolResult: { content: [], ...result } };
    link.receive({
      version: '1.0',
      createSurface: { surfaceId, catalogId: MCP_CATALOG_ID, components: [component], dataModel },
    });
    return true;
  }
}
