import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { compileCatalogSource } from '../src/catalog/compile.js';
import { catalogTypeSource } from '../src/catalog/type-source.js';

function generate(file: string, library: string, withSource: boolean): void {
  const json = JSON.parse(readFileSync(file, 'utf8'));
  const catalog = `const catalog: CompiledCatalog = /* @__PURE__ */ ${compileCatalogSource(json, { withSource })};`;
  writeFileSync(
    file.replace(/json$/, 'generated.ts'),
    `// @ts-nocheck\n${catalogTypeSource(json, library)}\n${catalog}\nexport default catalog;\n`,
  );
}

generate('src/catalog/wire.json', './types.js', false);
// Every agent knows the basic catalog, so it is never sent inline.
for (const name of readdirSync('catalogs'))
  generate(`catalogs/${name}/catalog.json`, '../../src/api.js', name !== 'basic');
