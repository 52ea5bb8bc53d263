import { AgentCard, Message, StreamResponse, Task, type SendMessageRequest } from '@a2a-js/sdk';
import { A2AError, TaskNotCancelableError, TaskNotFoundError, UnsupportedOperationError } from '@a2a-js/sdk/errors';
import type { A2ARequestHandler } from '@a2a-js/sdk/server';
import { isObject, MIME_TYPE, randomId, type Ending, type JsonObject } from '../../core.js';
import { filesField } from '../conversations/files.js';
import type { Hub } from '../serving/hub.js';
import { Refusal } from '../limits.js';
import { BAD_ENDINGS, Exchange, idFrom } from './exchange.js';

const STATES = {
  done: 'TASK_STATE_COMPLETED',
  stopped: 'TASK_STATE_CANCELED',
  failed: 'TASK_STATE_FAILED',
  interrupted: 'TASK_STATE_FAILED',
};

/** An id as long as this is taken to be random, and so to be known only to its sender. */
const UNGUESSABLE = 32;

interface Artifact {
  artifactId: string;
  parts: JsonObject[];
}

/** A task's id names its conversation too, so that any process finds it, and only for that conversation's user. */
const taskIdOf = ({ conversationId, turn }: Exchange) => new URLSearchParams({ c: conversationId, t: turn }).toString();

function statusOf({ turn }: Exchange, how?: Ending): JsonObject {
  if (!how) return { state: 'TASK_STATE_WORKING' };
  if (how === 'done' || how === 'stopped') return { state: STATES[how] };
  const message = { messageId: `${turn}-${how}`, role: 'ROLE_AGENT', parts: [{ text: BAD_ENDINGS[how] }] };
  return { state: STATES[how], message };
}

function messageIn(parts: JsonObject[]): JsonObject {
  const data = parts.flatMap((part) => part.data ?? []);
  const files = filesField(
    parts
      .filter((part) => 'raw' in part || 'url' in part)
      .map(({ raw, url, filename, mediaType, metadata }) => ({
        base64: raw,
        url,
        fileName: filename,
        mimeType: mediaType,
        metadata,
      })),
  );
  if (!data.length) return { text: parts.map((part) => part.text ?? '').join(''), ...files };
  if (data.length > 1 || !isObject(data[0])) throw new Refusal(400, 'A message holds text, or one A2UI message.');
  return { ...data[0], ...files };
}

/** A turn's outputs as artifacts: one for each chat message, and one for each A2UI message. */
class Artifacts {
  #all = new Map<string, Artifact>();

  get all(): Artifact[] {
    return [...this.#all.values()];
  }

  /** Returns the update that tells of it. */
  add(output: JsonObject): { artifact: Artifact; append: boolean } {
    const { text, id, replace } = output;
    const isText = typeof text === 'string';
    const artifactId = isText ? `text-${id}` : `ui-${this.#all.size}`;
    const part = isText ? { text } : { data: output, mediaType: MIME_TYPE, metadata: { mimeType: MIME_TYPE } };
    const begun = isText && !replace ? this.#all.get(artifactId) : undefined;
    this.#all.set(artifactId, { artifactId, parts: [begun ? { text: `${begun.parts[0].text}${text}` } : part] });
    return { artifact: { artifactId, parts: [part] }, append: Boolean(begun) };
  }
}

const unsupported = () => Promise.reject(new UnsupportedOperationError());

/** The tasks of one request, for the SDK's JSON-RPC handlers. Each turn is a task. */
export class Tasks implements A2ARequestHandler {
  /** What must be answered with an HTTP status. The SDK would wrap it in a 200. */
  refusal?: Refusal;
  #hub: Hub;
  #request: Request;
  #left = new AbortController();

  listTasks = unsupported;
  getAuthenticatedExtendedAgentCard = unsupported;
  createTaskPushNotificationConfig = unsupported;
  getTaskPushNotificationConfig = unsupported;
  listTaskPushNotificationConfigs = unsupported;
  deleteTaskPushNotificationConfig = unsupported;

  constructor(hub: Hub, request: Request) {
    this.#hub = hub;
    this.#request = request;
    request.signal.addEventListener('abort', () => this.leave());
  }

  /** The client has gone. Its task goes on. */
  leave(): void {
    this.#left.abort(new Refusal(499, 'The client has gone.'));
  }

  async getAgentCard(): Promise<AgentCard> {
    return AgentCard.fromJSON({ capabilities: { streaming: true } });
  }

  sendMessage(request: SendMessageRequest): Promise<Task> {
    return this.#guard(async () => this.#task(await this.#begin(request), !request.configuration?.returnImmediately));
  }

  getTask({ id }: { id: string }): Promise<Task> {
    return this.#guard(async () => this.#task(await this.#find(id), false));
  }

  cancelTask({ id }: { id: string }): Promise<Task> {
    return this.#guard(async () => {
      const exchange = await this.#find(id);
      if (exchange.ending && exchange.ending !== 'stopped') throw new TaskNotCancelableError();
      await exchange.stop();
      return this.#task(exchange, true);
    });
  }

  async *sendMessageStream(request: SendMessageRequest): AsyncGenerator<StreamResponse, void, undefined> {
    yield* this.#events(await this.#guard(() => this.#begin(request)));
  }

  async *resubscribe({ id }: { id: string }): AsyncGenerator<StreamResponse, void, undefined> {
    yield* this.#events(await this.#guard(() => this.#find(id)));
  }

  /** The SDK sends an error's message to the client, so it never sees one of ours. */
  async #guard<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof A2AError) throw error;
      const refusal = this.#hub.refusal(error);
      if (refusal.status === 404) throw new TaskNotFoundError();
      throw (this.refusal = refusal);
    }
  }

  async #begin({ message }: SendMessageRequest): Promise<Exchange> {
    if (!message?.messageId) throw new Refusal(400, 'A message needs a "messageId".');
    const { messageId, contextId, metadata } = message;
    const { parts = [] } = Message.toJSON(message) as { parts?: JsonObject[] };
    const conversationId = contextId || (await this.#newContext(messageId));
    return Exchange.begin(this.#hub, this.#request, { conversationId, messageId, metadata, message: messageIn(parts) });
  }

  /** A first message that is sent again has no context yet either, and must come to the same one. */
  async #newContext(messageId: string): Promise<string> {
    const user = await this.#hub.authorize(this.#request);
    const mayBeShared = user === undefined && messageId.length < UNGUESSABLE;
    return mayBeShared ? randomId() : idFrom([user, messageId]);
  }

  #find(taskId: string): Promise<Exchange> {
    const parts = new URLSearchParams(taskId);
    const missing = new Refusal(404, 'There is no such task.');
    return Exchange.find(this.#hub, this.#request, parts.get('c') ?? '', parts.get('t') ?? '', missing);
  }

  /** The task as it stands, or once it has ended. */
  async #task(exchange: Exchange, untilEnd: boolean): Promise<Task> {
    const artifacts = new Artifacts();
    const enough = new AbortController();
    const signal = untilEnd ? this.#left.signal : enough.signal;
    const ended = exchange.follow(
      (outputs) => outputs.filter(isContent).forEach((each) => artifacts.add(each)),
      signal,
    );
    enough.abort();
    const how = untilEnd ? await ended : await ended.catch(() => undefined);
    return Task.fromJSON(describe(exchange, artifacts, how));
  }

  /** The task so far, and then each change to it. */
  async *#events(exchange: Exchange): AsyncGenerator<StreamResponse, void, undefined> {
    const artifacts = new Artifacts();
    const ids = { taskId: taskIdOf(exchange), contextId: exchange.conversationId };
    const queue: JsonObject[] = [];
    let wake = () => {};
    let isOver = false;
    const ended = exchange.follow((outputs) => {
      for (const output of outputs.filter(isContent))
        queue.push({ artifactUpdate: { ...ids, ...artifacts.add(output) } });
      wake();
    }, this.#left.signal);
    const finish = () => {
      isOver = true;
      wake();
    };
    ended.then(finish, finish);
    queue.splice(0, Infinity, { task: describe(exchange, artifacts) });
    while (queue.length || !isOver) {
      if (!queue.length) await new Promise<void>((resolve) => (wake = resolve));
      for (const event of queue.splice(0)) yield StreamResponse.fromJSON(event);
    }
    yield StreamResponse.fromJSON({ statusUpdate: { ...ids, status: statusOf(exchange, await ended) } });
  }
}

const isContent = (output: JsonObject) => !('activity' in output);

const describe = (exchange: Exchange, artifacts: Artifacts, how?: Ending) => ({
  id: taskIdOf(exchange),
  contextId: exchange.conversationId,
  status: statusOf(exchange, how),
  artifacts: artifacts.all,
});
