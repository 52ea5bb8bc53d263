import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import stringWidth from 'string-width';
import { createHandler, ExpressCompiler } from '../../src/agent/index.js';
import { toNodeListener } from '../../src/agent/node.js';
import { plainAgent, sse, stream } from '../support/agents/plain.js';
import { serve, until } from '../support/browser.js';
import { cli, runNode, startNode } from '../support/kit.js';
import { printed } from '../support/docs.js';

const run = (code) => ['--input-type=module', '-e', code];
const [SAMPLE] = printed('express', 'text');

test("the docs' smallest agent runs as printed", async (t) => {
  const [code] = printed('agent-kit', 'js');
  const agent = startNode(run(code), { PORT: '0' });
  t.after(() => agent.kill());
  const url = String(await once(agent.stdout, 'data')).trim();
  const { out, err } = await cli(['connect', url, '--wait', '60'], '1\nAda\n2\n');
  assert.match(out, /\[1\] Your name: Ada\n\[2\] Greet me\n.*Hello, Ada!/s);
  assert.deepEqual([err, code.trim().split('\n').length <= 20], ['', true]);
});

test("the docs' macro runs as printed", async () => {
  const { out } = await runNode(run(printed('express', 'js')[0]));
  const [text, { createSurface }] = out.trim().split('\n').map(JSON.parse);
  assert.deepEqual([text, createSurface.dataModel], ['Here you are.', { savings: 800 }]);
});

test('express prints JSONL, with prose and faults on standard error', async () => {
  const clean = await cli(['express'], SAMPLE);
  assert.deepEqual(
    [JSON.parse(clean.out).createSurface.surfaceId, clean.err, clean.code],
    ['week', "Here's your timesheet.\n", 0],
  );
  assert.deepEqual(
    await cli(['express', '--catalog', 'catalogs/hours/catalog.json'], `\ufeff${SAMPLE.replaceAll('\n', '\r\n\r\n')}`),
    clean,
  );
  const faulty = await cli(['express', '--basic'], SAMPLE);
  assert.match(faulty.err, /\nLine 5: There is no "WeekGrid"/);
  assert.equal(faulty.code, 1);
  assert.match(
    (await cli(['express', '--no-tags', '--a2ui-version', 'v0.9.1'], 'root = Divider()')).out,
    /^(\{"version":"v0.9.1".*\n){2}$/,
  );
  assert.equal((await cli(['express', 'missing.txt'])).code, 2);
});

test('prompt covers the basic and hours catalogs in 9,000 characters', async () => {
  const { out } = await cli(['prompt']);
  assert.match(out, /^Text\(.*^WeekGrid\(.*^formatDate\(/ms);
  assert.ok(out.length <= 9000);
});

const EVERYTHING = String.raw`Hi \u001b[2J<a2ui>
$/form = {name: "", pin: "", agree: false, size: [], level: 2, day: "2027-01-05"}
root = Card(Column([
  Text("# 予約 👩‍👩‍👧\n\n**Bold** [link](https://example.com) \u001b]0;x\u0007\u009b2J\u202e\r\n\n| a | 東京 |\n|-|-|\n| é | 2 |"),
  Text("${'長い文章です。'.repeat(9)}"), Divider(),
  Row([Icon("star"), Image("https://example.com/a.png", "A lake")]), Video("https://example.com/v"), AudioPlayer("https://example.com/s"),
  List([Row([Text("東京", weight=1), Text("x", weight=1)]), Row([Text("Oslo", weight=1), Text("y", weight=1)])]),
  TextField("Name\u001b[1m", $/form/name, ?length(2, "Too short")), TextField("PIN", $/form/pin, variant="obscured"),
  CheckBox("Agree", $/form/agree),
  ChoicePicker("Size", options=[{label: "S", value: "s"}, {label: "M", value: "m"}], value=$/form/size),
  Slider("Level", 0, 10, $/form/level, 5), DateTimeInput($/form/day, true),
  Tabs([{title: "One", child: Text("First")}, {title: "Two", child: Text("Second")}]),
  Modal(Text("More"), Text("Inside")),
  Button(Text("Send"), _, Event("send", {form: $/form}), ?required($/form/name, "Give a name")),
]))</a2ui>`.replace('\\u001b', '\x1b');

async function serveEverything(t) {
  const actions = [];
  const handler = createHandler(
    async function* ({ message }) {
      if (!message.action) return yield* new ExpressCompiler().compile(EVERYTHING);
      actions.push(message.action.context.form);
      yield 'Thanks';
    },
    { authorize: (request) => request.headers.get('Key') === 'k' },
  );
  t.after(handler.close);
  const { origin } = await serve(t, (app) => app.use(toNodeListener(handler)));
  return { actions, origin, args: ['connect', origin, '--wait', '60', '-H', 'Key: k'] };
}

test('connect draws all 18 components, lined up and with no control characters', async (t) => {
  const { args } = await serveEverything(t);
  for (const columns of [80, 36]) {
    const { out, err } = await cli(args, '', { COLUMNS: `${columns}` });
    assert.doesNotMatch(out + err, /[^\P{Cc}\n]|\u202e/u);
    const lines = out.split('\n').filter((line) => /^[┌│└]/.test(line));
    assert.deepEqual([...new Set(lines.map((line) => stringWidth(line)))], [columns]);
    const [tokyo, oslo] = [/^(.*東京 +)x/m, /^(.*Oslo +)y/m].map((pattern) => stringWidth(pattern.exec(out)[1]));
    assert.equal(tokyo, oslo);
    for (const text of [
      'Bold link',
      '★',
      '(Image: A lake)',
      '(Video)',
      '(Audio)',
      '[ ] Agree',
      '( ) M',
      '██░░',
      '2027-01-05',
      'First',
      'More',
    ])
      assert.ok(out.includes(text), text);
    assert.doesNotMatch(out, /Second|Inside|Too short/);
  }
});

test('connect edits every kind of field, and refuses what a browser would', async (t) => {
  const { args, actions } = await serveEverything(t);
  const lines = [
    '11',
    '1=A',
    '1',
    'Ada',
    '2',
    '4321',
    '3',
    '5',
    '6=11',
    '6=6.5',
    '7=2027-02-30',
    '7=2027-02-03',
    '9',
    '10',
    '99',
    '11',
  ];
  const { out, err, code } = await cli(args, lines.join('\r\n'));
  assert.deepEqual(actions, [{ name: 'Ada', pin: '4321', agree: true, size: ['m'], level: 6, day: '2027-02-03' }]);
  assert.match(err, /disabled: Give a name\n.*0 to 10\.\n.*YYYY-MM-DD\.\n.*number 99.*\n$/);
  assert.match(out, /Too short.*Second.*Inside.*Thanks/s);
  assert.deepEqual([out.includes('4321'), code], [false, 1]);
});

test('connect waits through a pause in an answer that has no marked end', async (t) => {
  const agent = await plainAgent(t, {
    get: (response) => stream(response).write(sse({ text: 'The fee is 15', id: 'a' })),
  });
  const run = cli(['connect', agent.url, '--wait', '600']);
  await until(() => agent.gets.length);
  await pause(1000);
  agent.push({ text: '0 EUR', id: 'a' });
  agent.open.forEach((response) => response.end('data: [DONE]\n\n'));
  assert.match((await run).out, /15\s*0 EUR/);
});

test('connect says why it could not get in', async (t) => {
  const { origin } = await serveEverything(t);
  const { err, code } = await cli(['connect', origin], 'Hello\n');
  assert.deepEqual([/403/.test(err), code], [true, 2]);
  assert.equal((await cli(['connect', 'agent.example'])).code, 2);
});
