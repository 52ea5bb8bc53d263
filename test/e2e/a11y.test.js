import assert from 'node:assert/strict';
import { test } from 'node:test';
import { violations } from '../support/axe.js';
import { open, until } from '../support/browser.js';
import { bind, button, call, column, create, data, event, field, text, update } from '../support/messages.js';
import { officialExamples } from '../support/official.js';
import { printed } from '../support/docs.js';

/** A page with every official example of a version, each in its own element. */
async function gallery(t, version, style, options) {
  const examples = officialExamples(version);
  const body = examples.map(({ file }) => `<p><a2ui-surface title="${file}"></a2ui-surface></p>`).join('');
  const page = await open(t, `<style>${style}</style>${body}`, options);
  for (const { file, messages } of examples) await page.push(messages, `[title="${file}"]`);
  return page;
}

for (const version of ['v0_9', 'v1_0']) {
  for (const [scheme, style] of Object.entries({ light: '', dark: 'body { background: #111; color: #eee }' })) {
    test(`the official ${version} examples pass axe on a ${scheme} page`, async (t) => {
      const page = await gallery(t, version, style);
      assert.equal(await page.locator(`.frame:not([data-scheme=${scheme}])`).count(), 0);
      assert.deepEqual(await violations(page), []);
    });
  }

  test(`the official ${version} examples fit 320 px in both directions, and with double-size text`, async (t) => {
    const page = await gallery(t, version, '', { viewport: { width: 320, height: 640 } });
    const overflowing = () =>
      page.$$eval('a2ui-surface', (surfaces) =>
        surfaces.flatMap((surface) =>
          [surface, ...surface.shadowRoot.querySelectorAll('a2s-card')].some(
            (box) => box.scrollWidth > box.clientWidth + 1,
          )
            ? surface.title
            : [],
        ),
      );
    assert.deepEqual(await overflowing(), []);
    await page.evaluate(() => (document.dir = 'rtl'));
    assert.deepEqual(await overflowing(), []);
    await page.addStyleTag({ content: ':root { --a2ui-font-size: 30px }' });
    assert.deepEqual(await overflowing(), []);
  });
}

const required = {
  '@checks': [{ condition: bind('/valid') }, { condition: call('length', { value: bind('/name'), min: 2 }) }],
};
const FORM = create([
  column('root', ['f', 'b']),
  field('f', 'Name', '/name', required),
  ...button('b', 'Save', event('save'), required),
]);

test('a failing check is announced, and a disabled button describes itself', async (t) => {
  const page = await open(t);
  await page.push(FORM);
  const session = await page.context().newCDPSession(page);
  const { nodes } = await session.send('Accessibility.getFullAXTree');
  const save = nodes.find(({ role, name }) => role?.value === 'button' && name.value === 'Save');
  assert.equal(save.description.value, 'Complete the form first. Minimum length is 2.');

  await page.getByLabel('Name').fill('x');
  await page.keyboard.press('Backspace');
  await page.keyboard.press('Tab');
  await page
    .locator('[aria-live], [role=status]')
    .filter({ hasText: 'Check this value.' })
    .waitFor({ state: 'attached' });
  assert.equal(await page.getByLabel('Name').getAttribute('aria-invalid'), 'true');
  assert.deepEqual(await violations(page), []);
});

test('an IME composition outlives updates, and its Enter submits nothing', async (t) => {
  const page = await open(t);
  const save = button('b', 'Save', event('save', { name: bind('/name') }), { variant: 'primary' });
  const components = [column('root', ['f', 'b']), field('f', 'Name', '/name'), ...save];
  await page.push(create(components));
  await page.getByLabel('Name').focus();
  const session = await page.context().newCDPSession(page);
  await session.send('Input.imeSetComposition', { text: 'おおさか', selectionStart: 4, selectionEnd: 4 });
  await page.push([update(components), data('/name', '')]);
  await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
  await session.send('Input.insertText', { text: '大阪' });
  await page.keyboard.press('Enter');
  assert.deepEqual(
    (await page.seen('action')).map(({ context }) => context),
    [{ name: '大阪' }],
  );
});

test('reduced motion stills a dialog, and forced colours bring back native ticks', async (t) => {
  const page = await open(t, undefined, { reducedMotion: 'reduce', forcedColors: 'active' });
  await page.push(
    create([
      { id: 'root', component: 'Modal', trigger: 'b', content: 'c' },
      ...button('b', 'Show', event('show')),
      {
        id: 'c',
        component: 'ChoicePicker',
        displayStyle: 'chips',
        options: [{ label: 'Tea', value: 't' }],
        value: ['t'],
      },
    ]),
  );
  await page.getByRole('button', { name: 'Show' }).click();
  assert.equal(await page.getByRole('dialog').evaluate((dialog) => getComputedStyle(dialog).animationName), 'none');
  assert.equal(await page.getByRole('radio').evaluate((radio) => getComputedStyle(radio).appearance), 'auto');
});

test('its own words follow lang when a language arrives late, and the host can replace them', async (t) => {
  const page = await open(t, undefined, { lang: 'de-AT' });
  await page.push(FORM);
  await page.getByLabel('Name').press('Tab');
  await page.addScriptTag({ url: '/dist/a2ui-locales.min.js' });
  await page.locator('[part~=message]', { hasText: 'Bitte prüfen Sie diese Angabe.' }).waitFor();
  await page.locator('a2s-text-field [part~=message]', { hasText: 'Die Mindestlänge ist 2.' }).waitFor();
  await page.$eval('a2ui-surface', (surface) => (surface.strings = { invalid: 'Nochmal.' }));
  await page.locator('[part~=message]', { hasText: 'Nochmal.' }).waitFor();
});

test('the languages example in the docs runs', async (t) => {
  const [example] = printed('accessibility', 'html');
  const page = await open(t, example, { head: '' });
  await page.push(FORM);
  await page.getByLabel('Name').press('Tab');
  await page.locator('[part~=message]', { hasText: 'Schau noch einmal.' }).waitFor();
  await page.locator('[part~=message]', { hasText: 'Bitte füllen Sie zuerst' }).waitFor();
});

test('`hidden` keeps decoration from screen readers, but never a control that shows', async (t) => {
  const page = await open(t);
  const hidden = { accessibility: { hidden: bind('/hidden') } };
  const components = [
    column('root', ['ornament', 'box', 'pay']),
    text('ornament', bind('/words'), hidden),
    column('box', ['name'], hidden),
    text('name', 'Flourish'),
    ...button('pay', 'Pay', event('pay'), hidden),
  ];
  const reads = (...expected) =>
    until(async () => {
      const heard = (await page.locator('main').ariaSnapshot()).match(/Stars|Terms|Flourish|Name|Pay/g);
      return [...new Set(heard)].join() === expected.join();
    }, `reading ${expected}`);
  await page.push(create(components, { hidden: true, words: 'Stars' }));
  await reads('Pay');
  await page.push([data('/words', '[Terms](https://example.com)'), update([field('name', 'Name', '/name')])]);
  await reads('Terms', 'Name', 'Pay');
  assert.deepEqual(await violations(page), []);
  await page.getByRole('button', { name: 'Pay' }).press('Enter');
  assert.equal((await page.seen('action')).length, 1);
  await page.push([data('/words', 'Stars'), update([text('name', 'Flourish')])]);
  await reads('Pay');
  await page.push(data('/hidden', false));
  await reads('Stars', 'Flourish', 'Pay');
});
