import { immutableJSONPatch, type JSONPatchDocument } from 'immutable-json-patch';
import { capabilityMetadata, changedMessages, firstCatalog } from '../protocol/bindings.js';
import { copyWithin, equal, randomId, type JsonObject } from '../protocol/json.js';
import { actionOf, fromUser } from '../protocol/outgoing.js';
import { toProblem } from '../protocol/problem.js';
import type { Link, TransportOptions } from './connection.js';
import { agentFailed, dropped } from './fault.js';
import { EVENT_STREAM, request } from './http.js';
import { read, type Wire } from './stream.js';
import type { Adapter } from './turns.js';

interface ToolCall {
  id: string;
  type: 'function';
  function: { name: string; arguments: string };
}

interface Message {
  id: string;
  role: string;
  content?: Wire;
  toolCalls?: ToolCall[];
  toolCallId?: string;
  activityType?: string;
}

interface Activity {
  a2ui_operations?: unknown[];
  operations?: unknown[];
  status?: string;
  error?: string;
}

/** The A2UI middleware finds the page's catalog by this exact description. */
const SCHEMA_CONTEXT =
  'A2UI Component Schema — available components for generating UI surfaces. Use these component names and properties when creating A2UI operations.';

/** AG-UI, by the conventions of `@ag-ui/a2ui-middleware`. */
export function agUi(options: TransportOptions): Adapter {
  const threadId = randomId();
  const activities = new Map<string, { content: Activity; applied: unknown[] }>();
  const errors: unknown[] = [];
  let history: Message[] = [];
  let state: unknown = {};
  let interrupts: { id: string }[] = [];

  /** Every snapshot holds all operations so far. Applying them again would erase the user's input. */
  function showActivity(link: Link, id: string, content: Activity = {}): void {
    const before = activities.get(id)?.applied ?? [];
    const operations = content.a2ui_operations ?? content.operations;
    const applied = Array.isArray(operations) ? operations : before;
    activities.set(id, { content, applied });
    if (content.status === 'failed') link.report(toProblem(agentFailed(content.error ?? 'no UI'), 'AGENT_ERROR'));
    const changes = changedMessages(before, applied);
    if (!changes.length) return;
    if (!equal(before, applied.slice(0, before.length))) link.replay();
    link.receive(changes);
  }

  return {
    async exchange(link, signal, outgoing, dataModels) {
      // A run that only held an error would make most agents answer the last message again, so errors wait for one.
      if (outgoing.error && !outgoing.error.functionCallId) return void errors.push(outgoing);

      const { text } = outgoing;
      const userAction = actionOf(outgoing);
      const byUser = fromUser(outgoing);
      const a2uiErrors = errors.splice(0);
      /** This run's messages. They join the history only if it succeeds, so that a Retry adds them once. */
      const added = new Map<string, Message>();
      const calls = new Map<string, ToolCall>();
      let snapshot: Message[] | undefined;
      let messageId: string | undefined;
      let callId: string;
      let over = false;

      function add(id: string, role = 'assistant'): Message {
        if (!added.has(id)) added.set(id, { id, role });
        return added.get(id)!;
      }

      function patch<T>(document: T, operations: JSONPatchDocument): T {
        try {
          return operations.reduce((before, operation) => {
            const after = immutableJSONPatch<T>(before, [operation]);
            // Each copy can double a document.
            return operation.op === 'copy' ? (copyWithin(after, link.limits) as T) : after;
          }, document);
        } catch (error) {
          link.report(toProblem(error, 'PARSE_ERROR'));
          return document;
        }
      }

      function handle(event: Wire): void {
        const { type, messageId: id, delta = '', content } = event ?? {};
        if (/^TEXT_MESSAGE_(START|CONTENT|CHUNK)/.test(type)) {
          const message = add((messageId = id ?? messageId ?? randomId()), event.role);
          message.content = (message.content ?? '') + delta;
          if (delta && message.role === 'assistant') link.text(delta, messageId);
        } else if (/^TOOL_CALL_(START|ARGS|CHUNK)/.test(type)) {
          callId = event.toolCallId ?? callId;
          if (!calls.has(callId)) {
            calls.set(callId, { id: callId, type: 'function', function: { name: event.toolCallName, arguments: '' } });
            (add(event.parentMessageId ?? callId).toolCalls ??= []).push(calls.get(callId)!);
          }
          calls.get(callId)!.function.arguments += delta;
        } else if (type === 'TOOL_CALL_RESULT') {
          Object.assign(add(id, 'tool'), { content, toolCallId: event.toolCallId });
        } else if (type === 'ACTIVITY_SNAPSHOT') {
          if (event.activityType === 'a2ui-surface' && !(event.replace === false && activities.has(id)))
            showActivity(link, id, content);
        } else if (type === 'ACTIVITY_DELTA') {
          if (activities.has(id)) showActivity(link, id, patch(activities.get(id)!.content, event.patch));
        } else if (type === 'MESSAGES_SNAPSHOT') {
          const known = new Set((snapshot ?? history).map((message) => message.id));
          for (const message of event.messages as Message[]) {
            if (message.activityType === 'a2ui-surface') showActivity(link, message.id, message.content);
            // Text that was streamed may come back under another id.
            else if (!messageId && message.role === 'assistant' && message.content && !known.has(message.id))
              link.text(message.content, message.id);
          }
          snapshot = event.messages.filter((message: Message) => message.role !== 'activity');
          added.clear();
        } else if (type === 'STATE_SNAPSHOT') state = event.snapshot;
        else if (type === 'STATE_DELTA') state = patch(state, delta);
        else if (type === 'RUN_ERROR') throw agentFailed(event.message);
        else if (type === 'RUN_FINISHED') {
          over = true;
          if (byUser || event.outcome?.interrupts) interrupts = event.outcome?.interrupts ?? [];
        }
      }

      if (text !== undefined) add(randomId(), 'user').content = text;
      const body: JsonObject = {
        threadId,
        runId: randomId(),
        protocolVersion: '1.0',
        state,
        messages: [...history, ...added.values()],
        tools: [],
        context: [{ description: SCHEMA_CONTEXT, value: JSON.stringify(firstCatalog(link.capabilities(true))) }],
        forwardedProps: {
          ...capabilityMetadata(link.capabilities()),
          ...dataModels,
          ...(userAction ? { a2uiAction: { userAction } } : !byUser && { a2uiMessage: outgoing }),
          ...(a2uiErrors.length > 0 && { a2uiErrors }),
        },
      };
      if (byUser && interrupts.length)
        body.resume = interrupts.map(({ id }) => ({
          interruptId: id,
          status: 'resolved',
          payload: userAction ?? text,
        }));

      try {
        // Offered anything else, the official encoder answers in protobuf.
        const response = await request(options, options.url, signal, { Accept: EVENT_STREAM }, body);
        await read(link, response, { value: handle, isOver: () => over });
        if (!over) throw dropped();
      } catch (error) {
        if (!signal.aborted || link.signal.aborted) throw error;
        // A stopped run keeps its words. Models refuse a history in which a tool call has no result.
        for (const message of added.values()) {
          delete message.toolCalls;
          if (!message.content || message.toolCallId) added.delete(message.id);
        }
      }
      history = [...(snapshot ?? history), ...added.values()];
    },
  };
}
