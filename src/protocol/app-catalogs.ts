/** The catalogs whose components run the agent's own code. They exist only for an element that has a `sandbox`. */

export const MCP_CATALOG_ID = 'https://a2ui.org/specification/v1_0/catalogs/mcp/catalog.json';
export const IFRAME_CATALOG_ID = 'https://a2ui.org/specification/v1_0/catalogs/iframe/catalog.json';
export const IFRAME_CATALOG_ID_V0_9 = 'https://a2ui.org/specification/v0_9/catalogs/iframe/catalog.json';

export const needsSandbox = (catalogId: string): boolean =>
  [MCP_CATALOG_ID, IFRAME_CATALOG_ID, IFRAME_CATALOG_ID_V0_9].includes(catalogId);
