import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tool } from 'ai';
import { z } from 'zod';
import { MODEL_WORDS, modelAgent } from '../../src/agent/ai/index.js';
import { serveModel } from '../support/agents/model.js';
import { block } from '../support/express.js';
import { talkTo } from '../support/kit/talk.js';
import { BASIC } from '../support/messages.js';

/** `outputs` holds all that the agent has yielded. Each turn has a new agent, so only the store remembers. */
async function start(t, replies, options) {
  const { model, requests } = await serveModel(t, replies);
  const outputs = [];
  const ui = await talkTo(t, async function* (turn) {
    const agent = modelAgent({ model, settings: { maxRetries: 0 }, ...options });
    for await (const output of agent({ ...turn, message: options?.instead?.(turn.message) ?? turn.message })) {
      outputs.push(output);
      yield output;
    }
  });
  const heard = () => requests.at(-1).messages.slice(1);
  return { ui, requests, outputs, heard };
}

const FORM = block(
  'surface("f")',
  'root = Column([TextField("Name", $/name), go])',
  'go = Button(Text("Go"), _, Event("go", {name: $/name}))',
);
const clock = tool({ title: 'Reading the clock', inputSchema: z.object({}), execute: () => 'noon' });

test('it keeps its history and its surfaces, and tells the model of actions', async (t) => {
  const update = block('surface("f", update=true)', 'go = Text("Thanks")');
  const { ui, heard, requests } = await start(t, [`Your name?${FORM}`, `Hello.${update}`], {
    instructions: 'Be kind.',
    greeting: 'Welcome!',
  });
  assert.deepEqual([ui.reply, requests.length], ['Welcome!', 0]);
  assert.equal(await ui.say('Hi'), 'Your name?');
  await ui.fill('Name', 'Ada');
  assert.equal(await ui.click('Go'), 'Hello.');
  assert.equal(ui.screen, 'Name: Ada\nThanks');
  assert.match(requests[0].messages[0].content, /^Be kind\.\n\nYou can show UI/);
  assert.deepEqual(
    heard()
      .map(({ content }) => content)
      .slice(1),
    ['Welcome!', 'Hi', `Your name?${FORM}`, '[Event "go" on surface "f": {"name":"Ada"}]'],
  );
});

test('it says when a tool is running and when a card is coming', async (t) => {
  const { ui, outputs, heard } = await start(t, [['clock', {}], FORM], { tools: { clock } });
  await ui.say('Time?');
  assert.deepEqual(
    outputs.flatMap(({ activity }) => (activity ? `${activity.kind} ${activity.done ? 'done' : activity.label}` : [])),
    ['tool Reading the clock', 'tool done', 'card undefined', 'card done'],
  );
  assert.equal(heard().at(-1).content, 'noon');
});

test('a faulty block is tried again without repeating its words', async (t) => {
  const faulty = `Here it is.${FORM.replace('Button', 'Buton')}`;
  const { ui, heard, requests } = await start(t, [
    faulty,
    `Sorry! Here it is.${FORM}`,
    faulty,
    faulty,
    faulty,
    'I give up.',
  ]);
  assert.deepEqual([await ui.say('Form'), ui.screen], ['Here it is.', 'Name: ____\nGo']);
  assert.match(heard().at(-1).content, /Line 4: There is no "Buton"/);
  for (const count of [4, 6]) {
    assert.equal(await ui.say('Again'), `Here it is.\n\n${MODEL_WORDS.unfinished}`);
    assert.deepEqual([ui.screen, requests.length], ['Name: ____\nGo', count]);
  }
});

test('the model hears of a renderer error, and answers only the first', async (t) => {
  const error = { version: '1.0', error: { code: 'DATA_ERROR', surfaceId: 'f', message: 'No such path' } };
  const instead = ({ text }) => (text === 'error' ? error : undefined);
  const { ui, heard, requests } = await start(t, [FORM, `Oops.${FORM.replace('Name', 'Mended')}`, 'Fine.'], {
    instead,
  });
  await ui.say('Form');
  for (let count = 0; count < 9; count++) assert.equal(await ui.say('error'), '');
  assert.deepEqual([requests.length, ui.screen], [2, 'Mended: ____\nGo']);
  await ui.say('And now?');
  assert.equal(heard().filter(({ content }) => content.includes('No such path')).length, 5);
});

test('A2UI written as JSON is drawn as it streams, and other JSON stays text', async (t) => {
  const create = (surfaceId, text) =>
    JSON.stringify({
      version: '1.0',
      createSurface: { surfaceId, catalogId: BASIC, components: [{ id: 'root', component: 'Text', text }] },
    });
  const code = 'Use:\n```json\n{"retries": 2}\n```';
  const { ui, heard } = await start(t, [
    async (model) => {
      model.say(`One.\n<a2ui-json>[${create('a', 'First')},`);
      await ui.waitFor('First');
      model.say(`${create('b', 'Second')}]</a2ui-json>\n\`\`\`json\n${create('c', 'Third')}\n\`\`\``);
      model.end();
    },
    code,
    `<a2ui-json>${create('d', 5)}</a2ui-json>`,
    block('surface("a")', 'root = Text("Replaced")'),
  ]);
  assert.deepEqual([(await ui.say('JSON')).trim(), ui.screen], ['One.', 'First\n\nSecond\n\nThird']);
  assert.equal(await ui.say('Code'), code);
  await ui.say('Bad');
  assert.match(heard().at(-1).content, /Text.text must be a string/);
  assert.equal(ui.screen, 'Second\n\nThird\n\nReplaced');
});

test('a call of a function is refused at once', async (t) => {
  const callAgentFunction = { surfaceId: 'f', functionCallId: 'c1', callFunction: { '@call': 'quote' } };
  const { ui, outputs } = await start(t, [], { instead: ({ text }) => text && { version: '1.0', callAgentFunction } });
  await ui.say('Call');
  const [{ agentFunctionResponse: answer }] = outputs;
  assert.deepEqual([answer.functionCallId, answer.error.code], ['c1', 'INVALID_FUNCTION_CALL']);
});

test('attachments reach the model once, and only their names are kept', async (t) => {
  const file = (fileName, mimeType) => ({
    fileId: `inline://${fileName}`,
    fileName,
    mimeType,
    fileSize: 3,
    inlineData: `data:${mimeType};base64,AAEC`,
  });
  const { ui, heard } = await start(t, ['Seen.', 'Yes.']);
  await ui.say('Look', [file('a.png', 'image/png'), file('b.zip', 'application/zip')]);
  const [text, ...parts] = heard()[0].content;
  assert.match(text.text, /^Look\n.*a\.png.*\n.*b\.zip/);
  assert.deepEqual(parts, [{ type: 'image_url', image_url: { url: 'data:image/png;base64,AAEC' } }]);
  await ui.say('Sure?');
  assert.deepEqual([/a\.png/.test(JSON.stringify(heard())), /AAEC/.test(JSON.stringify(heard()))], [true, false]);
});

test('a refusal, a filter, an empty answer and one cut short each end in plain words', async (t) => {
  const cases = [
    [(model) => (model.choice({ delta: { refusal: 'I will not.' } }), model.end()), 'I will not.'],
    [(model) => model.end('content_filter'), MODEL_WORDS.refused],
    [(model) => (model.say('Well'), model.end('content_filter')), `Well\n\n${MODEL_WORDS.refused}`],
    [(model) => (model.choice({}), model.say('No delta.'), model.end()), 'No delta.'],
    ['', MODEL_WORDS.noAnswer],
    [(model) => (model.say('Long'), model.end('length')), `Long\n\n${MODEL_WORDS.cutShort}`],
    [(model) => model.say('on and '.repeat(99)), new RegExp(`${MODEL_WORDS.cutShort}$`)],
  ];
  const { ui } = await start(
    t,
    cases.map(([reply]) => reply),
    { limits: { replyLength: 200 } },
  );
  for (const [, words] of cases) assert[typeof words === 'string' ? 'equal' : 'match'](await ui.say('Hi'), words);
});

test("a provider's error or a hang fails the turn, keeps the last good surface, and the conversation goes on", async (t) => {
  const card = (text) => `<a2ui>surface("c")\nroot = Column([Text("${text}"), `;
  const hung = tool({ inputSchema: z.object({}), execute: () => new Promise(() => {}) });
  const limits = {};
  const failures = [
    [({ response }) => response.status(401).json({ error: { message: 'Bad key sk-123' } }), /Bad key/],
    [(model) => (model.say(card('Half')), model.response.end()), /without a finish reason/],
    [() => {}, /"silence" limit/, 'silence'],
    [(model) => model.say(card('Half')), /"silence" limit/, 'silence'],
    [['hung', {}], /"toolTime" limit/, 'toolTime'],
  ];
  const replies = [`${card('Good')}])</a2ui>`];
  const { ui, outputs, heard } = await start(t, replies, { limits, tools: { hung } });
  await ui.say('First');
  for (const [reply, error, limit] of failures) {
    if (limit) limits[limit] = 1000;
    replies.splice(0, Infinity, reply);
    await assert.rejects(ui.say('Next'), error);
    assert.equal(ui.screen, 'Good');
    delete limits[limit];
  }
  replies.push('Back.');
  assert.equal(await ui.say('Last'), 'Back.');
  assert.match(heard().at(-2).content, /may or may not have run/);
  assert.doesNotMatch(JSON.stringify(outputs), /sk-123/);
});

test('steps, history, the length of a message and turns a minute are bounded', async (t) => {
  const looping = await start(t, Array(9).fill(['clock', {}]), { tools: { clock }, limits: { steps: 3 } });
  assert.deepEqual([await looping.ui.say('Loop'), looping.requests.length], [MODEL_WORDS.unfinished, 3]);

  const limits = { historyTurns: 2, historyLength: 900, messageLength: 950, turnsPerMinute: 6 };
  const { ui, heard, requests } = await start(t, Array(9).fill('Yes.'), { limits });
  const questions = () => heard().flatMap(({ role, content }) => (role === 'user' ? content.slice(0, 1) : []));
  for (const text of ['a', 'b', 'c', 'd']) await ui.say(text);
  assert.deepEqual(questions(), ['b', 'c', 'd']);
  assert.equal(await ui.say('x'.repeat(951)), MODEL_WORDS.tooLong);
  for (const text of ['e'.repeat(900), 'f']) await ui.say(text);
  assert.deepEqual(questions(), ['f']);
  assert.deepEqual([await ui.say('g'), requests.length], [MODEL_WORDS.tooFast, 6]);
});

test('a new conversation is no way round the limit on all turns', async (t) => {
  const { model } = await serveModel(t, ['Yes.', 'Yes.']);
  const agent = modelAgent({ model, limits: { totalTurnsPerMinute: 1 }, words: { tooFast: 'Langsam!' } });
  assert.equal(await (await talkTo(t, agent)).say('Hi'), 'Yes.');
  assert.equal(await (await talkTo(t, agent)).say('Hi'), 'Langsam!');
});
