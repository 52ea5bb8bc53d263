import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { serveModel } from '../support/agents/model.js';
import { newPage, until } from '../support/browser.js';
import { codeBlocks, printedFiles } from '../support/docs.js';
import { block } from '../support/express.js';
import { startServer } from '../support/kit.js';
import { run, TARBALL, temporaryFolder } from './support/project.js';

const BLOCKS = codeBlocks('getting-started');
const FILES = printedFiles('getting-started');
const BOOKING = { name: 'Ada', date: '2030-05-17', guests: 4 };

/** Saves the files that the page prints under these headings. */
function follow(folder, ...headings) {
  for (const { heading, language, file, code } of BLOCKS)
    if (headings.includes(heading) && language !== 'sh') writeFileSync(`${folder}/${file}`, code);
}

/** Starts the server by the page's command, with `.env` naming a model that gives `replies`, and opens its address. */
async function start(t, folder, replies) {
  const { env, requests } = await serveModel(t, replies);
  const settings = FILES['.env'].replace(/^(\w+)=.*/gm, (_, name) => `${name}=${env[name]}`);
  writeFileSync(`${folder}/.env`, settings);
  const [, ...args] = FILES['start.sh'].trim().split(' ');
  const { origin, lines } = await startServer(t, args, {}, folder);
  const page = await newPage(t);
  await page.goto(origin);
  return { page, requests, lines };
}

async function say(page, text) {
  await page.getByRole('textbox', { name: 'Message' }).fill(text);
  await page.keyboard.press('Enter');
}

const press = (page, name) => page.getByRole('button', { name }).click();
const shows = (page, text) => page.locator('[part~=transcript]').getByText(text).first().waitFor();

test('the getting-started page, followed from an empty folder', async (t) => {
  const folder = temporaryFolder(t);
  const install = FILES['install.sh'].replace(/\/path\/\S+/, '"$TARBALL"');
  await run(folder, ['sh', '-ec', install], { TARBALL, npm_config_audit: 'false', npm_config_prefer_offline: 'true' });

  await t.test('gives a chat with cards, which outlives a reload', async (t) => {
    follow(folder, 'A chat');
    const card = block('root = Button(Text("Sorbet"), _, Event("pick", {dessert: "sorbet"}))');
    const { page, requests } = await start(t, folder, [`Here you are.${card}`, 'A fine choice.']);
    await say(page, 'Which desserts are there?');
    await press(page, 'Sorbet');
    await shows(page, 'A fine choice.');
    await page.reload();
    await shows(page, 'A fine choice.');
    assert.equal(requests[0].authorization, 'Bearer test-key');
    assert.deepEqual([page.errors, page.blocked, await page.seen('error')], [[], [], []]);
  });

  await t.test('books a table through the form and the tool', async (t) => {
    follow(folder, 'A tool', 'A form', 'All together');
    const replies = [block('root = BookingForm(4)'), ['book_table', BOOKING], 'You have booking 1.'];
    const { page, requests, lines } = await start(t, folder, replies);
    await shows(page, 'Would you like a table?');
    await say(page, 'A table for four, please');

    // The inputs are fetched on demand, and move the button as they come.
    for (const label of ['Your name', 'Date', 'Guests']) await page.getByLabel(label).waitFor();
    await press(page, 'Ask for a table');
    await page.locator('input[aria-invalid=true]').first().waitFor();
    assert.deepEqual(await page.seen('action'), []);

    await page.getByLabel('Your name').fill(BOOKING.name);
    await page.getByLabel('Date').fill(BOOKING.date);
    await press(page, 'Ask for a table');
    await page.getByRole('button', { name: 'Approve' }).waitFor();
    assert.ok(requests[1].messages.at(-1).content.includes(JSON.stringify(BOOKING)));
    assert.deepEqual(lines, []);

    await press(page, 'Approve');
    await shows(page, 'You have booking 1.');
    await until(() => lines.length);
    assert.deepEqual(lines, [`Booked: ${JSON.stringify(BOOKING)}`]);
    assert.deepEqual([page.errors, page.blocked, await page.seen('error')], [[], [], []]);
  });
});
