import { legacyA2aRouter } from './sdk/a2a-0.3.js';
import { a2aRouter } from './sdk/a2a.js';
import { agUiRouter } from './sdk/ag-ui.js';
import { callTool, mcpRouter, TOOLS } from './sdk/mcp.js';
import { serve } from '../browser.js';
import { cors } from './manual.js';
import { mcpSessionRouter } from './mcp-sessions.js';

const a2a = { protocol: 'a2a', heading: 'A2A', row: 'A2A 1.0', resumes: true };
const mcp = { protocol: 'mcp', heading: 'MCP', row: 'MCP' };

/** Every SDK server. `heading` and `row` are its places in docs/transports.md. */
export const SERVERS = {
  'A2A 0.3': { ...a2a, row: 'A2A 0.3', router: legacyA2aRouter },
  'A2A 1.0': { ...a2a, router: (agent) => a2aRouter(agent) },
  'A2A 1.0 over HTTP+JSON': { ...a2a, router: (agent) => a2aRouter(agent, { binding: 'HTTP+JSON' }) },
  'AG-UI': { protocol: 'ag-ui', heading: 'AG-UI', row: 'AG-UI', router: agUiRouter },
  'MCP with sessions': {
    ...mcp,
    resumes: true,
    router: (agent) => mcpSessionRouter({ tools: TOOLS, call: (call, signal) => callTool(agent, call, signal) }),
  },
  'MCP without sessions': { ...mcp, router: (agent) => mcpRouter(agent) },
  'MCP 2026-07-28': { ...mcp, router: (agent) => mcpRouter(agent, { legacy: 'reject' }) },
};

/** Serves an agent on an origin of its own. `cut()` breaks the responses that are under way. */
export async function serveAgent(t, { protocol, row, router }, agent) {
  const responses = new Set();
  const site = await serve(t);
  const url = `${site.origin}/${protocol}`;
  const mounted = router(agent);
  site.app.use(cors(row), (_, response, next) => {
    responses.add(response.on('close', () => responses.delete(response)));
    next();
  });
  site.app.use(`/${protocol}`, mounted);
  // A browser repeats a request by itself if a reused connection closes before any of the reply, so some always goes.
  const cut = (response) =>
    response.socket.end(response.headersSent ? '' : 'HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n');
  return { ...site, url, router: mounted, cut: () => responses.forEach(cut) };
}
