import { generateText, type LanguageModel, type ModelMessage } from 'ai';
import { describeFaults } from '../../src/agent/ai/describe.js';
import { ExpressError } from '../../src/agent/index.js';
import { inTokens, newCompiler, sharesOf, Viewer, watch } from '../streaming/watch.js';

export interface Outcome {
  /** The try, 1 or 2, that gave content with no fault. */
  compiledAt?: number;
  /** The share of that reply's block which was written before its first content. */
  first?: number;
  replies: string[];
  /** What was wrong with the last reply that failed. */
  fault?: string;
}

const INSTRUCTIONS = 'You are a helpful assistant. Answer each request with UI.';
const NO_UI = 'There is nothing to see. Write the UI between <a2ui> and </a2ui>.';
const TRIES = 2;

/** Asks for one piece of UI, and once more with its faults, as `modelAgent` does. */
export async function evaluate(model: LanguageModel, request: string, maxOutputTokens?: number): Promise<Outcome> {
  const system = `${INSTRUCTIONS}\n\n${newCompiler().prompt}`;
  const messages: ModelMessage[] = [{ role: 'user', content: request }];
  const outcome: Outcome = { replies: [] };
  while (outcome.replies.length < TRIES) {
    const { text } = await generateText({ model, system, messages, maxOutputTokens });
    const viewer = new Viewer();
    const { frames, faults, words } = await watch(inTokens(text), newCompiler(), viewer);
    const [problem] = viewer.problems.filter(({ severity }) => severity === 'error');
    const fault = new ExpressError(faults).message || problem?.message || (words ? '' : NO_UI);
    outcome.replies.push(text);
    if (!fault) return { ...outcome, compiledAt: outcome.replies.length, first: sharesOf(text, frames).first };
    outcome.fault = fault;
    messages.push({ role: 'assistant', content: text }, { role: 'user', content: describeFaults(fault) });
  }
  return outcome;
}
