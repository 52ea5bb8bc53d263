import { registerBasicCatalog } from '../catalogs/basic/index.js';
import { Lazy, SurfaceElement } from './api.js';
import { define } from './define.js';
import { SurfaceBody } from './element/surface-body.js';

/** Defines `<a2ui-surface>` with its body and the basic catalog at hand. It does nothing on a server. */
export function install(): void {
  if (typeof document === 'undefined') return;
  SurfaceElement.code = Lazy.of(SurfaceBody);
  registerBasicCatalog();
  define();
}
