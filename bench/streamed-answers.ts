/** An agent's answer in a chat, as it streams: ours beside `deep-chat`, and ours at ten times the length. */
import type { Workload } from './measure.js';

export const OUR_CHAT = 'a2ui-chat';
export const PEER_CHAT = 'deep-chat';
export const ANSWER_TARGET = 4;

const TOKENS_A_FRAME = 5;

const repeat = (count: number, part: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => part(i)).join('');

const paragraph = (i: number) =>
  `${i % 3 ? '' : `## Part ${i}\n\n`}Flight ${i} leaves from **gate B${i}** in the evening, and the crew asks that you ` +
  'board early. Bags over the limit go in the *hold*, at no charge if you quote `SAVE` at the desk. ' +
  `See [the rules](https://example.com/${i}) before you pack, as they differ by country.\n\n`;
const row = (i: number) => `| Flight ${i} | **Lisbon** | ${i % 24}:30 | $${100 + i}.00 |\n`;
const item = (i: number) => `  - **Day ${i}** in the old town\n    - Walk to the market\n    - Lunch by the river\n`;

/** Each is about 4,000 characters long when `n` is 1. */
const TEXTS: Record<string, (n: number) => string> = {
  prose: (n) => repeat(15 * n, paragraph),
  table: (n) => `| Flight | To | Time | Fare |\n|---|---|---|--:|\n${repeat(85 * n, row)}\n`,
  'nested list': (n) => `- The plan\n${repeat(50 * n, item)}\n`,
  code: (n) => `\`\`\`js\n${repeat(100 * n, (i) => `const fare${i} = await quote(flights[${i}]);\n`)}\`\`\`\n\n`,
};

function streamed(name: string, text: string): Workload {
  // A model's token is about four characters.
  const tokens = `${text}Enjoy the trip.`.match(/.{1,4}/gs) ?? [];
  const frames = [];
  while (tokens.length) frames.push(tokens.splice(0, TOKENS_A_FRAME));
  return { name, setup: ['Here it is.\n\n'], frames, singly: true, expect: ['Enjoy the trip.'] };
}

export const ANSWERS = Object.entries(TEXTS).map(([kind, text]) => {
  const name = `A streamed answer: ${kind}`;
  return { name, usual: streamed(name, text(1)), long: streamed(name, text(10)) };
});
