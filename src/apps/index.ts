/** Apps inside a surface. Importing this registers their two catalogs, which an element uses once it has a `sandbox`. */
import '../../catalogs/iframe/index.js';
import '../../catalogs/mcp/index.js';
