import basic from '../../catalogs/basic/catalog.generated.js';
import { functions } from '../../catalogs/basic/functions.js';
import { compileCatalog } from '../compiler/compile-catalog.js';
import { Registry, type JsonObject } from '../core.js';
import { filesOption, withFile } from './files.js';

export const catalogOption = () =>
  filesOption('-c, --catalog <file>', 'a catalog.json to use beside the basic catalog');

/** Runs `work` on a catalog file's JSON. Any fault names the file. */
export const withCatalogFile = <T>(file: string, work: (json: JsonObject) => T): T =>
  withFile(file, (text) => work(JSON.parse(text)));

/** The basic catalog with its functions, and the catalogs in `files`. Each of those has its JSON as `source`. */
export function loadRegistry(files: string[] = []): Registry {
  const registry = new Registry();
  registry.register({ catalog: basic, functions });
  for (const file of files) registry.register({ catalog: withCatalogFile(file, compileCatalog) });
  return registry;
}
