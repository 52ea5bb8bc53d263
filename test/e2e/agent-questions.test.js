import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import express from 'express';
import { sse, stream } from '../support/agents/plain.js';
import { open, TAG, until } from '../support/browser.js';

const BOOKING = {
  type: 'object',
  required: ['email', 'seats', 'stroke'],
  properties: {
    email: { type: 'string', format: 'email', description: 'Where the ticket goes' },
    seats: { type: 'integer', minimum: 1, maximum: 4 },
    stroke: {
      oneOf: [
        { const: 'c', title: 'Crawl' },
        { const: 'b', title: 'Back' },
      ],
    },
    extras: { type: 'array', items: { enum: ['towel', 'cap'] } },
    day: { type: 'string', format: 'date', default: '2027-03-01' },
    note: { anyOf: [{ type: 'string', minLength: 3 }, { type: 'null' }], default: null },
    tip: { type: 'number' },
    member: { type: 'boolean' },
  },
};

/** A chat whose agent answers the first request with `events`, and finishes every AG-UI run after it. */
async function chat(t, protocol, events, options) {
  const inputs = [];
  const routes = (app) =>
    app
      .get(/agent-card/, (_, response) => response.json({ url: '/agent' }))
      .post('/agent', express.json(), ({ body }, response) => {
        const answer = inputs.push(body) === 1 ? events : { type: 'RUN_FINISHED' };
        stream(response).end(sse(answer));
      });
  const body = `<a2ui-chat protocol="${protocol}" transport="/agent" prompt="Hi" persist="tab"></a2ui-chat>`;
  return Object.assign(await open(t, body, { head: TAG, routes, ...options }), { inputs });
}

const asking = (interrupt) => ({ type: 'RUN_FINISHED', outcome: { interrupts: [{ id: 'i', ...interrupt }] } });

test('a form checks its fields, sends typed values, and then shows them', async (t) => {
  const page = await chat(t, 'ag-ui', asking({ message: 'Who swims?', responseSchema: BOOKING }));
  const submit = page.getByRole('button', { name: 'Submit' });
  await page.getByLabel('Email').fill('ada@example.com');
  await page.getByLabel('Crawl').check();
  await page.getByLabel('cap').check();
  for (const seats of ['', '9', '1.5']) {
    await page.getByLabel('Seats').fill(seats);
    await until(() => submit.isDisabled());
  }
  await page.getByLabel('Seats').fill('2');
  await submit.click();
  await until(() => page.inputs[1]);
  const payload = {
    email: 'ada@example.com',
    seats: 2,
    stroke: 'c',
    extras: ['cap'],
    day: '2027-03-01',
    member: false,
  };
  assert.deepEqual(page.inputs[1].resume, [{ interruptId: 'i', status: 'resolved', payload }]);
  await page.getByText('Stroke: Crawl').waitFor();
  assert.deepEqual([await submit.count(), await page.seen('error')], [0, []]);
});

test("an approval is in the page's language, and its words stay plain text", async (t) => {
  const message = 'Delete *all* of [a](https://a.example) <b>_x_</b>?';
  const page = await chat(t, 'ag-ui', asking({ message }), { lang: 'de' });
  await page.getByText(message).waitFor();
  await page.getByRole('button', { name: 'Zustimmen' }).dblclick();
  await page.getByText('Zugestimmt').waitFor();
  await until(() => page.inputs[1]);
  assert.deepEqual(
    page.inputs.slice(1).map(({ resume }) => resume[0].payload),
    [{ approved: true }],
  );
});

test("an agent's picture shows, and its document can be saved", async (t) => {
  const parts = [
    { file: { name: 'Map', mimeType: 'image/gif', bytes: 'R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=' } },
    { file: { name: 'my_bill.csv', bytes: btoa('a,b') } },
  ];
  const page = await chat(t, 'a2a', { result: { role: 'agent', messageId: 'm', parts } });
  await page.getByRole('img', { name: 'Map' }).waitFor();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('log').getByText('my_bill.csv').click(),
  ]);
  assert.deepEqual(
    [download.suggestedFilename(), await text(await download.createReadStream())],
    ['my_bill.csv', 'a,b'],
  );

  // Its content is never stored, so a later page has no link to give.
  await page.reload();
  await page.getByRole('log').getByText('my_bill.csv').waitFor();
  assert.deepEqual([await page.getByRole('link').count(), page.inputs.length], [0, 1]);
});

test('a list that is to be approved reads as words, unless its items have commas', async (t) => {
  const raw = { question: 'Refund these?', items: ['coat', 'hat'], to: ['Byron, Ada'] };
  const page = await chat(t, 'ag-ui', asking({ metadata: { langgraph: { raw } } }));
  await page.getByRole('log').getByText('Items: coat, hat').waitFor();
  await page.getByRole('log').getByText('To: ["Byron, Ada"]').waitFor();
});
