import { transformSync } from 'esbuild';

/**
 * A Rollup plugin that minifies `css` templates. Lit's own minifier can't take an expression in the middle of a value,
 * which is where tokens go, so here each expression passes through esbuild as a `var()`.
 */
export const minifyCss = () => ({
  name: 'minify-css',
  transform: (code, id) =>
    id.includes('node_modules')
      ? null
      : code.replace(/(?<=[\s([=,]css`)[^`]+(?=`)/g, (template) => {
          const expressions = [];
          const source = template.replace(/\$\{[^}]+\}/g, (text) => `var(--expression-${expressions.push(text) - 1})`);
          const { code, warnings } = transformSync(source, { loader: 'css', minify: true, charset: 'utf8' });
          // It is not a whole style sheet, or has an expression outside a value.
          if (warnings.length) return template;
          return code
            .trim()
            .replace(/(var\([\w-]+,) /g, '$1')
            .replace(/var\(--expression-(\d+)\)/g, (_, index) => expressions[index]);
        }),
});
