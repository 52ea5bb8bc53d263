import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { open, SCRIPT, until } from '../support/browser.js';
import { bind, button, call, column, create, data, event, field, remove, text } from '../support/messages.js';

const BELOW = '<div style="height: 3000px"></div>';
const note = (surfaceId, words = surfaceId) => create([text('root', bind('/words'))], { words }, { surfaceId });
const say = (words, surfaceId) => data('/words', words, surfaceId);

/** A page with `first` drawn, whose clock moves only when the test says so. */
async function start(t, first, before = BELOW, tag = 'a2ui-surface') {
  const head = `${SCRIPT}<script src="/dist/a2ui-chat.min.js"></script>`;
  const page = await open(t, `${before}<${tag} id="ui"></${tag}>`, { head });
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.push(first, '#ui');
  /** Waits until the browser has said what is in view. Observers hear in the order in which they were made. */
  const measured = () =>
    page.evaluate(() => new Promise((resolve) => new IntersectionObserver(() => resolve()).observe(document.body)));
  await measured();
  /** Unlike `push`, it doesn't ask for `updateComplete`. */
  const stream = (input) => page.$eval('#ui', (element, input) => element.push(input), input);
  // The first change of a stream never waits.
  await stream([note('opening'), remove('opening')]);
  return Object.assign(page, {
    measured,
    stream,
    texts: () =>
      page.$eval('#ui', ({ shadowRoot }) =>
        [...shadowRoot.querySelectorAll('a2s-text')].map((each) => each.shadowRoot.textContent),
      ),
  });
}

test('a surface in view draws each message at once', async (t) => {
  const page = await start(t, note('s'), '');
  for (const words of ['a', 'b', 'c']) {
    await page.stream(say(words));
    assert.deepEqual(await page.texts(), [words]);
  }
});

test('one out of view waits for the stream to pause, but draws a lone message at once', async (t) => {
  const page = await start(t, note('s'));
  for (const words of ['a', 'b', 'c']) {
    await page.stream(say(words));
    await page.clock.runFor(20);
  }
  assert.deepEqual(await page.texts(), ['s']);
  assert.equal(await page.$eval('#ui', (element) => element.getDataModel().words), 'c');
  await page.clock.runFor(11);
  assert.deepEqual(await page.texts(), ['c']);
  await page.clock.runFor(251);
  await page.stream(say('alone'));
  assert.deepEqual(await page.texts(), ['alone']);
});

test('a stream that never pauses is drawn four times a second', async (t) => {
  const page = await start(t, note('s'));
  const drawn = new Set();
  for (let i = 0; i < 52; i++) {
    await page.stream(say(`word${i}`));
    await page.clock.runFor(20);
    drawn.add((await page.texts())[0]);
  }
  assert.equal(drawn.size, 5);
});

for (const [cause, act] of [
  ['awaiting updateComplete', (page) => page.$eval('#ui', (element) => element.updateComplete)],
  ['scrolling to it', (page) => page.evaluate(() => scrollTo(0, 1e9)).then(page.measured)],
]) {
  test(`${cause} draws what was waiting`, async (t) => {
    const page = await start(t, note('s'));
    await page.stream(say('later'));
    await page.stream(note('new'));
    assert.deepEqual(await page.texts(), ['s']);
    await act(page);
    assert.deepEqual(await page.texts(), ['later', 'new']);
  });
}

test('a surface that waits keeps its place among those drawn before and after it', async (t) => {
  const page = await start(t, [note('s'), note('second')]);
  await page.stream(say('later', 'second'));
  // This places every surface again.
  await page.$eval('#ui', (element) => void (element.surfaceId = ''));
  await page.stream(note('third'));
  assert.deepEqual(await page.texts(), ['s', 'later']);
  await page.push(note('fourth'));
  assert.deepEqual(await page.texts(), ['s', 'later', 'third', 'fourth']);
});

test('what was waiting when the element left the page is drawn on its return', async (t) => {
  const page = await start(t, note('s'));
  await page.stream(say('later'));
  assert.deepEqual(await page.texts(), ['s']);
  await page.$eval('#ui', (element) => (window.kept = element).remove());
  await page.clock.runFor(300);
  await page.evaluate(() => void document.body.append(window.kept));
  assert.deepEqual(await page.texts(), ['later']);
});

test('a surface with the focus never waits', async (t) => {
  const page = await start(
    t,
    create([column('root', ['words', 'name']), text('words', bind('/words')), field('name', 'Name', '/name')]),
  );
  await page.getByLabel('Name').evaluate((input) => input.focus({ preventScroll: true }));
  await page.stream(say('now'));
  assert.deepEqual(await page.texts(), ['now']);
});

const ROWS = [{ id: 'a' }, { id: 'b' }];
const list = create(
  [
    column('root', { componentId: 'row', path: '/rows' }),
    column('row', ['note', 'pick']),
    field('note', 'Note', 'note'),
    ...button('pick', 'Pick', event('pick', { id: bind('id') })),
  ],
  { rows: ROWS },
);

test('autofill of a row whose move is waiting writes to its own item, and stays on screen', async (t) => {
  const page = await start(t, list);
  const input = await page.getByLabel('Note').first().elementHandle();
  await page.stream(data('/rows', ROWS.toReversed()));
  await input.evaluate((input) => {
    input.value = 'Filled';
    input.dispatchEvent(new Event('input'));
  });
  const { rows } = await page.$eval('#ui', (element) => element.getDataModel());
  assert.deepEqual(rows, [{ id: 'b' }, { id: 'a', note: 'Filled' }]);
  assert.equal(await input.inputValue(), 'Filled');
});

test("a component's own call of an action names its own item", async (t) => {
  const page = await start(t, list);
  const pick = await page.locator('a2s-button').first().elementHandle();
  await page.stream(data('/rows', ROWS.toReversed()));
  await pick.evaluate((element) => void element.props.action());
  assert.deepEqual((await page.seen('action'))[0].context, { id: 'a' });
});

test('a click meets the checks as the agent last left them', async (t) => {
  const checks = [{ condition: call('required', { value: bind('/words') }) }];
  const page = await start(t, create(button('root', 'Send', event('send'), { checks })));
  const click = () => page.locator('a2s-button').evaluate((element) => element.click());
  await page.stream(say('enough'));
  await click();
  await page.stream(say(''));
  await click();
  assert.equal((await page.seen('action')).length, 1);
});

test('a surface that waits keeps its place in a chat', async (t) => {
  const page = await start(t, note('s', 'One'), BELOW, 'a2ui-chat');
  for (const message of [note('second', 'Two'), { text: 'Three' }, note('fourth', 'Four')]) await page.stream(message);
  assert.deepEqual(await page.texts(), ['One']);
  await page.clock.runFor(31);
  await until(async () => /One.*Two.*Three.*Four/s.test(await page.getByRole('log').ariaSnapshot()));
});

test('whatever waits, the surfaces end up whole and in order of creation', async (t) => {
  const id = fc.constantFrom(...'abcde');
  const step = fc.oneof(
    { arbitrary: fc.record({ write: id }), weight: 6 },
    fc.record({ drop: id }),
    fc.record({ pause: fc.constantFrom(10, 40, 300) }),
    fc.record({ scroll: fc.constantFrom(0, 2330, 1e9) }),
    fc.record({ only: id }),
  );
  const page = await start(t, note('s'));
  const expected = new Map([['s', 's']]);
  for (const [i, steps] of fc.sample(fc.array(step, { minLength: 8 }), { seed: 5, numRuns: 20 }).entries()) {
    for (const { write, drop, pause, scroll, only } of steps) {
      if (write) {
        await page.stream(expected.has(write) ? say(write + i, write) : note(write, write + i));
        expected.set(write, write + i);
      } else if (drop) await page.stream(expected.delete(drop) ? remove(drop) : []);
      else if (pause) await page.clock.runFor(pause);
      else if (only) for (const id of [only, '']) await page.$eval('#ui', (ui, id) => void (ui.surfaceId = id), id);
      else await page.evaluate((y) => scrollTo(0, y), scroll).then(page.measured);
    }
    await page.clock.runFor(31);
    assert.deepEqual(await page.texts(), [...expected.values()]);
  }
  assert.deepEqual([await page.seen('error'), page.errors], [[], []]);
});
