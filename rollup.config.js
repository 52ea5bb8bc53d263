import { existsSync, readFileSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import minifyTemplates from '@lit-labs/rollup-plugin-minify-html-literals';
import commonjs from '@rollup/plugin-commonjs';
import json from '@rollup/plugin-json';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import esbuild from 'rollup-plugin-esbuild';
import { markedLexer } from './scripts/marked-lexer.js';
import { minify } from './scripts/minify.js';
import { minifyCss } from './scripts/minify-css.js';
import { moduleOrder } from './scripts/module-order.js';
import { trimLibraries } from './scripts/trim-libraries.js';

const pkg = JSON.parse(readFileSync('package.json', 'utf8'));
/** `npm run build:quick` skips minifying. */
const quick = Boolean(process.env.QUICK);

/** Each export's source file follows from where its types are. */
const modules = Object.fromEntries(
  Object.values(pkg.exports)
    .filter((entry) => entry.default?.startsWith('./dist/esm/'))
    .map((entry) => [
      entry.default.slice('./dist/esm/'.length, -3),
      entry.types.replace(/^.\/dist\/types\/(.*)\.d\.ts$/, '$1.ts'),
    ])
    .concat([['cli', 'src/cli/main.ts']])
    .filter(([, source]) => existsSync(source)),
);
const addOns = ['chat', 'inspector', 'compiler', 'extended', 'hours', 'locales'].filter((name) => name in modules);

/** What an add-on takes from the main script instead of bundling. */
const shared = { lit: 'A2UI.lit', [resolve('src/api.ts')]: 'A2UI', [resolve('src/index.ts')]: 'A2UI' };

const compile = (browser, options) => [
  nodeResolve({ browser }),
  commonjs(),
  json(),
  esbuild({ target: 'es2022', sourceMap: false, ...options }),
];

/** Native class fields are smaller than assignments in a constructor. */
const NATIVE_FIELDS = {
  tsconfig: false,
  tsconfigRaw: { compilerOptions: { useDefineForClassFields: true, verbatimModuleSyntax: true } },
};

/**
 * The first line has Chromium compile the script while it downloads, off the main thread. The semicolon is for
 * optimisers, which join scripts end to end.
 */
const PREAMBLE = `//# allFunctionsCalledOnLoad\n/*! a2ui-surface ${pkg.version} | Apache-2.0 | Bundled work: see NOTICE */;`;

const TEMPLATE_OPTIONS = { shouldMinifyCSS: () => false, minifyOptions: { removeAttributeQuotes: true } };

const script = (input, name, output, ...plugins) => ({
  input,
  output: { file: `dist/a2ui-${name}.min.js`, format: 'iife', freeze: false, generatedCode: 'es2015', ...output },
  plugins: [
    ...plugins,
    compile(true, name === 'surface' && NATIVE_FIELDS),
    !quick && minifyCss(),
    !quick && minifyTemplates({ failOnError: true, exclude: 'node_modules/**', options: TEMPLATE_OPTIONS }),
    !quick && minify(name === 'surface'),
    {
      name: 'preamble',
      generateBundle: (_, files) => Object.values(files).forEach((file) => (file.code = PREAMBLE + file.code)),
    },
  ],
});

const addOn = (name) =>
  script(
    modules[name],
    name,
    // The main script runs this queue, so the order of script tags doesn't matter.
    { name: 'addOn', globals: shared, banner: '(globalThis.A2UI_ADD_ONS ??= []).push((A2UI) => {', footer: '});' },
    {
      name: 'share-with-main-script',
      async resolveId(source, importer, options) {
        const id = source in shared ? source : (await this.resolve(source, importer, options))?.id;
        return id in shared ? { id, external: 'absolute' } : null;
      },
    },
  );

const external = Object.keys({ ...pkg.dependencies, ...pkg.peerDependencies });

rmSync('dist', { recursive: true, force: true });

export default [
  script('src/script.ts', 'surface', {}, markedLexer(), trimLibraries(), moduleOrder()),
  ...addOns.map(addOn),
  {
    input: modules,
    external: (id) => id.startsWith('node:') || external.some((name) => id === name || id.startsWith(`${name}/`)),
    output: {
      dir: 'dist/esm',
      chunkFileNames: 'chunks/[name]-[hash].js',
      generatedCode: 'es2015',
      minifyInternalExports: false,
      hoistTransitiveImports: false,
    },
    plugins: [markedLexer(), compile(false)],
  },
];
