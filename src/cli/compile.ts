import { InvalidArgumentError, type Command } from 'commander';
import { compileCatalogSource } from '../compiler/catalog-source.js';
import { catalogTypeSource } from '../compiler/type-source.js';
import { withCatalogFile } from './catalog-files.js';
import { writeFiles } from './files.js';

const NOTICE = '// Written by "a2ui-surface compile". Edit the catalog\'s JSON instead.\n/* eslint-disable */\n';
const SCRIPT = /\.(m?)js$/;

const matching = (pattern: RegExp, reason: string) => (value: string) => {
  if (!pattern.test(value)) throw new InvalidArgumentError(reason);
  return value;
};

/** Escapes keep a classic script right on a page in any encoding. */
const asAscii = (code: string) =>
  code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

function compile(file: string, { out, global }: { out?: string; global?: string }): void {
  const script = out ?? `${file.replace(/\.json$/i, '')}.compiled.js`;
  const [source, types] = withCatalogFile(file, (json) => [compileCatalogSource(json), catalogTypeSource(json)]);
  const [code, declarations] = global
    ? [`globalThis.${global} = ${source};`, `declare global {\n  var ${global}: CompiledCatalog;\n}`]
    : [`export default ${source};`, 'declare const catalog: CompiledCatalog;\nexport default catalog;'];
  writeFiles({
    [script]: `${NOTICE}${asAscii(code)}\n`,
    [script.replace(SCRIPT, '.d.$1ts')]: `${NOTICE}${types}\n${declarations}\n`,
  });
}

export function addCompileCommand(program: Command): void {
  program
    .command('compile')
    .description('compile a catalog to validators that need no eval, and to TypeScript types')
    .argument('<catalog>', 'a catalog.json in the v0.9 or 1.0 format')
    .option(
      '-o, --out <file>',
      'the script to write; the types go beside it (default: NAME.compiled.js beside the catalog)',
      matching(SCRIPT, 'It must end in .js or .mjs.'),
    )
    .option(
      '-g, --global <name>',
      'write a classic script that sets this global, in place of a module',
      matching(/^[a-z_$][\w$]*$/i, 'It must be a JavaScript identifier.'),
    )
    .action(compile);
}
