/** Turns a catalog's JSON into validators and types. It needs no DOM. */
export { compileCatalogSource } from '../catalog/compile.js';
export { catalogTypeSource } from '../catalog/type-source.js';
export { compileCatalog } from './compile-catalog.js';
