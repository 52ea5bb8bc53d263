import assert from 'node:assert/strict';
import { test } from 'node:test';
import basic from '../../catalogs/basic/catalog.generated.js';
import { compileCatalog } from '../../src/compiler/index.js';
import { catalogTypeSource } from '../../src/compiler/type-source.js';
import { Registry } from '../../src/core.js';
import { negotiate } from '../../src/protocol/bindings.js';
import { headless, settle } from '../support/engine.js';
import { bind, call, create, create09 } from '../support/messages.js';

const catalogId = 'example.com:kit';
const common = (type, file = 'common_types.json') => ({ $ref: `${file}#/$defs/${type}` });
const object = (properties, required) => ({ type: 'object', properties, required });
const STRING = { type: 'string' };

const start = (json, more) => headless({ catalogs: [{ catalog: compileCatalog({ catalogId, ...json }), ...more }] });

test('a function may take in FunctionCommon', () => {
  const shout = {
    allOf: [common('FunctionCommon'), object({ '@call': { const: 'shout' }, args: object({ word: STRING }) })],
  };
  const json = { components: { Tag: object({ label: common('DynamicString') }) }, functions: { shout } };
  const ui = start(json, { functions: { shout: ({ word }) => `${word}!` } });
  ui.push(create([{ id: 'root', component: 'Tag', label: call('shout', { word: 'Hi' }) }], {}, { catalogId }));
  assert.equal(ui.node('root').props.label, 'Hi!');
});

test('names may be dotted or hyphenated', () => {
  const type = object({ 'aria-label': common('DynamicString') });
  const json = { components: { 'Menu.Item': type, 'menu-item': type }, functions: { 'text.upper': object({}) } };
  const ui = start(json);
  ui.push(
    create09([{ id: 'root', component: 'Menu.Item', 'aria-label': bind('/a') }], { a: 'Archive' }, { catalogId }),
  );
  assert.equal(ui.node('root').props['aria-label'], 'Archive');
  assert.deepEqual(catalogTypeSource({ catalogId, ...json }).match(/(?<=interface )\S+/g), [
    'MenuItemProps',
    'MenuItemProps_',
    'TextUpperArgs',
  ]);
});

test('a catalog may bundle its own copy of the common types', () => {
  const DynamicString = { oneOf: [STRING, common('DataBinding', '')] };
  const $defs = { DynamicString, DataBinding: object({ path: STRING }, ['path']) };
  const ui = start({ components: { Tag: object({ label: common('DynamicString', '') }) }, $defs });
  ui.push(create09([{ id: 'root', component: 'Tag', label: bind('/a') }], { a: 'Archive' }, { catalogId }));
  assert.equal(ui.node('root').props.label, 'Archive');
});

test('a near copy of a basic type gets its element, unless it has one or lacks what that needs', () => {
  const components = {
    Text: object({ text: common('DynamicString'), weight: common('DynamicNumber') }, ['text']),
    Column: object({ children: { type: 'array', items: STRING }, alignment: STRING }),
    Button: object({ child: STRING, action: { type: 'object' }, size: STRING }),
    Card: object({ title: STRING }),
  };
  const registry = new Registry();
  registry.register({ catalog: compileCatalog({ catalogId, components }), components: { Button: 'own-button' } });
  const tags = Object.fromEntries(Object.keys(basic.components).map((type) => [type, `basic-${type.toLowerCase()}`]));
  registry.register({ catalog: basic, components: tags });
  const catalog = registry.get(catalogId);
  assert.deepEqual(catalog.tags, { Button: 'own-button', Text: 'basic-text', Column: 'basic-column' });
  assert.equal(catalog.components.Text.props.weight.kind, 'number');
  assert.equal(catalog.components.Column.props.children.kind, 'children');
  assert.ok(catalog.components.Button.props.size);
});

test('a v0.8 catalog serves v0.8 messages', async () => {
  const bound = (literal) => object({ [literal]: {}, path: STRING });
  const children = object({ explicitList: { type: 'array' }, template: object({}) });
  const ui = start({
    components: {
      Text: object({ text: bound('literalString'), usageHint: STRING }, ['text']),
      MultipleChoice: object({ selections: bound('literalArray'), options: { type: 'array' } }),
      Panel: object({
        title: bound('literalString'),
        points: bound('literalArray'),
        alignment: STRING,
        children,
        onPick: object({ name: STRING, context: { type: 'array' } }),
      }),
    },
  });
  const panel = {
    title: { literalString: 'Sales' },
    points: { path: 'chart.points' },
    alignment: 'end',
    children: { explicitList: ['note', 'pick'] },
    onPick: { name: 'pick', context: [{ key: 'n', value: { literalNumber: 1 } }] },
  };
  const options = [{ label: { literalString: 'A' }, value: 'a' }];
  const components = [
    { id: 'root', weight: 1, component: { Panel: panel } },
    { id: 'note', component: { Text: { text: { literalString: 'Up' }, usageHint: 'h2' } } },
    { id: 'pick', component: { MultipleChoice: { selections: { literalArray: ['a'] }, options } } },
  ];
  ui.push(
    { surfaceUpdate: { surfaceId: 's', components } },
    { dataModelUpdate: { surfaceId: 's', contents: [{ key: 'chart.points[0].y', valueNumber: 4 }] } },
    { beginRendering: { surfaceId: 's', root: 'root', catalogId } },
  );
  const { title, points, alignment, onPick } = ui.node('root').props;
  assert.deepEqual([title, points, alignment], ['Sales', [{ y: 4 }], 'end']);
  assert.equal(ui.node('note').props.variant, 'h2');
  assert.deepEqual(ui.node('pick').props.value, ['a']);
  await onPick();
  await settle();
  assert.deepEqual(ui.sent('userAction')[0].context, { n: 1 });
  assert.deepEqual(ui.problems(), []);
});

test('a v0.8 agent hears of the catalogs that both sides have', () => {
  const { catalogs } = start({ components: {} }).session.engine;
  const params = { supportedCatalogIds: [catalogId, 'example.com:other'] };
  const { metadata } = negotiate([{ uri: 'https://a2ui.org/a2a-extension/a2ui/v0.8', params }], () =>
    catalogs.capabilities(),
  );
  assert.deepEqual(metadata.a2uiClientCapabilities.supportedCatalogIds, [
    catalogId,
    'https://a2ui.org/specification/v0_8/standard_catalog_definition.json',
  ]);
});
