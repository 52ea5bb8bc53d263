import assert from 'node:assert/strict';
import { test } from 'node:test';
import extended from '../../catalogs/extended/catalog.json' with { type: 'json' };
import { createHandler, ExpressCompiler } from '../../src/agent/index.js';
import { testAgent } from '../../src/agent/testing/index.js';
import { block } from '../support/express.js';
import { talkTo } from '../support/kit/talk.js';

/** Opens with these statements, and answers an action with its name and context. */
const showing = (...statements) =>
  async function* ({ message: { action }, capabilities }) {
    if (action) yield `${action.name} ${JSON.stringify(action.context)}`;
    else yield* new ExpressCompiler({ catalogs: [extended], capabilities }).compile(block(...statements));
  };

test('it fills every kind of input by its label, and clicks by name', async (t) => {
  const ui = await talkTo(
    t,
    showing(
      'root = Column([TextField("Name", $/f/name), CheckBox("Agree", $/f/agree), Slider("Level", 0, 9, $/f/level), tags, city, send])',
      'tags = ChoicePicker("Tags", "multipleSelection", [{label: "A", value: "a"}, {label: "B", value: "b"}, {label: "C", value: "c"}], $/f/tags)',
      'city = Select("City", $/f/city, [{label: "Oslo", value: "osl"}, {label: "Rome", value: "rom"}])',
      'send = Button(Row([Icon("send"), Text("**Send**")]), action=Event("send", {f: $/f}), checks=[?required($/f/name, "Give a name")])',
      '$/f = {name: "", agree: false, level: 1, tags: ["a"], city: ""}',
    ),
  );
  await assert.rejects(ui.click('Send'), /disabled: Give a name/);
  await ui.fill('name', 'Ada');
  await ui.fill('Agree', true);
  await ui.fill('Agree', true);
  await ui.fill('Level', 7);
  await ui.fill('Tags', ['B', 'C']);
  await ui.fill(/^Cit/, 'Rome');
  assert.match(ui.screen, /Name: Ada.*\[x\] Agree.*\(•\) Rome/s);
  assert.equal(
    await ui.click('Send'),
    'send {"f":{"name":"Ada","agree":true,"level":7,"tags":["b","c"],"city":"rom"}}',
  );
  await assert.rejects(ui.fill('Nmae', 'x'), /no "Nmae". There is: "Name", "Agree", "Level", "Tags", "City"/);
  await assert.rejects(ui.fill('City', 'Paris'), /no "Paris". There is: "Oslo", "Rome"/);
});

test('it reads and works the extended catalog', async (t) => {
  const rows = Array.from({ length: 60 }, (_, n) => `{id: "A-${n}", total: ${n + 0.5}}`);
  const ui = await talkTo(
    t,
    showing(
      'root = Column([table, Chart("Sales", data=[{label: "May", n: 0.25}], series=[{key: "n", label: "Share"}], format="percent"), status])',
      'table = Table("Orders", [{key: "id", label: "Order"}, {key: "total", label: "Total", format: "currency", currency: "EUR"}], $/rows, action=Event("open", {id: $id}))',
      'status = Alert("Late", "Two are **late**", "warning", Column([Badge("Paid", "success"), Progress("Packed", 3, 4), Select("Sort", $/by, ["Date", "Sum"], action=Event("sort", {by: $/by}))]))',
      `$/rows = [${rows}]`,
    ),
  );
  assert.match(ui.screen, /Orders.*A-1 +€1.50.*Sales.*May +25%.*! Late.*Two are late.*\(✓ Paid\).*Packed: █+░+ 75%/s);
  assert.equal(await ui.click('A-2'), 'open {"id":"A-2"}');
  await ui.click('Show more');
  assert.equal(await ui.click('A-59'), 'open {"id":"A-59"}');
  assert.equal(await ui.fill('Sort', 'Sum'), 'sort {"by":"Sum"}');
});

test('a name that several controls have needs `nth`', async (t) => {
  const ui = await talkTo(
    t,
    showing('root = List(_template($/a, Button(Text("Go"), action=Event("go", {n: $n}))))', '$/a = [{n: 1}, {n: 2}]'),
  );
  await assert.rejects(ui.click('Go'), /2 of "Go"/);
  assert.equal(await ui.click('Go', { nth: 1 }), 'go {"n":2}');
});

test("a step fails with the agent's own error, or with what the widget would refuse", async (t) => {
  const ui = await talkTo(t, function* ({ message: { text } }) {
    if (text === 'throw') throw new RangeError('Out of range');
    if (text === 'junk') yield { version: '1.0', updateDataModel: { surfaceId: 'nowhere', value: 1 } };
    else if (text) yield 'Fine';
  });
  await assert.rejects(ui.say('throw'), RangeError);
  await assert.rejects(ui.say('junk'), /no surface "nowhere"/);
  assert.equal(await ui.say('again'), 'Fine');
});

test('with a handler it passes `authorize`, and sees pushes and an opening that never ends', async (t) => {
  const handler = createHandler(
    async function* ({ user, signal }) {
      yield `Hello, ${user}`;
      await new Promise((resolve) => signal.addEventListener('abort', resolve));
    },
    { authorize: (request) => request.headers.get('User') },
  );
  t.after(handler.close);
  await assert.rejects(testAgent(handler), { status: 403 });
  const ui = await talkTo(t, handler, { headers: { User: 'ada' }, waitForOpening: false });
  await ui.waitFor('Hello, ada');
  await handler.push(ui.conversationId, 'News');
  await ui.waitFor(/News$/);
  await assert.rejects(ui.waitFor('Never', 0), /did not show in:\nHello, ada/);
});
