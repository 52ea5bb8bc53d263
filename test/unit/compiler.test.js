import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compileCatalog } from '../../src/compiler/compile-catalog.js';
import { AllowedCatalogs, Registry } from '../../src/core.js';
import basic from '../../catalogs/basic/catalog.generated.js';
import stored from '../fixtures/format-1.js';
import { common, kit, own } from '../support/catalogs.js';
import { headless, settle } from '../support/engine.js';
import { BASIC, BASIC_09, bind, call, create, create09, data, event, text, update } from '../support/messages.js';
import { officialExamples, officialJson } from '../support/official.js';
import { printedFiles } from '../support/docs.js';

const using = (json, functions) => headless({ catalogs: [{ catalog: compileCatalog(json), functions }] });
const object = (properties, more) => ({ type: 'object', properties, ...more });
const list = (items) => ({ type: 'array', items });

test('what an earlier release compiled still loads and works', async () => {
  const app = headless({ catalogs: [{ catalog: stored, functions: { double: ({ value }) => value * 2 } }] });
  const panel = {
    title: bind('/title'),
    body: ['line'],
    tags: bind('/tags'),
    onClose: event('close'),
    menu: [{ count: 1, menu: [{ count: call('double', { value: 4 }) }] }],
    '@checks': [{ condition: bind('/ok'), message: 'No' }],
  };
  app.push(create([own('root', 'Panel', panel), text('line', 'Hi')], { title: 7, tags: ['a'] }, { catalogId: 'kit' }));
  const { onClose, ...props } = app.node('root').props;
  assert.deepEqual(props, {
    title: '7',
    size: 'small',
    body: 'body',
    tags: ['a'],
    menu: [{ count: 1, menu: [{ count: 8 }] }],
    '@checks': [{ message: 'No', severity: 'error' }],
  });
  assert.deepEqual(app.texts(), ['Hi']);
  void onClose();
  await settle();
  assert.equal(app.sent('action')[0].name, 'close');
  app.push(update([own('root', 'Panel', { title: '', size: 'huge', menu: [{ count: 1, menu: [{}] }] })]));
  assert.equal(app.problems()[0], 'error VALIDATION_FAILED /components/0/menu/0/menu/0');
});

test('a newer format is refused', () => {
  assert.throws(() => new Registry().register({ catalog: { ...stored, format: 2 } }), /a2ui-surface compile/);
});

test('bindings, actions, children, templates and checks are found at any depth', async () => {
  const step = object(
    { name: common('DynamicString'), go: common('Action'), icon: common('Child'), rows: common('ChildList') },
    { allOf: [common('Checkable')] },
  );
  const app = using(kit({ Flow: { groups: { type: 'object', additionalProperties: list(step) } } }));
  const first = {
    name: bind('/name'),
    go: event('go', { name: bind('/name') }),
    icon: 'icon',
    rows: { componentId: 'row', path: '/rows' },
    '@checks': [{ condition: bind('/ok'), message: 'Not yet' }],
  };
  const components = [own('root', 'Flow', { groups: { a: [first] } }), text('icon', 'I'), text('row', bind('.'))];
  app.push(create(components, { name: 'Ada', rows: ['x', 'y'] }));
  const resolved = () => app.node('root').props.groups.a[0];
  assert.deepEqual(resolved()['@checks'], [{ message: 'Not yet', severity: 'error' }]);
  assert.deepEqual(
    app.node('root').children.map(({ slot }) => slot),
    ['groups/a/0/icon', 'groups/a/0/rows', 'groups/a/0/rows'],
  );
  assert.deepEqual(app.texts(), ['I', 'x', 'y']);
  app.push(data('/ok', true));
  app.node('root').write('groups/a/0/name', 'Grace');
  assert.deepEqual([resolved().name, resolved()['@checks'], app.data().name], ['Grace', [], 'Grace']);
  void resolved().go();
  await settle();
  assert.deepEqual(app.sent('action')[0].context, { name: 'Grace' });
  assert.deepEqual(app.problems(), []);
});

test('recursive definitions work through unions too', () => {
  const leaf = object({ label: common('DynamicString') }, { required: ['label'] });
  const branch = (key) =>
    object({ of: list({ $ref: '#/$defs/Node' }), [key]: { const: true } }, { required: ['of', key] });
  const app = using(
    kit(
      { Rule: { rule: { $ref: '#/$defs/Node' } } },
      { $defs: { Node: { oneOf: [leaf, branch('all'), branch('any')] } } },
    ),
  );
  const rule = (label) => ({ all: true, of: [{ any: true, of: [{ label }] }] });
  app.push(create([own('root', 'Rule', { rule: rule(bind('/x')) })], { x: 'deep' }));
  app.push(update([own('root', 'Rule', { rule: rule(5) })]));
  assert.deepEqual(app.node('root').props.rule, rule('deep'));
  assert.equal(app.problems().length, 1);
});

test('definitions that are used many times compile to little', () => {
  const $defs = { d40: { type: 'string' } };
  for (let i = 0; i < 40; i++)
    $defs[`d${i}`] = object({ a: { $ref: `#/$defs/d${i + 1}` }, b: { $ref: `#/$defs/d${i + 1}` } });
  const { props } = compileCatalog(kit({ Deep: { top: { $ref: '#/$defs/d0' } } }, { $defs })).components.Deep.props.top;
  assert.equal(props.a, props.b);
});

for (const [name, schema, good, bad] of [
  ['a length in characters', { type: 'string', maxLength: 1 }, '😀', 'ab'],
  ['a pattern', { type: 'string', pattern: '^"a\\d"$' }, '"a1"', 'a1'],
  ['an enum of objects', { enum: [{ a: [1] }, 'x'] }, { a: [1] }, { a: [2] }],
  ['unique items', { type: 'array', uniqueItems: true }, [{ a: 1 }, { a: 2 }], [{ a: 1 }, { a: 1 }]],
  ['a tuple', { type: 'array', prefixItems: [{ type: 'number' }], items: { type: 'string' } }, [1, 'a'], ['a', 1]],
  ['a nested requirement', list(object({ a: {} }, { required: ['a'] })), [{ a: 1 }], [{}]],
  ['a requirement with no properties', { type: 'object', required: ['a'] }, { a: 1 }, {}],
  ['all of two', { allOf: [object({ a: { minimum: 1 } }), object({ a: { maximum: 2 } })] }, { a: 2 }, { a: 3 }],
  ['exactly one', { oneOf: [{ multipleOf: 2 }, { multipleOf: 3 }] }, 4, 6],
  ['a dynamic value in a union', { anyOf: [common('DynamicString'), { type: 'number' }] }, 5, { stray: 1 }],
  [
    'a property named like a keyword',
    object({ enum: { type: 'number' }, title: { type: 'number' } }),
    { enum: 1 },
    { title: '' },
  ],
]) {
  test(`validates ${name}`, () => {
    const app = using({ catalogId: 'kit', components: { A: object({ value: schema }, { required: ['value'] }) } });
    app.push(create([own('root', 'A', { value: good })]), update([own('root', 'A', { value: bad })]));
    assert.deepEqual(app.node('root').props.value, good);
    assert.match(app.problems().join('\n'), /^error VALIDATION_FAILED \/components\/0\/value\S*$/);
  });
}

test('a faulty catalog gets an error that names the component and property', () => {
  for (const schema of [
    { type: 'text' },
    common('DynamicText'),
    { $ref: '#/$defs/Gone' },
    { $ref: 'https://example.com/other.json' },
    { type: 'string', pattern: '(' },
    { enum: 'a' },
    { oneOf: {} },
    { type: 'string', required: true },
    list({ type: 'text' }),
    'string',
  ])
    assert.throws(
      () => compileCatalog(kit({ Pill: { label: schema } })),
      /^Error: Pill\.label: /,
      JSON.stringify(schema),
    );
  assert.throws(() => compileCatalog(kit({ Pill: { 'my label': {} } })), /Pill\.my label: .*identifier/);
  assert.throws(
    () => compileCatalog({ catalogId: 'kit', components: { Pill: { required: ['label'] } } }),
    /Pill\.label: .*not declared/,
  );
  assert.throws(() => compileCatalog({ components: {} }), /catalogId/);
  assert.throws(() => compileCatalog({ catalogId: 'kit', components: [] }), /"components" must be an object/);
});

test('only custom elements of declared types can be registered', () => {
  const register = (components) => new Registry().register({ catalog: compileCatalog(kit({ Pill: {} })), components });
  assert.throws(() => register({ Pill: 'iframe' }), /Pill: .*custom element/);
  assert.throws(() => register({ Pil: 'my-pill' }), /Pil: .*no such component/);
});

for (const version of ['v0_9', 'v1_0']) {
  test(`a copy of the official ${version} catalog resolves every example as the basic one does`, () => {
    const copy = { ...officialJson(`${version}/schemas/catalogs/basic/catalog.json`), catalogId: 'kit', $id: 'kit' };
    const catalog = compileCatalog(copy);
    const types = Object.entries({ ...catalog.components, ...catalog.functions });
    assert.deepEqual(
      types.filter(([, type]) => !type.basic).map(([name]) => name),
      [],
    );
    for (const { file, messages } of officialExamples(version)) {
      const json = JSON.stringify(messages);
      const [ours, theirs] = [json, json.replaceAll(BASIC, 'kit').replaceAll(BASIC_09, 'kit')].map((input) => {
        const app = headless({ catalogs: [{ catalog }] });
        app.push(input);
        return [app.texts(messages[0].createSurface.surfaceId), app.problems()];
      });
      assert.deepEqual(theirs, ours, file);
    }
  });
}

test('copies fall back to the basic elements in any order, and other types of the same name do not', () => {
  const json = officialJson('v0_9/schemas/catalogs/minimal/catalog.json');
  const components = {
    ...json.components,
    Card: object({ heading: {} }),
    Slider: { $ref: `${BASIC_09}#/components/Slider` },
  };
  const registry = new Registry();
  registry.register({
    catalog: compileCatalog({ ...json, catalogId: 'kit', components }),
    components: { Row: 'my-row' },
  });
  registry.register({
    catalog: basic,
    components: Object.fromEntries(Object.keys(basic.components).map((type) => [type, 'basic-one'])),
  });
  const { tags, components: types } = registry.get('kit');
  assert.deepEqual(
    [tags.Text, tags.Button, tags.Slider, tags.Row, tags.Card],
    ['basic-one', 'basic-one', 'basic-one', 'my-row', undefined],
  );
  assert.equal(types.Text.props.variant.default, 'body');
});

test("the manual's catalog takes in all of the basic one", () => {
  const app = using(JSON.parse(printedFiles('catalogs')['with-basic.json']));
  const components = [
    { id: 'root', component: 'Row', children: ['a', 'b'] },
    text('a', call('formatString', { value: '${formatNumber(value: ${/n})}' })),
    { id: 'b', component: 'Likes', count: bind('/n') },
  ];
  app.push(create09(components, { n: 1200 }, { catalogId: 'example.com:all' }));
  assert.deepEqual([app.texts(), app.node('b').props.count, app.problems()], [['1,200'], 1200, []]);
});

test('functions may be sync or async, also in the inline format of v0.9', async () => {
  const parameters = object({ value: common('DynamicString') }, { required: ['value'] });
  const functions = ['shout', 'later'].map((name) => ({ name, parameters, returnType: 'string' }));
  const app = using(kit({ Label: { text: common('DynamicString') } }, { functions }), {
    shout: ({ value }) => value.toUpperCase(),
    later: async ({ value }) => `${value}!`,
  });
  const label = {
    id: 'root',
    component: 'Label',
    text: call('shout', { value: call('later', { value: bind('/x') }) }),
  };
  app.push(create09([label], { x: 'hi' }, { catalogId: 'kit' }));
  await settle();
  assert.deepEqual([app.texts(), app.problems()], [['HI!'], []]);
});

test('capabilities announce exactly the allowed catalogs, and their JSON only on request', () => {
  const registry = new Registry();
  const json = kit({ Pill: {} }, { protocolVersion: '1.0' });
  for (const catalog of [basic, compileCatalog(json), compileCatalog({ catalogId: 'other' })])
    registry.register({ catalog });
  const allowed = new AllowedCatalogs(registry, [BASIC, 'kit']);
  assert.deepEqual(allowed.capabilities()['1.0'], { supportedCatalogIds: [BASIC, 'kit'] });
  assert.deepEqual(allowed.capabilities(true)['1.0'].inlineCatalogs, [json]);
  assert.doesNotMatch(JSON.stringify(allowed.capabilities(true)), /other/);
  assert.throws(() => allowed.get('other'), /not among/);
});
