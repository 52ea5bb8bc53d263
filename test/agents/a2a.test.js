import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connect } from '../support/agents/link.js';
import { until } from '../support/browser.js';
import { startPython } from './support/servers.js';
import { approve, converse, visit } from './support/visitor.js';

const visitApp = (t, module, options) =>
  visit(t, 'protocol="a2a"', (origin) => startPython(t, module, origin, options));

test('ADK on a2a-sdk 1.x, with A2UI in its text', async (t) => {
  const visitor = await visitApp(t, 'adk_app', { a2a1: true });
  await converse(t, visitor);
  await approve(t, visitor, 'Lane number');
});

test("ADK on a2a-sdk 0.3, with the A2UI SDK's toolset", async (t) => {
  await converse(t, await visitApp(t, 'adk_toolset_app'));
});

test('the A2UI SDK, on A2UI 1.0', async (t) => {
  await converse(t, await visitApp(t, 'a2ui_app'), { showsTools: false });
});

for (const a2a1 of [false, true]) {
  test(`a2a-sdk ${a2a1 ? '1.x' : '0.3'}: files, refusals, signing in and crashes`, async (t) => {
    const { url } = await startPython(t, 'a2a_tasks', '', { a2a1 });
    const options = { url, protocol: 'a2a' };
    const client = connect(t, options);
    await client.send({ text: 'File' });
    await client.send({ text: 'Reject' });
    await client.send({ text: 'Private' });
    await fetch(`${url}signed-in`);
    await until(() => client.said().length === 5);
    assert.deepEqual(client.said(), [
      'Your receipt.',
      '[receipt\\.pdf](<https://files.example/1.pdf>)',
      'I only do swimming.',
      'Sign in at https://id.example/start first.',
      'You have swum 40 lengths.',
    ]);

    const impatient = connect(t, options, { silentTask: 300 });
    for (const text of ['Crash', 'Vanish']) await assert.rejects(impatient.send({ text }), { kind: 'agent' });
  });
}
