import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { builtInSource, compileCatalogSource } from '../src/compiler/catalog-source.js';
import { Constants } from '../src/compiler/print.js';
import { catalogTypeSource } from '../src/compiler/type-source.js';
import { combineCatalogs } from './combined-catalog.js';

const WIRE = 'src/catalog/wire.json';
const BASIC = 'catalogs/basic/catalog.json';

const read = (file: string) => JSON.parse(readFileSync(file, 'utf8'));
const write = (file: string, ...lines: string[]) =>
  writeFileSync(file.replace(/json$/, 'generated.ts'), ['// @ts-nocheck', ...lines, ''].join('\n'));
const declare = (name: string, expression: string) => `export const ${name}: CompiledCatalog = ${expression};`;

// These two are always loaded together, so they share their validators. Neither is ever sent to an agent.
const constants = new Constants();
const wire = declare('wire', builtInSource(read(WIRE), constants));
const basic = declare('basic', builtInSource(read(BASIC), constants));
write(WIRE, catalogTypeSource(read(WIRE), './types.js'), String(constants), wire, basic, 'export default wire;');
write(
  BASIC,
  catalogTypeSource(read(BASIC), '../../src/catalog-api.js'),
  "export { basic as default } from '../../src/catalog/wire.generated.js';",
);

const combined = combineCatalogs(
  read(BASIC),
  ...['extended', 'file-upload'].map((name) => read(`catalogs/${name}/catalog.json`)),
);
mkdirSync('catalogs/combined', { recursive: true });
writeFileSync('catalogs/combined/catalog.json', `${JSON.stringify(combined, null, 2)}\n`);

for (const file of readdirSync('catalogs').map((name) => `catalogs/${name}/catalog.json`)) {
  if (file === BASIC) continue;
  const catalog = declare('catalog', `/* @__PURE__ */ ${compileCatalogSource(read(file))}`);
  write(file, catalogTypeSource(read(file), '../../src/catalog-api.js'), catalog, 'export default catalog;');
}
