import assert from 'node:assert/strict';
import { test } from 'node:test';
import { becomes } from '../support/browser.js';
import { demoUrl, openDemo } from '../support/demo.js';

const launcher = (page) => page.locator('a2ui-chat [part~=launcher]');
const composer = (page) => page.getByRole('textbox', { name: 'Message' });
const drafts = (page) => Promise.all([page.getByLabel('What happened?').inputValue(), composer(page).inputValue()]);
const shows = (page, words) => page.getByRole('log').getByText(words).first().waitFor();

test('the chat follows a visitor across pages and a sign-in, hears the back office, and ends at sign-out', async (t) => {
  const page = await openDemo(t, '/claims/');
  await launcher(page).click();
  await page.getByLabel('What happened?').fill('A pipe burst');
  await composer(page).fill('What is covered?');
  await page.keyboard.press('Enter');
  await shows(page, 'Your policy');
  await composer(page).fill('A draft');
  await page.getByRole('link', { name: 'Your cover' }).click();
  await shows(page, 'and I go on.');
  await page.button('Sign in as customer 41').click();
  await page.getByText('You are customer 41').waitFor();
  await becomes(() => drafts(page), ['A pipe burst', 'A draft']);
  await page.getByLabel('Amount in EUR').fill('900');
  await page.button('Send claim').click();
  await shows(page, 'your claim for 900 EUR');

  await page.button('Close chat').first().click();
  await page.button('Approve a payout').click();
  await page.locator('a2ui-chat [part~=unread]').waitFor();
  await launcher(page).click();
  await shows(page, 'a payout of');
  await page.assertClean();

  const otherTab = await page.context().newPage();
  await otherTab.goto(`${await demoUrl()}/claims/account`);
  await otherTab.getByRole('button', { name: 'Sign out' }).click();
  await page.getByText('This conversation has ended.').waitFor();
  await page.reload();
  await page.button('Sign in as customer 42').click();
  await page.getByText('You are customer 42').waitFor();
  await page.$eval('a2ui-chat', async (chat) => {
    await chat.updateComplete;
    chat.open = true;
  });
  assert.deepEqual(await drafts(page), ['', '']);
  assert.equal(await page.getByRole('log').getByText('900 EUR').count(), 0);
});

for (const path of ['/', '/protocols/#a2a']) {
  test(`passenger care at ${path} keeps its case on a reload`, async (t) => {
    const page = await openDemo(t, path);
    await page.button('Request human review').click();
    await page.getByText('With the care team').first().waitFor();
    await page.reload();
    await page.locator('a2ui-surface, a2ui-chat').getByText('With the care team').waitFor();
    await page.assertClean();
  });
}

test('the hours page keeps its conversation on a reload, and its other catalog has its own', async (t) => {
  const page = await openDemo(t, '/hours/');
  const chat = page.locator('a2ui-chat');
  await chat.getByText('Contoso').first().waitFor();
  await composer(page).fill('Log 7 hours on Contoso on Friday');
  await page.button('Send').click();
  await shows(page, 'Logged 7 hours');
  await page.reload();
  await shows(page, 'Logged 7 hours');
  await page.getByRole('link', { name: 'Basic only' }).click();
  await page.waitForURL(/basic/);
  await chat.getByText('Contoso').first().waitFor();
  assert.equal(await chat.getByText('Logged 7 hours').count(), 0);
  await page.assertClean();
});
