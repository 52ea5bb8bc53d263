import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { violations } from '../support/axe.js';
import { open, until } from '../support/browser.js';
import { BASIC_09, button, column, create, event, text } from '../support/messages.js';
import { printed } from '../support/docs.js';

const COMPONENTS = [
  { id: 'root', component: 'Card', child: 'all' },
  column('all', ['go', 'more', 'link']),
  ...button('go', 'Go', event('go'), { variant: 'primary' }),
  ...button('more', 'More', event('more'), { variant: 'borderless' }),
  text('link', '[Terms](https://example.com)'),
];
const styleOf = (locator, property) =>
  locator.evaluate((element, property) => getComputedStyle(element)[property], property);
const go = (page) => page.getByRole('button', { name: 'Go' });
const scheme = (page, value) => page.locator(`.frame[data-scheme=${value}]`).waitFor({ state: 'attached' });

test('any accent gives readable text, hovered or not, in light and dark', async (t) => {
  const page = await open(t, undefined, { reducedMotion: 'reduce' });
  await page.push(create(COMPONENTS));
  for (const theme of ['light', 'dark']) {
    for (const accent of ['#000', '#fff', '#777', 'gold', 'oklch(60% .15 200)']) {
      await page.$eval(
        'a2ui-surface',
        (surface, [theme, accent]) => {
          surface.setAttribute('theme', theme);
          document.body.style.setProperty('--a2ui-color-accent', accent);
        },
        [theme, accent],
      );
      await page.getByRole('button', { name: 'More' }).hover();
      assert.deepEqual(await violations(page), [], `${accent} in ${theme}`);
      const resting = await styleOf(go(page), 'backgroundColor');
      await go(page).hover();
      assert.notEqual(await styleOf(go(page), 'backgroundColor'), resting);
      assert.deepEqual(await violations(page), [], `${accent} hovered in ${theme}`);
    }
  }
});

test("the agent's colour yields to an ancestor's, and that to a part's", async (t) => {
  const page = await open(t);
  await page.push([
    { version: 'v0.9', createSurface: { surfaceId: 's', catalogId: BASIC_09, theme: { primaryColor: '#010203' } } },
    { version: 'v0.9', updateComponents: { surfaceId: 's', components: COMPONENTS } },
  ]);
  assert.equal(await styleOf(go(page), 'backgroundColor'), 'rgb(1, 2, 3)');
  await page.addStyleTag({ content: 'html { --a2ui-color-accent: #040506 }' });
  assert.equal(await styleOf(go(page), 'backgroundColor'), 'rgb(4, 5, 6)');
  await page.addStyleTag({ content: 'a2ui-surface::part(card) { --a2ui-color-accent: #070809 }' });
  assert.equal(await styleOf(go(page), 'backgroundColor'), 'rgb(7, 8, 9)');
});

test('the scheme follows the page, not the system, unless it is auto', async (t) => {
  const page = await open(t, '<style>.night { background: oklch(20% 0 0) }</style><a2ui-surface></a2ui-surface>', {
    colorScheme: 'dark',
  });
  await page.push(create(COMPONENTS));
  await scheme(page, 'light');
  await page.evaluate(() => document.body.classList.add('night'));
  await scheme(page, 'dark');
  await page.evaluate(() => document.body.classList.remove('night'));
  await scheme(page, 'light');
  await page.addStyleTag({ content: 'html { color-scheme: light dark }' });
  await scheme(page, 'dark');
  await page.emulateMedia({ colorScheme: 'light' });
  await scheme(page, 'light');

  await page.addStyleTag({ content: 'html { color-scheme: light }' });
  await page.$eval('a2ui-surface', (surface) => surface.setAttribute('theme', 'auto'));
  await page.emulateMedia({ colorScheme: 'dark' });
  await scheme(page, 'dark');
});

test('bare text is readable in a theme that is the opposite of the page', async (t) => {
  const page = await open(t, '<a2ui-surface theme="dark"></a2ui-surface>');
  await page.push(create([text('root', 'Bare text')]));
  assert.deepEqual(await violations(page), []);
});

test("it takes the page's font, or the system's if the page has none", async (t) => {
  const page = await open(t);
  await page.push(create(COMPONENTS));
  assert.match(await styleOf(go(page), 'fontFamily'), /^system-ui/);
  await page.evaluate(() => (document.body.style.fontFamily = 'Georgia, serif'));
  await until(async () => (await styleOf(go(page), 'fontFamily')) === 'Georgia, serif');
});

test('the CSS in the theming page applies', async (t) => {
  const sheets = printed('theming', 'css');
  const page = await open(t, `<style>${sheets.join('')}</style><a2ui-surface></a2ui-surface>`);
  await page.push(create(COMPONENTS));
  assert.equal(await styleOf(go(page), 'backgroundColor'), 'rgb(15, 118, 110)');
  assert.equal(await styleOf(go(page), 'textTransform'), 'uppercase');
  assert.equal(await styleOf(page.locator('a2s-card'), 'borderTopWidth'), '2px');
});

test('the generated reference is current', () => {
  execFileSync('npm', ['run', '-s', 'reference', '--', '--check']);
});
