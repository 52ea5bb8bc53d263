import { Option, type Command } from 'commander';
import hours from '../../catalogs/hours/catalog.generated.js';
import { ExpressCompiler } from '../agent/index.js';
import { WRITABLE_VERSIONS } from '../core.js';
import { chosenCatalogs, withCatalogChoice, type CatalogChoice } from './catalog-files.js';
import type { ConnectOptions } from './connect.js';
import { express } from './express.js';

interface CatalogOptions extends CatalogChoice {
  a2uiVersion?: string;
}

/** A printed prompt is kept in a file, where a date would go stale. */
const compilerFor = (options: CatalogOptions) =>
  new ExpressCompiler({ catalogs: chosenCatalogs(options) ?? [hours], version: options.a2uiVersion, today: false });

/** Adds the commands for agent authors. */
export function addAgentCommands(program: Command): void {
  const command = (usage: string, description: string, catalogs = 'the hours catalog') =>
    withCatalogChoice(program.command(usage).description(description), catalogs);
  const version = () =>
    new Option('--a2ui-version <version>', 'the version to write; 1.0 unless a catalog needs v0.9').choices(
      WRITABLE_VERSIONS,
    );

  command('prompt', "print a model's instructions for A2UI Express")
    .addOption(version())
    .action((options: CatalogOptions) => console.log(compilerFor(options).prompt));

  command('express [file]', "compile a model's reply, from a file or standard input, to JSONL")
    .addOption(version())
    .option('--no-tags', 'the input is bare statements, with no prose or <a2ui> tags')
    .action((file, options: CatalogOptions & { tags: boolean }) => express(compilerFor(options), file, options.tags));

  command('connect <url>', 'talk to an agent, and draw its surfaces as text', 'the extended and hours catalogs')
    .addOption(
      new Option('-p, --protocol <name>', 'how the agent speaks')
        .choices(['a2ui', 'a2a', 'ag-ui', 'mcp'])
        .default('a2ui'),
    )
    .option(
      '-H, --header <line>',
      'a request header, as "Name: value"; may be repeated',
      (line, lines: string[] = []) => [...lines, line],
    )
    .option('--wait <seconds>', 'for piped input: how much silence ends an answer that has no marked end', '5')
    .option('--tool <name>', 'MCP: the tool to start from')
    .option('--arguments <json>', "MCP: that tool's arguments")
    .option('--resource <uri>', 'MCP: the resource to start from')
    .option('--tools <names>', 'MCP: the tools that an action may call by name', (names) => names.split(/[\s,]+/))
    .action(async (url: string, options: CatalogOptions & ConnectOptions) => {
      const { connect } = await import('./connect.js');
      process.exitCode = await connect(url, chosenCatalogs(options), options);
    });
}
