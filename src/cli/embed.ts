import { Script } from 'node:vm';
import type { Command } from 'commander';
import { compileCatalogSource } from '../compiler/catalog-source.js';
import { EMBED_CONTRACT } from '../embed/contract.js';
import { withCatalog, withScript, withStyles, type PageCatalog } from '../embed/html.js';
import { readShippedPage } from '../embed/shipped-page.js';
import { catalogOption, withCatalogFile } from './catalog-files.js';
import { filesOption, withFile, writeFiles } from './files.js';

interface Options {
  out: string;
  catalog: string[];
  script: string[];
  style: string[];
}

function asClassicScript(source: string): string {
  try {
    new Script(source);
  } catch (error) {
    const advice = 'The page can import nothing, so bundle it as one classic script.';
    throw new Error(`${(error as Error).message}. ${advice}`, { cause: error });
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
  const scripts = [
    registrar(catalogs.map(({ compiled }) => compiled)),
    ...script.map((file) => withFile(file, asClassicScript)),
  ];
  let page = await readShippedPage();
  for (const { json } of catalogs) page = withCatalog(page, json);
  for (const source of scripts) page = withScript(page, source);
  for (const file of style) page = withFile(file, (styles) => withStyles(page, styles));

  const schemas = Object.fromEntries(catalogs.map(({ json }) => [json.catalogId, json]));
  const outputs = { [out]: page };
  if (catalogs.length)
    outputs[`${out.replace(/\.html?$/i, '')}.catalog.json`] = JSON.stringify(
      { contractVersion: EMBED_CONTRACT, catalogs: schemas },
      null,
      2,
    );
  writeFiles(outputs);
}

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
