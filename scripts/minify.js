import minifyTemplates from '@lit-labs/rollup-plugin-minify-html-literals';
import { transformSync } from 'esbuild';
import MagicString from 'magic-string';
import { minify } from 'oxc-minify';

const changes = (edited) =>
  edited.hasChanged() ? { code: edited.toString(), map: edited.generateMap({ hires: 'boundary' }) } : null;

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
const minifyCss = () => ({
  name: 'minify-css',
  transform(code, id) {
    if (id.includes('node_modules')) return null;
    return changes(new MagicString(code).replace(CSS_TEMPLATE, minifyTemplate));
  },
});

const escapeUnit = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** A page in a legacy encoding reads ASCII the same way. The minifier can't escape what is in a tagged template. */
const ascii = () => ({
  name: 'ascii',
  renderChunk: (code) => changes(new MagicString(code).replace(/[\u0080-\uffff]/g, escapeUnit)),
});

const minifyScript = () => ({
  name: 'minify',
  async renderChunk(source, { fileName }, { format }) {
    const { code, map, errors } = await minify(fileName, source, {
      module: format === 'es',
      compress: { target: 'es2022' },
      codegen: { asciiOnly: true },
      sourcemap: true,
    });
    if (errors.length) throw new Error(errors[0].message);
    return { code, map };
  },
});

const banner = (text) => ({
  name: 'banner',
  renderChunk: (code) => changes(new MagicString(code).prepend(text)),
});

/** The Rollup plugins that make a file for browsers small, and put `notice` at its top. */
export const minifiers = (notice) => [
  minifyCss(),
  minifyTemplates({
    failOnError: true,
    exclude: /node_modules/,
    options: { shouldMinifyCSS: () => false, minifyOptions: { removeAttributeQuotes: true } },
  }),
  ascii(),
  minifyScript(),
  // The first line has Chromium compile the file as it downloads, off the main thread. The semicolon is for
  // optimisers, which join scripts end to end.
  banner(`//# allFunctionsCalledOnLoad\n/*! ${notice} */;`),
];
