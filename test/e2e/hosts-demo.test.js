import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startDemo } from '../../demo/server.js';
import { send } from '../hosts/support/feedback.js';
import { newPage } from '../support/browser.js';

test('the demo links to each host example, and each works', async (t) => {
  const demo = await startDemo();
  t.after(demo.close);
  const page = await newPage(t);

  for (const host of ['Vue', 'Angular', 'React', 'WordPress']) {
    await page.goto(`${demo.url}/hosts/`);
    await page.getByRole('link', { name: RegExp(`^${host}`) }).click();
    if (host === 'WordPress') {
      await page.getByRole('slider').press('ArrowRight');
      await send(page, 4);
    } else {
      await page.getByRole('button', { name: '4 of 5' }).click();
      await page.getByRole('button', { name: 'Send' }).click();
      await page.getByText('You gave order 1042 4 stars.').waitFor();
    }
    assert.deepEqual([page.errors, page.blocked, await page.seen('error')], [[], [], []]);
  }
});
