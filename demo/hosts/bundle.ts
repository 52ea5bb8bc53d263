/** Bundles an example app for the demo in about a second. Each app also builds with its framework's own tools. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

const singleFileComponents: Plugin = {
  name: 'vue',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.vue$/ }, async ({ path }) => {
      const { compileScript, parse } = await import('vue/compiler-sfc');
      const { descriptor } = parse(readFileSync(path, 'utf8'), { filename: path });
      const { content } = compileScript(descriptor, { id: path, inlineTemplate: true, isProd: true });
      return { contents: content, loader: 'ts' };
    }),
};

/** Angular compiles its templates in the browser here, which spares the demo its CLI. */
const ENTRIES = {
  vue: `import './vue/src/main'`,
  react: `import './react/src/main'`,
  angular: `import '@angular/compiler'; import './angular/src/main'; import './shop.css'`,
};

export const FRAMEWORKS = Object.keys(ENTRIES) as (keyof typeof ENTRIES)[];

/** Resolves to the app's files by extension. */
export async function bundle(framework: keyof typeof ENTRIES): Promise<Record<string, string>> {
  const { outputFiles } = await build({
    stdin: { contents: ENTRIES[framework], resolveDir: here('.') },
    bundle: true,
    minify: true,
    format: 'esm',
    outfile: 'app.js',
    write: false,
    logLevel: 'silent',
    plugins: [
      singleFileComponents,
      {
        name: 'this-checkout',
        setup: (bundler) =>
          bundler.onResolve({ filter: /^a2ui-surface($|\/)/ }, ({ path }) => ({
            path: createRequire(import.meta.url).resolve(path),
          })),
      },
    ],
  });
  return Object.fromEntries(outputFiles.map(({ path, text }) => [path.split('.').pop(), text]));
}
