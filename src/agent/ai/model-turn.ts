import type { ToolSet } from 'ai';
import { actionOf, fromUser, type Action, type JsonObject } from '../../core.js';
import type { SavedExpress } from '../express/compiler.js';
import type { Output } from '../output.js';
import type { Turn } from '../turn.js';
import { Approvals, isApprovalClick } from './approvals.js';
import { Canvas } from './canvas.js';
import { BROKEN_OFF, describeData, describeError, describeFaults, describeMessage, withFiles } from './describe.js';
import { History } from './history.js';
import { memoryOf, type Memory } from './memory.js';
import { forTurn, type ModelAgentOptions, type ModelLimits } from './options.js';
import { Step } from './step.js';
import type { ModelWords } from './words.js';

/** The options as they stand for one turn. */
export interface Setup<State extends object> {
  options: ModelAgentOptions<State>;
  limits: ModelLimits;
  words: ModelWords;
  tools: ToolSet;
  /** Counts a turn that calls the model, or returns false if there have been too many. */
  admit(memory: Memory): boolean;
}

interface Stepped {
  step: Step;
  /** What was wrong with its UI, if anything. */
  faults: string;
}

/** The model is told of this many renderer errors between two messages of the user, and answers the first. */
const MOST_ERRORS = 5;

/** Answers one message. */
export class ModelTurn<State extends object> {
  #turn: Turn<State>;
  #setup: Setup<State>;
  #memory: Memory;
  #history: History;
  #canvas: Canvas<Turn<State>>;
  #approvals: Approvals;
  /** What the visitor has had from the model in this turn. */
  #hasSpoken = false;
  #drawn = 0;
  /** The last output was words, so more need a gap. */
  #endsInWords = false;

  constructor(turn: Turn<State>, setup: Setup<State>) {
    const { catalogs, macros } = setup.options;
    const { capabilities, timeZone, message } = turn;
    const memory = memoryOf(turn.state);
    this.#turn = turn;
    this.#setup = setup;
    this.#memory = memory;
    this.#history = new History(memory.history, setup.limits, turn.secrets, !!message.error);
    this.#approvals = new Approvals(turn, memory, setup.tools, setup.words);
    const express = { catalogs, macros, capabilities, timeZone, context: turn, activity: true, saved: memory.express };
    this.#canvas = new Canvas(express, turn.surfaces());
  }

  async *run(): AsyncGenerator<Output> {
    try {
      for await (const output of this.#answer()) {
        this.#endsInWords = typeof output === 'string';
        yield output;
      }
    } finally {
      this.#memory.express = this.#savedExpress();
    }
  }

  /** Of a surface in which the model has repeated a secret, only the id is kept. */
  #savedExpress(): SavedExpress {
    const saved = this.#canvas.save();
    const surfaces = saved.surfaces.map((surface) => {
      const json = JSON.stringify(surface);
      return this.#turn.secrets.mask(json) === json ? surface : { id: surface.id };
    });
    return { ...saved, surfaces };
  }

  #answer(): AsyncGenerator<Output> {
    const { message } = this.#turn;
    const action = actionOf(message);
    if (message.error) return this.#hearError(message.error);
    if (!fromUser(message)) return this.#greet();
    this.#memory.errors = 0;
    return action && isApprovalClick(action) ? this.#hearClick(action) : this.#hearUser();
  }

  async *#greet(): AsyncGenerator<Output> {
    const greeting = await forTurn(this.#setup.options.greeting, this.#turn);
    if (greeting) yield* this.#ownReply('[The user has opened the conversation.]', greeting);
  }

  async *#hearUser(): AsyncGenerator<Output> {
    const { options, limits } = this.#setup;
    const { message, files } = this.#turn;
    const text = describeMessage(message, files);
    if (text.length > limits.messageLength) return yield this.#say('tooLong');
    const answer = await options.answer?.(this.#turn);
    if (answer !== undefined) return yield* this.#ownReply(text, answer);
    if (!this.#setup.admit(this.#memory)) return yield this.#say('tooFast');
    this.#history.tell(withFiles(text + describeData(this.#turn, limits.messageLength), files));
    try {
      yield* this.#converse();
    } catch (error) {
      this.#history.dropUnanswered();
      throw error;
    }
  }

  async *#hearClick(action: Action): AsyncGenerator<Output> {
    const approval = this.#approvals.find(action);
    if (!approval) return yield this.#say('approvalClosed');
    yield* this.#approvals.settle(approval, action, this.#history, this.#setup.limits);
    yield* this.#refresh();
    // The card says what happened, so the model need add nothing.
    this.#drawn++;
    if (this.#setup.admit(this.#memory)) yield* this.#converse();
  }

  async *#hearError(error: JsonObject): AsyncGenerator<Output> {
    const count = ++this.#memory.errors;
    const isOurCard = this.#memory.approvals.some(({ surfaceId }) => surfaceId === error.surfaceId);
    if (count > MOST_ERRORS || isOurCard) return;
    this.#history.tell(describeError(error));
    if (count > 1 || !this.#setup.admit(this.#memory)) return;
    this.#history.tell(describeFaults('See the error above.'));
    yield* this.#step(true);
  }

  async *#ownReply(question: string, reply: string): AsyncGenerator<Output> {
    this.#history.tell(question);
    if (reply) this.#history.add({ role: 'assistant', content: reply });
    yield* this.#canvas.draw(reply);
    yield* this.#refresh();
  }

  /** Asks the model until it has answered: again after its tools, and again after a faulty block. */
  async *#converse(): AsyncGenerator<Output> {
    const { limits } = this.#setup;
    let retries = 0;
    let isRetry = false;
    for (let count = 0; count < limits.steps; count++) {
      const drawnBefore = this.#drawn;
      const { step, faults }: Stepped = yield* this.#step(isRetry && this.#hasSpoken);
      if (step.finishReason === 'content-filter') return step.refusedInWords ? undefined : yield this.#say('refused');
      if (step.finishReason === 'length') return yield this.#say('cutShort');
      if (step.held.length) return;
      if (faults && retries++ >= limits.retries) break;
      if (faults) this.#history.tell(describeFaults(faults));
      else if (!step.calls.length) {
        const gaveUp = isRetry && this.#hasSpoken && this.#drawn === drawnBefore;
        if (gaveUp) break;
        if (!this.#hasSpoken && !this.#drawn) yield this.#say('noAnswer');
        return;
      }
      isRetry = faults !== '' && !step.calls.length;
    }
    yield this.#say('unfinished');
  }

  /** One request. With `mute`, the model's words are dropped, as the visitor has had them. */
  async *#step(mute: boolean): AsyncGenerator<Output, Stepped> {
    const { options, limits, tools } = this.#setup;
    const { model, settings } = options;
    const instructions = await forTurn(options.instructions, this.#turn);
    const system = [instructions, this.#canvas.prompt].filter(Boolean).join('\n\n');
    const step = new Step({ model, settings, system, tools, messages: this.#history.messages }, limits);
    const reading = this.#canvas.read();
    let gap = this.#endsInWords ? '\n\n' : '';
    try {
      for await (const output of step.run(reading, this.#turn.signal)) {
        if (typeof output !== 'string') {
          if (!('activity' in output)) this.#drawn++;
          yield output;
        } else if (!mute) {
          this.#hasSpoken = true;
          yield gap + output;
        } else continue;
        gap = '';
      }
    } finally {
      const { messages } = step;
      if (messages.length) this.#history.add(...messages);
      if (messages.length && this.#turn.signal.aborted) this.#history.tell(BROKEN_OFF);
    }
    if (step.calls.length > step.held.length) yield* this.#refresh();
    if (step.held.length) yield* this.#approvals.ask(step.held);
    return { step, faults: reading.faults() };
  }

  async *#refresh(): AsyncGenerator<Output> {
    const text = await this.#setup.options.refresh?.(this.#turn, this.#canvas.surfaces);
    if (!text) return;
    this.#drawn++;
    yield* this.#canvas.draw(text);
  }

  #say(key: keyof ModelWords): string {
    return (this.#endsInWords ? '\n\n' : '') + this.#setup.words[key];
  }
}
