/** Packs the WordPress plugin, with the built script inside it. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { buildSync } from 'esbuild';
import { zipSync } from 'fflate';
import pkg from '../package.json' with { type: 'json' };

const SOURCE = 'src/hosts/wordpress';

const sources = readdirSync(SOURCE).filter((name) => /\.(php|json)$/.test(name));
const [editor] = buildSync({ entryPoints: [`${SOURCE}/editor.ts`], format: 'iife', write: false }).outputFiles;
const copied = ['dist/a2ui-surface.min.js', 'LICENSE', 'NOTICE'];

const files = Object.fromEntries([
  ...sources.map((name) => [
    name,
    Buffer.from(readFileSync(`${SOURCE}/${name}`, 'utf8').replaceAll('%VERSION%', pkg.version)),
  ]),
  ...copied.map((path) => [basename(path), readFileSync(path)]),
  ['editor.js', editor.contents],
]);

writeFileSync('dist/a2ui-surface-wordpress.zip', zipSync({ 'a2ui-surface': files }));
