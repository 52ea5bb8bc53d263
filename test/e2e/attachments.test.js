import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { createHandler } from '../../src/agent/index.js';
import { toNodeListener } from '../../src/agent/node.js';
import { a2aHandler } from '../../src/agent/protocols/a2a.js';
import { agUiHandler } from '../../src/agent/protocols/ag-ui.js';
import { mcpHandler } from '../../src/agent/protocols/mcp.js';
import { violations } from '../support/axe.js';
import { open, TAG, until } from '../support/browser.js';
import { ROOT, STRICT_POLICY } from '../support/catalogs.js';
import { printedFiles } from '../support/docs.js';
import { bind, button, column, create, event } from '../support/messages.js';

const PHOTO = { name: 'photo.jpg', mimeType: 'image/jpeg', buffer: readFileSync(`${ROOT}demo/site/media/breathe.jpg`) };
const note = (name, size = 2) => ({ name, mimeType: 'text/plain', buffer: Buffer.alloc(size, 'x') });
const manual = printedFiles('files');
const { agent: countBytes } = await import(`data:text/javascript,${encodeURIComponent(manual['agent.js'])}`);
const ADAPTERS = { a2ui: (handler) => handler, a2a: a2aHandler, 'ag-ui': agUiHandler, mcp: mcpHandler };

async function openChat(t, agent, { protocol = 'a2ui', attributes = 'attachments', markup, routes } = {}) {
  const handler = createHandler(agent, { onError() {}, limits: { closeTimeout: 0 } });
  t.after(() => handler.close());
  const tool = protocol === 'mcp' ? 'tool="show"' : '';
  const page = await open(
    t,
    markup ?? `<a2ui-chat transport="/agent" protocol="${protocol}" ${tool} ${attributes}></a2ui-chat>`,
    {
      head: TAG,
      headers: STRICT_POLICY,
      routes(app) {
        app.use('/agent', toNodeListener(ADAPTERS[protocol](handler)));
        routes?.(app);
      },
    },
  );
  return Object.assign(page, {
    async attach(...files) {
      await page.locator('.composer input').setInputFiles(files);
      await page.getByRole('button', { name: `Remove ${files.at(-1).name}` }).waitFor();
    },
    say: async (text) => (await page.getByRole('textbox').fill(text), page.keyboard.press('Enter')),
    sees: (text) => page.getByRole('log').getByText(text).first().waitFor(),
  });
}

for (const protocol of Object.keys(ADAPTERS)) {
  test(`over ${protocol}, the agent gets attachments and a card's files whole, each once`, async (t) => {
    const got = [];
    const upload = JSON.parse(manual['component.json']);
    const send = button('send', 'Claim', event('claim', { receipts: bind('/receipts') }));
    async function* agent(turn) {
      got.push(...turn.files.map(({ fileName, mimeType }) => [fileName, mimeType]));
      yield* countBytes(turn);
      if (turn.message.text === 'Here') yield create([column('root', [upload.id, 'send']), upload, ...send]);
    }
    const page = await openChat(t, agent, { protocol });
    await page.attach(note('big.txt', 3_000_000));
    await page.say('Here');
    await page.sees('big.txt has 3000000 bytes.');
    await page.getByLabel('Add your receipts').setInputFiles(PHOTO);
    await page.getByRole('button', { name: 'Remove photo.jpg' }).waitFor();
    await page.getByRole('button', { name: 'Claim' }).click();
    await page.sees(`photo.jpg has ${PHOTO.buffer.length} bytes.`);
    assert.deepEqual(got, [
      ['big.txt', 'text/plain'],
      ['photo.jpg', 'image/jpeg'],
    ]);
    assert.deepEqual([page.errors, await page.seen('error')], [[], []]);
  });
}

test('a pasted picture goes with no text, is named after a reload, and is never stored', async (t) => {
  const page = await openChat(t, countBytes);
  await page.getByRole('button', { name: 'Attach files' }).waitFor();
  await page.getByRole('textbox').evaluate(
    (field, bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([new Uint8Array(bytes)], 'image.jpg', { type: 'image/jpeg' }));
      field.dispatchEvent(new ClipboardEvent('paste', { clipboardData, cancelable: true }));
    },
    [...PHOTO.buffer],
  );
  await page.locator('canvas[data-drawn]').waitFor();
  await page.attach(note('a.txt', 3_000_000), note('b.txt', 3_000_000));
  await page.locator('[part=file]').getByText('This file is too large. The limit is 1.9 MB.').waitFor();
  assert.deepEqual(await violations(page), []);
  await page.getByRole('button', { name: 'Remove a.txt' }).click();
  await page.keyboard.press('Enter');
  await page.sees('image.jpg has');
  assert.equal(await page.locator('[part=file]').count(), 0);
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage])), /base64/);
  await page.reload();
  await page.locator('[part=attachment]').getByText('image.jpg').waitFor();
});

test("the manual's chat waits for its upload, and sends the id", async (t) => {
  let answer;
  const got = [];
  const routes = (app) => app.post('/files', (_, response) => (answer = response));
  const page = await openChat(t, ({ files }) => (got.push(...files), []), { markup: manual['upload.html'], routes });
  await page.locator('.composer input').setInputFiles(PHOTO);
  await page.say('Look');
  await page.getByRole('alert').getByText('Wait until the upload has finished.').waitFor();
  (await until(() => answer)).json({ fileId: 's3://photo' });
  await page.getByRole('button', { name: 'Remove photo.jpg' }).waitFor();
  await page.keyboard.press('Enter');
  await until(() => got.length);
  assert.deepEqual(got, [
    { fileId: 's3://photo', fileName: 'photo.jpg', fileSize: PHOTO.buffer.length, mimeType: 'image/jpeg' },
  ]);
});

test('a question whose answer failed is asked again with its files', async (t) => {
  let attempts = 0;
  const page = await openChat(t, (turn) => {
    if (turn.files.length && ++attempts === 1) throw new Error('Down.');
    return countBytes(turn);
  });
  await page.attach(note('a.txt'));
  await page.say('Read this');
  await page.getByRole('button', { name: 'Retry' }).click();
  await page.sees('a.txt has 2 bytes.');
});

test('a chat takes no files unless its owner says so', async (t) => {
  const page = await openChat(t, () => ['Hello'], { attributes: '' });
  await page.sees('Hello');
  assert.equal(await page.locator('input[type=file]').count(), 0);
});
