import { parse } from 'acorn';
import { analyze } from 'eslint-scope';

/** An iife's scopes, from its own inward. */
export const scopesOf = (code) =>
  analyze(parse(code, { ecmaVersion: 2022, ranges: true }), { ecmaVersion: 2022 }).scopes.slice(1);
