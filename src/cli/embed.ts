import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { Option, type Command } from 'commander';
import { compileCatalogSource } from '../compiler/catalog-source.js';
import { EMBED_CONTRACT } from '../embed/contract.js';
import { withCatalog, withScript, withStyles, type PageCatalog } from '../embed/html.js';
import { readShippedPage } from '../embed/shipped-page.js';
import { catalogOption, withCatalogFile } from './catalog-files.js';

interface Options {
  out: string;
  catalog: string[];
  script: string[];
  style: string[];
}

const readText = (file: string) => new TextDecoder().decode(readFileSync(file));

function readScript(file: string): string {
  const source = readText(file);
  try {
    new Script(source);
  } catch (error) {
    const advice = 'The page can import nothing, so bundle it as one classic script.';
    throw new Error(`${file}: ${(error as Error).message}. ${advice}`, { cause: error });
  }
  return source;
}

/** Lets `registerCatalog` take a built-in catalog by its id alone. */
const registrar = (compiled: string[]) => `A2UI.useCompiler(({ catalogId }) => {
  const catalog = [${compiled.join(',')}].find((each) => each.catalogId === catalogId);
  if (!catalog) throw new Error('Give "a2ui-surface embed" the --catalog whose id is ' + catalogId);
  return catalog;
});`;

async function embed({ out, catalog: catalogFiles, script, style }: Options): Promise<void> {
  const catalogs = catalogFiles.map((file) =>
    withCatalogFile(file, (json) => ({ json: json as unknown as PageCatalog, compiled: compileCatalogSource(json) })),
  );
  const scripts = [registrar(catalogs.map(({ compiled }) => compiled)), ...script.map(readScript)];
  let page = await readShippedPage();
  for (const { json } of catalogs) page = withCatalog(page, json);
  for (const source of scripts) page = withScript(page, source);
  for (const file of style) page = withStyles(page, readText(file));

  const schemas = Object.fromEntries(catalogs.map(({ json }) => [json.catalogId, json]));
  const outputs = { [out]: page };
  if (catalogs.length)
    outputs[`${out.replace(/\.html?$/i, '')}.catalog.json`] = JSON.stringify(
      { contractVersion: EMBED_CONTRACT, catalogs: schemas },
      null,
      2,
    );
  mkdirSync(dirname(out), { recursive: true });
  for (const [path, text] of Object.entries(outputs)) {
    writeFileSync(path, text);
    console.log(`Wrote ${path}`);
  }
}

const filesOption = (flags: string, description: string) =>
  new Option(flags, `${description}; may be repeated`)
    .argParser((file, files: string[]) => [...files, file])
    .default([], 'none');

export function addEmbedCommand(program: Command): void {
  program
    .command('embed')
    .description('build the page that shows your agent in MCP Apps hosts, with your own catalogs inside')
    .option('-o, --out <file>', 'the page to write', 'app.html')
    .addOption(catalogOption())
    .addOption(filesOption('-s, --script <file>', 'a classic script that defines elements and registers catalogs'))
    .addOption(filesOption('--style <file>', 'a style sheet'))
    .action(embed);
}
