/** The self-contained pages: the sandbox that apps run in, and the widget as an MCP App. */
import { readFileSync } from 'node:fs';
import { tsImport } from 'tsx/esm/api';

const { withCatalog, withScript } = await tsImport('../src/embed/html.ts', import.meta.url);

const catalogNamed = (name) => JSON.parse(readFileSync(`catalogs/${name}/catalog.json`, 'utf8'));

/** A target that writes `folder`'s page.html with its page.ts inside. */
const page = (folder, fileName, plugins, catalogs = []) => ({
  input: `${folder}/page.ts`,
  output: { dir: 'dist/a2ui', format: 'iife', inlineDynamicImports: true, generatedCode: 'es2015' },
  plugins: [
    plugins,
    {
      name: 'inline-in-page',
      generateBundle(_, bundle) {
        const [[name, { code }]] = Object.entries(bundle);
        delete bundle[name];
        const markup = catalogs.map(catalogNamed).reduce(withCatalog, readFileSync(`${folder}/page.html`, 'utf8'));
        this.emitFile({ type: 'asset', fileName, source: withScript(markup, code) });
      },
    },
  ],
});

/** `forBrowsers` gives the plugins that compile and minify. */
export const pageTargets = (forBrowsers) => ({
  sandbox: page('src/apps/sandbox', 'sandbox.html', forBrowsers()),
  embed: page('src/embed', 'embed.html', forBrowsers(), ['basic', 'extended', 'hours']),
});
