import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Ajv2020 } from 'ajv/dist/2020.js';
import catalog from '../../catalogs/combined/catalog.generated.js';
import { functions } from '../../catalogs/extended/functions.js';
import { ExpressCompiler } from '../../src/agent/index.js';
import { headless } from '../support/engine.js';
import { officialExamples, officialJson } from '../support/official.js';

const read = (path) => JSON.parse(readFileSync(new URL(`../../catalogs/${path}`, import.meta.url), 'utf8'));
const combined = () => headless({ catalogs: [{ catalog, functions }] });

test('it is offered to v0.9 agents only', () => {
  const offers = combined().session.engine.catalogs.capabilities();
  const versions = Object.keys(offers).filter((key) => offers[key].supportedCatalogIds.includes(catalog.catalogId));
  assert.deepEqual(versions, ['v0.9', 'v0.9.1']);
});

test('the official v0.9 examples draw the same in it as in the basic catalog', () => {
  for (const { file, messages } of officialExamples('v0_9')) {
    const { surfaceId, catalogId } = messages[0].createSurface;
    const [basic, ours] = [headless(), combined()];
    basic.push(messages);
    ours.push(JSON.stringify(messages).replace(catalogId, catalog.catalogId));
    assert.deepEqual([ours.texts(surfaceId), ours.problems()], [basic.texts(surfaceId), basic.problems()], file);
  }
});

test("the official v0.9 schemas take its JSON, and judge the gallery's messages by it", () => {
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  ajv.addSchema(officialJson('v0_9/schemas/common_types.json'));
  ajv.addSchema({ ...read('combined/catalog.json'), $id: 'https://a2ui.org/specification/v0_9/catalog.json' });
  const validate = ajv.compile(officialJson('v0_9/schemas/server_to_client.json'));
  const older = read('extended/examples.json')
    .flatMap(({ messages }) => messages)
    .filter(({ version }) => version === 'v0.9');
  assert.ok(older.length > 0);
  for (const message of older) assert.ok(validate(message), ajv.errorsText(validate.errors));
  assert.equal(validate(JSON.parse(JSON.stringify(older.at(-1)).replace('"when"', '"if"'))), false);
});

test('a model writes logic for a v0.9 client with it', async () => {
  const ui = combined();
  const capabilities = ui.session.engine.catalogs.capabilities();
  const compiler = new ExpressCompiler({ catalogs: [catalog], capabilities });
  const source = `<a2ui>
surface("s")
$/n = 1
root = Column([Show(greaterThan($/n, 1), Text("Many")), more])
more = Button(Text("More"), action=set("/n", add($/n, 1)))
</a2ui>`;
  for await (const message of compiler.compile(source)) ui.push(message);
  ui.node('more').props.action();
  assert.deepEqual([ui.data(), ui.nodes()[1].props.when, ui.problems()], [{ n: 2 }, true, []]);
});
