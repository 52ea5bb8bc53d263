import { readFileSync, rmSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import commonjs from '@rollup/plugin-commonjs';
import json from '@rollup/plugin-json';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import esbuild from 'rollup-plugin-esbuild';
import { importTogether } from './scripts/import-together.js';
import { minifiers } from './scripts/minify.js';
import { embedPage, sandboxPage } from './scripts/pages.js';

const pkg = JSON.parse(readFileSync('package.json', 'utf8'));
/** `ONLY=surface,chat` builds just those of the targets at the end of this file. */
const only = process.env.ONLY?.split(',');

const ADD_ONS = ['chat', 'inspector', 'compiler', 'extended', 'hours', 'apps', 'locales'];
const LICENCE = `a2ui-surface ${pkg.version} | Apache-2.0 | Bundled work: see NOTICE`;

/** Each export's source file follows from where its types are. */
const modules = Object.fromEntries(
  Object.values(pkg.exports)
    .filter((entry) => entry.default?.startsWith('./dist/esm/'))
    .map((entry) => [
      entry.default.slice('./dist/esm/'.length, -3),
      entry.types.replace(/^.\/dist\/types\/(.*)\.d\.ts$/, '$1.ts'),
    ])
    .concat([['cli', 'src/cli/main.ts']]),
);

const compile = (browser) => [
  nodeResolve({ browser, ignoreSideEffectsForRoot: true }),
  commonjs(),
  json(),
  esbuild({ target: 'es2022', sourceMap: true }),
];

const OUTPUT = { sourcemap: true, freeze: false, generatedCode: 'es2015' };

/** A classic script, which makes no further request. */
const script = (input, name, output, ...plugins) => ({
  input,
  output: { ...OUTPUT, file: `dist/a2ui-${name}.min.js`, format: 'iife', inlineDynamicImports: true, ...output },
  plugins: [...plugins, compile(true)],
});

/** What an add-on takes from the main script instead of bundling. */
const shared = {
  lit: 'A2UI.lit',
  ...Object.fromEntries(['api', 'catalog-api', 'index'].map((name) => [resolve(`src/${name}.ts`), 'A2UI'])),
};

const addOn = (name) =>
  script(
    modules[name],
    name,
    // The main script runs this queue, so the order of script tags doesn't matter.
    { name: 'addOn', globals: shared, banner: '(globalThis.A2UI_ADD_ONS ??= []).push((A2UI) => {', footer: '});' },
    {
      name: 'share-with-main-script',
      async resolveId(source, importer, options) {
        // A second copy would claim Lit's Trusted Types policy again, which a strict page refuses.
        if (/^lit(-html)?\//.test(source))
          this.error(`${importer} would bundle Lit again. Add-ons import only from 'lit'.`);
        const id = source in shared ? source : (await this.resolve(source, importer, options))?.id;
        return id in shared ? { id, external: 'absolute' } : null;
      },
    },
  );

/** Only an index.ts registers anything as it is imported. Otherwise src/api.ts would tie every part to every other. */
const registers = (id) => /index\.ts$/.test(id ?? '');
const TREESHAKE = { moduleSideEffects: (id) => registers(id) || id.includes('node_modules') };

/** A part that is some folder's index is named after that folder. */
const partFileName = ({ name, moduleIds }) =>
  `${name === 'index' ? basename(dirname(moduleIds.at(-1))) : name}-[hash].js`;

/** The module tag and its folder. Every other file there has a hash in its name, and so can be cached for ever. */
const tag = () => ({
  input: { a2ui: 'src/tag/index.ts' },
  treeshake: TREESHAKE,
  // No part imports a2ui.js itself, so it may have a query, as a CMS gives it.
  preserveEntrySignatures: 'strict',
  output: { ...OUTPUT, dir: 'dist/a2ui', chunkFileNames: partFileName },
  plugins: [compile(true), importTogether(/tag.(index|core)\.ts$/)],
});

const external = Object.keys({ ...pkg.dependencies, ...pkg.peerDependencies });

/** Tells bundlers that they may drop any module in this folder whose exports are not used. */
const pureFolder = (folder) => ({
  name: 'pure-folder',
  generateBundle() {
    const source = JSON.stringify({ type: 'module', sideEffects: false });
    this.emitFile({ type: 'asset', fileName: `${folder}/package.json`, source });
  },
});

function moduleFileName({ isEntry, name, facadeModuleId }) {
  if (isEntry) return `${name}.js`;
  // npm would leave a folder named node_modules out of the package.
  return `${registers(facadeModuleId) ? 'parts' : 'lib'}/${name.replace(/.*node_modules/, 'vendor')}.js`;
}

/** The ES modules, for bundlers and for Node. */
const esm = () => ({
  input: modules,
  treeshake: TREESHAKE,
  external: (id) => id.startsWith('node:') || external.some((name) => id === name || id.startsWith(`${name}/`)),
  output: {
    ...OUTPUT,
    dir: 'dist/esm',
    preserveModules: true,
    preserveModulesRoot: '.',
    entryFileNames: moduleFileName,
  },
  plugins: [compile(false), pureFolder('lib')],
});

/** All that is built, by name. */
export const targets = ({ minified }) => {
  const forBrowsers = (target) => (minified ? { ...target, plugins: [target.plugins, minifiers(LICENCE)] } : target);
  return {
    surface: forBrowsers(script('src/script.ts', 'surface')),
    ...Object.fromEntries(ADD_ONS.map((name) => [name, forBrowsers(addOn(name))])),
    tag: forBrowsers(tag()),
    sandbox: forBrowsers(sandboxPage(compile(true))),
    embed: forBrowsers(embedPage(compile(true))),
    esm: esm(),
  };
};

export default () => {
  const all = targets({ minified: true });
  if (!only) rmSync('dist', { recursive: true, force: true });
  return (only ?? Object.keys(all)).map((name) => all[name]);
};
