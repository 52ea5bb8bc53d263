import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startCopilotKit, startPython } from './support/servers.js';
import { approve, converse, visit } from './support/visitor.js';

const visitAgent = (t, start) => visit(t, 'protocol="ag-ui"', start);

test('Pydantic AI', async (t) => {
  const visitor = await visitAgent(t, (origin) => startPython(t, 'pydantic_app', origin));
  await converse(t, visitor);
  assert.ok(visitor.agent.events.includes('3 signed thoughts'), 'the model gets its reasoning back');
  await approve(t, visitor, 'Lane number');
});

test('LangGraph', async (t) => {
  const visitor = await visitAgent(t, (origin) => startPython(t, 'langgraph_app', origin));
  await converse(t, visitor, { stopsTools: false });
  await approve(t, visitor, 'Cancel booking 4?');
});

test('CopilotKit', async (t) => {
  const visitor = await visitAgent(t, (origin) => startCopilotKit(t, origin));
  await converse(t, visitor);
  assert.ok(visitor.agent.events.includes('knows the components'));

  await t.test('a run that a reload left going does not block the next', async () => {
    visitor.agent.events.length = 0;
    await visitor.type('Slowly');
    await visitor.logged('started');
    await visitor.page.locator('[part~=activity]').waitFor();
    await visitor.page.reload();
    await visitor.hears('afresh', 'You said afresh.');
  });
});
