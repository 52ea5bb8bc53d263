/** An agent that a language model drives, through the Vercel AI SDK. */
import { fromUser, type JsonObject } from '../../core.js';
import type { Agent, Output } from '../turn.js';
import type { Memory } from './memory.js';
import { ModelTurn } from './model-turn.js';
import { forTurn, MODEL_LIMITS, type ModelAgentOptions } from './options.js';
import { modelWords } from './words.js';

export { MODEL_LIMITS, type ModelAgentOptions, type ModelLimits } from './options.js';
export { MODEL_WORDS, type ModelWords } from './words.js';

const MINUTE = 60_000;

/** Without an answer, the renderer would wait until its time is up. */
const noSuchFunction = ({ functionCallId }: JsonObject, version = '1.0'): Output => ({
  version,
  agentFunctionResponse: {
    functionCallId: String(functionCallId),
    error: { code: 'INVALID_FUNCTION_CALL', message: 'This agent has no functions.' },
  },
});

/** Makes an agent for `createHandler`. The model answers in words and A2UI Express, and may call tools. */
export function modelAgent<State extends object = JsonObject>(options: ModelAgentOptions<State>): Agent<State> {
  if (!options?.model) throw new TypeError('modelAgent needs a model of the AI SDK, as in modelAgent({ model }).');
  const limits = { ...MODEL_LIMITS, ...options.limits };
  let allCalls: number[] = [];

  function admit(memory: Memory): boolean {
    const now = Date.now();
    const isRecent = (time: number) => now - time < MINUTE;
    memory.calls = memory.calls.filter(isRecent);
    allCalls = allCalls.filter(isRecent);
    if (memory.calls.length >= limits.turnsPerMinute || allCalls.length >= limits.totalTurnsPerMinute) return false;
    memory.calls.push(now);
    allCalls.push(now);
    return true;
  }

  return async function* (turn) {
    const { message } = turn;
    if (message.callAgentFunction) return yield noSuchFunction(message.callAgentFunction, message.version);
    const isGreeted = !Object.keys(message).length && options.greeting !== undefined;
    // Whatever concerns a function call runs beside the open turn, and would write over its state.
    const isUiError = message.error !== undefined && message.error.functionCallId === undefined;
    if (!fromUser(message) && !isUiError && !isGreeted) return;
    const words = modelWords(turn.locale, await forTurn(options.words, turn));
    const tools = (await forTurn(options.tools, turn)) ?? {};
    yield* new ModelTurn(turn, { options, limits, words, tools, admit }).run();
  };
}
