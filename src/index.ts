/** The main module. Importing it defines `<a2ui-surface>` with the basic catalog. */
import { install } from './install.js';

export * from './catalog-api.js';
export * from './host-api.js';
export { define } from './define.js';
export type { NamedEvents, SurfaceProps } from './hosts/members.js';

install();
