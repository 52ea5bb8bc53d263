export * from './core.js';
export { pageApi } from '../page-api.js';
