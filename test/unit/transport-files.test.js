import assert from 'node:assert/strict';
import { test } from 'node:test';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import express from 'express';
import { createHandler } from '../../src/agent/index.js';
import { toNodeListener } from '../../src/agent/node.js';
import { a2aHandler } from '../../src/agent/protocols/a2a.js';
import { action, connect } from '../support/agents/link.js';
import { serve } from '../support/browser.js';

const facts = { fileName: 'a.png', fileSize: 3, mimeType: 'image/png' };
const INLINE = { fileId: 'inline://1', ...facts, inlineData: 'data:image/png;base64,YWJj' };
const UPLOADED = { fileId: 's3://b', fileName: 'b.pdf', fileSize: 9, mimeType: 'application/pdf' };

for (const version of ['1.0', '0.3']) {
  test(`A2A ${version} carries files as parts that the official SDK reads, and never in an action`, async (t) => {
    const [turns, posts] = [[], []];
    const handler = createHandler((turn) => (turns.push(turn), []), { anyAction: true });
    t.after(() => handler.close());
    const { origin } = await serve(t, (app) => {
      app.use(express.json(), ({ body }, _, next) => (posts.push(body?.params?.message), next()));
      app.use(toNodeListener(a2aHandler(handler, { protocolVersions: [version] })));
    });
    const client = connect(t, { url: origin, protocol: 'a2a' });
    await client.send({ text: '', files: [INLINE, UPLOADED] });
    await client.send(action('claim', { receipts: [UPLOADED, INLINE] }));
    assert.deepEqual(
      turns.map(({ files }) => files),
      [
        [INLINE, UPLOADED],
        [UPLOADED, INLINE],
      ],
    );
    const { parts } = posts.at(-1);
    assert.deepEqual([parts.length, parts[0].data.action.context.receipts[1]], [2, { fileId: 'inline://1', ...facts }]);
  });
}

test('AG-UI carries files as content that fits its schema, again in later runs, and stores none', async (t) => {
  const runs = [];
  const { origin } = await serve(t, (app) =>
    app.post('/', express.json({ limit: '20mb' }), ({ body }, response) => {
      const { threadId, runId, messages } = RunAgentInputSchema.parse(body);
      runs.push(messages.map(({ content }) => content));
      const events = [
        { type: 'RUN_STARTED', threadId, runId },
        { type: 'MESSAGES_SNAPSHOT', messages },
        { type: 'RUN_FINISHED', threadId, runId },
      ];
      response.type('text/event-stream').send(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
    }),
  );
  const client = connect(t, { url: origin, protocol: 'ag-ui' }, {}, { kept: true });
  await client.send({ text: 'Look', files: [INLINE, UPLOADED] });
  await client.send({ text: 'And?' });
  assert.deepEqual(
    runs[0][0].map(({ type, text, source }) => [type, text ?? source.value]),
    [
      ['text', 'Look'],
      ['image', 'YWJj'],
      ['document', 's3://b'],
    ],
  );
  assert.deepEqual(runs[1], [runs[0][0], 'And?']);
  assert.match(JSON.stringify(client.saved), /a\.png/);
  assert.doesNotMatch(JSON.stringify(client.saved), /YWJj/);

  await client.send({ text: 'A large one', files: [{ ...INLINE, fileSize: 5_000_000 }] });
  assert.equal(runs[2][0], 'Look\n[Attached: a.png]\n[Attached: b.pdf]');
});
