/** A question as the components of a surface: open, and then as it was answered. */
import { isObject, type JsonObject } from '../../protocol/json.js';
import { isWebUrl, literally, markdownLink } from '../drawing.js';
import { fieldsOf, humanise, type Schema } from './fields.js';
import type { QuestionWords } from './words.js';

interface Detail {
  name?: string;
  args?: unknown;
}

/** With no fields and no URL, it asks for approval. All of it is plain text. */
export interface Question {
  message?: string;
  /** What is to be approved, such as tool calls. */
  details?: Detail[];
  /** A page that the user is asked to visit. */
  url?: string;
  /** An object, whose properties are the fields to fill in. */
  schema?: Schema;
}

/** `cancel` is no answer: the user did something else, or the agent withdrew the question. */
export type Verdict = 'accept' | 'decline' | 'cancel';

const text = (id: string, markdown: string, variant = 'body') => ({ id, component: 'Text', text: markdown, variant });

const line = (label: string, value: string) => `**${literally(label)}**: ${literally(value)}`;

const isWord = (item: unknown) => typeof item === 'number' || (typeof item === 'string' && /^[^,]+$/.test(item));

/** What is approved must read as exactly what it is, so anything that commas would blur stays JSON. */
function spell(value: unknown): string {
  if (typeof value === 'string') return value;
  return Array.isArray(value) && value.length && value.every(isWord) ? value.join(', ') : JSON.stringify(value);
}

function detailLines({ name, args }: Detail): string {
  const entries = Object.entries(isObject(args) ? args : {});
  const lines = entries.map(([key, value]) => line(humanise(key), spell(value)));
  if (name) lines.unshift(`**${literally(humanise(name))}**`);
  return lines.join('  \n');
}

/** What is asked, as Markdown paragraphs. A URL is shown in full, so that the user sees where it leads. */
export function paragraphsOf({ message, details = [], url }: Question, words: QuestionWords): string[] {
  const paragraphs = [literally(message || words.askPrompt), ...details.map(detailLines).filter(Boolean)];
  if (isWebUrl(url)) paragraphs.push(markdownLink(url, url));
  return paragraphs;
}

function card(question: Question, words: QuestionWords, rest: JsonObject[]): JsonObject[] {
  const parts = [...paragraphsOf(question, words).map((markdown, index) => text(`asked${index}`, markdown)), ...rest];
  return [
    { id: 'root', component: 'Card', child: 'parts' },
    { id: 'parts', component: 'Column', children: parts.map(({ id }) => id) },
    ...parts,
  ];
}

function button(verdict: Verdict, label: string, context: JsonObject, more?: JsonObject): JsonObject[] {
  const action = { event: { name: verdict, userMessage: label, context } };
  return [
    { id: verdict, component: 'Button', child: `${verdict}Label`, action, ...more },
    text(`${verdict}Label`, literally(label)),
  ];
}

const isApproval = ({ schema, url }: Question) => !url && !fieldsOf(schema).length;

export function openCard(question: Question, words: QuestionWords): JsonObject[] {
  const fields = fieldsOf(question.schema);
  const inputs = fields.flatMap(({ id, component, schema: { description } }) =>
    description ? [component, text(`${id}Hint`, literally(description), 'caption')] : [component],
  );
  const goOn = question.url ? words.askContinue : words.askSubmit;
  const checks = fields.flatMap((field) => field.checks);
  const context = fields.length ? { fields: { '@path': '/fields' } } : {};
  return [
    ...card(question, words, [...inputs, { id: 'buttons', component: 'Row', children: ['accept', 'decline'] }]),
    ...button('accept', isApproval(question) ? words.askApprove : goOn, context, {
      variant: 'primary',
      '@checks': checks,
    }),
    ...button('decline', words.askDecline, {}),
  ];
}

export function settledCard(question: Question, words: QuestionWords, verdict: Verdict, inputs: JsonObject) {
  const outcomes = {
    accept: isApproval(question) ? words.askApproved : words.askAnswered,
    decline: words.askDeclined,
    cancel: words.askSkipped,
  };
  const given = fieldsOf(question.schema).flatMap((field) => {
    const value = field.isSecret ? '' : field.describe(inputs[field.id]);
    return value ? line(field.label, value) : [];
  });
  const summary = given.length ? [text('given', given.join('  \n'))] : [];
  return card(question, words, [...summary, text('outcome', literally(outcomes[verdict]), 'caption')]);
}
