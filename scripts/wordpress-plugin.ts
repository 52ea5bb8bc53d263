/** Packs the WordPress plugin, with the module tag's folder inside it. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { zipSync } from 'fflate';
import pkg from '../package.json' with { type: 'json' };

const SOURCE = 'src/hosts/wordpress';

/** The files of a folder whose names match, by name. */
const filesIn = (folder: string, pattern: RegExp, read: (path: string) => Uint8Array = readFileSync) =>
  Object.fromEntries(
    readdirSync(folder)
      .filter((name) => pattern.test(name))
      .map((name) => [name, read(`${folder}/${name}`)]),
  );

const withVersion = (path: string) => Buffer.from(readFileSync(path, 'utf8').replaceAll('%VERSION%', pkg.version));
const [editor] = buildSync({
  entryPoints: [`${SOURCE}/editor.ts`],
  bundle: true,
  format: 'iife',
  write: false,
}).outputFiles;

const plugin = {
  ...filesIn(SOURCE, /\.(php|json)$/, withVersion),
  ...filesIn('.', /^(LICENSE|NOTICE)$/),
  'editor.js': editor.contents,
  a2ui: filesIn('dist/a2ui', /\.(js|html)$/),
};

writeFileSync('dist/a2ui-surface-wordpress.zip', zipSync({ 'a2ui-surface': plugin }));
