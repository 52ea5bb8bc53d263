import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connect } from '../support/agents/link.js';
import { answerTo, question } from '../support/agents/questions.js';
import { startPython } from './support/servers.js';
import { converse, visit } from './support/visitor.js';

test('FastMCP', async (t) => {
  const visitor = await visit(t, 'protocol="mcp" tool="chat"', async (origin) => {
    const agent = await startPython(t, 'fastmcp_app', origin);
    return { ...agent, url: `${agent.url}mcp` };
  });
  const { page } = visitor;
  await visitor.sees('You said Welcome.');
  await converse(t, visitor);

  await t.test('the first tool is not called again after a reload', () => visitor.sees('You said Welcome.'));

  await t.test('an elicitation is a form', async () => {
    await visitor.hears('Cancel it', 'Cancel booking 4?');
    await page.getByLabel('Name').fill('Ada');
    await page.getByLabel('Lengths').fill('12');
    await page.getByLabel('back').check();
    await visitor.press('Submit');
    await visitor.sees("Cancelled for Swimmer(name='Ada', lengths=12, stroke='back', towel=False).");
    await visitor.type('Cancel it');
    await visitor.press('Decline');
    await visitor.sees('The answer was decline.');
  });

  await t.test('a tool that asks as 2026-07-28 does, with an argument in a header', async (t) => {
    const client = connect(t, {
      url: visitor.agent.url,
      protocol: 'mcp',
      tool: 'guarded',
      arguments: '{"site":"Köln"}',
    });
    await client.reaches('open');
    await client.send(answerTo(question(client), 'accept', 'Ada'));
    assert.deepEqual(client.said(), ['Welcome Ada at Köln.']);
  });
});
