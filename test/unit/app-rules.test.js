import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { grant, isAllowed } from '../../src/apps/grants.js';
import { faultIn } from '../../src/apps/schema-check.js';
import { DEFAULT_LIMITS } from '../../src/protocol/limits.js';
import { DataModel } from '../../src/state/data-model.js';

const granted = (asked, allowed) => grant({ connectDomains: asked }, allowed).grants.connectDomains;

test('an app is granted what both it and the owner name', () => {
  const owner = ['https://a.example', 'https://*.cdn.example', 'https://one.maps.example:443/'];
  assert.deepEqual(granted(['https://A.example/lib/', 'wss://a.example', 'https://b.example'], owner), [
    'https://a.example',
    'wss://a.example',
  ]);
  assert.deepEqual(granted(['https://x.cdn.example', 'https://*.y.cdn.example'], owner), [
    'https://x.cdn.example',
    'https://*.y.cdn.example',
  ]);
  assert.deepEqual(granted(['https://*.maps.example'], owner), ['https://one.maps.example']);
  for (const near of [
    'http://a.example',
    'https://a.example:8443',
    'https://a.example.org',
    'https://cdn.example',
    'https://xcdn.example',
    'https://a.example@b.example',
  ])
    assert.equal(isAllowed(near, owner), false, near);
});

test('nothing but an origin gets into the policy, even if the owner allows all', () => {
  const asked = [
    '*',
    'https:',
    "'self'",
    'https://*',
    'https://a.example; script-src *',
    'https://a.example *',
    'https://a.example/; img-src *',
  ];
  assert.deepEqual(granted(asked, ['*']), ['https://a.example']);
});

test('a schema is applied in full, with patterns at any depth', () => {
  const schema = {
    properties: { pattern: { $ref: '#/$defs/code' }, kind: { const: { pattern: 'x' } }, mail: { format: 'email' } },
    additionalProperties: false,
    $defs: { code: { type: 'string', pattern: '^[A-Z]{2}$' } },
  };
  assert.equal(faultIn({ pattern: 'AB', kind: { pattern: 'x' }, mail: 'any' }, schema), undefined);
  assert.equal(faultIn({ pattern: 'ab' }, schema), '#/pattern: String does not match its pattern.');
  assert.match(faultIn({ pattern: 1 }, schema), /Expected "string"/);
  assert.ok(faultIn({ other: 1 }, schema));
  assert.equal(schema.$defs.code.pattern, '^[A-Z]{2}$');
});

test('no schema runs away', () => {
  assert.match(faultIn(`${'a'.repeat(5000)}!`, { pattern: '^(a+)+$' }), /pattern|too long/);
  const twice = (i) => ({ allOf: [1, 2].map(() => ({ $ref: `#/$defs/${i + 1}` })) });
  const $defs = { ...Array.from({ length: 60 }, (_, i) => twice(i)), 60: {} };
  assert.match(faultIn(1, { $ref: '#/$defs/0', $defs }), /too long/);
  for (const schema of [{ $ref: '#' }, { $ref: 'https://example.com/schema' }, { patternProperties: { '(a+)+$': {} } }])
    assert.match(faultIn({}, schema), /cannot be used/);
});

test('a write is judged as the whole value would be, whatever the schema', () => {
  const { schema: schemas } = fc.letrec((tie) => ({
    member: fc.oneof({ maxDepth: 3 }, fc.constantFrom({ type: 'integer' }, true, false, { $ref: '#' }), tie('schema')),
    schema: fc
      .tuple(
        fc.record(
          { items: tie('member'), properties: fc.record({ a: tie('member') }), additionalProperties: tie('member') },
          { requiredKeys: [] },
        ),
        fc.constantFrom(
          ...[{}, { type: 'array' }, { type: 'object' }, { required: ['a'] }, { maxItems: 1 }, { minItems: 1 }],
          ...[{ maxProperties: 1 }, { uniqueItems: true }, { contains: { const: 1 } }, { prefixItems: [{ const: 1 }] }],
          ...[{ propertyNames: { const: 'a' } }, { not: { const: { a: 2 } } }, { dependentRequired: { b: ['a'] } }],
        ),
      )
      .map((parts) => JSON.parse(JSON.stringify(Object.assign({}, ...parts)))),
  }));
  const values = fc.constantFrom(1, 2, 'x', [], [1], [1, 2], {}, { a: 1 }, { a: [1] }, [{ a: 1 }], { a: { a: 1 } }, [
    [1],
  ]);
  const paths = fc.array(fc.constantFrom('a', 'b', '0', '1'), { minLength: 1, maxLength: 2 });
  const property = fc.property(
    schemas,
    values,
    paths,
    fc.option(values, { nil: undefined }),
    (schema, before, path, value) => {
      fc.pre(!faultIn(before, schema));
      const model = new DataModel(DEFAULT_LIMITS);
      model.set([], before);
      try {
        model.set(path, value);
      } catch {
        fc.pre(false);
      }
      const after = model.get([]);
      assert.equal(!faultIn(after, schema, { before, path }), !faultIn(after, schema));
    },
  );
  fc.assert(property, { seed: 7, numRuns: 3000 });
});

test('a write to one row is checked though the whole list is too long to be', () => {
  const schema = {
    type: 'array',
    items: { $ref: '#/$defs/row' },
    $defs: { row: { properties: { n: { type: 'integer' } } } },
  };
  const before = Array(90_000).fill({ n: 1 });
  const faultOf = (n) => faultIn(before.with(5, { n }), schema, { before, path: ['5', 'n'] });
  assert.match(faultIn(before, schema), /too long/);
  assert.equal(faultOf(2), undefined);
  assert.match(faultOf('two'), /^#\/5\/n: .*Expected "integer"/);
});
