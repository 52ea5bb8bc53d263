import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { Option, type Command } from 'commander';
import hours from '../../catalogs/hours/catalog.generated.js';
import { describeFault } from '../agent/express/fault.js';
import { ExpressCompiler, ExpressError } from '../agent/index.js';
import { compileCatalog } from '../compiler/index.js';
import { WRITABLE_VERSIONS, type CompiledCatalog } from '../core.js';
import { catalogOption, withCatalogFile } from './catalog-files.js';
import { clean } from './terminal/text.js';

interface CatalogOptions {
  catalog: string[];
  basic?: boolean;
  a2uiVersion?: string;
}

/** The catalogs besides the basic one. With no files named, that is the hours catalog. */
function customCatalogs({ catalog: files, basic }: CatalogOptions): CompiledCatalog[] {
  if (basic) return [];
  return files.length ? files.map((file) => withCatalogFile(file, compileCatalog)) : [hours];
}

const compilerFor = (options: CatalogOptions) =>
  new ExpressCompiler({ catalogs: customCatalogs(options), version: options.a2uiVersion });

async function express(file: string | undefined, options: CatalogOptions & { tags: boolean }): Promise<void> {
  const compiler = compilerFor(options);
  const input = Readable.toWeb(file && file !== '-' ? createReadStream(file) : process.stdin) as ReadableStream;
  let messages = 0;
  let speaking = false;
  async function* source() {
    if (!options.tags) yield '<a2ui>';
    yield* input.pipeThrough(new TextDecoderStream());
    if (!options.tags) yield '\n</a2ui>';
  }
  const endProse = () => {
    if (speaking) process.stderr.write('\n');
    speaking = false;
  };
  try {
    for await (const output of compiler.compile(source())) {
      if (typeof output === 'string') {
        speaking = true;
        process.stderr.write(clean(output));
      } else {
        endProse();
        messages++;
        // JSON leaves DEL and the C1 controls as they are, and a terminal obeys those.
        console.log(
          JSON.stringify(output).replace(/[\x7f-\x9f]/g, (code) => `\\u00${code.charCodeAt(0).toString(16)}`),
        );
      }
    }
    endProse();
    if (!messages)
      console.error('note: no UI was found between <a2ui> and </a2ui>. For bare statements, use --no-tags.');
  } catch (error) {
    endProse();
    if (!(error instanceof ExpressError)) throw error;
    console.error(clean(error.faults.map(describeFault).join('\n')));
    process.exitCode = 1;
  }
}

/** Adds the commands for agent authors. */
export function addAgentCommands(program: Command): void {
  const command = (usage: string, description: string) =>
    program
      .command(usage)
      .description(description)
      .addOption(catalogOption().default([], 'the hours catalog'))
      .addOption(new Option('--basic', 'use only the basic catalog').conflicts('catalog'));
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
    .action(express);
}
