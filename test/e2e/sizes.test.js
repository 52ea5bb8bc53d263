/** Size is a decision: a file may not grow more than 5% past its figure. RECORD=1 writes the figures anew. */
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { plainAgent, sse, stream } from '../support/agents/plain.js';
import { gzipped, openWithTag } from '../support/module-tag.js';
import { officialExamples } from '../support/official.js';

const FIGURES = new URL('../sizes.json', import.meta.url);
const recorded = JSON.parse(readFileSync(FIGURES, 'utf8'));
const { messages } = officialExamples('v1_0').find(({ file }) => file.includes('flight-status'));

after(() => process.env.RECORD && writeFileSync(FIGURES, `${JSON.stringify(recorded, null, 2)}\n`));

function holds(name, measure) {
  test(`the size of ${name}`, async (t) => {
    const bytes = await measure(t);
    t.diagnostic(`${bytes} bytes gzipped`);
    if (process.env.RECORD) recorded[name] = bytes;
    assert.ok(bytes <= recorded[name] * 1.05, `it is ${bytes} bytes, and test/sizes.json has ${recorded[name]}`);
  });
}

const fetchedBy = async (page) => (await page.parts()).reduce((sum, path) => sum + gzipped(path), 0);

async function bundled(contents) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  return gzipSync(outputFiles[0].contents).length;
}

for (const file of readdirSync('dist').filter((name) => name.endsWith('.min.js')))
  holds(file, () => gzipped(`/dist/${file}`));

holds('a closed floating chat', async (t) => {
  const page = await openWithTag(t, '<a2ui-chat launcher transport="/agent"></a2ui-chat>');
  await page.$eval('a2ui-chat', (chat) => chat.updateComplete);
  return fetchedBy(page);
});

holds('a first card, pushed', async (t) => {
  const page = await openWithTag(t);
  await page.push(messages);
  return fetchedBy(page);
});

holds('a first card, from an agent', async (t) => {
  const agent = await plainAgent(t, { get: (response) => stream(response).write(sse(messages)) });
  const page = await openWithTag(t, `<a2ui-surface transport="${agent.url}"></a2ui-surface>`);
  await page.locator('a2s-card').waitFor();
  await page.$eval('a2ui-surface', (surface) => surface.updateComplete);
  return fetchedBy(page);
});

holds('one helper from /catalog', () => bundled("export { toText } from 'a2ui-surface/catalog';"));
holds('/locales', () => bundled("import 'a2ui-surface/locales';"));
