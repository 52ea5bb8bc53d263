/** Fills the generated tables of the docs from the manifest: `npm run reference`. With `--check` it only compares. */
import { readFileSync, writeFileSync } from 'node:fs';

interface Entry {
  name: string;
  description?: string;
}
interface Declaration extends Entry {
  tagName?: string;
  cssParts?: Entry[];
  cssStates?: Entry[];
  cssProperties?: Entry[];
}
interface Schema {
  properties: Record<string, { enum?: string[]; default?: unknown }>;
  required: string[];
}

const json = (file: string) => JSON.parse(readFileSync(file, 'utf8'));
const modules: { declarations: Declaration[] }[] = json('dist/custom-elements.json').modules;
const tagged = (tag: string) =>
  modules.flatMap((module) => module.declarations).find(({ tagName }) => tagName === tag)!;

const code = (text: unknown) => `\`${text}\``;
const oneLine = (text = '') => text.replace(/\s*\n\s*/g, ' ');
const table = (heads: string[], rows: string[][]) =>
  [heads, heads.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
const rows = (entries: Entry[] = []) => entries.map(({ name, description }) => [code(name), oneLine(description)]);

function component(type: string, { properties, required }: Schema): string {
  const part = type.replace(/\B[A-Z]/g, '-$&').toLowerCase();
  const { description, cssParts = [], cssStates = [] } = tagged(`a2s-${part}`);
  const props = Object.entries(properties)
    .filter(([name]) => name !== 'component' && name !== 'weight')
    .map(([name, schema]) => {
      const values = schema.enum?.map((value) => (value === schema.default ? `**${value}**` : value)).join(', ');
      return code(name) + (required.includes(name) ? ' (required)' : '') + (values ? ` (${values})` : '');
    });
  const names = (entries: Entry[]) => entries.map(({ name }) => code(name));
  const lists = { Properties: props, Parts: names(cssParts), States: names(cssStates) };
  const bullets = Object.entries(lists)
    .filter(([, items]) => items.length)
    .map(([title, items]) => `- ${title}: ${items.join(', ')}`);
  return `## ${type}\n\n${oneLine(description)}\n\n${bullets.join('\n')}`;
}

const surface = tagged('a2ui-surface');
const components = Object.entries<Schema>(json('catalogs/basic/catalog.json').components);
const GENERATED = {
  'docs/theming.md': `## Tokens\n\n${table(['Property', 'Sets'], rows(surface.cssProperties))}\n\n## Parts of the element itself\n\n${table(['Part', 'Is'], rows(surface.cssParts))}`,
  'docs/components.md': components.map(([type, schema]) => component(type, schema)).join('\n\n'),
};
const MARK = '<!-- `npm run reference` writes the rest of this page. -->';

for (const [file, generated] of Object.entries(GENERATED)) {
  const current = readFileSync(file, 'utf8');
  const next = `${current.split(MARK)[0]}${MARK}\n\n${generated}\n`;
  if (!process.argv.includes('--check')) writeFileSync(file, next);
  else if (current !== next) throw new Error(`${file} is out of date. Run \`npm run reference\`.`);
}
