import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hoursAgent } from '../../demo/hours/agent.js';
import { serveModel } from '../support/agents/model.js';
import { talkTo } from '../support/kit/talk.js';
import { BASIC_09 } from '../support/messages.js';

const UNCHANGED = /Not approved.*Total +8 +8 +8 +7 +0 +31/s;
const FAULTY = '<a2ui>\nsurface("week")\nroot = Column([grid])\ngrid = ProjectDetails("Acme")\n</a2ui>';

test('scripted: hours go on and come off, and each conversation has its own week', async (t) => {
  const agent = hoursAgent({});
  const ui = await talkTo(t, agent);
  assert.match(await ui.say('Log 2,5 hours on Fabrikam on Thu.'), /^Logged 2.5 hours on Fabrikam app for Thursday/);
  assert.match(ui.screen, /Fabrikam app +3 +2 +4 +2.5 +0/);
  assert.match((await talkTo(t, agent)).screen, UNCHANGED);
  await ui.say('Could you take 2.5h off Fabrikam on Thursday?');
  assert.match(ui.screen, UNCHANGED);
});

test('scripted: it asks when it is unsure, and changes nothing', async (t) => {
  const ui = await talkTo(t, hoursAgent({}));
  for (const [text, answer] of [
    ['log 3 hours on Friday', /Which project/],
    ['log 3 hours on Contoso', /Which day/],
    ['log -3 hours on Contoso on Monday', /above zero/],
    ['log 20 hours on Contoso on Monday', /more than 24/],
    ['remove 5 hours from Contoso on Monday', /only 4 hours/],
    ...[
      'log 2 and a half hours on Contoso on Friday',
      'log 1 day on Contoso on Friday',
      'undo log 3 hours on Contoso on Friday',
      'log 1h 30 on Contoso on Monday',
      'log 1,000 hours on Contoso on Monday',
      'log 1/2 hour on Contoso on Monday',
      'log 3 hours on Contoso on Sunday',
      'log 3 hours on Contoso last Friday',
      'log 3 hours on Contoso and Fabrikam on Friday',
      "don't log 3 hours on Contoso on Friday",
      'I worked 3 hours on Contoso on Friday?',
    ].map((text) => [text, /not sure/]),
  ]) {
    assert.match(await ui.say(text), answer, text);
    assert.match(ui.screen, UNCHANGED, text);
  }
});

test('scripted: only a click approves', async (t) => {
  const ui = await talkTo(t, hoursAgent({}));
  for (const text of ['Should I approve the week?', "I won't approve this week", 'Approve the week']) {
    assert.match(await ui.say(text), /press Approve week/);
    assert.match(ui.screen, UNCHANGED);
  }
  await ui.click('Approve week');
  assert.match(ui.screen, /\(Approved\)/);
  assert.match(await ui.say('log 1 hour on Contoso on Friday'), /no longer change/);
});

test('scripted: a client with only the basic catalog gets the screens in that', async (t) => {
  const ui = await talkTo(t, hoursAgent({}), { catalogs: [] });
  await ui.say('budgets');
  await ui.click('Contoso migration');
  await ui.say('add 1 hour to Contoso on Friday');
  assert.match(ui.screen, /Contoso migration +19.5.*Fri.1.*Used: 137.5 of 200 hours/s);
});

test('scripted: a v0.9 client gets its own version', async () => {
  const turn = { state: {}, capabilities: { 'v0.9.1': { supportedCatalogIds: [BASIC_09] } } };
  for (const text of ['week', 'budgets', 'contoso']) {
    const versions = [];
    for await (const { version } of hoursAgent({})({ ...turn, message: { text } })) if (version) versions.push(version);
    assert.deepEqual(versions, Array(3).fill('v0.9.1'));
  }
});

test('live: the model calls tools, and the server keeps the figures up to date', async (t) => {
  const entry = { project: 'Contoso migration', day: 'Friday', hours: 3 };
  const { env, requests } = await serveModel(t, [
    ['add_hours', { ...entry, hours: '3' }],
    ['add_hours', entry],
    'Logged.',
    ['remove_hours', entry],
    'Undone.',
  ]);
  const ui = await talkTo(t, hoursAgent(env));
  assert.deepEqual([ui.reply, requests.length], ["Here's your timesheet.", 0]);
  assert.equal(await ui.say('Three more on Friday'), 'Logged.');
  assert.match(ui.screen, /Total +8 +8 +8 +7 +3 +34/);
  const [{ model, authorization, messages }] = requests;
  assert.deepEqual([model, authorization], ['test-model', 'Bearer test-key']);
  assert.match(messages[0].content, /^Timesheet\(\)/m);
  await ui.say('Undo that');
  assert.match(ui.screen, UNCHANGED);
});

test('live: the model can ask for approval, but only a click gives it', async (t) => {
  const { env, requests } = await serveModel(t, [['approve_week', {}], 'Done.']);
  const ui = await talkTo(t, hoursAgent(env));
  await ui.say('Should I approve the week?');
  assert.match(ui.screen, UNCHANGED);
  await ui.click('Approve');
  assert.match(ui.screen, /\(Approved\)/);

  const other = await talkTo(t, hoursAgent(env));
  assert.deepEqual([await other.click('Approve week'), requests.length], ['The week is approved.', 2]);
  assert.match(other.screen, /\(Approved\)/);
});

test('live: two bad blocks leave the timesheet', async (t) => {
  const { env, requests } = await serveModel(t, [FAULTY, FAULTY]);
  const ui = await talkTo(t, hoursAgent(env));
  assert.match(await ui.say('Acme'), /^Sorry/);
  assert.match(requests[1].messages.at(-1).content, /Line 4: ProjectDetails.project must be one of: Contoso migration/);
  assert.match(ui.screen, UNCHANGED);
});
