/** `npm run bench:tables -- [--runs 5]`: what a user does to a large Table. docs/performance.md gives the method. */
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import type { Page } from 'playwright-core';
import { bundle, OURS } from './bundles.js';
import { median, startRig } from './measure.js';

const SIZES = [10_000, 100_000];
const { values } = parseArgs({ options: { runs: { type: 'string', default: '5' } } });

const TABLE = {
  id: 'root',
  component: 'Table',
  '@catalogId': 'urn:a2ui-surface:extended:v1',
  rows: { '@path': '/rows' },
  selected: { '@path': '/selected' },
  filterable: true,
  exportable: true,
  columns: [
    { key: 'name', label: 'Customer' },
    { key: 'placed', label: 'Placed', format: 'date' },
    { key: 'total', label: 'Total', format: 'currency', currency: 'EUR' },
    { key: 'state', label: 'State', format: 'badge', tones: { Paid: 'success' } },
  ],
};
const catalogId = 'https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json';
const setup = [{ version: '1.0', createSurface: { surfaceId: 's', catalogId, components: [TABLE] } }];

/** Rows in no order, with few repeats. The message is made in the page, before the clock starts. */
const makeRows = (size: number) => `void (window.rows = Array.from({ length: ${size} }, (_, id) => {
  const n = (id * 7919) % ${size};
  const name = ['Zoë', 'Ann', 'Mei', 'Omar'][n % 4] + ' ' + (n * 104729).toString(36);
  const placed = new Date(1.6e12 + (n % 2000) * 864e5).toJSON().slice(0, 10);
  return { id, name, placed, total: (n * 31 % 99991) / 10, state: n % 3 ? 'Paid' : 'Open' };
}))`;
const write = (path: string, value: string) =>
  `renderer([{ version: '1.0', updateDataModel: { surfaceId: 's', path: '${path}', value: ${value} } }])`;

/** Main-thread CPU milliseconds of each step, in one fresh page. */
async function session(page: Page, size: number): Promise<Map<string, number>> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const spent = async () =>
    ((await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')?.value ?? 0) *
    1000;
  const times = new Map<string, number>();
  const footer = () => page.locator('.footer').innerText();

  /** A step is over when the page has gone quiet. It must change what shows. */
  async function time(name: string, act: () => Promise<unknown>, visible = true) {
    const screen = () => page.locator('a2x-table').evaluate((table) => table.shadowRoot?.textContent);
    const before = await screen();
    await devtools.send('HeapProfiler.collectGarbage');
    const start = await spent();
    await act();
    let [last, now] = [-Infinity, start];
    while (now - last > 3) [last, now] = [now, await page.waitForTimeout(300).then(spent)];
    times.set(name, Math.max(now - start, times.get(name) ?? 0));
    if (visible && before === (await screen())) throw new Error(`"${name}" changed nothing.`);
  }
  const inFrame = (code: string) => page.evaluate(`frame().then(() => ${code}).then(frame)`);
  async function timePress(name: string, selector: string, key: string, visible?: boolean) {
    await page.locator(selector).focus();
    await time(name, () => page.keyboard.press(key), visible);
  }

  await page.evaluate(makeRows(size));
  await time('Take the message and draw', () => inFrame(write('/rows', 'rows')));
  await timePress('Sort by text', 'th:nth-child(2) button', 'Enter');
  await timePress('Sort by number', 'th:nth-child(4) button', 'Enter');
  await time('Update a cell while sorted', () => inFrame(write('/rows/5/total', '-1')));
  await timePress('Select all', 'th input', 'Space');
  if (!(await footer()).includes(size.toLocaleString('en'))) throw new Error('Not all rows were selected.');
  await timePress('Untick one of them', 'td input[tabindex="0"]', 'Space');
  await page.locator('.toolbar button').focus();
  await time('Export', () => Promise.all([page.waitForEvent('download'), page.keyboard.press('Enter')]), false);
  await time('Focus the filter, in slices of 12 ms', () => page.keyboard.press('Shift+Tab'), false);
  for (const key of ['z', 'o', 'e', 'Space', '1', 'Backspace'])
    await time(
      'The slowest of six keystrokes in the filter',
      () => page.keyboard.press(key),
      key === 'z' || key === '1',
    );
  for (let left = 4; left; left--) await page.keyboard.press('Backspace');
  await page.locator('.spacer').first().waitFor({ state: 'attached' });
  await time('Ctrl+F, which draws 5,000 rows', () => page.keyboard.press('Control+f'));
  return times;
}

const extended = readFileSync(new URL('../dist/a2ui-extended.min.js', import.meta.url), 'utf8');
const rig = await startRig({ [OURS]: `${extended}\n${await bundle(OURS)}` });
try {
  const runs = SIZES.map((): Map<string, number>[] => []);
  for (let round = 0; round < Number(values.runs); round++) {
    for (const [column, size] of SIZES.entries()) {
      const act = async (page: Page) => void runs[column].push(await session(page, size));
      await rig.measure(OURS, { name: 'Table', setup, act, expect: ['Zoë'] });
    }
  }
  console.log(`Chromium ${rig.version}. Main-thread CPU in ms, median of ${values.runs}.\n`);
  console.log(
    `| Step | ${SIZES.map((size) => `${size.toLocaleString('en')} rows`).join(' | ')} |\n| --- | --- | --- |`,
  );
  for (const step of runs[0][0].keys())
    console.log(
      `| ${step} | ${runs.map((all) => median(all.map((times) => times.get(step) ?? 0)).toFixed(0)).join(' | ')} |`,
    );
} finally {
  await rig.stop();
}
