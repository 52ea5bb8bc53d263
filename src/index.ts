/** The main module. Importing it defines `<a2ui-surface>` with the basic catalog. */
import { install } from './define.js';

export * from './api.js';
export { define } from './define.js';

install();
