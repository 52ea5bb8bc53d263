import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open, TAG, until } from '../support/browser.js';
import { printedFiles } from '../support/docs.js';
import { bind, create, data, update } from '../support/messages.js';
import { draw } from '../support/screen.js';

const x = (component, props) => ({ id: 'root', component, '@catalogId': 'urn:a2ui-surface:extended:v1', ...props });
const series = (...keys) => keys.map((key) => ({ key, label: key }));
const chart = (props, ...keys) => x('Chart', { data: bind('/data'), series: series(...keys), ...props });
const COLORS = 'style="--a2ui-chart-1:red;--a2ui-chart-2:blue;--a2ui-color-border:transparent"';

/** For each column of pixels, how many are red and how many blue, however faint. */
const columnsOf = (page) =>
  until(() =>
    page.locator('canvas').evaluate((canvas) => {
      const { data, width } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const columns = Array.from({ length: width }, () => ({ red: 0, blue: 0, mixed: 0 }));
      for (let at = 0; at < data.length; at += 4) {
        const [red, green, blue, alpha] = data.subarray(at, at + 4);
        if (alpha > 30 && green < 10) columns[(at / 4) % width][blue < 10 ? 'red' : red < 10 ? 'blue' : 'mixed']++;
      }
      return columns.some(({ red }) => red) && columns;
    }),
  );

for (const dir of ['ltr', 'rtl']) {
  test(`a stacked area keeps its thickness over a gap and a negative value (${dir})`, async (t) => {
    const points = [10, 10, null, null, -10, -10].map((a, at) => ({ label: `${at}`, a, b: 5 }));
    const messages = create([chart({ variant: 'area', stacked: true }, 'a', 'b')], { data: points });
    const page = await draw(t, messages, { head: TAG, attributes: `dir=${dir} ${COLORS}` });
    const drawn = (await columnsOf(page)).filter(({ blue }) => blue);
    const samples = [0.1, 0.5, 0.9].map((share) => drawn[Math.floor(share * drawn.length)]);
    const unit = samples[1].blue / 5;
    const inUnits = ({ red, blue, mixed }) => [red, blue, mixed].map((pixels) => Math.round(pixels / unit / 5) * 5);
    assert.deepEqual(samples.map(inUnits), [
      [10, 5, 0],
      [0, 5, 0],
      [10, 5, 0],
    ]);
  });
}

test('bars stand where their dates are, and their table writes the dates out', async (t) => {
  const points = ['2026-01-11', '2026-01-01', '2026-01-02'].map((label) => ({ label, a: '1,200' }));
  const page = await draw(t, create([chart({}, 'a')], { data: points }), { head: TAG, attributes: COLORS });
  const columns = await columnsOf(page);
  const [first, second, third] = columns.flatMap(({ red }, at) => (red > 50 && columns[at - 1].red <= 50 ? at : []));
  assert.equal(Math.round((third - first) / (second - first)), 10);
  await page.getByText('Data table').click();
  await page.getByRole('cell', { name: 'Jan 11, 2026' }).waitFor();
});

test('a chart says what it leaves out, and when all is zero', async (t) => {
  const points = [
    { label: 'Rent', a: 9 },
    { label: 'Refund', a: -4 },
  ];
  const page = await draw(t, create([chart({ variant: 'pie' }, 'a')], { data: points }), { head: TAG });
  await page.getByText('Not drawn: Refund (-4)').waitFor();
  await page.push(data('/data', [{ label: 'Rent', a: 0 }]));
  await page.getByText('All values are zero').waitFor();
  await page.push(update([chart({ variant: 'bar' }, 'a')]));
  await page.locator('[part=note]').getByText('All values are zero').waitFor();
});

test("the manual's chart draws its numbers, and names the value that is none", async (t) => {
  const page = await draw(t, printedFiles('tables')['chart.json'], { head: TAG, attributes: COLORS });
  await columnsOf(page);
  assert.equal(await page.locator('[part=note]').innerText(), 'Not drawn: Mar 9, 2026 (n/a)');
});

test('twenty series have twenty marks in the legend', async (t) => {
  const keys = Array.from({ length: 20 }, (_, index) => `s${index}`);
  const point = Object.fromEntries(keys.map((key) => [key, 1]));
  const page = await draw(t, create([chart({}, ...keys)], { data: [point] }), { head: TAG });
  const looks = await page.locator('.swatch').evaluateAll((all) => all.map((it) => getComputedStyle(it).background));
  assert.equal(new Set(looks).size, 20);
});

test('Chart.js comes only for a chart, and the windowing of lists only for a long one', async (t) => {
  const page = await open(t, undefined, { head: TAG });
  const scripts = [];
  page.on('response', (response) => scripts.push(response.text()));
  const fetched = async () => {
    const code = (await Promise.all(scripts)).join();
    return ['beforeprint', 'chartjs'].filter((word) => code.includes(word));
  };
  const list = [
    { id: 'root', component: 'List', children: { componentId: 'row', path: '/data' } },
    { ...x('Badge', { label: bind('label') }), id: 'row' },
  ];
  const points = (length) => Array.from({ length }, (_, a) => ({ label: `P${a}`, a }));
  await page.push(create(list, { data: points(200) }));
  assert.deepEqual(await fetched(), []);
  await page.push(data('/data', points(201)));
  assert.deepEqual(await fetched(), ['beforeprint']);
  await page.push(update([x('Table', { rows: bind('/data'), columns: series('a') })]));
  assert.deepEqual(await fetched(), ['beforeprint']);
  await page.push(update([chart({}, 'a')]));
  assert.deepEqual(await fetched(), ['beforeprint', 'chartjs']);
});
