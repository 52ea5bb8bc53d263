import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export const OURS = 'a2ui-surface';
export const PEERS = ['web_core', 'lit', 'react'];

/** The few lines that give a renderer its messages. */
export const glue = (name: string) => readFileSync(here(`renderers/${name}.js`), 'utf8');

export const tagFile = (path: string) => readFileSync(here(`../dist${path}`));

/** The files that docs/loading.md tells a page to preload. */
export const firstParts = () =>
  readdirSync(here('../dist/a2ui'))
    .filter((name) => /^(tag|core)-.*\.js$/.test(name))
    .map((name) => `/a2ui/${name}`);

/** One minified production script that sets `window.renderer`. */
export async function bundle(name: string): Promise<string> {
  const entry = here(`renderers/${name}.js`);
  const built = (script: string) => readFileSync(here(`../dist/${script}.min.js`), 'utf8');
  if (name.startsWith('a2ui-')) return [...new Set([OURS, name])].map(built).join('\n') + `\n{${glue(name)}}`;
  if (PEERS.includes(name) && !existsSync(here('node_modules')))
    execFileSync('npm', ['ci'], { cwd: here('.'), stdio: 'inherit' });
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    define: { 'process.env.NODE_ENV': '"production"' },
    plugins: [
      {
        // Each renderer gets the version of the core that it depends on.
        name: 'own-core',
        setup: ({ onResolve, resolve }) =>
          onResolve({ filter: /^@a2ui\/web_core/ }, ({ path, importer, kind }) =>
            importer === entry ? resolve(path, { kind, resolveDir: here(`node_modules/@a2ui/${name}`) }) : undefined,
          ),
      },
    ],
  });
  return outputFiles[0].text;
}
