/** Turns a catalog's JSON into validators and types. Once it is loaded, `registerCatalog` takes plain JSON too. */
import { useCompiler } from '../api.js';
import { compileCatalog } from './compile-catalog.js';

export { compileCatalogSource } from './catalog-source.js';
export { catalogTypeSource } from './type-source.js';
export { compileCatalog };

useCompiler(compileCatalog);
