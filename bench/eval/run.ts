/** `npm run eval -- [--first N] [--max-tokens N] [--replies]`: how well a model writes Express from our prompt. */
import { parseArgs } from 'node:util';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { evaluate, type Outcome } from './evaluate.js';
import { REQUESTS } from './requests.js';

const { values } = parseArgs({
  options: { first: { type: 'string' }, 'max-tokens': { type: 'string' }, replies: { type: 'boolean' } },
});
const { LLM_BASE_URL: baseURL, LLM_MODEL: name, LLM_API_KEY: apiKey } = process.env;
if (!baseURL || !name) {
  console.error('Set LLM_BASE_URL and LLM_MODEL, and LLM_API_KEY if the endpoint needs one.');
  process.exit(2);
}

const model = createOpenAICompatible({ name: 'eval', baseURL, apiKey })(name);
const maxTokens = Number(values['max-tokens']) || undefined;
const percent = (share: number) => `${Math.round(100 * share)}%`;
const outcomes: Outcome[] = [];

for (const request of REQUESTS.slice(0, Number(values.first) || undefined)) {
  const outcome = await evaluate(model, request, maxTokens).catch((error: Error) => {
    console.error(`The endpoint failed: ${error.message}`);
    process.exitCode = 2;
  });
  if (!outcome) break;
  outcomes.push(outcome);
  const { compiledAt, first = 0, fault = '', replies } = outcome;
  const result = compiledAt
    ? `try ${compiledAt}, first content at ${percent(first)}`
    : fault.split('\n')[0].slice(0, 120);
  console.log(`${compiledAt ? 'ok  ' : 'FAIL'} ${request}\n     ${result}`);
  if (values.replies) console.log(`\n${replies.join('\n--- retry\n')}\n`);
}

const shares = outcomes.flatMap(({ first }) => first ?? []).sort((a, b) => a - b);
const atFirst = outcomes.filter(({ compiledAt }) => compiledAt === 1).length;
console.log(
  `\n${name}: of ${outcomes.length} requests, ${atFirst} compiled at first and ${shares.length} after a retry.`,
);
if (shares.length) {
  const [median, most] = [shares[Math.floor(shares.length / 2)], Math.max(...shares)].map(percent);
  console.log(`Written before first content: median ${median}, at most ${most}.`);
}
