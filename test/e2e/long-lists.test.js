import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open, until } from '../support/browser.js';
import { frames } from '../support/frames.js';
import { bind, button, column, create, data, event, field, text, update } from '../support/messages.js';

/** Every seventh row is taller. */
const items = (length) =>
  Array.from({ length }, (_, i) => ({ id: `r${i}`, name: i % 7 ? `Item ${i}` : `Item ${i}\n\nTall\n\nRow` }));

const list = (length, { component = 'List', ...more } = {}) =>
  create(
    [
      { id: 'root', component, children: { componentId: 'row', path: '/rows' }, ...more },
      { id: 'row', component: 'Row', children: ['name', 'note', 'pick'] },
      text('name', bind('name')),
      field('note', 'Note', 'note'),
      ...button('pick', 'Pick', event('pick', { id: bind('id'), note: bind('note') })),
    ],
    { rows: items(length) },
  );

/** The rows in the DOM, once the window has come to rest. */
const rowsOf = async (page) => {
  await page.evaluate(frames);
  return page.evaluate(() =>
    [...document.querySelector('a2ui-surface').shadowRoot.querySelectorAll('a2s-row')].map((row) => ({
      position: Number(row.ariaPosInSet),
      size: Number(row.ariaSetSize),
      role: row.role,
      ...row.getBoundingClientRect().toJSON(),
    })),
  );
};

/** Fails unless consecutive rows fill the range, give or take a gap. */
function assertCovers(rows, from, to, [start, end] = ['top', 'bottom']) {
  const seen = rows.filter((row) => row[end] > from && row[start] < to).sort((a, b) => a[start] - b[start]);
  assert.ok(
    seen[0][start] < from + 30 && seen.at(-1)[end] > to - 30,
    `rows span ${seen[0][start]} to ${seen.at(-1)[end]}`,
  );
  seen.slice(1).forEach((row, i) => assert.equal(Math.abs(row.position - seen[i].position), 1));
}

test('a list of 200 rows is whole in the DOM', async (t) => {
  const page = await open(t);
  await page.push(list(200));
  assert.equal((await rowsOf(page)).length, 200);
});

for (const component of ['List', 'Column']) {
  test(`100,000 rows in a ${component} are reachable by scrolling the page, and say where they are`, async (t) => {
    const page = await open(t);
    await page.push(list(100_000, { component }));
    for (const y of [0, 700, 3_000_000, 2_999_500, 1e9, 0]) {
      await page.evaluate((y) => scrollTo(0, y), y);
      const rows = await rowsOf(page);
      assert.ok(rows.length < 40, `${rows.length} rows are drawn`);
      assertCovers(rows, 0, 720);
      assert.deepEqual([rows[0].role, rows[0].size], ['listitem', 100_000]);
      if (y === 0) assert.equal(rows[0].position, 1);
      if (y === 1e9) assert.ok(rows.at(-1).position === 100_000 && rows.at(-1).bottom <= 720);
    }
    assert.deepEqual(await page.seen('error'), []);
  });
}

test('rows move by exactly what is scrolled, though their sizes were guessed', async (t) => {
  const page = await open(t);
  await page.push(list(5000));
  await page.evaluate(() => scrollTo(0, 200_000));
  for (const by of [-300, -300, -300, 300, 300, 300, 300]) {
    const before = (await rowsOf(page)).find(({ top }) => top > 310);
    await page.evaluate((by) => scrollBy(0, by), by);
    const after = (await rowsOf(page)).find(({ position }) => position === before.position);
    assert.ok(Math.abs(before.top - by - after.top) < 2, `moved ${before.top - after.top} for ${by}`);
  }
});

for (const [name, css, scroller] of [
  ['a box around the element', 'main', 'main'],
  ['the list itself', 'a2ui-surface::part(list)', 'a2s-list'],
]) {
  test(`rows are reachable by scrolling ${name}`, async (t) => {
    const page = await open(t, `<style>${css}{max-height:300px;overflow:auto}</style><a2ui-surface></a2ui-surface>`);
    await page.push(list(20_000));
    for (const y of [500_000, 1e9]) {
      await page.locator(scroller).evaluate((box, y) => (box.scrollTop = y), y);
      assertCovers(await rowsOf(page), 10, 300);
    }
    assert.equal((await rowsOf(page)).at(-1).position, 20_000);
  });
}

for (const dir of ['ltr', 'rtl']) {
  test(`a horizontal list is windowed too (${dir})`, async (t) => {
    const page = await open(t, `<a2ui-surface dir="${dir}"></a2ui-surface>`);
    await page.push(list(3000, { direction: 'horizontal' }));
    for (const x of [0, 100_000, 1e9]) {
      await page.locator('a2s-list').evaluate((box, x) => (box.scrollLeft = x), dir === 'rtl' ? -x : x);
      assertCovers(await rowsOf(page), 20, 1260, ['left', 'right']);
    }
    assert.equal((await rowsOf(page)).at(-1).position, 3000);
  });
}

test('Tab walks through rows that were not drawn, also after scrolling away', async (t) => {
  const page = await open(t);
  await page.push(list(1000));
  for (let i = 0; i < 60; i++) await page.keyboard.press('Tab');
  await page.evaluate(() => scrollTo(0, 1e9));
  await rowsOf(page);
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  assert.deepEqual(
    (await page.seen('action')).map(({ context }) => context),
    [{ id: 'r30' }],
  );
});

test('focused and edited rows keep their elements, far from view and when rows come above them', async (t) => {
  const page = await open(t);
  await page.push(list(5000));
  const [edited, focused] = await page.getByLabel('Note').elementHandles();
  await edited.fill('first');
  await focused.click();
  await page.evaluate(() => scrollTo(0, 100_000));
  const inView = (await rowsOf(page)).find(({ top }) => top > 0);
  const { rows } = await page.$eval('a2ui-surface', (element) => element.getDataModel('s'));
  await page.push(data('/rows', [...items(50).map(({ id }) => ({ id: `new${id}`, name: 'New' })), ...rows]));

  const moved = (await rowsOf(page)).find(({ position }) => position === inView.position + 50);
  assert.ok(Math.abs(moved.top - inView.top) < 2, 'what is in view stays there');
  assert.equal(await edited.evaluate((input) => input.isConnected && input.value), 'first');
  await page.keyboard.type('second');
  assert.deepEqual(
    await page.$eval('a2ui-surface', (element) =>
      element
        .getDataModel('s')
        .rows.slice(50, 52)
        .map((row) => row.note),
    ),
    ['first', 'second'],
  );
});

test('a list that grows past 200, shrinks, or is first hidden, always fills the view', async (t) => {
  const page = await open(t, '<a2ui-surface hidden></a2ui-surface>');
  await page.push(list(1000));
  await page.$eval('a2ui-surface', (element) => (element.hidden = false));
  assertCovers(await rowsOf(page), 0, 720);
  await page.push(data('/rows', items(200)));
  assert.deepEqual(
    (await rowsOf(page)).map(({ position }) => position),
    Array(200).fill(0),
  );
  await page.evaluate(() => scrollTo(0, 9000));
  const { top } = await page.getByText('Item 130').evaluate((element) => element.getBoundingClientRect().toJSON());
  await page.push(data('/rows/200', { id: 'r200', name: 'One more' }));
  assertCovers(await rowsOf(page), 0, 720);
  const seen = (await rowsOf(page)).filter((row) => row.top > 0 && row.top < 720).map(({ position }) => position);
  await page.push(data('/rows', items(200)));
  assert.ok(seen.length > 3);
  assert.ok(
    Math.abs(top - (await page.getByText('Item 130').evaluate((element) => element.getBoundingClientRect().top))) < 2,
    'the page has not jumped',
  );
});

test('lists in lists are windowed before they multiply past the limit', async (t) => {
  const page = await open(t);
  const groups = Array.from({ length: 200 }, (_, g) => ({
    rows: Array.from({ length: 200 }, (_, i) => `Cell ${g}.${i}`),
  }));
  await page.push(
    create(
      [
        column('root', { componentId: 'group', path: '/groups' }),
        column('group', { componentId: 'cell', path: 'rows' }),
        text('cell', bind('')),
      ],
      { groups },
    ),
  );
  await until(async () => (await page.evaluate(() => scrollTo(0, 1e9)), page.getByText('Cell 199.199').isVisible()));
  assert.deepEqual(await page.seen('error'), []);
});

test('a row component that arrives after a long list is drawn', async (t) => {
  const page = await open(t);
  await page.push(create([column('root', { componentId: 'row', path: '/rows' })], { rows: items(1000) }));
  await page.push(update([{ id: 'row', component: 'Row', children: ['name'] }, text('name', bind('name'))]));
  assertCovers(await rowsOf(page), 0, 720);
});

test('100,000 rows take under 30 MB beyond their data', async (t) => {
  const page = await open(t);
  const devtools = await page.context().newCDPSession(page);
  const heap = async () => (
    await devtools.send('HeapProfiler.collectGarbage'),
    (await devtools.send('Runtime.getHeapUsage')).usedSize
  );
  const { components, dataModel } = list(100_000).createSurface;
  await page.push(JSON.stringify(create(undefined, dataModel)));
  const dataAlone = await heap();
  await page.push(update(components));
  for (let y = 0; y < 5e6; y += 5e5) await page.evaluate((y) => scrollTo(0, y), y).then(() => rowsOf(page));
  const extra = (await heap()) - dataAlone;
  t.diagnostic(`heap beyond the data: ${(extra / 1e6).toFixed(1)} MB`);
  assert.ok(extra < 30e6);
});
