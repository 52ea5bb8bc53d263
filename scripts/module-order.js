import { resolve } from 'node:path';

/**
 * Gzip finds repeats only within 32 KB, so alike code should sit together. Rollup lays modules out in import order;
 * importing these first saves about 2.5%. The order came from a random search, and any order is correct.
 */
const FIRST = `
  catalogs/basic/icons.generated src/surface/markdown-lexer src/surface/markdown-chunks
  catalogs/basic/catalog.generated src/transport/stream src/surface/policy src/transport/websocket src/transport/ag-ui
  src/protocol/pointer src/state/coerce src/protocol/basic-dialects src/protocol/respell src/protocol/legacy
  src/catalog/catalog-error src/state/composition src/transport/index src/state/evaluation src/state/edits
  src/state/renderer-calls src/session/session src/surface/stage src/surface/catalogs src/hosts/mount
  src/surface/shared-session src/surface/surface-element catalogs/basic/elements/glyph
  catalogs/basic/functions/format-string catalogs/basic/functions/regex catalogs/basic/functions/intl
  catalogs/basic/elements/slider catalogs/basic/elements/text-field catalogs/basic/elements/check-box
  catalogs/basic/elements/media catalogs/basic/elements/choice-picker catalogs/basic/elements/tabs
  catalogs/basic/elements/modal catalogs/basic/elements/divider catalogs/basic/elements/button
  catalogs/basic/elements/text catalogs/basic/elements/list catalogs/basic/elements catalogs/basic/functions/numbers
`;

/** A Rollup plugin for the main script. */
export const moduleOrder = () => ({
  name: 'module-order',
  transform(code, id) {
    const imports = FIRST.match(/\S+/g).map((name) => `import ${JSON.stringify(resolve(`${name}.ts`))};`);
    return this.getModuleInfo(id).isEntry ? imports.join('') + code : null;
  },
});
