import { transformSync } from 'esbuild';
import MagicString from 'magic-string';

const CSS_TEMPLATE = /(?<=[\s([=,]css`)[^`]+(?=`)/g;

/** Each expression passes through esbuild as a `var()`. */
function minifyTemplate(template) {
  const expressions = [];
  const source = template.replace(/\$\{[^}]+\}/g, (text) => `var(--expression-${expressions.push(text) - 1})`);
  const { code, warnings } = transformSync(source, { loader: 'css', minify: true, charset: 'utf8' });
  // It is not a whole style sheet, or has an expression outside a value.
  if (warnings.length) return template;
  return code.trim().replace(/var\(--expression-(\d+)\)/g, (_, index) => expressions[index]);
}

/**
 * A Rollup plugin that minifies our own `css` templates. Lit's minifier can't take an expression in the middle of a
 * value, which is where tokens go.
 */
export const minifyCss = () => ({
  name: 'minify-css',
  transform(code, id) {
    if (id.includes('node_modules')) return null;
    const result = new MagicString(code).replace(CSS_TEMPLATE, minifyTemplate);
    return result.hasChanged() ? { code: result.toString(), map: result.generateMap({ hires: 'boundary' }) } : null;
  },
});
