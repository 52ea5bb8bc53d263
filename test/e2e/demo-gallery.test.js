import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { becomes, until } from '../support/browser.js';
import { openDemo } from '../support/demo.js';
import { create, text } from '../support/messages.js';

const partOf = (type) => type.replace(/\B[A-Z]/g, '-$&').toLowerCase();

test('the gallery draws every component of every catalog, with no error', async (t) => {
  const page = await openDemo(t, '/gallery/');
  for (const catalog of ['basic', 'extended', 'hours']) {
    const { components } = JSON.parse(readFileSync(new URL(`../../catalogs/${catalog}/catalog.json`, import.meta.url)));
    for (const type of Object.keys(components))
      await page
        .locator(`#${catalog} [part~=${partOf(type)}]:visible`)
        .first()
        .waitFor();
  }
  assert.equal(await page.getByText(/undefined|NaN|\[object Object]/).count(), 0);
  await until(() => page.locator('img').evaluateAll((images) => images.every((image) => image.naturalWidth)));
  for (const media of ['audio', 'video'])
    assert.ok(await page.locator(media).evaluate(async (player) => (await player.play(), player.duration > 5)), media);

  await page.getByRole('radio', { name: 'Window' }).check();
  await page.button('Book for 4 guests').click();
  await page
    .getByRole('log', { name: 'Actions' })
    .getByText(/book_table.*"seating":\["window"]/)
    .waitFor();
  await page.assertClean();
});

test('the editor redraws, reports faults, logs actions and keeps drafts', async (t) => {
  const page = await openDemo(t, '/gallery/');
  await page.getByRole('link', { name: 'Edit Order', exact: true }).click();
  const [messages, preview, problems] = ['#messages', '#preview', '#problems'].map((id) => page.locator(id));
  await preview.getByText('Your order').waitFor();
  const original = await messages.inputValue();
  assert.deepEqual(
    JSON.parse(original),
    JSON.parse(readFileSync(new URL('../../demo/site/examples/order.json', import.meta.url))),
  );

  await messages.fill(original.replace('Your order', 'Your basket').replace('order-381', 'order-9'));
  await preview.getByText('Your basket').waitFor();
  await page.button('Pay now').click();
  await page.getByRole('log').getByText('pay {"orderId":"order-9"}').waitFor();

  await messages.fill(original.slice(0, 400));
  await problems.getByText(/JSON/).waitFor();
  assert.equal(await problems.getByRole('listitem').count(), 1);
  assert.ok(await preview.getByText('Your basket').isVisible());

  await messages.fill(original.replace('"Divider"', '"<b>Rule</b>"'));
  await problems.getByText(/<b>Rule<\/b>.*\/components\/\d+/).waitFor();
  await preview.getByText('Your order').waitFor();

  const lineOf = (words) => original.split(words)[0].split('\n').length;
  await messages.fill(original.replace('"Divider"', 'Divider'));
  await page.button(`Line ${lineOf('"Divider"')}`).click();
  assert.match(
    await messages.evaluate(({ value, selectionStart }) => value.slice(selectionStart).split('\n')[0]),
    /Divider/,
  );
  await messages.fill(JSON.stringify(create([{ id: 'root', component: 'Card', child: 'gone' }]), null, 1));
  await problems.getByText(/"gone" is never sent.*Line \d+/).waitFor();

  await messages.fill(`\ufeff${JSON.stringify(create([text('root', 'Pasted')]))}\r\n\r\n`);
  await preview.getByText('Pasted').waitFor();
  await becomes(() => problems.innerText(), 'None.');

  await page.getByLabel('Example').selectOption('Weather');
  await preview.getByText('Lisbon').waitFor();
  await page.getByLabel('Example').selectOption('Order');
  await preview.getByText('Pasted').waitFor();
  await page.reload();
  await preview.getByText('Pasted').waitFor();
  await page.button('Reset').click();
  assert.equal(await messages.inputValue(), original);
  assert.deepEqual(page.errors, []);
});
