import { BuiltInAgent } from '@copilotkit/runtime/v2';
import { MockLanguageModelV3, simulateReadableStream } from 'ai/test';
import { z } from 'zod';

/** What the model was asked and did, for the test to read. */
export const events = [];

const COMPONENTS = [
  { id: 'root', component: 'Column', children: ['title', 'book'] },
  { id: 'title', component: 'Text', text: 'Lane 4 is free' },
  { id: 'book', component: 'Button', child: 'label', action: { event: { name: 'book', context: { lane: 'lane-4' } } } },
  { id: 'label', component: 'Text', text: 'Book it' },
];

const say = (words) => [
  { type: 'text-start', id: 'words' },
  ...words.match(/\s*\S+/g).map((delta) => ({ type: 'text-delta', id: 'words', delta })),
  { type: 'text-end', id: 'words' },
];

function call(toolName, args) {
  const id = crypto.randomUUID();
  const input = JSON.stringify(args);
  return [
    { type: 'tool-input-start', id, toolName },
    { type: 'tool-input-delta', id, delta: input },
    { type: 'tool-input-end', id },
    { type: 'tool-call', toolCallId: id, toolName, input },
  ];
}

/** The same script as the Python agents follow. */
function answer(prompt) {
  const heard = prompt.filter(({ role }) => role === 'user' || role === 'tool').map((item) => JSON.stringify(item));
  const last = heard.at(-1);
  const clicks = heard.filter((item) => item.includes('lane-4')).length;
  if (last.includes('lane-4')) return say(`Booked lane 4, from ${clicks} click.`);
  if (last.includes('Which lane')) return say(`You have lane 4, from ${clicks} click.`);
  if (last.includes('Show')) return call('render_a2ui', { surfaceId: 'lanes', components: COMPONENTS });
  if (last.includes('Slowly')) return call('check_timetable', {});
  if (last.includes('Fail')) throw new Error('The model is overloaded.');
  return say(last.includes('Hello') ? 'The pool opens at seven.' : `You said ${prompt.at(-1).content[0].text}.`);
}

const model = new MockLanguageModelV3({
  async doStream({ prompt, abortSignal }) {
    if (JSON.stringify(prompt[0]).includes('ChoicePicker')) events.push('knows the components');
    abortSignal.addEventListener('abort', () => events.push('stopped'));
    const finish = { type: 'finish', finishReason: { unified: 'stop' }, usage: { inputTokens: {}, outputTokens: {} } };
    return { stream: simulateReadableStream({ chunks: [...answer(prompt), finish] }) };
  },
});

const checkTimetable = {
  name: 'check_timetable',
  description: 'Never ends by itself.',
  parameters: z.object({}),
  execute: () => new Promise(() => events.push('started')),
};

export const agent = new BuiltInAgent({ model, tools: [checkTimetable], maxRetries: 0 });
