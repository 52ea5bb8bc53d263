/** MCP Apps, and functions that call MCP tools. Importing this registers them. */
import { Lazy, registerElements } from '../../src/catalog-api.js';
import catalog from './catalog.generated.js';
import { functions } from './functions.js';

if (typeof document !== 'undefined')
  registerElements(
    'a2m',
    { catalog, functions },
    { McpApp: new Lazy(async () => (await import('./mcp-app.js')).McpApp) },
  );
