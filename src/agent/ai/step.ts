import {
  streamText,
  type FinishReason,
  type LanguageModel,
  type ModelMessage,
  type TextStreamPart,
  type ToolCallPart,
  type ToolResultPart,
  type ToolSet,
} from 'ai';
import { own } from '../../core.js';
import type { Output } from '../output.js';
import { inWords } from './approval-card.js';
import type { Reading } from './canvas.js';
import { Deadline } from './deadline.js';
import { toJsonText } from './describe.js';
import type { ModelLimits, ModelSettings } from './options.js';

export interface Request {
  model: LanguageModel;
  system: string;
  messages: ModelMessage[];
  tools: ToolSet;
  settings?: ModelSettings;
}

const AWAITS_APPROVAL =
  'Not run yet. The user is being shown Approve and Decline for it, and only their click can run it. Do not call it again.';
const NO_RESULT = 'There is no result. It may or may not have run.';

export const titleOf = (tools: ToolSet, name: string) => own(tools, name)?.title ?? inWords(name);

const resultPart = ({ toolCallId, toolName }: ToolCallPart, value: string): ToolResultPart => ({
  type: 'tool-result',
  toolCallId,
  toolName,
  output: { type: 'text', value },
});

/** One request to the model, and the tools that it calls. */
export class Step {
  finishReason: FinishReason = 'other';
  /** The model declined in its own words, rather than being stopped by a filter. */
  refusedInWords = false;
  readonly calls: ToolCallPart[] = [];
  /** The calls that need the user's approval. */
  readonly held: ToolCallPart[] = [];
  #request: Request;
  #limits: ModelLimits;
  #text = '';
  #length = 0;
  /** Tools that are running, and the results of those that are done, by the id of the call. */
  #running = new Set<string>();
  #results = new Map<string, string>();
  #response?: ModelMessage[];

  constructor(request: Request, limits: ModelLimits) {
    this.#request = request;
    this.#limits = limits;
  }

  /** For the history, however the step ended. Every call has a result, as providers require. */
  get messages(): ModelMessage[] {
    const messages = (this.#response ?? this.#unfinishedReply()).map(withoutApprovalRequests);
    const answered = messages.flatMap((message) => (message.role === 'tool' ? message.content : []));
    const missing = this.calls
      .filter(({ toolCallId }) => !answered.some((part) => 'toolCallId' in part && part.toolCallId === toolCallId))
      .map((call) => resultPart(call, this.#results.get(call.toolCallId) ?? NO_RESULT));
    const content = [...answered, ...missing];
    return [
      ...messages.filter(({ role }) => role !== 'tool'),
      ...(content.length ? [{ role: 'tool' as const, content }] : []),
    ];
  }

  /** Throws if the provider fails or hangs, once the reading has taken back what it must. */
  async *run(reading: Reading, signal: AbortSignal): AsyncGenerator<Output> {
    const { settings, ...request } = this.#request;
    const deadline = new Deadline(signal);
    try {
      // Errors come as parts of the stream too.
      const result = streamText({ ...settings, ...request, abortSignal: deadline.signal, onError() {} });
      const parts = result.fullStream[Symbol.asyncIterator]();
      while (this.#length <= this.#limits.replyLength) {
        const limit = this.#running.size ? 'toolTime' : 'silence';
        const { done, value } = await deadline.within(parts.next(), limit, this.#limits);
        if (done) break;
        yield* this.#take(value, reading);
      }
      if (this.#length > this.#limits.replyLength) this.finishReason = 'length';
      else this.#response = (await result.response).messages;
    } catch (error) {
      // The kit itself breaks off the reading of a turn that is over.
      if (!signal.aborted) yield* reading.abandon();
      throw error;
    } finally {
      if (!this.#response) deadline.end();
    }
    yield* reading.end();
  }

  async *#take(part: TextStreamPart<ToolSet>, reading: Reading): AsyncGenerator<Output> {
    switch (part.type) {
      case 'text-delta':
        this.#text += part.text;
        this.#length += part.text.length;
        return yield* reading.write(part.text);
      case 'reasoning-delta':
        this.#length += part.text.length;
        return;
      case 'tool-input-delta':
        this.#length += part.delta.length;
        return;
      case 'tool-call': {
        const { toolCallId, toolName, input, invalid } = part;
        if (!part.providerExecuted)
          this.calls.push({ type: 'tool-call', toolCallId, toolName, input: invalid ? {} : input });
        // The name of a tool that does not exist is the model's invention.
        if (invalid) return;
        this.#running.add(toolCallId);
        return yield { activity: { kind: 'tool', id: toolCallId, label: titleOf(this.#request.tools, toolName) } };
      }
      case 'tool-approval-request': {
        const { toolCallId } = part.toolCall;
        this.held.push(...this.calls.filter((call) => call.toolCallId === toolCallId).slice(-1));
        return yield* this.#settle(toolCallId, AWAITS_APPROVAL);
      }
      case 'tool-result':
        if (!part.preliminary) yield* this.#settle(part.toolCallId, 'It ran, and then the turn broke off.');
        return;
      case 'tool-error':
        return yield* this.#settle(part.toolCallId, 'It failed.');
      case 'finish':
        this.finishReason = part.finishReason;
        this.refusedInWords = part.rawFinishReason === 'stop' && this.#text !== '';
        return;
      case 'error':
        throw part.error instanceof Error ? part.error : new Error(`The model failed: ${toJsonText(part.error)}`);
      case 'abort':
        throw new Error('The request to the model was aborted.');
    }
  }

  #settle(toolCallId: string, result: string): Output[] {
    this.#results.set(toolCallId, result);
    return this.#running.delete(toolCallId) ? [{ activity: { kind: 'tool', id: toolCallId, done: true } }] : [];
  }

  #unfinishedReply(): ModelMessage[] {
    const content = [...(this.#text ? [{ type: 'text' as const, text: this.#text }] : []), ...this.calls];
    return content.length ? [{ role: 'assistant', content }] : [];
  }
}

/** Approval is settled here, by a click, so the AI SDK must find nothing of it to act on. */
function withoutApprovalRequests(message: ModelMessage): ModelMessage {
  if (message.role !== 'assistant' || typeof message.content === 'string') return message;
  return { ...message, content: message.content.filter(({ type }) => type !== 'tool-approval-request') };
}
