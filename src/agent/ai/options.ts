import type { CallSettings, LanguageModel, streamText, ToolSet } from 'ai';
import type { Macro } from '../express/macro.js';
import type { Turn } from '../turn.js';
import type { ModelWords } from './words.js';

export const MODEL_LIMITS = {
  /** Requests to the model in one turn, retries included. */
  steps: 8,
  /** Further tries after a faulty block, in one turn. */
  retries: 1,
  /** Milliseconds for which the model may send nothing. */
  silence: 60_000,
  /** Milliseconds that a step's tools may take. */
  toolTime: 120_000,
  /** Characters of one reply, reasoning and tool arguments included. */
  replyLength: 200_000,
  /** Characters of one message from the user. */
  messageLength: 20_000,
  /** The earlier turns that the model is shown, and their characters. */
  historyTurns: 20,
  historyLength: 80_000,
  /** Turns that call the model: in one conversation, and in all that this process serves. */
  turnsPerMinute: 20,
  totalTurnsPerMinute: 600,
};

export type ModelLimits = typeof MODEL_LIMITS;

/** A value, or a function that gives it for each turn. */
export type PerTurn<Value, State extends object> = Value | ((turn: Turn<State>) => Value | Promise<Value>);

export type ModelSettings = Omit<CallSettings, 'abortSignal' | 'timeout'> &
  Pick<Parameters<typeof streamText>[0], 'providerOptions' | 'experimental_telemetry' | 'onStepFinish'>;

export interface ModelAgentOptions<State extends object> {
  /** A model of the AI SDK. */
  model: LanguageModel;
  /** Who the agent is. The notation and the components are added to it. */
  instructions?: PerTurn<string, State>;
  /** Tools of the AI SDK. One with `needsApproval` runs only once the user has pressed Approve. */
  tools?: PerTurn<ToolSet, State>;
  /** Catalogs besides the basic one, as JSON or compiled. */
  catalogs?: object[];
  /** Their `context` is the turn. */
  macros?: Macro<Turn<State>>[];
  /** What a new conversation opens with: words, Express, or both. The model is not asked. */
  greeting?: PerTurn<string, State>;
  /** Your own reply to a message, in place of the model's. With none, the model answers. */
  answer?(turn: Turn<State>): string | undefined | Promise<string | undefined>;
  /** Runs after tools and after `answer`. It may return Express that brings the screen up to date. */
  refresh?(turn: Turn<State>, surfaces: string[]): string | undefined | Promise<string | undefined>;
  /** Passed on to the AI SDK, such as `temperature`, `maxOutputTokens` or `providerOptions`. */
  settings?: ModelSettings;
  limits?: Partial<ModelLimits>;
  words?: PerTurn<Partial<ModelWords>, State>;
}

export async function forTurn<Value, State extends object>(
  option: PerTurn<Value, State> | undefined,
  turn: Turn<State>,
): Promise<Value | undefined> {
  return typeof option === 'function' ? (option as (turn: Turn<State>) => Value | Promise<Value>)(turn) : option;
}
