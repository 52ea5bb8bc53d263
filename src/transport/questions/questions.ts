import { defined, isObject, randomId, type JsonObject } from '../../protocol/json.js';
import { actionOf, type Outgoing } from '../../protocol/outgoing.js';
import type { Link } from '../connection.js';
import { canDraw, drawSurface } from '../drawing.js';
import { setField } from '../memory.js';
import { openCard, paragraphsOf, settledCard, type Question, type Verdict } from './card.js';
import { fieldsOf } from './fields.js';
import { QUESTION_WORDS, type QuestionWords } from './words.js';

export interface Answer {
  verdict: Verdict;
  /** The fields of an accepted question, typed as its schema asks. */
  values: JsonObject;
}

/** A question on screen. `subject` is what its protocol needs to send the answer. */
export interface Asked<Subject> {
  surfaceId: string;
  question: Question;
  subject: Subject;
  /** It is kept here only while it waits for the answers to other questions. */
  answer?: Answer;
}

export interface Answered<Subject> extends Answer {
  subject: Subject;
}

const SURFACE_PREFIX = 'agent-question-';

/** A press on a question, which is for the adapter and never goes to the agent as an action. */
export const isAnswer = (message: Outgoing): boolean =>
  actionOf(message)?.surfaceId?.startsWith(SURFACE_PREFIX) ?? false;

export const questionWords = (link: Link): QuestionWords => link.words(QUESTION_WORDS);

/** The questions that an agent waits on, drawn as ordinary surfaces. They are answered together. */
export class Questions<Subject> {
  #link: Link;
  #open: Asked<Subject>[];

  /** `open` is part of the adapter's saved state, and is changed in place. */
  constructor(link: Link, open: Asked<Subject>[]) {
    this.#link = link;
    this.#open = open;
  }

  get areOpen(): boolean {
    return this.#open.length > 0;
  }

  ask(question: Question, subject: Subject): void {
    const asked = { surfaceId: SURFACE_PREFIX + randomId(), question, subject };
    this.#open.push(asked);
    if (!canDraw(this.#link)) {
      this.#link.text(paragraphsOf(question, questionWords(this.#link)).join('\n\n'), asked.surfaceId);
      const message = 'The agent asked a question. Allow the basic catalog, so that the visitor can answer it.';
      return this.#link.report({ code: 'AGENT_ERROR', severity: 'error', message });
    }
    const fields = Object.fromEntries(fieldsOf(question.schema).map((field) => [field.id, field.initialValue]));
    const components = openCard(question, questionWords(this.#link));
    drawSurface(this.#link, asked.surfaceId, { components, dataModel: { fields } });
  }

  /**
   * Takes a press on a question, and calls `send` once every open question has its answer. If that fails, the
   * question is open again, for Retry or another answer. A press on a question that is no longer open does nothing.
   */
  async answer(press: Outgoing, send: (answers: Answered<Subject>[]) => Promise<void>): Promise<void> {
    const action = actionOf(press);
    const asked = this.#open.find(({ surfaceId, answer }) => surfaceId === action?.surfaceId && !answer);
    if (!asked) return;
    const inputs = isObject(action?.context.fields) ? action.context.fields : {};
    this.#settle(asked, action?.name === 'accept' ? 'accept' : 'decline', inputs);
    if (this.#open.some(({ answer }) => !answer)) return;
    const all = this.#open.splice(0);
    try {
      await send(answersOf(all));
    } catch (error) {
      this.#reopen(all, [asked]);
      throw error;
    }
  }

  /** The user has moved on. Closes every question, and calls `send` with the answers that there are. */
  async skip(send?: (answers: Answered<Subject>[]) => Promise<void>): Promise<void> {
    const all = this.#open.splice(0);
    const skipped = all.filter(({ answer }) => !answer);
    for (const asked of skipped) this.#settle(asked, 'cancel');
    try {
      if (all.length) await send?.(answersOf(all));
    } catch (error) {
      this.#reopen(all, skipped);
      throw error;
    }
  }

  #settle(asked: Asked<Subject>, verdict: Verdict, inputs: JsonObject = {}): void {
    const fields = verdict === 'accept' ? fieldsOf(asked.question.schema) : [];
    const values = defined(Object.fromEntries(fields.map((field) => [field.name, field.read(inputs[field.id])])));
    const isSecret = fields.some((field) => field.isSecret);
    setField(asked, 'answer', { verdict, values }, isSecret);
    this.#draw(asked, settledCard(asked.question, questionWords(this.#link), verdict, inputs));
  }

  #reopen(all: Asked<Subject>[], unanswered: Asked<Subject>[]): void {
    this.#open.unshift(...all);
    for (const asked of unanswered) {
      delete asked.answer;
      this.#draw(asked, openCard(asked.question, questionWords(this.#link)));
    }
  }

  #draw({ surfaceId }: Asked<Subject>, components: JsonObject[]): void {
    if (canDraw(this.#link)) this.#link.receive({ version: '1.0', updateComponents: { surfaceId, components } });
  }
}

const answersOf = <Subject>(all: Asked<Subject>[]): Answered<Subject>[] =>
  all.flatMap(({ subject, answer }) => (answer ? { subject, ...answer } : []));
