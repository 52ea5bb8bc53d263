import assert from 'node:assert/strict';
import addFormats from 'ajv-formats';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { officialJson } from './official.js';

const BASE = 'https://a2ui.org/specification/';
const ajv = addFormats(new Ajv2020({ strict: false }));
const add = (version, name, file = name) =>
  ajv.addSchema({ ...officialJson(`${version}/schemas/${file}.json`), $id: `${BASE}${version}/${name}.json` });

add('v0_8', 'client_to_server');
for (const name of ['client_to_server', 'client_capabilities', 'client_data_model']) add('v0_9', name);
for (const name of [
  'renderer_to_agent',
  'renderer_capabilities',
  'renderer_data_model',
  'catalog_definition',
  'common_types',
])
  add('v1_0', name);
// `catalog.json` stands for the catalog in use. This one lets a call name any function.
ajv.addSchema({
  $id: `${BASE}v1_0/catalog.json`,
  $defs: { anyFunction: { properties: { '@call': { pattern: '^[^@]' }, args: { type: 'object' } } } },
});

/** Asserts that a value fits an official schema, such as `v1_0/renderer_capabilities`. */
export function assertOfficial(schema, value) {
  const validate = ajv.getSchema(`${BASE}${schema}.json`);
  // The package has the v0.9 files only. Its own code takes "v0.9.1" wherever they say "v0.9".
  const known = value.version === 'v0.9.1' ? { ...value, version: 'v0.9' } : value;
  assert.ok(validate(known), `${JSON.stringify(value)} breaks ${schema}: ${ajv.errorsText(validate.errors)}`);
}

/** Asserts that a message to the agent fits the official schema of its version. */
export function assertOutgoing(message) {
  const { version } = message;
  assertOfficial(version === '1.0' ? 'v1_0/renderer_to_agent' : `v0_${version ? 9 : 8}/client_to_server`, message);
}
