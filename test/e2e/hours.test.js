import assert from 'node:assert/strict';
import { test } from 'node:test';
import express from 'express';
import { mountHours } from '../../demo/hours/index.js';
import { mountSite } from '../../demo/pages.js';
import { newPage, serve } from '../support/browser.js';
import { cli } from '../support/kit.js';
import { printed } from '../support/docs.js';

const LOG = 'Log 3 hours on Contoso on Friday';

const start = (t) =>
  serve(t, (app, server) => {
    t.after(mountHours(app, server, {}));
    mountSite(app.use('/dist', express.static('dist')));
  });

for (const basic of [false, true]) {
  test(`one hours agent serves the browser and the terminal${basic ? ', with only the basic catalog' : ''}`, async (t) => {
    const { origin } = await start(t);
    const page = await newPage(t);
    await page.goto(`${origin}/hours/${basic ? '?basic' : ''}`);
    const chat = page.locator('a2ui-chat');
    const sees = (text) => chat.getByText(text, { exact: true }).first().waitFor();
    const say = async (text) => {
      await chat.getByRole('textbox').fill(text);
      await page.keyboard.press('Enter');
    };
    await sees('31');
    assert.equal(await chat.locator('hours-week-grid').count(), +!basic);
    await say(LOG);
    await sees('34');
    const approve = chat.getByRole('button', { name: 'Approve week', exact: true });
    await approve.click();
    await sees('Approved');
    await approve.waitFor({ state: 'detached' });
    await say('Show budgets');
    await chat.getByRole('button', { name: 'Contoso migration' }).click();
    await sees('Used: 139.5 of 200 hours');
    assert.deepEqual([await page.seen('error'), page.errors, page.blocked], [[], [], []]);

    for (const target of [
      [`${origin}/hours/a2a`, '--protocol', 'a2a'],
      [`${origin.replace('http', 'ws')}/hours/ui`, '--wait', '60'],
    ]) {
      const { out, err, code } = await cli(
        ['connect', ...target, ...(basic ? ['--basic'] : [])],
        `Show my week\n${LOG}\n1\nShow budgets\n2\n`,
      );
      assert.deepEqual([err, code], ['', 0]);
      const totals = basic
        ? /Total +31.*Fri.0.*Total +34.*Fri.3/
        : /Total +8 +8 +8 +7 +0 +31.*Total +8 +8 +8 +7 +3 +34/;
      const rest = /\[1\] Approve week.*\bApproved.*[█■]+[░□]+ 70%.*Used: 139.5 of 200 hours/;
      assert.match(out, new RegExp(`${totals.source}.*${rest.source}`, 's'));
    }
  });
}

test('the terminal shows the week as the docs print it', async (t) => {
  const { origin } = await start(t);
  const { out } = await cli(['connect', `${origin}/hours/ui`, '--wait', '60']);
  assert.equal(out.trim(), printed('terminal', 'console')[0].replace(/.*/, '').trim());
});

test('on a phone, the basic timesheet shows every day', async (t) => {
  const { origin } = await start(t);
  const page = await newPage(t);
  await page.setViewportSize({ width: 320, height: 700 });
  await page.goto(`${origin}/hours/?basic`);
  const lines = page.getByText(/Mon.*Fri/);
  await lines.nth(3).waitFor();
  for (const line of await lines.all()) {
    const right = await line.evaluate((element) => {
      const range = document.createRange();
      range.selectNodeContents(element.shadowRoot ?? element);
      return range.getBoundingClientRect().right;
    });
    assert.ok(right > 0 && right < 320, `${right}`);
  }
});
