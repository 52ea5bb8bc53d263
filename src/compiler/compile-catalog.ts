import { catalogError } from '../catalog/catalog-error.js';
import type { CompiledCatalog } from '../catalog/types.js';
import { compileCatalogSource } from './catalog-source.js';

/** Compiles a catalog's JSON on the spot. It needs no DOM, but it does need `eval`. */
export function compileCatalog(json: object): CompiledCatalog {
  try {
    // Ajv evaluates code too, so find out first.
    new Function('');
  } catch {
    throw catalogError(
      'The catalog',
      'this page forbids eval, so compile it first with "a2ui-surface compile catalog.json".',
    );
  }
  return new Function(`return ${compileCatalogSource(json)}`)() as CompiledCatalog;
}
