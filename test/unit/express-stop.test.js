/** What a visitor is left with who presses Stop while Express is being written. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createHandler, defineMacro, ExpressCompiler } from '../../src/agent/index.js';
import { agUiHandler } from '../../src/agent/protocols/ag-ui.js';
import { until } from '../support/browser.js';
import { headless } from '../support/engine.js';
import { block } from '../support/express.js';
import { gate, startKit, Visitor } from '../support/kit/visitor.js';

const GOOD = block('surface("s")', '$/fee = "150 EUR"', 'note = Text("Good")', 'root = Column([note, Text($/fee)])');

/** An agent that heeds no signal. It writes `half`, and the rest only when `goOn` opens. */
function stubborn(half, macros) {
  const express = new ExpressCompiler({ macros });
  const [goOn, over] = [gate(), gate()];
  async function* chunks() {
    yield* half;
    await goOn;
    yield '\nlate = Text("Late")\nroot = Column([late])</a2ui>';
  }
  async function* agent({ message: { text } }) {
    if (text !== 'Change it') return yield* express.compile(text ?? GOOD);
    try {
      yield* express.compile(chunks());
    } finally {
      over.open();
    }
  }
  return { agent, goOn, over };
}

function textsOf({ history }) {
  const widget = headless();
  widget.push(history.surfaces.get('s')?.messages() ?? []);
  return widget.texts();
}

const HALVES = {
  replaces: ['<a2ui>surface("s")\n', 'root = Column([Text("Half"), Text("and '],
  'deletes and replaces': ['<a2ui>deleteSurface("s")\nsurface("s")\n', 'root = Column([Text("Half"), Text("and '],
  updates: ['<a2ui>surface("s", update=true)\n', '$/fee = "Half"\nnote = Text("Half")\n', 'more = Text("and '],
  'waits for a macro in': ['<a2ui>surface("s", update=true)\n', '$/fee = "Half"\nnote = ', 'Slow()\nmore = '],
};

for (const [what, half] of Object.entries(HALVES)) {
  test(`Stop in a block that ${what} a surface leaves the last good one`, async (t) => {
    const slow = defineMacro({
      name: 'Slow',
      description: '',
      expand: () => goOn.then(() => ({ ui: 'root = Text("Late")' })),
    });
    const { agent, goOn, over } = stubborn(half, [slow]);
    const site = await startKit(t, agent);
    const visitor = await Visitor.join(t, site);
    await visitor.send({ text: 'Change it' }, 'm');
    await until(() => textsOf(visitor).includes('Half'));
    await visitor.send({ stop: 'm' });
    assert.equal(await visitor.ending('m'), 'stopped');
    goOn.open();
    await over;
    for (const each of [visitor, await Visitor.join(t, site)]) assert.deepEqual(textsOf(each), ['Good', '150 EUR']);
    await visitor.ask(block('surface("s", update=true)', '$/fee = "90 EUR"'));
    assert.deepEqual([textsOf(visitor), site.errors], [['Good', '90 EUR'], []]);
  });
}

test('where Stop drops the request, the last good surface comes back with the next reply', async (t) => {
  const { agent, goOn } = stubborn(HALVES.replaces);
  const handler = createHandler(agent);
  t.after(() => (goOn.open(), handler.close()));
  function run(content) {
    const body = JSON.stringify({ threadId: 'c', runId: 'r', messages: [{ role: 'user', content }] });
    return agUiHandler(handler)(new Request('http://localhost/', { method: 'POST', body }));
  }
  await (await run(GOOD)).text();
  for await (const text of (await run('Change it')).body.pipeThrough(new TextDecoderStream())) {
    if (text.includes('Half')) break;
  }
  assert.match(await (await run('Hello')).text(), /deleteSurface.*Good.*Hello/s);
});
