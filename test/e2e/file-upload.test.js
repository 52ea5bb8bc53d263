import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import express from 'express';
import { violations } from '../support/axe.js';
import { open, TAG, until } from '../support/browser.js';
import { ROOT, STRICT_POLICY } from '../support/catalogs.js';
import { bind, button, column, create, event, remove } from '../support/messages.js';

const PHOTO = { name: 'photo.jpg', mimeType: 'image/jpeg', buffer: readFileSync(`${ROOT}demo/site/media/breathe.jpg`) };
const note = (name, size = 2) => ({ name, mimeType: 'text/plain', buffer: Buffer.alloc(size, 'x') });

async function openForm(t, props, attributes = '', options) {
  const page = await open(t, `<a2ui-surface ${attributes}></a2ui-surface>`, {
    head: TAG,
    headers: STRICT_POLICY,
    ...options,
  });
  const catalogId = 'https://a2ui.org/specification/v1_0/catalogs/file_upload/catalog.json';
  await page.push(
    create([
      column('root', ['files', 'send', 'help']),
      { id: 'files', component: 'FileUpload', '@catalogId': catalogId, value: bind('/files'), ...props },
      ...button('send', 'Send', event('send', { files: bind('/files') })),
      ...button('help', 'Help', event('help')),
    ]),
  );
  return Object.assign(page, {
    pick: (files) => page.locator('input').setInputFiles(files),
    press: (name) => page.getByRole('button', { name, exact: true }).click(),
    sent: async () =>
      (await page.seen('action')).map(({ name, context }) => [name, context.files?.map((file) => file.fileId)]),
  });
}

/** Gives the page an `upload` whose calls, in `window.uploads`, the test settles. */
const holdUploads = (page) =>
  page.$eval('a2ui-surface', (surface) => {
    window.uploads = [];
    surface.upload = (file, options) =>
      new Promise((resolve, reject) => window.uploads.push({ ...options, resolve, reject }));
  });

test('with no upload, a small file goes inline, picked by keyboard and previewed under a strict policy', async (t) => {
  const page = await openForm(t, { action: event('changed', { files: bind('/files') }) });
  const chooser = page.waitForEvent('filechooser');
  await page.locator('input').press('Enter');
  await (await chooser).setFiles(PHOTO);
  await page.locator('canvas[data-drawn]').waitFor();
  const [{ fileId, ...file }] = (await until(async () => (await page.seen('action'))[0])).context.files;
  assert.match(fileId, /^inline:\/\/\w+/);
  assert.deepEqual(file, {
    fileName: 'photo.jpg',
    fileSize: PHOTO.buffer.length,
    mimeType: 'image/jpeg',
    inlineData: `data:image/jpeg;base64,${PHOTO.buffer.toString('base64')}`,
  });

  await page.pick(note('big.txt', 600_000));
  await page.getByRole('listitem').getByText('This file is too large. The limit is 512 kB.').waitFor();
  assert.deepEqual(await violations(page), []);
  await page.pick(note('other.txt'));
  await page.getByRole('listitem').getByText('photo.jpg').waitFor({ state: 'detached' });
  await page.press('Remove other.txt');
  await until(async () => (await page.sent()).at(-1)[1].length === 0);
  assert.deepEqual([page.errors, await page.seen('error')], [[], []]);
});

test('dropped files are refused by type and size in plain words, and their names stay text', async (t) => {
  const page = await openForm(t, { accept: 'image/*, text/csv', maxSize: 1000, multiple: true });
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['a,b'], '<b>.CSV', { type: 'application/vnd.ms-excel' }));
    transfer.items.add(new File(['MZ'], 'setup.exe'));
    transfer.items.add(new File(['x'.repeat(1001)], 'wide.png', { type: 'image/png' }));
    return transfer;
  });
  await page.locator('[part=zone]').dispatchEvent('drop', { dataTransfer });
  await page.getByText('3 bytes').waitFor();
  assert.deepEqual(await page.getByRole('listitem').allInnerTexts(), [
    '<b>.CSV\n3 bytes',
    'setup.exe\nThis kind of file is not accepted. Use images or CSV.',
    'wide.png\nThis file is too large. The limit is 1 kB.',
  ]);
});

test("the page's upload shows progress, holds the form back, and can be cancelled and tried again", async (t) => {
  const page = await openForm(t, { multiple: true });
  await holdUploads(page);
  await page.pick([note('a.txt', 600_000), note('b.txt'), note('c.txt')]);
  await page.evaluate(() => window.uploads[0].onProgress(0.4));
  await page.locator('progress[value="0.4"]').waitFor();
  await page.press('Send');
  await page.locator('[part~=message]').getByText('Wait until the upload has finished.').waitFor();
  await page.press('Help');

  await page.press('Cancel b.txt');
  assert.equal(await page.evaluate(() => window.uploads[1].signal.aborted), true);
  await page.evaluate(() => {
    window.uploads[0].resolve('s3://a');
    window.uploads[1].resolve('s3://b');
    window.uploads[2].reject(new Error('Bucket is full'));
  });
  await page.press('Retry c.txt');
  await page.evaluate(() => window.uploads[3].resolve('s3://c'));
  await page.getByRole('button', { name: 'Remove c.txt' }).waitFor();
  await page.press('Send');
  assert.deepEqual(await page.sent(), [
    ['help', undefined],
    ['send', ['s3://a', 's3://c']],
  ]);
  assert.deepEqual(
    (await page.seen('error')).map(({ code, message }) => [code, message]),
    [['UPLOAD_FAILED', 'Bucket is full']],
  );

  await page.pick(note('d.txt'));
  await page.push(remove());
  await until(() => page.evaluate(() => window.uploads[4].signal.aborted));
});

test("upload-url gets a form post, through the page's fetch if it has one", async (t) => {
  const received = [];
  const routes = (app) =>
    app.post('/files', express.raw({ type: '*/*' }), async ({ body, headers }, response) => {
      const file = (await new Response(body, { headers }).formData()).get('file');
      received.push([file.name, await file.text(), headers.authorization]);
      if (file.name === 'cut.txt') response.destroy();
      else response.status(file.size > 2 ? 413 : 201).json({ fileId: `store://${file.name}` });
    });
  const page = await openForm(t, { multiple: true }, 'upload-url="/files"', { routes });
  await page.pick([note('a.txt'), note('big.txt', 3), note('cut.txt')]);
  for (const words of ['2 bytes', 'This file is too large.', 'This file could not be added.'])
    await page.getByRole('listitem').getByText(words).waitFor();
  await page.$eval('a2ui-surface', (surface) => {
    surface.fetch = (url, init) => fetch(url, { ...init, headers: { Authorization: 'Bearer t' } });
  });
  await page.pick(note('b.txt'));
  await page.getByRole('button', { name: 'Remove b.txt' }).waitFor();
  await page.press('Send');
  assert.deepEqual(await page.sent(), [['send', ['store://a.txt', 'store://b.txt']]]);
  assert.deepEqual(received.at(-1), ['b.txt', 'xx', 'Bearer t']);
});
