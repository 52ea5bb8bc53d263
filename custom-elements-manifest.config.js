import { manifestTokens } from './scripts/manifest-tokens.js';

export default {
  globs: ['src/{element,render,inputs,chat,inspector}/**/*.ts', 'catalogs/**/*.ts'],
  exclude: ['**/*.generated.*'],
  outdir: 'dist',
  litelement: true,
  packagejson: false,
  plugins: [manifestTokens()],
};
