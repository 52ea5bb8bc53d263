/** Serves a handler's agent over AG-UI. */
import { filesIn, isObject, peek, type JsonObject } from '../../core.js';
import { filesField } from '../conversations/files.js';
import type { Handler } from '../serving/handler.js';
import { parse, readBody } from '../serving/incoming.js';
import { Refusal } from '../limits.js';
import { serve } from '../serving/serve.js';
import { BAD_ENDINGS, Exchange, type Arrival } from './exchange.js';
import { replyStream } from './reply-stream.js';

/** Each renderer error is a turn, so only so many are taken from one run. */
const MOST_ERRORS = 3;

const objectsIn = (list: unknown) => (Array.isArray(list) ? list.filter(isObject) : []);

/** The new message of a run. The history that a client sends is never believed: the conversation has its own. */
function messageIn({ messages }: JsonObject, props: JsonObject): Pick<Arrival, 'message' | 'messageId'> {
  const action = isObject(props.a2uiAction) && props.a2uiAction.userAction;
  const last = objectsIn(messages).at(-1);
  const files = objectsIn(last?.content).flatMap(fileIn);
  if (action) {
    // The last message may be an earlier one, so only the files that the action names are its own.
    const named = new Set<unknown>(filesIn(action).map(({ fileId }) => fileId));
    const own = files.filter(({ metadata }) => isObject(metadata) && named.has(metadata.fileId));
    return { message: { action, ...filesField(own) } };
  }
  if (isObject(props.a2uiMessage)) return { message: props.a2uiMessage };
  if (!last) return { message: {} };
  if (last.role !== 'user') throw new Refusal(400, "A run's last message must be the user's.");
  const { id, content } = last;
  const text = Array.isArray(content)
    ? objectsIn(content)
        .map((part) => part.text ?? '')
        .join('')
    : content;
  return { messageId: id, message: { text, ...filesField(files) } };
}

function fileIn({ source, metadata }: JsonObject) {
  if (!isObject(source)) return [];
  const { type, value, mimeType } = source;
  return { [type === 'data' ? 'base64' : 'url']: value, mimeType, metadata };
}

/** Writes the outputs of one turn as events. Each surface is an `a2ui-surface` activity, as the middleware has it. */
class EventWriter {
  #turn: string;
  #activities = new Set<string>();
  /** The chat message that is open, and the id that it has here. */
  #text?: { id: unknown; messageId: string };
  #texts = 0;

  constructor(turn: string) {
    this.#turn = turn;
  }

  events(output: JsonObject): JsonObject[] {
    if ('activity' in output) return [];
    if (typeof output.text !== 'string') return [...this.endText(), this.#operation(output)];
    const events: JsonObject[] = [];
    let text = this.#text;
    if (!text || text.id !== output.id || output.replace) {
      events.push(...this.endText());
      text = this.#text = { id: output.id, messageId: `${this.#turn}-text-${++this.#texts}` };
      events.push({ type: 'TEXT_MESSAGE_START', messageId: text.messageId, role: 'assistant' });
    }
    if (output.text) events.push({ type: 'TEXT_MESSAGE_CONTENT', messageId: text.messageId, delta: output.text });
    return events;
  }

  endText(): JsonObject[] {
    const text = this.#text;
    this.#text = undefined;
    return text ? [{ type: 'TEXT_MESSAGE_END', messageId: text.messageId }] : [];
  }

  #operation(value: JsonObject): JsonObject {
    const messageId = `${this.#turn}-surface-${peek(value).surfaceId ?? ''}`;
    const activity = { messageId, activityType: 'a2ui-surface' };
    if (this.#activities.has(messageId)) {
      return { type: 'ACTIVITY_DELTA', ...activity, patch: [{ op: 'add', path: '/a2ui_operations/-', value }] };
    }
    this.#activities.add(messageId);
    return { type: 'ACTIVITY_SNAPSHOT', ...activity, content: { a2ui_operations: [value] }, replace: true };
  }
}

/** `app.use('/ag-ui', toNodeListener(agUiHandler(handler)))`. A thread is a conversation, and a run is a turn. */
export function agUiHandler({ hub }: Handler): (request: Request) => Promise<Response> {
  const { limits } = hub;
  return serve(hub, async (request) => {
    // Each run brings the whole thread with it.
    const input = parse(
      await readBody(request, { ...limits, bodyBytes: limits.bodyBytes + limits.keptLength }),
      'The run',
    );
    const { threadId, runId } = input;
    if (!threadId || typeof runId !== 'string') throw new Refusal(400, 'A run needs a "threadId" and a "runId".');
    const props = isObject(input.forwardedProps) ? input.forwardedProps : {};
    const begin = (arrival: Pick<Arrival, 'message' | 'messageId'>) =>
      Exchange.begin(hub, request, { conversationId: threadId, metadata: props, ...arrival });

    const arrival = messageIn(input, props);
    const repairs: Exchange[] = [];
    for (const message of objectsIn(props.a2uiErrors).slice(0, MOST_ERRORS)) {
      if (message.error) repairs.push(await begin({ message }));
    }
    const exchange = await begin(arrival);

    return replyStream(limits, async (send, left) => {
      left.addEventListener('abort', () => exchange.dropped());
      send([{ type: 'RUN_STARTED', threadId, runId }]);
      try {
        for (const repair of repairs) {
          // What the agent says about a renderer error is not for the user.
          const writer = new EventWriter(repair.turn);
          const draw = (output: JsonObject) => ('text' in output ? [] : writer.events(output));
          await repair.follow((outputs) => send(outputs.flatMap(draw)), left);
        }
        const writer = new EventWriter(exchange.turn);
        const how = await exchange.follow((outputs) => send(outputs.flatMap((each) => writer.events(each))), left);
        send(writer.endText());
        send([
          how === 'done' ? { type: 'RUN_FINISHED', threadId, runId } : { type: 'RUN_ERROR', message: BAD_ENDINGS[how] },
        ]);
      } catch (error) {
        if (!left.aborted) send([{ type: 'RUN_ERROR', message: hub.refusal(error).message }]);
      }
    });
  });
}
