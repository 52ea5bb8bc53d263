/** Web apps in a sandbox. Importing this registers them. */
import { Lazy, registerElements } from '../../src/catalog-api.js';
import catalog from './catalog.generated.js';

const elements = {
  WebAppFrameSrcdoc: new Lazy(async () => (await import('./frames.js')).WebAppFrameSrcdoc),
  WebAppFrameUrl: new Lazy(async () => (await import('./frames.js')).WebAppFrameUrl),
};

/** The same catalog has an id of its own in v0.9. */
const inV0_9 = { catalogId: catalog.catalogId.replace('v1_0', 'v0_9'), protocolVersion: '0.9' };

if (typeof document !== 'undefined') {
  registerElements('a2f', { catalog }, elements);
  registerElements('a2f', { catalog: { ...catalog, ...inV0_9, source: { ...catalog.source, ...inV0_9 } } }, elements);
}
