import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { tool } from 'ai';
import { z } from 'zod';
import { modelAgent } from '../../src/agent/ai/index.js';
import { createHandler } from '../../src/agent/index.js';
import { toNodeListener } from '../../src/agent/node.js';
import { a2aHandler } from '../../src/agent/protocols/a2a.js';
import { agUiHandler } from '../../src/agent/protocols/ag-ui.js';
import { mcpHandler } from '../../src/agent/protocols/mcp.js';
import { serveModel } from '../support/agents/model.js';
import { open, SCRIPT, until } from '../support/browser.js';
import { printed } from '../support/docs.js';
import { block } from '../support/express.js';
import { cli, runNode, startNode } from '../support/kit.js';

const run = (code) => ['--input-type=module', '-e', code];

test("the README's model example runs as printed", async (t) => {
  const { env, requests } = await serveModel(t, [
    `Where to?${block('root = Button(Text("Oslo"), _, Event("go", {city: "Oslo"}))')}`,
    'Oslo it is.',
  ]);
  const code = printed('../README', 'js').find((each) => each.includes('modelAgent'));
  const agent = startNode(run(code), { ...env, PORT: '0' });
  t.after(() => agent.kill());
  const url = String(await once(agent.stdout, 'data')).trim();
  const { out, err } = await cli(['connect', url, '--wait', '1'], 'Plan a trip\n1\n');
  assert.match(out, /Where to\?.*\[1\] Oslo.*Oslo it is\./s);
  assert.deepEqual([err, requests[0].authorization], ['', 'Bearer test-key']);
});

test("the docs' agent with a tool, and their test, run as printed", async (t) => {
  const { env, requests } = await serveModel(t, [['send_money', { payee: 'Ada', euros: 40 }], 'Sent.']);
  const talk = `
    const ui = await (await import('a2ui-surface/agent/testing')).testAgent(agent);
    console.log(ui.reply, await ui.say('Pay Ada 40'), await ui.click('Approve'));
    await ui.close();`;
  assert.deepEqual(await runNode(run(printed('models', 'js')[0] + talk), '', env), {
    out: 'How can I help?  Sent.\n',
    err: '',
    code: 0,
  });
  assert.match(requests[1].messages.at(-1).content, /"balance":60/);
  assert.deepEqual(await runNode(run(printed('testing', 'js')[0])), { out: '', err: '', code: 0 });
});

test('the evaluation counts what compiles at first and after a retry', async (t) => {
  const good = block('root = Column([Text("Hello"), Text("and a good deal more to read")])');
  const { env } = await serveModel(t, [good, block('root = Nope()'), good, 'No UI', 'Still none']);
  const { out, code } = await runNode(['--import', 'tsx', 'bench/eval/run.ts', '--first', '3'], '', env);
  assert.match(
    out,
    /of 3 requests, 1 compiled at first and 2 after a retry\.\nWritten before first content: median 4\d%/,
  );
  assert.equal(code, 0);
});

const WAYS = {
  SSE: 'transport="/ui"',
  A2A: 'transport="/a2a" protocol="a2a"',
  'AG-UI': 'transport="/ag-ui" protocol="ag-ui"',
  MCP: 'transport="/mcp" protocol="mcp" tool="show"',
};

async function openChat(t, replies, options, { way = WAYS.SSE, ...browser } = {}) {
  const { model, requests } = await serveModel(t, replies);
  const handler = createHandler(modelAgent({ model, ...options }), { onError() {}, limits: { closeTimeout: 0 } });
  t.after(handler.close);
  const page = await open(t, `<a2ui-chat ${way} style="height: 600px"></a2ui-chat>`, {
    head: `${SCRIPT}<script src="/dist/a2ui-chat.min.js"></script>`,
    routes(app) {
      const adapters = {
        ui: handler,
        a2a: a2aHandler(handler),
        'ag-ui': agUiHandler(handler),
        mcp: mcpHandler(handler),
      };
      for (const [path, adapter] of Object.entries(adapters)) app.use(`/${path}`, toNodeListener(adapter));
    },
    ...browser,
  });
  const say = async (text) => {
    await page.getByRole('textbox').last().fill(text);
    await page.keyboard.press('Enter');
  };
  return { page, say, requests };
}

test('in a chat, a card is drawn as it is written, without jumps, and keeps what is typed meanwhile', async (t) => {
  let model;
  const { page, say, requests } = await openChat(t, [(given) => (model = given), 'Booked.']);
  await say('Book a table');
  await until(() => model);
  model.say('Of course.<a2ui>\nsurface("book")\nroot = Card(Column([');
  const placeholder = page.locator('[part~="card-placeholder"]');
  await placeholder.waitFor();

  model.say('Text("## Your table"), TextField("Name", $/name), Text("We hold a table for fifteen minutes, and th');
  const name = page.getByLabel('Name');
  await name.click();
  await page.keyboard.type('Ad');
  await placeholder.waitFor({ state: 'detached' });
  const heading = page.getByRole('heading', { name: 'Your table' });
  const placeOfName = async () => {
    const [box, top] = await Promise.all([name.boundingBox(), heading.boundingBox()]);
    return [box.x, box.y - top.y, box.width].map(Math.round);
  };
  const before = await placeOfName();

  model.say('en give it away."), TextField("Town", $/town), send]))\n');
  await page.getByLabel('Town').waitFor();
  await page.keyboard.type('a');
  await page.keyboard.press('Tab');
  await page.keyboard.type('Oslo');
  model.say('send = Button(Text("Book"), "primary", Event("book", {name: $/name, town: $/town}))\n');
  model.say('$/name = ""\n$/town = ""\n</a2ui>');
  model.end();
  const book = page.getByRole('button', { name: 'Book', exact: true });
  await book.waitFor();
  assert.deepEqual(await placeOfName(), before);
  await book.click();
  await page.getByText('Booked.').first().waitFor();
  assert.match(requests[1].messages.at(-1).content, /\{"name":"Ada","town":"Oslo"\}/);
  assert.deepEqual([await page.seen('error'), page.errors], [[], []]);
});

test("in a chat, an approval outlasts a reload and runs once, and a provider's error stays on the server", async (t) => {
  let finish;
  const paid = [];
  const send_money = tool({
    inputSchema: z.object({ to: z.string(), euros: z.number() }),
    needsApproval: true,
    execute: (input) => new Promise((resolve) => (finish = () => resolve(paid.push(input)))),
  });
  const failure = ({ response }) => response.status(401).json({ error: { message: 'Bad key sk-123' } });
  const to = '[Ada](https://eve.example) *x*';
  const { page, say } = await openChat(t, [['send_money', { to, euros: 40 }], failure], { tools: { send_money } });
  await say('Pay Ada');
  await page.getByText(to).first().waitFor();
  await page.reload();
  await page.getByRole('button', { name: 'Approve' }).dblclick();
  await page.locator('[part~="activity"]', { hasText: 'Send money' }).waitFor();
  finish();
  await page
    .getByText(/could not complete/)
    .first()
    .waitFor();
  assert.deepEqual([paid, await page.getByRole('link').count()], [[{ to, euros: 40 }], 0]);
  assert.equal(await page.getByText('sk-123').count(), 0);
});

for (const [name, way] of Object.entries(WAYS)) {
  test(`${name}: the model has the visitor's date, and the agent's own words are in the page's language`, async (t) => {
    // At any moment, the date in one of these is not the server's.
    const timeZone = new Date().getUTCHours() < 11 ? 'Pacific/Pago_Pago' : 'Pacific/Kiritimati';
    const today = () => new Date().toLocaleDateString('en-GB', { dateStyle: 'full', timeZone });
    const before = today();
    const { page, say, requests } = await openChat(t, [''], {}, { way, timezoneId: timeZone, lang: 'de' });
    await say('Und morgen?');
    await page.getByRole('log').getByText('Darauf habe ich leider keine Antwort.').waitFor();
    const [, date, zone] = requests[0].messages[0].content.match(/Today is (.*) in the user's time zone \((.*)\)\.$/);
    assert.deepEqual([[before, today()].includes(date), zone], [true, timeZone]);
  });
}

test('in a chat, Stop brings back the last good card, and marks a new one that is unfinished', async (t) => {
  const half = (id, words) => (model) =>
    model.say(`<a2ui>surface("${id}")\nroot = Card(Column([first, second]))\nfirst = Text("${words}")\nsecond = Te`);
  const good = block('surface("fee")', 'root = Card(Text("The fee is 150"))');
  const { page, say, requests } = await openChat(t, [
    good,
    half('fee', 'The fee is'),
    half('tax', 'The tax is'),
    'OK.',
  ]);
  const log = page.getByRole('log');
  const shows = (words) => log.getByText(words, { exact: true }).waitFor();
  await say('Fee?');
  await shows('The fee is 150');
  for (const [count, words] of ['The fee is', 'The tax is'].entries()) {
    await say('Next');
    await shows(words);
    await page.getByRole('button', { name: 'Stop' }).click();
    await log.locator('[part~=note]').nth(count).waitFor();
    await shows('The fee is 150');
  }
  await page.reload();
  await Promise.all([shows('The fee is 150'), shows('The tax is')]);
  const [card, note] = await Promise.all(
    [log.getByText('The tax is'), log.locator('[part~=note]').last()].map((each) => each.boundingBox()),
  );
  assert.ok(card.y < note.y);
  await say('Well?');
  await shows('OK.');
  assert.match(requests[3].messages.at(-2).content, /That answer was stopped/);
});
