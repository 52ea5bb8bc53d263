import js from '@eslint/js';
import { configs as lit } from 'eslint-plugin-lit';
import { configs as wc } from 'eslint-plugin-wc';
import globals from 'globals';
import ts from 'typescript-eslint';

const LAYERS = [
  'loading',
  'protocol',
  'secrets',
  'catalog',
  'state',
  'transport',
  'session',
  'i18n',
  'theme',
  'render',
  'inputs',
  'markdown',
  'element',
];
const BASE = ['loading', 'i18n', 'protocol'];
const ADD_ONS = ['apps', 'files', 'embed', 'chat', 'inspector', 'compiler', 'hosts', 'agent', 'cli'];

const forbid = (files, regex, message) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
});

/** A layer imports only the layers named for it. */
const layer = (name, ...allowed) =>
  forbid(
    [`src/${name}/**`],
    `^(\\.\\./)+((${[...LAYERS, ...ADD_ONS].filter((other) => other !== name && !allowed.includes(other)).join('|')})/|(api|catalog-api|core|index)\\.js)`,
    `src/${name} may import: ${allowed.join(', ') || 'nothing'}.`,
  );

export default ts.config(
  { ignores: ['.cache', '**/dist', '**/node_modules', '**/*.generated.*'] },
  js.configs.recommended,
  ts.configs.recommended,
  lit['flat/recommended'],
  wc['flat/recommended'],
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node, ...globals.mocha, A2UI: 'readonly' } },
    rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }] },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-unused-expressions': 'off' } },
  layer('loading'),
  layer('i18n', 'loading'),
  layer('protocol'),
  layer('catalog', ...BASE),
  layer('state', ...BASE, 'catalog'),
  layer('transport', ...BASE),
  layer('session', ...BASE, 'catalog', 'state', 'transport', 'secrets'),
  layer('secrets', ...BASE),
  layer('theme'),
  layer('render', ...BASE, 'catalog', 'state', 'theme'),
  layer('inputs', ...BASE, 'catalog', 'state', 'theme', 'render'),
  layer('markdown', ...BASE, 'theme', 'render'),
  layer('element', ...LAYERS),
  forbid(
    ['catalogs/**', ...ADD_ONS.map((name) => `src/${name}/**`)],
    `^(\\.\\./)+(src/)?(${LAYERS.join('|')})/`,
    'Catalogs and add-ons import src/catalog-api.ts, src/api.ts or src/core.ts.',
  ),
  forbid(
    ['src/compiler/**'],
    '^(\\.\\./)+(state|transport|session|render|markdown|element)/',
    'src/compiler may import: protocol, catalog.',
  ),
  {
    files: ['src/{protocol,catalog,state,transport,session}/**'],
    rules: { 'no-restricted-globals': ['error', 'window', 'document', 'customElements'] },
  },
);
