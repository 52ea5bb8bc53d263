import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open, TAG, until } from '../support/browser.js';
import { create, text } from '../support/messages.js';
import { printedText } from '../support/paper.js';

const MESSAGES = Array.from({ length: 50 }, (_, n) => `Message${n}.`);

async function chatWith(t, attributes, viewport) {
  const page = await open(t, `<p>Receipt</p><a2ui-chat ${attributes}></a2ui-chat><p>Terms</p>`, {
    head: TAG,
    viewport,
    // A floating panel rises into place, and does so again after printing.
    reducedMotion: 'reduce',
  });
  await page.push(
    MESSAGES.map((text) => ({ text, id: text })),
    'a2ui-chat',
  );
  return page;
}

for (const [name, attributes, viewport] of [
  ['a chat in the page', 'style="height: 300px"'],
  ['an open floating chat', 'launcher open'],
  ['a chat that covers a phone', 'launcher open', { width: 320, height: 640 }],
]) {
  test(`${name} prints every message, and is as it was afterwards`, async (t) => {
    const page = await chatWith(t, attributes, viewport);
    const input = page.getByRole('textbox');
    await input.fill('Draft');
    const last = page.getByRole('log').getByText('Message49.');
    const top = async () => Math.round((await last.boundingBox()).y);
    await until(async () => (await top()) < (await input.boundingBox()).y, 'the last message is in view');
    const before = await top();
    const pages = await printedText(page);
    assert.deepEqual(pages.join().match(/Message\d+\./g), MESSAGES);
    assert.ok(pages.every((words) => /\w/.test(words)));
    if (!viewport) assert.match(pages.at(-1), /Terms/);
    await page.keyboard.type('!');
    assert.equal(await input.inputValue(), 'Draft!');
    await until(async () => (await top()) === before, 'the last message is back in its place');
  });
}

test('cards that a long chat has put away are printed too', async (t) => {
  const page = await open(t, '<a2ui-chat></a2ui-chat>', { head: TAG });
  const dots = Array.from({ length: 40 }, (_, n) => text(`t${n}`, '.'));
  const row = { id: 'root', component: 'Row', children: ['name', ...dots.map(({ id }) => id)] };
  await page.push(
    MESSAGES.map((words) => create([row, text('name', words), ...dots], {}, { surfaceId: words })),
    'a2ui-chat',
  );
  assert.ok((await page.locator('a2s-row').count()) < MESSAGES.length);
  assert.deepEqual((await printedText(page)).join().match(/Message\d+\./g), MESSAGES);
});

test('a closed floating chat prints nothing', async (t) => {
  const page = await chatWith(t, 'launcher');
  assert.deepEqual(await printedText(page), ['Receipt\nTerms']);
});
