import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startKit, Visitor } from '../support/kit/visitor.js';
import { button, create, event } from '../support/messages.js';

const inline = (fileName, content) => ({
  fileId: `inline://${fileName}`,
  fileName,
  fileSize: content.length,
  mimeType: 'text/plain',
  inlineData: `data:text/plain;base64,${btoa(content)}`,
});
const described = ({ inlineData, ...facts }) => facts;

async function start(t, limits, scheme) {
  const turns = [];
  function* agent(turn) {
    if (turn.messageId === 'opening') yield create(button('root', 'Send', event('send')));
    else turns.push(turn);
  }
  const site = await startKit(t, agent, { limits });
  const visitor = await Visitor.join(t, site, { scheme });
  await visitor.sees('[s]');
  return { site, turns, visitor };
}

for (const scheme of ['http', 'ws']) {
  test(`over ${scheme}, files larger than bodyBytes reach their turn, and only their names stay`, async (t) => {
    const { site, turns, visitor } = await start(t, { bodyBytes: 2000 }, scheme);
    const files = [inline('a.txt', 'x'.repeat(9000)), inline('empty.txt', '')];
    await visitor.send({ text: '', files }, 'one');
    await visitor.ending('one');
    await visitor.ask('And now?');
    assert.deepEqual(
      turns.map((turn) => turn.files),
      [files, []],
    );
    assert.deepEqual(turns[0].message.files, files.map(described));

    const returning = await Visitor.join(t, site, { scheme });
    await returning.sees('> And now?');
    assert.deepEqual([...returning.history.transcript].find((row) => row.said).said.attachments, files.map(described));
    assert.doesNotMatch(JSON.stringify([visitor.frames, returning.frames]), /base64/);
  });
}

test("an action's files are listed once, and its context has no content", async (t) => {
  const { turns, visitor } = await start(t);
  const file = inline('a.txt', 'abcd');
  const context = { receipts: [file], first: file };
  const action = { name: 'send', surfaceId: 's', sourceComponentId: 'root', timestamp: new Date().toJSON(), context };
  await visitor.send({ version: '1.0', action }, 'one');
  await visitor.ending('one');
  assert.deepEqual([turns[0].files, turns[0].message.action.context.first], [[file], described(file)]);
});

test('files that are too large, or not what they say, never reach the agent', async (t) => {
  const { turns, visitor } = await start(t, { bodyBytes: 2000, fileBytes: 3000 });
  const sized = (name, size) => inline(name, 'x'.repeat(size));
  for (const [message, status] of [
    [{ files: [sized('a', 1501), sized('b', 1500)] }, 413],
    [{ files: [sized('a', 50_000)] }, 413],
    [{ text: 'x'.repeat(2500) }, 413],
    [{ files: [{ ...sized('a', 30), fileSize: 1 }] }, 400],
    [{ files: [{ ...sized('a', 3), inlineData: 'https://files.example/a,eHh4' }] }, 400],
    [{ files: [{ fileName: 'a' }] }, 400],
    [{ files: 'a' }, 400],
  ])
    assert.equal(await visitor.send({ text: '', ...message }), status, JSON.stringify(message).slice(0, 80));
  assert.deepEqual(turns, []);
  assert.equal(await visitor.send({ text: '', files: [sized('a', 1500), sized('b', 1500)] }), 202);
});
