import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { functions } from '../../catalogs/basic/functions.js';
import { officialJson } from '../support/official.js';
import { assertOfficial } from '../support/schemas.js';

const ours = JSON.parse(readFileSync(new URL('../../catalogs/basic/catalog.json', import.meta.url), 'utf8'));
const official = Object.fromEntries(
  ['v0_9', 'v1_0'].map((version) => [version, officialJson(`${version}/schemas/catalogs/basic/catalog.json`)]),
);

/** A schema as a flat set of facts, such as `.variant.enum=body`, so that layout and wording don't count. */
function facts(schema, catalog, at = '') {
  return Object.entries(schema).flatMap(([keyword, value]) => {
    const inner = (part, place = at) => facts(part, catalog, place);
    if (keyword === '$ref') {
      const name = value.split('/').pop().replace('ComponentId', 'Child');
      return value[0] === '#' ? inner(catalog.$defs[name]) : name === 'ComponentCommon' ? [] : `${at}:${name}`;
    }
    if (keyword === 'properties') {
      return Object.entries(value).flatMap(([name, part]) =>
        /^(@?call|returnType)$/.test(name) ? [] : [`${at}.${name}`, ...inner(part, `${at}.${name}`)],
      );
    }
    if (/^(all|any|one)Of$/.test(keyword)) return value.flatMap((part) => inner(part));
    if (keyword === 'items') return inner(value, `${at}[]`);
    if (keyword === 'enum' || keyword === 'required')
      return value.filter((item) => !/^@?call$/.test(item)).map((item) => `${at} ${keyword} ${item}`);
    return /^(type|const|default|minimum|minItems|requiresUserActivation)$/.test(keyword)
      ? `${at} ${keyword} ${value}`
      : [];
  });
}

const allFacts = (catalog) =>
  new Set(
    Object.entries({ ...catalog.components, ...catalog.functions }).flatMap(([name, schema]) =>
      facts(schema, catalog, name),
    ),
  );
const without = (facts, ...others) => [...facts].filter((fact) => !others.some((other) => other.has(fact)));

test('the catalog is a valid 1.0 catalog document, and implements its functions', () => {
  assertOfficial('v1_0/catalog_definition', ours);
  assert.deepEqual(
    Object.keys(ours.functions).filter((name) => !functions[name]),
    [],
  );
});

test('it says all that the official catalogs say, but for the documented differences', () => {
  const missing = (version) => without(allFacts(official[version]), allFacts(ours));
  // `url` and `svgPath` are DynamicString here, which takes in the official forms.
  assert.deepEqual(missing('v1_0'), [
    'Image.fit default fill',
    'TextField required value',
    'openUrl.args.url type string',
    'openUrl.args.url:DataBinding',
    'openUrl.args.url:FunctionCall',
  ]);
  assert.deepEqual(missing('v0_9'), [
    'Image.fit default fill',
    'Icon.name.svgPath type string',
    'openUrl.args.url type string',
  ]);
});

test('it adds nothing else', () => {
  assert.deepEqual(without(allFacts(ours), allFacts(official.v0_9), allFacts(official.v1_0)), [
    'Image.fit default cover',
    'openUrl.args.url:DynamicString',
  ]);
});
