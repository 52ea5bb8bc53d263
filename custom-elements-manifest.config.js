import { manifestTokens } from './scripts/manifest-tokens.js';

export default {
  globs: ['src/{element,render,chat,inspector}/**/*.ts', 'catalogs/**/*.ts'],
  exclude: ['**/*.generated.*'],
  outdir: 'dist',
  litelement: true,
  packagejson: false,
  plugins: [manifestTokens()],
};
