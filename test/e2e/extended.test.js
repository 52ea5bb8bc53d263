import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { violations } from '../support/axe.js';
import { open, SCRIPT, until } from '../support/browser.js';
import { ROOT, STRICT_POLICY } from '../support/catalogs.js';
import { bind, column, create, data, event, update } from '../support/messages.js';
import { dataModel, draw, shown } from '../support/screen.js';
import { printedFiles } from '../support/docs.js';

const head = `<script src="/dist/a2ui-extended.min.js"></script>${SCRIPT}<script src="/dist/a2ui-hours.min.js"></script>`;
const EXAMPLES = ['extended', 'hours'].flatMap((name) =>
  JSON.parse(readFileSync(`${ROOT}catalogs/${name}/examples.json`, 'utf8')),
);
const example = (name) => EXAMPLES.find((each) => each.name === name).messages;
const x = (component, props, id = 'root') => ({
  id,
  component,
  '@catalogId': 'urn:a2ui-surface:extended:v1',
  ...props,
});
const columns = (...keys) => keys.map((key) => ({ key, label: key }));
const table = (more) =>
  x('Table', {
    rows: bind('/rows'),
    columns: columns('name', 'n'),
    action: event('pick', { name: bind('name') }),
    ...more,
  });
const firstCells = (page) => page.locator('tbody td:first-child').allInnerTexts();
const picked = async (page) => (await page.seen('action')).map(({ context }) => context.name);
const focusedText = (page) => page.locator('button:focus').innerText();

/** How many pixels of a canvas have this colour. */
const pixels = (canvas, color) =>
  canvas.evaluate((element, color) => {
    const { data } = element.getContext('2d').getImageData(0, 0, element.width, element.height);
    let count = 0;
    for (let i = 0; i < data.length; i += 4) count += color.every((channel, at) => data[i + at] === channel);
    return count;
  }, color);

test('every example draws under a strict policy, passes axe in light and dark, and fits 320 px', async (t) => {
  const page = await open(t, undefined, {
    head,
    headers: STRICT_POLICY,
    viewport: { width: 320, height: 640 },
    reducedMotion: 'reduce',
  });
  await page.evaluate(() =>
    addEventListener('securitypolicyviolation', (event) => reportError(new Error(event.violatedDirective))),
  );
  await page.push(EXAMPLES.flatMap(({ messages }) => messages));
  for (const canvas of await page.locator('canvas').all()) await until(() => pixels(canvas, [79, 70, 229, 255]));
  await page.getByText('Data table').first().click();
  await page.getByRole('cell', { name: '€46,000.00' }).waitFor();
  assert.deepEqual(await violations(page), []);
  await page.evaluate(() =>
    Object.assign(document.body.style, { background: '#111', color: '#eee', direction: 'rtl' }),
  );
  await until(() => pixels(page.locator('canvas').first(), [165, 180, 252, 255]));
  assert.deepEqual(await violations(page), []);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  assert.deepEqual([page.errors, page.blocked, await page.seen('error')], [[], [], []]);
});

test("the manual's table formats for the page's language, and sends the row that is clicked", async (t) => {
  const page = await draw(t, printedFiles('extended')['message.json'], { head, lang: 'de' });
  await page.getByRole('cell', { name: '34,90 €' }).click();
  assert.deepEqual((await page.seen('action'))[0].context, { sku: 'L1' });
});

test('a table sorts by keyboard without changing the data, and keeps focus through updates', async (t) => {
  const rows = [
    { id: 1, name: 'item 10', n: 9 },
    { id: 2, name: 'Item 9' },
    { id: 3, name: 'apple', n: 10 },
  ];
  const page = await draw(t, create([table()], { rows }), { head });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press('Tab', 'Enter');
  assert.deepEqual(await firstCells(page), ['apple', 'Item 9', 'item 10']);
  await press('Tab', 'Enter');
  assert.deepEqual(await firstCells(page), ['item 10', 'apple', 'Item 9']);
  await press('Enter');
  assert.deepEqual(await firstCells(page), ['apple', 'item 10', 'Item 9']);
  assert.equal(await page.locator('[aria-sort=descending]').innerText(), 'n');
  assert.deepEqual(await dataModel(page), { rows });

  await press('Tab', 'ArrowDown');
  await page.push(data('/rows', [{ id: 4, name: 'new', n: 5 }, rows[2], { ...rows[0], n: 99 }]));
  assert.deepEqual([await firstCells(page), await focusedText(page)], [['item 10', 'apple', 'new'], 'item 10']);
  await press('Enter');
  assert.deepEqual(await picked(page), ['item 10']);
  await page.push(data('/rows/2', null));
  // Its row has gone, so Enter picks nothing until the user has moved to another.
  await press('Enter', 'ArrowUp');
  assert.deepEqual([await firstCells(page), await focusedText(page)], [['apple', 'new'], 'apple']);
  assert.deepEqual(await picked(page), ['item 10']);
  await page.push(data('/rows', 'not a list'));
  await page.getByText('No data').waitFor();
});

test('a table of 100,000 rows draws a window, and reaches every row', async (t) => {
  const page = await draw(t, create([table()]), { head });
  await page.$eval('a2ui-surface', (surface) => {
    const value = Array.from({ length: 100_000 }, (_, n) => ({ name: `Row ${n}`, n }));
    surface.push({ version: '1.0', updateDataModel: { surfaceId: 's', path: '/rows', value } });
  });
  await page.getByRole('button', { name: 'Row 0' }).focus();
  assert.ok((await firstCells(page)).length < 50);
  await page.locator('.scroller').evaluate((scroller) => (scroller.scrollTop = scroller.scrollHeight / 2));
  const middle = await page.getByRole('row', { name: 'Row 50002' }).boundingBox();
  assert.ok(middle.y > 0 && middle.y < 400, `at ${middle.y}`);
  assert.equal(await focusedText(page), 'Row 0');
  await page.keyboard.press('End');
  await page.getByRole('button', { name: 'Row 99995' }).waitFor();
  await page.keyboard.press('Enter');
  assert.deepEqual(await violations(page), []);
  await page.getByRole('button', { name: 'n', exact: true }).click({ clickCount: 2 });
  await page.getByRole('cell', { name: '99998', exact: true }).click();
  assert.deepEqual(await picked(page), ['Row 99999', 'Row 99998']);
});

test('a row action on literal rows is refused, as it could not say which row', async (t) => {
  const page = await draw(t, create([table({ rows: [{ name: 'a' }] })]), { head });
  assert.equal((await page.seen('error'))[0].path, '/components/0/rows');
});

test('a chart follows its data, variant and accent, and survives bad data', async (t) => {
  const chart = (variant) => x('Chart', { variant, data: bind('/rows'), series: columns('n') });
  const page = await draw(t, create([chart('bar')]), { head });
  await page.getByText('No data').waitFor();
  await page.push(data('/rows', [{ label: 'a', n: '4' }, null, 7, { label: '<b>', n: 'x' }]));
  const canvas = page.getByRole('img', { name: 'Chart: n' });
  await until(() => pixels(canvas, [79, 70, 229, 255]));
  await page.$eval('main', (main) => main.style.setProperty('--a2ui-color-accent', 'rgb(200, 0, 0)'));
  const bar = await until(() => pixels(canvas, [200, 0, 0, 255]));
  await page.push(update([chart('pie')]));
  await until(async () => (await pixels(canvas, [200, 0, 0, 255])) > bar * 2);
  await page.push(
    data(
      '/rows',
      Array.from({ length: 20_001 }, (_, n) => ({ label: `Point ${n}`, n })),
    ),
  );
  await page.getByRole('cell', { name: 'Point 3', exact: true }).waitFor();
  assert.deepEqual([page.errors, await page.seen('error')], [[], []]);
});

test('a select takes options from data, writes by keyboard, and says why it is invalid', async (t) => {
  const page = await draw(t, example('Select'), { head });
  const room = page.getByLabel('Room');
  const chosen = () => room.evaluate((select) => select.selectedOptions[0].text);
  assert.equal(await chosen(), 'Choose a room');
  await page.getByRole('button', { name: 'Book' }).click({ force: true });
  await page.locator('a2x-select').getByText('Choose a room.').waitFor();
  await room.press('ArrowDown');
  await room.press('ArrowDown');
  assert.equal((await dataModel(page, 'select')).room, 'r2');
  await page.push(
    data(
      '/rooms',
      [
        { id: 'r2', name: 'Moved' },
        { id: 7, name: 'Seven' },
      ],
      'select',
    ),
  );
  assert.equal(await chosen(), 'Moved');
  await room.press('ArrowDown');
  assert.deepEqual([(await dataModel(page, 'select')).room, await chosen()], [7, 'Seven']);
  await room.blur();
  await page.push(data('/room', 'gone', 'select'));
  assert.equal(await chosen(), 'gone');
});

test('progress and alerts tell screen readers what they show', async (t) => {
  const components = [
    column('root', ['p', 'a']),
    x('Progress', { label: 'Upload', value: bind('/n'), max: 1000 }, 'p'),
    x('Alert', { text: '<b>Hi</b>', tone: bind('/tone') }, 'a'),
  ];
  const page = await draw(t, create(components), { head });
  const now = () => page.getByRole('progressbar', { name: 'Upload' }).getAttribute('aria-valuenow');
  assert.equal(await now(), null);
  await page.push(data('/', { n: 999, tone: 'danger' }));
  assert.equal(await now(), '99');
  assert.match(await page.locator('a2x-alert').getByRole('alert').textContent(), /Error:\s+<b>Hi<\/b>/);
});

test('the week grid adds up its hours, and hides its button once approved', async (t) => {
  const page = await draw(t, example('Week grid'), { head });
  await page.push(data('/entries/0/hours/0', 7.5, 'week_grid'));
  assert.deepEqual(await page.locator('td:last-child').allInnerTexts(), ['23', '13', '4.5', '40.5']);
  assert.deepEqual(await page.locator('tfoot td').allInnerTexts(), ['10.5', '8', '8', '8', '6', '40.5']);
  await page.getByRole('button', { name: 'Approve week' }).press('Enter');
  assert.deepEqual((await page.seen('action'))[0].context, { week: '2026-W48' });
  await page.push(data('/approved', true, 'week_grid'));
  assert.deepEqual([await page.getByRole('button').count(), await page.locator('#title:focus').count()], [0, 1]);
});

test('a budget card works out its share and status', async (t) => {
  const page = await draw(t, example('Project budgets'), { head });
  assert.deepEqual(
    (await shown(page)).filter((text) => /%|track|budget/.test(text)),
    ['On track', '55%', 'Close to budget', '91%', 'Over budget', '115%'],
  );
  await page.locator('hours-project-budget-card').nth(1).click();
  assert.deepEqual((await page.seen('action'))[0].context, { project: 'Data warehouse' });
});
