import { Option, type Command } from 'commander';
import { compileCatalog } from '../compiler/compile-catalog.js';
import type { CompiledCatalog, JsonObject } from '../core.js';
import { filesOption, withFile } from './files.js';

export const catalogOption = () =>
  filesOption('-c, --catalog <file>', 'a catalog.json to use beside the basic catalog');

/** Runs `work` on a catalog file's JSON. Any fault names the file. */
export const withCatalogFile = <T>(file: string, work: (json: JsonObject) => T): T =>
  withFile(file, (text) => work(JSON.parse(text)));

export interface CatalogChoice {
  catalog: string[];
  basic?: boolean;
}

/** Lets the user choose a command's catalogs. `byDefault` says which it has otherwise. */
export const withCatalogChoice = (command: Command, byDefault: string): Command =>
  command
    .addOption(catalogOption().default([], byDefault))
    .addOption(new Option('--basic', 'use only the basic catalog').conflicts('catalog'));

/** The catalogs besides the basic one, if the user chose them. */
export function chosenCatalogs({ catalog: files, basic }: CatalogChoice): CompiledCatalog[] | undefined {
  if (basic) return [];
  return files.length ? files.map((file) => withCatalogFile(file, compileCatalog)) : undefined;
}
