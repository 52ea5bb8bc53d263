import type { JsonObject } from './json.js';

/** An MCP server, as apps and `callMcpTool` reach it: outside any turn, and with the result going back to them. */
export interface ToolServer {
  /** Whether the page lets a function call this tool or, given its surface, an app. */
  allows(tool: string, appSurfaceId?: string): boolean;
  /** Resolves to the MCP result. */
  callTool(tool: string, args: JsonObject, signal?: AbortSignal): Promise<JsonObject>;
  /** For the app on that surface. It rejects if the app may not. */
  readResource?(uri: string, appSurfaceId: string, signal?: AbortSignal): Promise<JsonObject>;
}
