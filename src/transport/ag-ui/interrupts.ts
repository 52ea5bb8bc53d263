/** An interrupt as a question, and the answer in the form that its framework takes. */
import { isObject, tryJson, type JsonObject } from '../../protocol/json.js';
import type { Question } from '../questions/card.js';
import type { Schema } from '../questions/fields.js';
import type { Answered } from '../questions/questions.js';
import type { Wire } from '../stream.js';
import { findCall, type Message } from './history.js';
import { isOpenQuestion } from './open-question.js';

export interface Interrupt {
  id?: string;
  reason?: string;
  message?: string;
  toolCallId?: string;
  responseSchema?: Schema;
  /** LangGraph's own value for it. */
  metadata?: { langgraph?: { raw?: Wire } };
  /** It came as a `CUSTOM` event, and is answered through `forwardedProps`. */
  isCustom?: boolean;
}

/** What the answer to an interrupt is made of. */
export interface Expected {
  id?: string;
  isCustom?: boolean;
  isLangGraph: boolean;
  /** `decisions` is LangChain's list, with one entry for each of `count` tool calls. */
  form: 'approved' | 'boolean' | 'decisions' | 'value' | 'fields';
  count?: number;
}

/** LangGraph's `on_interrupt` holds whatever the graph gave to `interrupt()`, as JSON or as plain text. */
export function customInterrupt({ value, rawEvent }: Wire): Interrupt {
  const raw = typeof value === 'string' ? (tryJson(value) ?? value) : value;
  const responseSchema = raw?.responseSchema ?? raw?.response_schema;
  return { id: rawEvent?.id, reason: raw?.reason, responseSchema, metadata: { langgraph: { raw } }, isCustom: true };
}

const MESSAGE_KEYS = ['message', 'question', 'prompt', 'instruction'];
const PLUMBING_KEYS = /^(reason|response_?schema|tool_?call_?id|expires_?at)$/i;

/** The question in a graph's own value. Its other fields are what the user is asked to judge. */
function graphQuestion(raw: Wire): Question {
  if (!isObject(raw)) return { message: typeof raw === 'string' ? raw : undefined };
  if (Array.isArray(raw.action_requests))
    return { details: raw.action_requests.map(({ name, args }) => ({ name, args })) };
  const messageKey = MESSAGE_KEYS.find((key) => typeof raw[key] === 'string');
  const rest = Object.entries(raw).filter(([key]) => key !== messageKey && !PLUMBING_KEYS.test(key));
  return { message: messageKey && (raw[messageKey] as string), details: [{ args: Object.fromEntries(rest) }] };
}

function questionIn({ message, toolCallId, metadata }: Interrupt, history: Message[]): Question {
  const fromGraph = graphQuestion(metadata?.langgraph?.raw);
  const call = findCall(history, toolCallId)?.function;
  if (!call) return { ...fromGraph, message: message ?? fromGraph.message };
  // Pydantic AI's message is the call in code, which the details give in plain words.
  const isCode = message?.includes(`${call.name}(`);
  return { message: isCode ? undefined : message, details: [{ name: call.name, args: tryJson(call.arguments) }] };
}

function formOf({ reason, responseSchema: schema, metadata }: Interrupt, message = ''): Expected['form'] {
  const graph = metadata?.langgraph;
  const { approved, ...others } = schema?.properties ?? {};
  const needsMore = schema?.required?.some((name) => name in others);
  if (graph?.raw?.action_requests) return 'decisions';
  if (approved?.type === 'boolean' && !needsMore) return 'approved';
  if (schema?.type === 'boolean') return 'boolean';
  if (approved || Object.keys(others).length) return 'fields';
  if (schema && schema.type !== 'object') return 'value';
  const asksApproval = reason === 'tool_call' || reason === 'confirmation';
  if (reason === 'input_required' || (!asksApproval && isOpenQuestion(message))) return 'value';
  // A graph tests its answer for truth, and any object is true.
  return graph ? 'boolean' : 'approved';
}

export function readInterrupt(interrupt: Interrupt, history: Message[], valueLabel: string): [Question, Expected] {
  const { id, isCustom, responseSchema, metadata } = interrupt;
  const question = questionIn(interrupt, history);
  const form = formOf(interrupt, question.message);
  if (form === 'fields') question.schema = responseSchema;
  if (form === 'value')
    question.schema = { properties: { value: { title: valueLabel, ...responseSchema } }, required: ['value'] };
  return [question, { id, isCustom, isLangGraph: !!metadata?.langgraph, form, count: question.details?.length }];
}

function payloadOf({ subject: { form, count }, verdict, values }: Answered<Expected>): unknown {
  const approved = verdict === 'accept';
  if (form === 'decisions') return { decisions: Array(count).fill({ type: approved ? 'approve' : 'reject' }) };
  if (form === 'approved') return { approved };
  if (form === 'boolean' || !approved) return approved;
  return form === 'value' ? values.value : values;
}

function resumeEntry(answer: Answered<Expected>): JsonObject {
  const { subject, verdict } = answer;
  const wantsInput = subject.form === 'value' || subject.form === 'fields';
  const isUnanswered = verdict === 'cancel' || (verdict === 'decline' && wantsInput);
  // LangGraph hands `cancelled` to the graph as an object, which would pass for approval.
  if (isUnanswered && !subject.isLangGraph) return { interruptId: subject.id, status: 'cancelled' };
  return { interruptId: subject.id, status: 'resolved', payload: payloadOf(answer) };
}

/** The fields of a run's input that carry the answers. */
export function resumption(answers: Answered<Expected>[]): { resume?: JsonObject[]; command?: JsonObject } {
  if (!answers.some(({ subject }) => subject.isCustom)) return { resume: answers.map(resumeEntry) };
  if (answers.length > 1)
    return { command: { resume: Object.fromEntries(answers.map((answer) => [answer.subject.id, payloadOf(answer)])) } };
  const payload = payloadOf(answers[0]);
  // The server reads a string as JSON if it can.
  const looksLikeJson = typeof payload === 'string' && tryJson(payload) !== undefined;
  return { command: { resume: looksLikeJson ? JSON.stringify(payload) : payload } };
}
