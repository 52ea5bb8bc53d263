import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MessageProcessor } from '@a2ui/web_core';
import basic from '../../catalogs/basic/catalog.json' with { type: 'json' };
import extended from '../../catalogs/extended/catalog.json' with { type: 'json' };
import hours from '../../catalogs/hours/catalog.json' with { type: 'json' };
import { defineMacro, ExpressCompiler, ExpressError } from '../../src/agent/index.js';
import { BASIC, BASIC_09 } from '../support/messages.js';
import { printed } from '../support/docs.js';
import { block, FORM } from '../support/express.js';

/** Pieces of text in a row are joined, as a chat joins them. */
async function compile(source, options) {
  const compiler =
    options instanceof ExpressCompiler ? options : new ExpressCompiler({ catalogs: [hours], ...options });
  const outputs = [];
  let faults = [];
  try {
    for await (const output of compiler.compile(source))
      outputs.push(typeof output === 'string' && typeof outputs.at(-1) === 'string' ? outputs.pop() + output : output);
  } catch (error) {
    if (!(error instanceof ExpressError)) throw error;
    faults = error.message.split('\n');
  }
  const components = outputs.flatMap((output) => (output.createSurface ?? output.updateComponents)?.components ?? []);
  return { outputs, faults, ids: Object.fromEntries(components.map((component) => [component.id, component])) };
}

const path = (to) => ({ '@path': to });
const types = ({ outputs }) => outputs.map((output) => (typeof output === 'string' ? output : Object.keys(output)[1]));
const [SAMPLE] = printed('express', 'text');

test("the docs' sample is its prose and one createSurface", async () => {
  const { outputs, faults } = await compile(SAMPLE);
  const grid = {
    id: 'grid',
    component: 'WeekGrid',
    '@catalogId': hours.catalogId,
    week: path('/week'),
    entries: path('/entries'),
    approved: path('/approved'),
    onApprove: { event: { name: 'approve_week', context: { week: path('/week') } } },
  };
  const components = [{ id: 'root', component: 'Column', children: ['grid'] }, grid];
  const createSurface = { surfaceId: 'week', catalogId: BASIC, components, dataModel: { week: '2026-W46' } };
  assert.deepEqual([outputs, faults], [["Here's your timesheet.", { version: '1.0', createSurface }], []]);
});

test('strings, names, templates, checks and actions mean what they say', async () => {
  const { ids, outputs, faults } = await compile(FORM);
  assert.deepEqual(faults, []);
  assert.deepEqual([outputs[0], outputs.at(-1)], ['One moment 🙂', 'Done, with `<a2ui>` and 1 < 2.']);
  assert.deepEqual(outputs[1].createSurface.dataModel.user, { name: 'Ada', '@id': 7, tags: ['a'], age: -1.5 });
  assert.equal(ids.root__1.text, 'Two "quoted"\nlines </a2ui>');
  assert.deepEqual(ids.root__3.children, { componentId: 'root__4', path: '/items' });
  assert.deepEqual(ids.root__4.text, { '@call': 'formatNumber', args: { value: path('n'), decimals: 2 } });
  assert.equal(ids.name.label, 'Name\t"x" é');
  const value = path('/user/name');
  assert.deepEqual(ids.name['@checks'], [
    { condition: { '@call': 'required', args: { value } } },
    { condition: { '@call': 'length', args: { value, max: 8 } }, message: 'Too long' },
    { condition: { '@call': 'regex', args: { value, pattern: '^\\w+$' } }, message: 'Letters only' },
  ]);
  assert.deepEqual(ids.pick.options, [{ label: 'A', value: 'a' }]);
  assert.equal(ids.名前__2.text, '## Go');
  assert.equal((await compile(block('root = Text($/a, "h3")'))).ids.root.text.args.value, '### ${/a}');
  assert.deepEqual(ids.名前__1.action.event, {
    name: 'go',
    context: { user: path('/user'), fixed: { '@@type': 1 } },
    userMessage: 'Went',
  });
  assert.equal(ids.名前__3.action.functionCall['@call'], 'openUrl');
});

for (const [version, folder] of [
  ['1.0', 'v1_0'],
  ['v0.9.1', 'v0_9'],
]) {
  test(`the official SDK accepts the ${version} output`, async () => {
    const { outputs, faults, ids } = await compile(version === '1.0' ? FORM : FORM.replace('{"@type": 1}', '1'), {
      version,
    });
    const { basicCatalog } = await import(`@a2ui/web_core/${folder}`);
    const processor = new MessageProcessor([basicCatalog]);
    processor.processMessages(outputs.filter((output) => typeof output !== 'string'));
    assert.deepEqual(faults, []);
    const surface = processor.model.getSurface('form');
    assert.equal(surface.dataModel.get('/user/name'), 'Ada');
    for (const id in ids) assert.ok(surface.componentsModel.get(id), id);
  });
}

test("the client's capabilities pick the version and the catalogs", async () => {
  const old = { capabilities: { 'v0.9.1': { supportedCatalogIds: [BASIC_09] } } };
  const result = await compile(block('$/a = "x"', 'root = TextField("Secret", $/a, "obscured")'), old);
  assert.deepEqual(types(result), ['createSurface', 'updateDataModel', 'updateComponents']);
  assert.deepEqual(result.outputs[0], {
    version: 'v0.9.1',
    createSurface: { surfaceId: 'default_surface', catalogId: BASIC_09 },
  });
  assert.deepEqual(result.ids.root, {
    id: 'root',
    component: 'TextField',
    label: 'Secret',
    value: { path: '/a' },
    variant: 'obscured',
  });
  assert.match((await compile(block('root = TextField("Secret", $/a, _, "obscured")'), old)).faults[0], /weight/);
  assert.match((await compile(FORM, old)).faults[0], /takes no map/);
  assert.match(
    (await compile(SAMPLE, old)).faults.join('\n'),
    /^Line 5: WeekGrid is in a catalog that this v0.9.1 client lacks.*$/,
  );
  assert.throws(
    () => new ExpressCompiler({ capabilities: { '1.0': { supportedCatalogIds: ['other'] } } }),
    /no catalog/,
  );
});

test('a surface is updated, replaced and deleted across replies', async () => {
  const compiler = new ExpressCompiler();
  const run = async (...lines) => types(await compile(block(...lines), compiler));
  assert.deepEqual((await compile(block('surface("week", update=true)', '$/entries/0/hours = [1]'))).outputs, [
    { version: '1.0', updateDataModel: { surfaceId: 'week', path: '/entries/0/hours', value: [1] } },
  ]);
  assert.deepEqual(await run('surface("a")', 'root = Card(t)', 't = Text("1")'), ['createSurface']);
  assert.deepEqual(await run('surface("a", update=true)', 'root = Row([t])'), ['updateComponents']);
  assert.deepEqual(await run('surface("a")', '$/x = 1'), ['updateDataModel']);
  assert.deepEqual(await run('surface("a")', '$/x = 2', 'root = Nope()'), []);
  assert.deepEqual(await run('surface("a")', 't = Text("2")', 'root = t'), ['deleteSurface', 'createSurface']);
  assert.deepEqual([await run('deleteSurface("a")'), compiler.surfaces], [['deleteSurface'], []]);
});

test('a line may break before "=" or "(", and data may come alone for an unknown surface', async () => {
  const { ids, faults } = await compile(
    block('root', '  = Card', '(t)', 't // a note', '= Text', '  ("a")', 'x = Nope()'),
  );
  assert.deepEqual([ids.root.child, ids.t.text], ['t', 'a']);
  assert.match(faults.join(), /^Line 8: There is no "Nope"/);
  assert.deepEqual(await compile(block('surface("s")', '$/a = 1')), {
    outputs: [{ version: '1.0', updateDataModel: { surfaceId: 's', path: '/a', value: 1 } }],
    faults: [],
    ids: {},
  });
});

test('a saved compiler goes on where it was', async () => {
  const first = new ExpressCompiler();
  await compile(block('surface("a")', 'root = Row([t])', 't = Text($/x)', 'go = Event("go")', '$/x = "1"'), first);
  const saved = JSON.parse(JSON.stringify(first.save()));
  const update = block('surface("a", update=true)', 'root = Row([t, Button(t, _, go)])');
  assert.deepEqual(await compile(update, { saved }), await compile(update, first));
  assert.match((await compile(block('surface("a")', 'x = Card(gone)'), { saved })).faults[0], /"gone" is not defined/);
  await compile(block('surface("big")', 'root = Text($/x)', `$/x = "${'x'.repeat(200_000)}"`), first);
  assert.deepEqual(
    first.save().surfaces.map(({ id, components }) => [id, !!components]),
    [
      ['a', true],
      ['big', false],
    ],
  );
});

test('a faulty statement gets one error with its line, and the others compile', async () => {
  const doubling = Array.from({ length: 40 }, (_, i) => `v${i} = [v${i + 1}, v${i + 1}]`).join('; ');
  for (const [line, expected] of [
    ['x = Button(Text("a"))', printed('express', 'text')[1].split('\n')[0]],
    ['x = Card(total)', /The child "total" is not defined/],
    ['x = Txet("a")', /no "Txet". Use one of: Text, /],
    ['x = Text(5)', /Text.text must be a string/],
    ['x = Text("a", "huge")', /Text.variant must be one of: body, caption[^.]*\.$/],
    ['x = Text("a", caption)', /"caption" is not defined/],
    ['x = Text("a", colour="red")', /no argument "colour"/],
    ['x = Text("a", _, 1, 2)', /too many/],
    ['x = Text("a", text="b")', /twice/],
    ['x = Text("a"', /Expected "," or "\)"/],
    ["x = Text('a')", /double quotes/],
    ['x = Text("a", variant: "body")', /variant=/],
    ['x = Text("a") + 1', /end of the statement/],
    ['x = Card([ok])', /not a list/],
    ['x = Button(ok, Event("go"), Event("go"))', /action=Event/],
    ['x = Card(x)', /contains itself/],
    ['x = y; y = x', /depends on itself/],
    ['x = Text(formatNumber("a"))', /must be a number/],
    ['x = Text("a", [?required])', /Text/],
    ['x = Card(y); y = "a"', /not a component/],
    ['$/a = $/b', /Data holds only/],
    ['$/a = 1; $/a/b = 2', /below a plain value/],
    ['$/__proto__/a = 1', /forbidden/],
    ['$a = 1', /from the root/],
    ['Text("a")', /root = Text/],
    ['openUrl("https://example.com")', /only inside a component/],
    [`$/a = ${'['.repeat(5000)}${']'.repeat(5000)}`, /treeDepth/],
    [`${doubling}; v40 = 1; $/a = v0`, /50 times/],
  ]) {
    const { faults, ids } = await compile(block('root = Column([ok])', line, 'ok = Text("fine")'));
    assert.equal(faults.length, 1, `${line}: ${faults}`);
    assert.match(faults[0], /^Line 3: /, line);
    assert[typeof expected === 'string' ? 'equal' : 'match'](faults[0], expected);
    assert.equal(ids.ok.text, 'fine', line);
  }
});

test('what is left open or out is reported', async () => {
  const open = await compile(`${block('root = Text("a)')}\nBye`);
  assert.deepEqual([open.outputs, open.faults], [['Bye'], ['Line 2: A string has no closing quote.']]);
  assert.deepEqual((await compile('<a2ui>\nroot = Text("a")')).faults, ['Line 2: The reply ends before </a2ui>.']);
  assert.match((await compile(block('surface("s")', 't = Divider()'))).faults[0], /^Line 2: .*needs root.*update=true/);
  const lost = await compile(block('surface("a")', 'root = Divider()', 'surface(b)', 'root = Text("b")'));
  assert.deepEqual([types(lost), lost.faults.length], [['createSurface'], 1]);
});

test('the agent may call a function whose catalog allows it', async () => {
  const args = { type: 'object', properties: { to: { type: 'number' } }, required: ['to'] };
  const catalogs = [{ catalogId: 'kit', functions: { zoom: { allowedCallers: 'agentOnly', properties: { args } } } }];
  const { outputs, faults } = await compile(block('zoom(2)', 'zoom("a")'), { catalogs });
  assert.deepEqual(
    outputs.map((output) => output.callRendererFunction.callFunction),
    [{ '@call': 'zoom', catalogId: 'kit', args: { to: 2 } }],
  );
  assert.match(faults[0], /^Line 3: .*number/);
});

test('a macro expands with its own names and data, once its arguments are valid', async () => {
  const macros = [
    defineMacro({
      name: 'Stock',
      description: 'How many are left.',
      properties: { sku: { type: 'string', pattern: '^[a-z]+$' } },
      required: ['sku'],
      async expand({ sku }, { context }) {
        if (!(sku in context)) throw new Error('No such product.');
        return { ui: `root = Card(label); label = Text($/${sku})`, data: { [sku]: context[sku] } };
      },
    }),
    defineMacro({ name: 'Loop', description: '', expand: () => ({ ui: 'root = Card(Loop())' }) }),
  ];
  const options = { macros, context: { tea: 3, jam: '") </a2ui>' } };
  const good = await compile(
    block('label = Text("Mine")', 'root = Row([label, Stock("tea"), Stock(sku="jam")])'),
    options,
  );
  assert.deepEqual([types(good), good.faults], [['createSurface'], []]);
  assert.deepEqual(good.outputs[0].createSurface.dataModel, options.context);
  assert.deepEqual(
    good.ids.root.children.map((id) => good.ids[good.ids[id].child ?? id].text),
    ['Mine', path('/tea'), path('/jam')],
  );
  const bad = await compile(
    block('root = Divider()', 'a = Stock(5)', 'b = Stock("A")', 'c = Stock($/x)', 'd = Stock("oil")', 'e = Loop()'),
    options,
  );
  assert.match(
    bad.faults.join('\n'),
    /^Line 3: Stock.sku .*string.*\nLine 4: .*pattern.*\nLine 5: .*string.*\nLine 6: No such product.\nLine 7: In Loop: Macros nest.*$/,
  );
  assert.match(new ExpressCompiler(options).prompt, /^Stock\(sku: string.*How many are left\.$/m);
});

test('the prompt has every component, property, value and function within 9,000 characters', async () => {
  for (const [version, catalogs, absent] of [
    ['1.0', [basic, hours], /^(h\d|listStyle|validationRegexp)$/],
    ['v0.9.1', [basic], /^(posterUrl|placeholder|steps)$/],
  ]) {
    const { prompt } = new ExpressCompiler({ catalogs: [hours], version });
    assert.ok(prompt.length <= 9000, `${prompt.length}`);
    for (const [name, schema] of catalogs.flatMap(({ components, functions }) =>
      Object.entries({ ...components, ...functions }),
    )) {
      const line = prompt.split('\n').find((line) => line.startsWith(`${name}(`));
      const { component, ...properties } = schema.properties.args?.properties ?? schema.properties;
      assert.ok(line.includes(schema.description), name);
      for (const [key, { enum: values = [] }] of Object.entries(properties)) {
        assert.equal(new RegExp(`\\b${key}\\??[:=,)]`).test(line), !absent.test(key), `${name}.${key}`);
        if (!absent.test(key))
          for (const value of values) assert.equal(line.includes(`"${value}"`), !absent.test(value), value);
      }
    }
    assert.deepEqual((await compile(prompt.slice(prompt.indexOf('Example:')), { version })).faults, []);
  }
});

test('the prompt for the basic and extended catalogs is under 12,000 characters, and ends with the date', () => {
  const { prompt } = new ExpressCompiler({ catalogs: [extended] });
  assert.ok(prompt.length < 12_000, `${prompt.length}`);
  assert.match(prompt, /Today is \w+day,? \d+ \w+ \d{4} in the server's time zone, [^\n]+\.$/);
  assert.doesNotMatch(new ExpressCompiler({ today: false }).prompt, /Today is/);
});
