import assert from 'node:assert/strict';
import { test } from 'node:test';
import { violations } from '../support/axe.js';
import { becomes } from '../support/browser.js';
import { openDemo } from '../support/demo.js';

/** Each page, and what it draws last. */
const PAGES = {
  '/': 'text=Request human review',
  '/gallery/': '#hours a2ui-surface [part]',
  '/gallery/editor/': '#preview >> text=Reserve',
  '/themes/': '.console >> text=Book for 4 guests',
  '/protocols/': 'a2ui-chat >> text=Request human review',
  '/hours/': 'a2ui-chat textarea',
  '/claims/': 'a2ui-chat [part~=launcher]',
  '/apps/': 'text=Seats: 2A, 2B',
  '/hosts/': '.tile',
};
const SCREENS = {
  'a light desktop': { colorScheme: 'light', viewport: { width: 1280, height: 800 } },
  'a dark phone': { colorScheme: 'dark', viewport: { width: 320, height: 640 } },
};

for (const [path, ready] of Object.entries(PAGES)) {
  for (const [screen, options] of Object.entries(SCREENS)) {
    test(`${path} is accessible, fits and is clean on ${screen}`, async (t) => {
      const page = await openDemo(t, path, { ...options, reducedMotion: 'reduce' });
      await page.locator(ready).first().waitFor();
      assert.deepEqual(await violations(page), []);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), options.viewport.width);
      await page.assertClean();
    });
  }
}

test('every link on the home page leads to a page', async (t) => {
  const page = await openDemo(t, '/');
  const links = new Set(await page.$$eval('a', (links) => links.map((link) => link.origin + link.pathname)));
  assert.equal(links.size, 8);
  for (const link of links) assert.equal((await fetch(link)).status, 200, link);
});

test('the dark mode button changes the widget too, and is remembered', async (t) => {
  const page = await openDemo(t, '/', { colorScheme: 'light' });
  await page.button('Dark mode').click();
  await page.locator('a2ui-surface [data-scheme=dark]').waitFor();
  await page.getByRole('navigation').getByRole('link', { name: 'Themes' }).click();
  await page.locator('#preview [data-scheme=dark]').first().waitFor();
  assert.equal(await page.button('Dark mode').getAttribute('aria-pressed'), 'true');
  assert.equal(await page.locator('nav [aria-current]').textContent(), 'Themes');
});

const styleOf = (locator, name) => locator.evaluate((element, name) => getComputedStyle(element)[name], name);

test('the theme editor restyles the preview, and copies the CSS that does it', async (t) => {
  const page = await openDemo(t, '/themes/', { permissions: ['clipboard-read', 'clipboard-write'] });
  await page.button('Rose').click();
  await page.getByLabel('Corners').fill('2');
  await becomes(() => styleOf(page.button('Reserve'), 'backgroundColor'), 'rgb(225, 29, 72)');
  assert.equal(await styleOf(page.button('Reserve'), 'borderRadius'), '2px');

  await page.locator('#css').getByRole('button', { name: 'Copy' }).click();
  await page.getByText('Copied').waitFor();
  assert.equal(
    await page.evaluate(() => navigator.clipboard.readText()),
    'a2ui-surface {\n  --a2ui-color-accent: #e11d48;\n  --a2ui-radius: 2px;\n}',
  );

  await page.button('Reset').click();
  await page.locator('#css', { hasNotText: 'radius' }).waitFor();
  assert.equal(await styleOf(page.button('Reserve'), 'borderRadius'), '8px');
  await page.assertClean();
});

test('the three brands differ in colour, type and shape', async (t) => {
  const page = await openDemo(t, '/themes/');
  const buttons = [0, 1, 2].map((index) =>
    page.locator('.brands').getByRole('button', { name: 'Book for' }).nth(index),
  );
  await buttons[2].waitFor();
  for (const name of ['backgroundColor', 'fontFamily', 'borderRadius'])
    assert.equal(new Set(await Promise.all(buttons.map((button) => styleOf(button, name)))).size, 3, name);
});
