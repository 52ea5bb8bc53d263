/** Rows that are not drawn still count: on paper, in a search, in a form and for the keyboard. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open, TAG } from '../support/browser.js';
import { bind, button, call, column, create, data, event, field, text } from '../support/messages.js';
import { printedText } from '../support/paper.js';
import { draw } from '../support/screen.js';

const x = (id, component, props) => ({ id, component, '@catalogId': 'urn:a2ui-surface:extended:v1', ...props });
const items = (length) => Array.from({ length }, (_, n) => ({ name: `Item${n}.`, note: 'ok' }));
const ROWS = { componentId: 'row', path: '/rows' };

const LIST = [
  { id: 'root', component: 'List', children: ROWS },
  { id: 'row', component: 'Row', children: ['name', 'pick'] },
  text('name', bind('name')),
  ...button('pick', 'Pick', event('pick', { name: bind('name') })),
];
const table = (more) => [
  x('root', 'Table', { rows: bind('/rows'), columns: [{ key: 'name', label: 'Name' }], ...more }),
];

const show = (t, components, length) => draw(t, create(components, { rows: items(length) }), { head: TAG });
const picked = async (page) => (await page.seen('action')).map(({ context }) => context.name);
const finds = (page, words) => page.evaluate((words) => window.find(words, false, false, true), words);
const topOf = async (page, words) => (await page.getByText(words, { exact: true }).boundingBox()).y;

for (const [name, components, length] of [
  ['a list', LIST, 201],
  ['a sideways list', LIST.with(0, { ...LIST[0], direction: 'horizontal' }), 30],
  ['a short table', table(), 30],
  ['a long table', table(), 300],
  ['a table in pages', table({ pageSize: 10 }), 30],
]) {
  test(`${name} prints whole, with no blank page`, async (t) => {
    const page = await show(t, components, length);
    const before = await page.getByText('Item').count();
    const pages = await printedText(page);
    assert.deepEqual(
      pages.join().match(/Item\d+\./g),
      items(length).map(({ name }) => name),
    );
    assert.ok(pages.every((words) => words.includes('Item')));
    assert.equal(await page.getByText('Item').count(), before);
  });
}

test("the rows are there at once when the page's own script prints, as no microtask runs before that", async (t) => {
  const page = await show(t, LIST, 201);
  const last = await page.locator('a2s-list').evaluate((list) => {
    dispatchEvent(new Event('beforeprint'));
    return list.querySelectorAll('a2s-row')[199].firstElementChild.shadowRoot.textContent;
  });
  assert.equal(last, 'Item199.');
});

test('printing leaves the user where they were', async (t) => {
  const page = await show(t, table(), 300);
  await page.locator('.scroller').evaluate((scroller) => (scroller.scrollTop = 150 * 42));
  const top = await topOf(page, 'Item153.');
  await printedText(page);
  assert.ok(Math.abs((await topOf(page, 'Item153.')) - top) < 2);
});

for (const [name, components] of [
  ['list', LIST],
  ['table', table()],
]) {
  test(`the browser's search finds every row of a ${name}`, async (t) => {
    const page = await show(t, components, 300);
    assert.equal(await finds(page, 'Item290.'), false);
    await page.keyboard.press(name === 'list' ? 'Control+f' : 'Meta+f');
    assert.equal(await finds(page, 'Item290.'), true);
  });
}

test('a table that was searched is a window again once it is sorted', async (t) => {
  const page = await show(t, table(), 300);
  await page.keyboard.press('Control+f');
  await page.getByRole('button', { name: 'Name' }).click();
  assert.ok((await page.getByText('Item').count()) < 50);
});

test('past 5,000 rows, the page says what a search or a printout misses', async (t) => {
  const page = await show(t, [LIST[0], text('row', bind('name'))], 6000);
  await page.$eval('a2ui-surface', (surface) => (surface.limits = { elements: 3000 }));
  const note = 'Only the first 5,000 of 6,000 rows can be printed or searched.';
  await page.keyboard.press('Control+f');
  assert.deepEqual([await finds(page, 'Item4999.'), await finds(page, 'Item5500.')], [true, false]);
  assert.ok((await page.locator('.rows-limit').getByText(note).boundingBox()).y < 720);
  await page.emulateMedia({ media: 'print' });
  assert.equal(await page.getByText('Item5999.').isVisible(), false);
  assert.deepEqual(await page.seen('error'), []);
});

test('Shift+Tab enters a long list at its last row, and Tab at its first', async (t) => {
  const page = await open(t, '<button>Before</button><a2ui-surface></a2ui-surface><button>After</button>', {
    head: TAG,
  });
  await page.push(create(LIST, { rows: items(300) }));
  await page.getByText('After').evaluate((after) => after.focus({ preventScroll: true }));
  for (const key of ['Shift+Tab', 'Enter', 'Shift+Tab', 'Enter']) await page.keyboard.press(key);
  await page.getByText('Before').evaluate((before) => before.focus({ preventScroll: true }));
  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
  assert.deepEqual(await picked(page), ['Item299.', 'Item298.', 'Item0.']);
});

test('a form goes to the first fault, even in a row that is not drawn, and passes over hidden ones', async (t) => {
  const checks = [{ condition: call('required', { value: bind('note') }), message: 'Needed' }];
  const components = [
    x('root', 'Form', { child: 'body' }),
    column('body', ['send', 'list']),
    ...button('send', 'Send', event('send'), { variant: 'primary' }),
    { id: 'list', component: 'List', children: ROWS },
    x('row', 'Show', { when: call('not', { value: bind('skip') }), child: 'note' }),
    field('note', bind('name'), 'note', { '@checks': checks }),
  ];
  const rows = items(300).map((row, n) => ([100, 200, 298].includes(n) ? { ...row, note: '', skip: n === 100 } : row));
  const page = await draw(t, create(components, { rows }), { head: TAG });
  const send = () => page.getByRole('button', { name: 'Send' }).click();
  for (const [name, typed] of [
    ['Item200.', ''],
    ['Item200.', 'a'],
    ['Item298.', 'b'],
  ]) {
    await send();
    const input = page.getByLabel(name).and(page.locator(':focus[aria-invalid=true]'));
    const { y } = await input.boundingBox();
    assert.ok(y > 0 && y < 720, `${name} is at ${y}`);
    assert.deepEqual(await page.seen('action'), []);
    await page.keyboard.type(typed);
  }
  await send();
  assert.deepEqual([(await page.seen('action')).length, await page.seen('error')], [1, []]);
});

const formOf = (row) => [
  x('root', 'Form', { child: 'body' }),
  column('body', ['list', 'send']),
  ...button('send', 'Send', event('send'), { variant: 'primary' }),
  { id: 'list', component: 'List', children: ROWS },
  ...row,
];
const noteField = (id) =>
  field(id, bind('name'), 'note', {
    '@checks': [
      { condition: call('required', { value: bind('note') }) },
      { condition: call('regex', { value: bind('note'), pattern: '^[a-z]{1,8}$' }) },
    ],
  });

test('a form checks the last of 100,000 rows, and is sent once that is right', async (t) => {
  const rows = items(100_000).with(99_998, { name: 'Faulty', note: '' });
  const page = await draw(t, create(formOf([noteField('row')]), { rows }), { head: TAG });
  await page.getByLabel('Item0.').press('Enter');
  await page.getByLabel('Faulty').and(page.locator(':focus[aria-invalid=true]')).waitFor();
  assert.deepEqual(await page.seen('action'), []);
  await page.keyboard.type('a');
  await page.keyboard.press('Enter');
  assert.deepEqual([(await page.seen('action')).length, await page.seen('error')], [1, []]);
});

test('a form whose rows cost too much to check is not sent, and says so', async (t) => {
  const page = await show(t, formOf([noteField('row')]), 10_000);
  await page.$eval('a2ui-surface', (surface) => (surface.limits = { steps: 5000 }));
  const note = page.locator('.rows-limit').getByText('This list is too long to be checked, so nothing was sent.');
  await page.getByLabel('Item0.').press('Enter');
  assert.ok((await note.boundingBox()).y < 720);
  assert.deepEqual(await page.seen('action'), []);
  assert.ok((await page.seen('error')).some(({ code }) => code === 'LIMIT_EXCEEDED'));
  await page.push(data('/rows', items(300)));
  await page.getByLabel('Item0.').press('Enter');
  assert.deepEqual([(await page.seen('action')).length, await note.count()], [1, 0]);
});

test('a list that is cut at its limit says so, and its form is not sent', async (t) => {
  const messages = create(formOf([noteField('row')]), { rows: items(400) });
  const page = await draw(t, messages, { head: TAG, attributes: `limits='{"templateItems": 300}'` });
  assert.ok((await page.getByText('Only the first 300 of 400 rows are shown.').boundingBox()).y < 720);
  await page.getByLabel('Item0.').press('Enter');
  assert.deepEqual(await page.seen('action'), []);
  await page.push(data('/rows', items(300)));
  await page.getByLabel('Item0.').press('Enter');
  assert.deepEqual([(await page.seen('action')).length, await page.locator('.rows-limit').count()], [1, 0]);
});

test("a fault in a row's own form does not hide one further down", async (t) => {
  const own = field('own', 'Own', 'own', { '@checks': [{ condition: call('required', { value: bind('own') }) }] });
  const row = [column('row', ['inner', 'note']), x('inner', 'Form', { child: 'own' }), own, noteField('note')];
  const rows = items(300).with(250, { name: 'Faulty', note: '' });
  const page = await draw(t, create(formOf(row), { rows }), { head: TAG });
  await page.getByLabel('Item0.').press('Enter');
  await page.getByLabel('Faulty').and(page.locator(':focus')).waitFor();
  assert.deepEqual(await page.seen('action'), []);
});

for (const length of [3, 300]) {
  test(`in a list of ${length} rows with no id, an action names the row that had the focus, or nothing`, async (t) => {
    const page = await show(t, LIST, length);
    await page.getByRole('button').nth(1).focus();
    await page.push(data('/rows', [{ name: 'New' }, ...items(length).map((row) => ({ ...row, note: 'changed' }))]));
    await page.keyboard.press('Enter');
    await page.push(data('/rows/2/name', 'Renamed'));
    await page.keyboard.press('Enter');
    await page.push(data('/rows/2', { name: 'Another' }));
    await page.keyboard.press('Enter');
    assert.deepEqual(await picked(page), ['Item1.', 'Renamed']);
  });
}
