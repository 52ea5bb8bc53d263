/**
 * What every card needs: the surface's body and the basic catalog. The other bundled catalogs are announced, and each
 * is fetched when a message first names it. The tag's other entries export all of this, which keeps it one file.
 */
import { registerBasicCatalog } from '../../catalogs/basic/index.js';
import { Lazy } from '../loading/lazy.js';
import { IFRAME_CATALOG_ID, IFRAME_CATALOG_ID_V0_9, MCP_CATALOG_ID } from '../protocol/app-catalogs.js';
import { registerCatalog, registry, type PageRegistration } from '../render/catalogs.js';

export { SurfaceBody } from '../element/surface-body.js';

registerBasicCatalog();

const extended = new Lazy(() => import('../../catalogs/extended/index.js'));
const hours = new Lazy(() => import('../../catalogs/hours/index.js'));
const mcp = new Lazy(() => import('../../catalogs/mcp/index.js'));
const iframe = new Lazy(() => import('../../catalogs/iframe/index.js'));

registry.offer({ catalogId: 'urn:a2ui-surface:extended:v1', protocolVersion: '1.0', code: extended });
registry.offer({ catalogId: 'urn:a2ui-surface:combined:v1', protocolVersion: 'v0.9', code: extended });
registry.offer({
  catalogId: 'https://a2ui.org/specification/v1_0/catalogs/file_upload/catalog.json',
  protocolVersion: '1.0',
  code: extended,
});
registry.offer({
  catalogId: 'https://example.com/catalogs/hours/v1/catalog.json',
  protocolVersion: '1.0',
  code: hours,
});
registry.offer({ catalogId: MCP_CATALOG_ID, protocolVersion: '1.0', code: mcp });
registry.offer({ catalogId: IFRAME_CATALOG_ID, protocolVersion: '1.0', code: iframe });
registry.offer({ catalogId: IFRAME_CATALOG_ID_V0_9, protocolVersion: '0.9', code: iframe });

/** Registers a page's catalog. One that is plain JSON is announced until it is needed, as it takes the compiler. */
export function register(registration: PageRegistration): void {
  const { catalog } = registration;
  if ('format' in catalog) return registerCatalog(registration);
  const code = new Lazy(async () => {
    const { compileCatalog } = await import('../compiler/index.js');
    registerCatalog({ ...registration, catalog: compileCatalog(catalog) });
    return catalog;
  });
  registry.offer({ ...catalog, code });
}
