import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { open, TAG, until } from '../support/browser.js';
import { ROOT } from '../support/catalogs.js';
import { printedFiles } from '../support/docs.js';
import { gate } from '../support/kit/visitor.js';
import { draw } from '../support/screen.js';

const EXAMPLES = JSON.parse(readFileSync(`${ROOT}catalogs/extended/examples.json`, 'utf8'));
const example = (t, name) => draw(t, EXAMPLES.find((each) => each.name === name).messages, { head: TAG });
const press = (page, name) => page.getByRole('button', { name }).click();
const contexts = async (page) => (await page.seen('action')).map(({ context }) => context);

test("the manual's form asks for an address only when it applies", async (t) => {
  const page = await draw(t, printedFiles('forms')['message.json'], { head: TAG });
  await page.getByLabel('Send me a receipt').check();
  await page.getByLabel('Email').waitFor();
  await press(page, 'Order');
  await page.locator('[part~=error]').waitFor();
  await page.keyboard.type("o'neil@example.com ");
  await page.keyboard.press('Enter');
  assert.deepEqual(await contexts(page), [{ email: "o'neil@example.com" }]);
});

test('a form is not sent unchecked while the code of an input is on its way', async (t) => {
  const code = gate();
  const page = await open(t, '<a2ui-surface></a2ui-surface>', { head: TAG });
  await page.route('**/contact-field-*.js', (route) => code.then(() => route.fallback()));
  const message = printedFiles('forms')['message.json'].replace('"wanted": false', '"wanted": true');
  await page.$eval('a2ui-surface', (element, json) => element.push(json), message);
  await page.getByLabel('Send me a receipt').waitFor();
  await press(page, 'Order');
  assert.deepEqual(await contexts(page), []);

  code.open();
  await page.getByLabel('Email').fill('ada@example.com');
  await press(page, 'Order');
  assert.deepEqual(await contexts(page), [{ email: 'ada@example.com' }]);
});

test('the three-step form goes forth and back with no agent, and sends once', async (t) => {
  const page = await example(t, 'Three-step form');
  await page.getByLabel('Name').fill('Ada');
  await page.keyboard.press('Enter');
  await page.keyboard.type('ada@example.com\n');
  await page.getByLabel('Send my ticket by post').check();
  await press(page, 'Next');
  await page.keyboard.type('N1 9GU\n');
  await page.getByText('A ticket for Ada, sent to N1 9GU.').waitFor();
  await press(page, 'Back');
  await page.getByLabel('Send my ticket by post').uncheck();
  await press(page, 'Next');
  await press(page, 'Book');
  const order = { name: 'Ada', email: 'ada@example.com', byPost: false, postcode: 'N1 9GU' };
  assert.deepEqual([await contexts(page), await page.seen('error')], [[{ order }], []]);
});

test('the bill splitter adds, removes and divides, and a double click removes one item', async (t) => {
  const page = await example(t, 'Bill splitter');
  const shows = (...figures) =>
    until(async () => `${await page.locator('dd').allInnerTexts()}` === `${figures}`, `${figures}`);
  await shows('€36.41', '€12.14');
  await press(page, 'Add an item');
  await page.getByLabel('Price').nth(2).pressSequentially('1,80');
  await page.getByRole('button', { name: 'Remove Pizza' }).dblclick({ delay: 50 });
  await shows('€11.00', '€3.67');
  await page.getByLabel('People').fill('');
  await shows('€11.00', '–');
  assert.deepEqual([await page.seen('send'), await page.seen('error')], [[], []]);
});

test('the recipe scales', async (t) => {
  const page = await example(t, 'Recipe that scales');
  await page.getByLabel('Servings').fill('3');
  await page.getByText('187.5 g').waitFor();
  await page.getByLabel('Walnuts').uncheck();
  await page.getByText('Contains nuts.').waitFor({ state: 'hidden' });
});
