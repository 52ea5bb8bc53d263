/** The self-contained pages: the sandbox that apps run in, and the widget as an MCP App. */
import { readFileSync } from 'node:fs';
import { tsImport } from 'tsx/esm/api';

const catalogNamed = (name) => JSON.parse(readFileSync(`catalogs/${name}/catalog.json`, 'utf8'));

/** A target that writes `folder`'s page.html with its page.ts inside. */
const page = (folder, fileName, plugins, catalogs = []) => ({
  input: `${folder}/page.ts`,
  output: { dir: 'dist/a2ui', format: 'iife', inlineDynamicImports: true, generatedCode: 'es2015' },
  plugins: [
    plugins,
    {
      name: 'inline-in-page',
      async generateBundle(_, bundle) {
        const { withCatalog, withScript } = await tsImport('../src/embed/html.ts', import.meta.url);
        const [[name, { code }]] = Object.entries(bundle);
        delete bundle[name];
        const markup = catalogs.map(catalogNamed).reduce(withCatalog, readFileSync(`${folder}/page.html`, 'utf8'));
        this.emitFile({ type: 'asset', fileName, source: withScript(markup, code) });
      },
    },
  ],
});

export const sandboxPage = (plugins) => page('src/apps/sandbox', 'sandbox.html', plugins);
export const embedPage = (plugins) => page('src/embed', 'embed.html', plugins, ['basic', 'extended', 'hours']);
