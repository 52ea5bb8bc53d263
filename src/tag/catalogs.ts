/** Registers the basic catalog, and announces the other bundled ones. Each is fetched when a message first names it. */
import { registerBasicCatalog } from '../../catalogs/basic/index.js';
import { Lazy } from '../loading/lazy.js';
import { registerCatalog, registry, type PageRegistration } from '../render/catalogs.js';

registerBasicCatalog();

const extended = new Lazy(() => import('../../catalogs/extended/index.js'));
const hours = new Lazy(() => import('../../catalogs/hours/index.js'));

registry.offer({ catalogId: 'urn:a2ui-surface:extended:v1', protocolVersion: '1.0', code: extended });
registry.offer({
  catalogId: 'https://example.com/catalogs/hours/v1/catalog.json',
  protocolVersion: '1.0',
  code: hours,
});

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
