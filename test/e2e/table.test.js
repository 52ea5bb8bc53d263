import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { violations } from '../support/axe.js';
import { TAG, until } from '../support/browser.js';
import { STRICT_POLICY } from '../support/catalogs.js';
import { printedFiles } from '../support/docs.js';
import { bind, create, data, event } from '../support/messages.js';
import { dataModel, draw } from '../support/screen.js';

const NAME = { key: 'name', label: 'Name' };
const range = (length) => Array.from({ length }, (_, n) => ({ id: `r${n}`, name: `Row ${n}`, n }));

function drawTable(t, props, model, options) {
  const table = {
    id: 'root',
    component: 'Table',
    '@catalogId': 'urn:a2ui-surface:extended:v1',
    rows: bind('/rows'),
    columns: [NAME, { key: 'n', label: 'N' }],
    ...props,
  };
  return draw(t, create([table], model), { head: TAG, ...options });
}

const names = (page) => page.locator('tbody td:not(.select)').filter({ hasText: /\D/ }).allInnerTexts();
const button = (page, name) => page.getByRole('button', { name, exact: true });
const box = (page, name) => page.getByRole('checkbox', { name: `Select ${name}`, exact: true });
const contexts = async (page) => (await page.seen('action')).map(({ context }) => context);
const selected = async (page) => (await dataModel(page)).selected;
async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test('rows are ticked by keyboard, across pages and under a filter, and the agent can clear them', async (t) => {
  const props = { selected: bind('/selected'), filterable: true, pageSize: 3, sortable: false };
  const page = await drawTable(t, props, { rows: range(14), selected: [] });
  await press(page, 'Tab', 'Tab', 'Tab', 'ArrowDown', 'Space');
  assert.deepEqual(await selected(page), ['r1']);
  assert.ok(await box(page, 'all').evaluate((input) => input.indeterminate));
  await button(page, 'Next page').press('Enter');
  await box(page, 'Row 4').check();
  await page.getByRole('searchbox').fill('row 1');
  await page.locator('.footer').getByText('1–3 of 5').waitFor();
  await box(page, 'all').check();
  assert.deepEqual(await selected(page), ['r1', 'r4', 'r10', 'r11', 'r12', 'r13']);
  assert.deepEqual(await violations(page), []);
  await page.getByRole('searchbox').fill('nothing');
  await page.locator('.empty').getByText('No rows match').waitFor();
  await page.getByRole('searchbox').fill('');
  await page.getByRole('searchbox').blur();
  await page.push(data('/selected', ['r2']));
  await until(async () => (await box(page, 'Row 2').isChecked()) && !(await box(page, 'Row 1').isChecked()));
  await button(page, 'Clear').click();
  assert.deepEqual(await selected(page), []);
});

test('a row with no id keeps its tick and its focus when a row comes above it', async (t) => {
  const rows = ['Ann', 'Bo', 'Cy'].map((name) => ({ name, n: 1 }));
  const props = { selected: bind('/selected'), action: event('pick', { name: bind('name') }) };
  const page = await drawTable(t, props, { rows });
  await box(page, 'Bo').check();
  await press(page, 'Tab');
  await page.push(data('/rows', [{ name: 'Zed', n: 1 }, ...rows.map((row) => ({ ...row, n: 2 }))]));
  await press(page, 'Enter');
  assert.deepEqual([await contexts(page), await selected(page)], [[{ name: 'Bo' }], [rows[1]]]);
  assert.deepEqual([await box(page, 'Bo').isChecked(), await box(page, 'Ann').isChecked()], [true, false]);

  // Neither a press that began on one row, nor a key after the row was replaced, picks another.
  await button(page, 'Ann').hover();
  await page.mouse.down();
  await page.push(data('/rows', [{ name: 'Yi', n: 1 }, { name: 'Zed', n: 1 }, ...rows]));
  await page.mouse.up();
  await page.push(data('/rows/2', { name: 'Other', n: 1 }));
  await press(page, 'Enter');
  assert.deepEqual(await contexts(page), [{ name: 'Bo' }]);
});

test("the manual's agent sorts, filters and pages, and ticks outlive their page", async (t) => {
  const page = await draw(t, printedFiles('tables')['paged.json'], { head: TAG });
  const answer = (...items) =>
    page.push(
      data(
        '/orders',
        items.map((n) => ({ id: n, customer: `C${n}` })),
        'orders',
      ),
    );
  const asked = (count) => until(async () => (await contexts(page))[count - 1]?.query);
  await box(page, 'Ada').check();
  await button(page, 'Next page').click();
  assert.deepEqual(await asked(1), { sort: '', descending: false, filter: '', page: 2 });
  await answer(4, 3);
  await page.locator('.footer').getByText('3–4 of 1,280').waitFor();
  await box(page, 'C3').check();
  assert.deepEqual((await dataModel(page, 'orders')).picked, [1, 3]);
  await button(page, 'Customer').click();
  assert.deepEqual(await asked(2), { sort: 'customer', descending: false, filter: '', page: 1 });
  await answer(9, 8);
  assert.deepEqual(await names(page), ['C9', 'C8']);
  await page.getByRole('searchbox').fill('ada');
  assert.equal((await asked(3)).filter, 'ada');
  assert.deepEqual(await names(page), ['C9', 'C8']);
});

test('after quick presses, the last query that the agent gets is the one that shows', async (t) => {
  const props = { pageSize: 2, total: 9, query: bind('/query'), onQuery: event('load', { page: bind('/query/page') }) };
  const page = await drawTable(t, props, { rows: range(2) });
  await page.locator('.turn').evaluateAll(async ([previous, next]) => {
    for (const turn of [next, previous, next, next]) await turn.click();
  });
  await page.locator('table:not([aria-busy])').waitFor();
  assert.deepEqual(await contexts(page), [{ page: 2 }, { page: 3 }]);
});

test('the export has every matching row, in the order shown', async (t) => {
  const rows = [...range(300), { name: '=Row 29()', n: -1 }];
  const props = { caption: '../Q3: Zoë', exportable: true, pageSize: 2, query: bind('/query') };
  const query = { sort: 'n', descending: true, filter: '29' };
  const page = await drawTable(t, props, { rows, query }, { headers: STRICT_POLICY });
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export CSV').press('Enter')]);
  const lines = readFileSync(await download.path(), 'utf8').split('\r\n');
  assert.match(download.suggestedFilename(), /^Q3-Zo.*\.csv$/);
  assert.deepEqual(
    [lines.length, ...lines.slice(0, 2), lines.at(-2)],
    [16, '\ufeffName,N', 'Row 299,299', "'=Row 29(),-1"],
  );
});

test('on a phone, a long cell of a long table wraps, and badges take their tone', async (t) => {
  const note = `Leave it with the neighbour ${'x'.repeat(60)} if nobody is in`;
  const columns = [{ key: 'state', label: 'State', format: 'badge', tones: { Late: 'danger' } }, NAME];
  const rows = range(500).map((row) => ({ ...row, state: row.n ? 'constructor' : 'Late', name: `${row.n} ${note}` }));
  const page = await drawTable(t, { columns }, { rows }, { viewport: { width: 320, height: 640 }, hasTouch: true });
  const overflows = (locator) => locator.evaluate((element) => element.scrollWidth > element.clientWidth);
  assert.deepEqual(await page.locator('tbody .badge').evaluateAll((all) => all.slice(0, 2).map((it) => it.className)), [
    'badge danger',
    'badge neutral',
  ]);
  await page.locator('.scroller').evaluate((scroller) => (scroller.scrollTop = 1e9));
  assert.equal(await overflows(page.getByRole('cell', { name: `499 ${note}` })), false);
  assert.equal(await overflows(page.locator('.scroller')), false);
});
