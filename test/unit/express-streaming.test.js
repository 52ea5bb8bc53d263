import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MessageProcessor } from '@a2ui/web_core';
import fc from 'fast-check';
import { REPLIES } from '../../bench/streaming/replies.js';
import { inTokens, newCompiler, sharesOf, Viewer, watch } from '../../bench/streaming/watch.js';
import { ExpressCompiler } from '../../src/agent/index.js';
import { block, FORM } from '../support/express.js';

const letters = (text) => inTokens(text, 1);
const screens = async (text) => (await watch(letters(text))).frames.map(({ words }) => words);
const dataOf = (viewer) => [...viewer.engine.surfaces].map(([id, { model }]) => [id, model.get([])]);
const errorsOf = (viewer) => viewer.problems.map(({ message }) => message);

/** One conversation. `reply` streams a text, and calls `between` with the text so far after each letter. */
function conversation(compiler = newCompiler()) {
  const viewer = new Viewer();
  const reply = (text, between = () => {}) => {
    function* chunks() {
      for (let at = 0; at < text.length; at++) {
        yield text[at];
        between(text.slice(0, at + 1));
      }
    }
    return watch(chunks(), compiler, viewer);
  };
  const control = (name) =>
    viewer.words &&
    viewer.screen.controls
      .flat()
      .map((each) => each.control)
      .find((each) => (each.name ?? each.label) === name);
  return { viewer, reply, control };
}

for (const [name, make] of Object.entries(REPLIES)) {
  test(`${name}: content shows early and steadily, and ends as it does unstreamed`, async () => {
    const reply = make();
    const viewer = new Viewer();
    const streamed = await watch(inTokens(reply), newCompiler(), viewer);
    const { first, stretch } = sharesOf(reply, streamed.frames);
    assert.ok(first <= 0.2 && stretch <= 0.25, `${first}, ${stretch}`);
    assert.deepEqual([streamed.faults, errorsOf(viewer)], [[], []]);
    assert.equal(streamed.words, (await watch([reply])).words);
    // Nothing that has shown goes away again.
    const lengths = streamed.frames.map(({ words }) => words.replace(/\(disabled\)/g, '').length);
    assert.deepEqual(
      lengths,
      lengths.toSorted((a, b) => a - b),
    );
  });

  test(`${name}: output grows in step with the input`, async () => {
    const size = async (n) => {
      const outputs = [];
      for await (const output of newCompiler().compile(inTokens(make(n)))) outputs.push(output);
      return JSON.stringify(outputs).length / make(n).length;
    };
    assert.ok((await size(24)) < 1.4 * (await size(3)));
  });
}

for (const [version, folder] of [
  ['1.0', 'v1_0'],
  ['v0.9.1', 'v0_9'],
]) {
  test(`the official SDK accepts every step in ${version}`, async () => {
    const { basicCatalog } = await import(`@a2ui/web_core/${folder}`);
    for (const name of ['flat form', 'nested', 'root last', 'long text']) {
      const processor = new MessageProcessor([basicCatalog]);
      for await (const output of new ExpressCompiler({ version }).compile(inTokens(REPLIES[name]())))
        if (typeof output !== 'string') processor.processMessages([output]);
      assert.ok(processor.model.getSurface('reply').componentsModel.get('root'), name);
    }
  });
}

test('a number is never shown half written, nor Markdown half open', async () => {
  const sentence =
    'The price of the room, with breakfast, is 12 500.75 euros, **tax included**, says [the hotel](https://a.example) today.';
  const shown = await screens(
    block(
      `root = Column([Text("${sentence}"), Progress("Done", 30, 40), Text(formatNumber($/sum/n)), List(_template($/rows, Text($n)))])`,
      '$/sum = {n: 1234.5}',
      '$/rows = [{n: 98765}, {n: 43210}]',
    ),
  );
  assert.ok(shown.length > 5);
  const numbers = new Set(
    shown.flatMap((words) => words.match(/12[\d .]*\d|[\d,.]+%?/g) ?? []).filter((found) => /\d/.test(found)),
  );
  assert.deepEqual([...numbers], ['12 500.75', '75%', '1,234.5', '98765', '43210']);
  assert.doesNotMatch(shown.join(), /\*|\]\(|\[the/);
});

test('a control shows only when its action, its checks and the data that it sends are whole', async () => {
  const { reply, control } = conversation();
  const first = {};
  const text = block(
    'root = Form(Column([Text("Pay"), pay, help, pin, table]))',
    'pay = Button(Text("Pay now"), "primary", Event("pay", {order: $/order}))',
    'help = Button(Text("Help"), action=Event("help"), checks=[{condition: true}])',
    '$/order = 12345',
    'pin = TextField("PIN", $/pin, variant="obscured", checks=[?length(4)])',
    'table = Table(_, [{key: "n", label: "N"}], $/rows, selected=$/ticked, action=Event("open", {week: $/week}))',
    '$/week = 46',
    '$/rows = [{n: "Row"}, {n: "Another row"}, {n: "And a third one"}]',
  );
  await reply(text, (sofar) => {
    for (const name of ['PIN', 'Pay now', 'Help', 'Row']) if (control(name)) first[name] ??= sofar;
  });
  assert.match(first.Help, /true\}\]\)[^P]*$/);
  assert.match(first.PIN, /length\(4\)\]\)[^/]*$/);
  assert.match(first.Row, /"Row"\}[^\]]*$/);
  assert.equal(first['Pay now'], text);
});

test('what the visitor has begun to type survives the rest of the block, and a second try', async () => {
  const form = (last) =>
    block(
      'surface("f")',
      'root = Column([TextField("Name", $/form/name), TextField("Town", $/town), note])',
      '$/form = {name: "", other: "a long enough value", age: 3}',
      '$/town = "Oslo"',
      last,
    );
  const { reply, control, viewer } = conversation();
  const typed = new Set();
  const { faults } = await reply(form('note = Nope()'), () => {
    for (const name of ['Name', 'Town']) {
      if (typed.has(name) || !control(name)) continue;
      control(name).set(`my ${name}`);
      typed.add(name);
    }
  });
  assert.equal(faults.length, 1);
  control('Name').set('Ada');
  const { messages, words } = await reply(form('note = Text("Mended")'));
  assert.equal(words, 'Name: Ada Town: my Town Mended');
  assert.deepEqual([messages.map((message) => Object.keys(message)[1]), errorsOf(viewer)], [['updateComponents'], []]);
});

test('letter by letter, nothing shows that then goes, whatever comes before root or after it', async () => {
  for (const lines of [
    ['item = Row([Text($n), Text("each")])', '$/a = [{n: -1.5}, {n: 2e3}]', 'root = List(_template($/a, item))'],
    [
      'root = Column([Tabs([{title: "A", child: Column([Text("One"), Text("Two")])}, {title: "B", child: Text("Never")}]), body, chart])',
      'body = Text($/doc/body)',
      'chart = Chart(data=$/doc/points, series=[{key: "n", label: "N"}])',
      `$/doc = {"body": """${'A "quoted" word, \\u00e9 and 東京。'.repeat(4)}""", points: [ // a note`,
      '{label: "x", n: -1.5}, {label: r"y", n: null}, {label: "z", n: 2e3}]}',
    ],
  ]) {
    const viewer = new Viewer();
    const { frames, faults, words } = await watch(letters(block(...lines)), newCompiler(), viewer);
    assert.deepEqual([faults, errorsOf(viewer)], [[], []]);
    for (const [index, frame] of frames.entries()) {
      const next = frames[index + 1]?.words ?? words;
      for (const word of frame.words.split(' ')) assert.ok(next.includes(word), `${frame.words} | ${next}`);
    }
  }
});

test('a root that waits for its data shows none of its branches', async () => {
  const viewer = new Viewer();
  const text = block(
    'title = Text("Title")',
    'root = Show($/on, title, Text("Never"))',
    '$/a = "words"',
    '$/on = true',
  );
  const { frames, words } = await watch(letters(text), newCompiler(), viewer);
  assert.deepEqual([words, frames.some((frame) => /Never/.test(frame.words)), errorsOf(viewer)], ['Title', false, []]);
});

test('a faulty statement takes back its part', async () => {
  for (const faulty of [
    'x = Column([Text("Half"), Text("of it"), Nope("and some more words")])',
    'x = List(_template($/a/b, Text($n))); $/a/b = [{n: "Half"}, {n: "of it"}, {n: $/oops}, {n: "and more"}]',
  ]) {
    const { reply, viewer } = conversation();
    const { frames, words, faults } = await reply(block('root = Column([Text("Good"), x])', faulty));
    assert.ok(frames.some((frame) => frame.words.includes('Half')));
    assert.deepEqual([words, faults.length, dataOf(viewer)], ['Good', 1, [['default_surface', {}]]]);
  }
  assert.equal((await watch(letters(block('a = Text("Loose")', 'root = Nope([a])')))).words, '');
});

const GOOD = block(
  'surface("week")',
  'root = Column([title, List(_template($/rows, Text($n)))])',
  'title = Text("Week")',
  '$/rows = [{n: 8}]',
);

test('a reply that fails leaves the last good surface', async () => {
  const { reply, viewer } = conversation();
  await reply(GOOD);
  for (const bad of [
    block('surface("week")', 'root = Column([grid])', 'grid = Nope()'),
    block('surface("week")', 'root = Column([Text("New"), grid])', '$/rows = []', 'grid = Nope()'),
    block('deleteSurface("week")', 'surface("week")', 'root = Nope()'),
    block(
      'surface("week", update=true)',
      '$/rows/1 = {n: 9}',
      '$/new/key = 1',
      'root = Column([grid])',
      'grid = Nope()',
    ),
    block('surface("week")', 'title = Text("Changed")', '$/rows = 1 + 2'),
    '<a2ui>surface("week")\nroot = Column([Text("Cut"), Text("sho',
  ]) {
    const { faults, words } = await reply(bad);
    assert.deepEqual(
      [faults.length > 0, words, dataOf(viewer)],
      [true, 'Week 8', [['week', { rows: [{ n: 8 }] }]]],
      bad,
    );
  }
  assert.equal((await reply(block('surface("week", update=true)', '$/rows/1 = {n: 7}'))).words, 'Week 8 7');
  assert.deepEqual(errorsOf(viewer), []);
});

test('a model that breaks off leaves the last good surface, and a form stays until its successor is whole', async () => {
  const { reply, viewer, control } = conversation();
  await reply(GOOD);
  const broken = reply(block('surface("week")', 'root = Column([Text("New"), Text("and more of it")])'), (sofar) => {
    if (sofar.endsWith('more')) throw new Error(viewer.words);
  });
  await assert.rejects(broken, { message: 'New' });
  assert.equal(viewer.words, 'Week 8');

  await reply(block('surface("week")', 'root = TextField("Name", $/name)'));
  control('Name').set('Ada');
  const { messages } = await reply(block('surface("week")', 'root = Column([Text("New"), x])', 'x = Nope()'));
  assert.deepEqual([messages, viewer.words], [[], 'Name: Ada']);
});

test('with `activity`, a card is said to be coming until it has content', async () => {
  const kinds = async (text) => {
    const found = [];
    for await (const output of new ExpressCompiler({ activity: true }).compile(inTokens(text)))
      found.push(output.activity ? (output.activity.done ? 'done' : 'coming') : Object.keys(output)[1]);
    return found;
  };
  assert.deepEqual((await kinds(GOOD)).slice(0, 3), ['coming', 'createSurface', 'done']);
  assert.deepEqual(await kinds(block('surface("a", update=true)', '$/a = 1')), ['updateDataModel']);
});

test('where the chunks are cut never changes where it ends', async () => {
  const scrap = fc.constantFrom(
    ...['<a2ui>', '</a2ui>', '<a2', '"', '"""', 'r"', '\\', '\n', '\r', '\r\n', ' ', ' '.repeat(70), '`', '```', '#'],
    ...['/', '/*', '*/', '(', ')', '[', ']', '=', ';', ',', '🙂', 'word', 'null', '$/a = 1', 'surface("s")'],
    ...['root = Text("a")', 'x = Card(', '\nsurface("week")\n', '\nsurface("week", update=true)\n'],
  );
  const sources = [FORM, GOOD, ...['flat form', 'nested', 'root last', 'long data'].map((name) => REPLIES[name]())];
  const spoilt = fc
    .tuple(fc.constantFrom(...sources), fc.nat(), fc.nat(9), scrap, fc.boolean())
    .map(([source, place, drop, text, replaces]) => {
      const reply = replaces ? source.replace('"reply"', '"week"') : source;
      const at = place % reply.length;
      return reply.slice(0, at) + text + reply.slice(at + drop);
    });
  const scraps = fc.array(scrap, { maxLength: 40, size: 'max' }).map((parts) => parts.join(''));
  const ending = async (text) => {
    const [compiler, viewer] = [newCompiler(), new Viewer()];
    const result = { prose: '', fault: '' };
    for (const reply of [GOOD, text]) {
      try {
        for await (const output of compiler.compile(reply)) {
          if (typeof output === 'string') result.prose += output.replace(/\s/g, '');
          else viewer.engine.push(output);
        }
      } catch (error) {
        result.fault = `${error.name}: ${error.message}`;
      }
    }
    // A surface that is brought back comes last.
    const words = viewer.words.split(' ').sort();
    return { ...result, words, data: Object.fromEntries(dataOf(viewer)), errors: new Set(errorsOf(viewer)) };
  };
  await fc.assert(
    fc.asyncProperty(
      fc.oneof({ arbitrary: spoilt, weight: 3 }, scraps),
      fc.integer({ min: 1, max: 12 }),
      async (text, size) => assert.deepEqual(await ending(inTokens(text, size)), await ending(text)),
    ),
    { seed: 9, numRuns: Number(process.env.RUNS ?? 150), endOnFailure: true },
  );
  assert.deepEqual(await ending(letters(`\ufeff${FORM.replaceAll('\n', '\r\n')}`)), await ending(FORM));
});
