/** `npm run bench:tables -- [--runs 5]`: what a user does to a large Table. */
import { range } from './messages.js';
import { EXTENDED, runScenes, type Stage } from './steps.js';

const TABLE = {
  id: 'root',
  component: 'Table',
  '@catalogId': EXTENDED,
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

/** Rows in no order, with few repeats. */
const makeRows = (size: number) =>
  range(size, (id) => {
    const n = (id * 7919) % size;
    const name = `${['Zoë', 'Ann', 'Mei', 'Omar'][n % 4]} ${(n * 104729).toString(36)}`;
    const placed = new Date(1.6e12 + (n % 2000) * 864e5).toJSON().slice(0, 10);
    return { id, name, placed, total: ((n * 31) % 99991) / 10, state: n % 3 ? 'Paid' : 'Open' };
  });

async function play({ page, time, timePress, timeWrite }: Stage, size: number) {
  await timeWrite('Take the message and draw', '/rows', makeRows(size));
  await timePress('Sort by text', 'th:nth-child(2) button', 'Enter');
  await timePress('Reverse that', 'th:nth-child(2) button', 'Enter');
  await timePress('Sort by date', 'th:nth-child(3) button', 'Enter');
  await timePress('Sort by number', 'th:nth-child(4) button', 'Enter');
  await timeWrite('Update a cell while sorted', '/rows/5/total', -1);
  await timePress('Select all', 'th input', 'Space');
  const footer = await page.locator('.footer').innerText();
  if (!footer.includes(size.toLocaleString('en'))) throw new Error('Not all rows were selected.');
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
  await timePress('Page Down after that', 'td input[tabindex="0"]', 'PageDown', false);
}

await runScenes([{ name: 'Table, by rows', sizes: [10_000, 100_000], components: () => [TABLE], play }]);
