import { rollup } from 'rollup';
import { targets } from '../rollup.config.js';

const bundles = new Map();

async function bundle({ output, ...input }) {
  const result = await (await rollup({ ...input, onwarn() {} })).generate({ ...output, sourcemap: 'inline' });
  return result.output[0].code;
}

/** With `AGAINST=source`, the classic script at a URL path, made from the source as it is now and not minified. */
export function fromSource(path) {
  const target = Object.values(targets({ minified: false })).find(({ output }) => `/${output.file}` === path);
  if (process.env.AGAINST !== 'source' || !target) return;
  if (!bundles.has(path)) bundles.set(path, bundle(target));
  return bundles.get(path);
}
