import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hoursAgent } from '../../demo/hours/agent.js';
import { serveModel } from '../support/agents/model.js';
import { BASIC_09 } from '../support/messages.js';

function talk(agent, conversationId = 'c', capabilities = {}) {
  return async (message) => {
    const turn = { conversationId, capabilities, dataModels: {}, signal: new AbortController().signal };
    const result = { text: '', messages: [] };
    for await (const output of agent({ ...turn, message: typeof message === 'string' ? { text: message } : message })) {
      if (typeof output === 'string') result.text += output;
      else result.messages.push(output);
    }
    return { ...result, types: result.messages.map((message) => Object.keys(message)[1]) };
  };
}

const WEEK = 'Here it is.\n<a2ui>\nsurface("week")\nroot = Timesheet()\n</a2ui>';
const FAULTY = '<a2ui>\nsurface("project")\nroot = ProjectDetails("Acme")\n</a2ui>';

test('scripted: logging hours sends only data, and each conversation has its own week', async () => {
  const agent = hoursAgent({});
  const say = talk(agent);
  await say({});
  const { messages, types } = await say('Log 2.5 hours on Fabrikam on Thu');
  assert.deepEqual(types, ['updateDataModel']);
  assert.deepEqual(messages[0].updateDataModel.value[1].hours, [3, 2, 4, 2.5, 0]);
  assert.deepEqual(
    (await talk(agent, 'other')({})).messages[0].createSurface.dataModel.entries[1].hours,
    [3, 2, 4, 0, 0],
  );
  for (const [text, answer] of [
    ['log 3 hours on Friday', /Which project/],
    ['log 3 hours on Contoso on Sunday', /Which day/],
    ['log -3 hours on Contoso on Monday', /above zero/],
    ['log 20 hours on Contoso on Monday', /more than 24/],
    ['log 1h 30 on Contoso on Monday', /one number/],
    ["don't approve", /Try/],
  ]) {
    const reply = await say(text);
    assert.match(reply.text, answer);
    assert.deepEqual(reply.types, []);
  }
  await say('approve');
  assert.match((await say('log 1 hour on Contoso on Friday')).text, /no longer change/);
});

test('scripted: a v0.9 client gets the screens in basic components', async () => {
  const say = talk(hoursAgent({}), 'c', { 'v0.9.1': { supportedCatalogIds: [BASIC_09] } });
  for (const text of ['week', 'budgets', 'contoso']) {
    const { messages } = await say(text);
    assert.deepEqual(
      messages.map(({ version }) => version),
      Array(3).fill('v0.9.1'),
    );
    assert.doesNotMatch(JSON.stringify(messages), /WeekGrid|BudgetCard|StatusPill|@/);
  }
});

test('live: the model calls tools, and the server supplies the figures', async (t) => {
  const { env, requests } = await serveModel(t, [
    ['get_week', {}],
    WEEK,
    ['add_hours', { project: 'Contoso migration', day: 'Friday', hours: '3' }],
    ['add_hours', { project: 'Contoso migration', day: 'Friday', hours: 3 }],
    'Logged.',
    ['approve_week', {}],
    ['get_project_budgets', {}],
    'Approved.',
  ]);
  const say = talk(hoursAgent(env));
  const shown = await say('My week, please');
  assert.deepEqual([shown.text, shown.messages[0].createSurface.components[0].component], ['Here it is.', 'WeekGrid']);
  const [{ model, authorization, tools, messages }] = requests;
  assert.deepEqual([model, authorization], ['test-model', 'Bearer test-key']);
  assert.deepEqual(
    tools.map((tool) => tool.function.name),
    ['get_week', 'add_hours', 'approve_week', 'get_project_budgets'],
  );
  assert.match(messages[0].content, /^Timesheet\(\)/m);

  const logged = await say('Three more on Friday');
  assert.match(requests[3].messages.at(-1).content, /"error"/);
  assert.deepEqual([logged.types, logged.messages[0].updateDataModel.value[0].hours[4]], [['updateDataModel'], 3]);
  const approved = await say({ version: '1.0', action: { name: 'approve_week', context: { week: '2026-W46' } } });
  assert.deepEqual(approved.messages[0].updateDataModel, { surfaceId: 'week', path: '/approved', value: true });
  assert.equal(JSON.parse(requests.at(-1).messages.at(-1).content)[0].hoursUsed, 139.5);
});

test('live: a faulty block gets one retry, with the error', async (t) => {
  const { env, requests } = await serveModel(t, [FAULTY, WEEK, FAULTY, FAULTY]);
  const say = talk(hoursAgent(env));
  assert.deepEqual((await say('Acme')).types, ['createSurface']);
  assert.match(requests[1].messages.at(-1).content, /Line 3: ProjectDetails.project must be one of: Contoso migration/);
  const given = await say('Acme again');
  assert.deepEqual([given.types, requests.length], [[], 4]);
  assert.match(given.text, /^Sorry/);
});
