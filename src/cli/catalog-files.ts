import { readFileSync } from 'node:fs';
import { Option } from 'commander';
import basic from '../../catalogs/basic/catalog.generated.js';
import { functions } from '../../catalogs/basic/functions.js';
import { compileCatalog } from '../compiler/compile-catalog.js';
import { Registry, type JsonObject } from '../core.js';
import { utf8Decoder } from './read-text.js';

/** The repeatable `--catalog` option. Its value is a list of files. */
export const catalogOption = () =>
  new Option('-c, --catalog <file>', 'a catalog.json to use beside the basic catalog; may be repeated')
    .argParser((file, files: string[]) => [...files, file])
    .default([], 'none');

/** Runs `work` on a catalog file's JSON. Any fault names the file. */
export function withCatalogFile<T>(file: string, work: (json: JsonObject) => T): T {
  try {
    const decode = utf8Decoder();
    return work(JSON.parse(decode(readFileSync(file)) + decode()));
  } catch (error) {
    throw new Error(`${file}: ${(error as Error).message}`, { cause: error });
  }
}

/** The basic catalog with its functions, and the catalogs in `files`. Each of those has its JSON as `source`. */
export function loadRegistry(files: string[] = []): Registry {
  const registry = new Registry();
  registry.register({ catalog: basic, functions });
  for (const file of files) registry.register({ catalog: withCatalogFile(file, compileCatalog) });
  return registry;
}
