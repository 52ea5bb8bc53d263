import { isA2uiType, looksLikeA2ui, mimeTypeOf, negotiate } from '../protocol/bindings.js';
import { equal, randomId, trim, type JsonObject } from '../protocol/json.js';
import { discover, type Endpoint } from './a2a-discovery.js';
import { followTurn } from './backoff.js';
import type { Link, TransportOptions } from './connection.js';
import { agentFailed, isPassing } from './fault.js';
import { request } from './http.js';
import { ACCEPT_BOTH, codeOf, envelope, readReplies } from './rpc.js';
import type { Wire } from './stream.js';
import type { Adapter } from './turns.js';

interface Part {
  text?: string;
  data?: JsonObject;
  mediaType?: string;
  metadata?: JsonObject;
}

interface Message {
  messageId?: string;
  role?: string;
  parts?: Part[];
}

interface Artifact {
  artifactId: string;
  parts?: Part[];
}

/** A message, a task, or an update to a task's status or artifacts. */
interface Update extends Message {
  id?: string;
  taskId?: string;
  contextId?: string;
  status?: { state: string; message?: Message };
  final?: boolean;
  history?: Message[];
  artifacts?: Artifact[];
  artifact?: Artifact;
  append?: boolean;
}

/** Each method in 0.3, in 1.0, and as an HTTP+JSON path. */
const METHODS = {
  stream: ['message/stream', 'SendStreamingMessage', 'message:stream'],
  send: ['message/send', 'SendMessage', 'message:send'],
  get: ['tasks/get', 'GetTask', 'tasks/*'],
  cancel: ['tasks/cancel', 'CancelTask', 'tasks/*:cancel'],
  subscribe: ['tasks/resubscribe', 'SubscribeToTask', 'tasks/*:subscribe'],
};

const UNSUPPORTED = -32004;

// These match both spellings of a state: `input-required` and `TASK_STATE_INPUT_REQUIRED`.
const WAITING = /required/i;
const FAILED = /failed|rejected|auth/i;
const ENDED = /completed|cancel|failed|rejected|required/i;

const textOf = (parts: Part[] = []) => parts.map((part) => part.text ?? '').join('');

/** The Agent2Agent protocol, 0.3 and 1.0. */
export function a2a(options: TransportOptions): Adapter {
  const seen = new Set<string>();
  const artifacts = new Map<string, { id: string; parts: Part[] }>();
  let endpoint: Endpoint;
  let contextId: string | undefined;
  /** The task that waits for input. A finished one would refuse it. */
  let waitingTask: string | undefined;

  /** Shows what is new in `parts`, given those that they replace. Text without an `id` is left out. */
  function show(link: Link, parts: Part[] = [], id?: string, before: Part[] = []): void {
    let said = textOf(before).length;
    parts.forEach((part, index) => {
      const { text, data, mediaType, metadata } = part;
      const content = metadata?.data_part_compat ? data?.value : (data ?? text);
      if (isA2uiType(mediaType) || isA2uiType(metadata?.mimeType) || looksLikeA2ui(content)) {
        if (!equal(part, before[index])) link.receive(content);
      } else if (text) {
        if (id && text.length > said) link.text(text.slice(said), id);
        said = Math.max(said - text.length, 0);
      }
    });
  }

  function showMessage(link: Link, { messageId = randomId(), role = '', parts }: Message = {}, quiet?: boolean): void {
    if (/user/i.test(role) || !parts || seen.has(messageId)) return;
    seen.add(messageId);
    show(link, parts, quiet ? undefined : messageId);
  }

  function showArtifact(link: Link, key: string, parts: Part[] = [], append?: boolean, quiet?: boolean): void {
    let known = artifacts.get(key);
    // Text that doesn't go on from what was said is a new message.
    if (!known || !(append || textOf(parts).startsWith(textOf(known.parts)))) {
      artifacts.set(
        key,
        (known = { id: randomId(), parts: known?.parts.map((part) => (part.text ? {} : part)) ?? [] }),
      );
      trim(artifacts, 256);
    }
    show(link, parts, quiet ? undefined : known.id, append ? [] : known.parts);
    if (append) for (const part of parts) known.parts.push(part);
    else known.parts = parts;
  }

  return {
    async open(link) {
      endpoint = await discover(options, link);
    },

    async exchange(link, signal, outgoing, dataModels) {
      const { modern, rest, tenant, extensions: offered } = endpoint;
      const { extensions, metadata } = negotiate(offered ?? [], (inline) => link.capabilities(inline));
      const headers = {
        Accept: ACCEPT_BOTH,
        'A2A-Version': modern ? '1.0' : '',
        // An agent whose card has no A2UI would have no reason to allow this header.
        [`${modern ? '' : 'X-'}A2A-Extensions`]: extensions
          .filter((uri) => offered?.some((item) => item.uri === uri) ?? true)
          .join(),
      };
      // What the agent says about a renderer error is not for the user.
      const quiet = !!outgoing.error;
      const continues = !quiet && !outgoing.callAgentFunction;
      let taskId: string | undefined;
      let status: Update['status'];
      let over = false;

      function update(reply: Wire): void {
        const result = rest ? reply : (reply.result ?? {});
        const event: Update = result.task ?? result.message ?? result.statusUpdate ?? result.artifactUpdate ?? result;
        contextId = event.contextId || contextId;
        taskId ??= event.taskId || event.id;
        status = event.status ?? status;
        const state = event.status?.state ?? '';
        const ended = ENDED.test(state);
        const waiting = WAITING.test(state);
        if (state && continues) waitingTask = waiting ? taskId : waitingTask === taskId ? undefined : waitingTask;
        // A continued task opens with its old state.
        over ||= !!event.parts || !!event.final || (ended && !(waiting && event.id));

        const last = event.status?.message;
        for (const message of event.history ?? [])
          if (message.messageId !== last?.messageId) showMessage(link, message, quiet);
        for (const { artifactId, parts } of event.artifacts ?? (event.artifact ? [event.artifact] : []))
          showArtifact(link, `${taskId} ${artifactId}`, parts, event.append, quiet);
        showMessage(link, last ?? event, quiet || FAILED.test(state));
      }

      function post(method: keyof typeof METHODS, params: JsonObject, stop?: AbortSignal): Promise<Response> {
        const name = METHODS[method][rest ? 2 : +!!modern];
        if (!rest)
          return request(options, endpoint.url, stop, headers, envelope(name, { ...params, tenant }, randomId()));
        const url = new URL(endpoint.url);
        const folder = url.pathname.replace(/\/?$/, tenant ? `/${encodeURIComponent(tenant)}/` : '/');
        url.pathname = folder + name.replace('*', encodeURIComponent(taskId!));
        return request(options, url.href, stop, headers, method === 'get' ? undefined : params);
      }

      const call = (method: keyof typeof METHODS, params: JsonObject) =>
        readReplies(link, post(method, params, signal), { value: update, isOver: () => over });

      /** Falls back to a plain call where the agent won't stream: at all, or for a task that has finished. */
      async function stream(
        method: 'stream' | 'subscribe',
        plain: 'send' | 'get',
        params: JsonObject,
      ): Promise<unknown> {
        try {
          if (endpoint.streaming) return await call(method, params);
        } catch (error) {
          if (plain === 'send' ? taskId || codeOf(error) !== UNSUPPORTED : isPassing(error)) throw error;
        }
        // Without a length, 0.3 returns no history.
        return call(plain, plain === 'get' ? { ...params, historyLength: 1000 } : params);
      }

      const { text, version } = outgoing;
      const mimeType = mimeTypeOf(version);
      const part: JsonObject = text === undefined ? { data: outgoing, metadata: { mimeType } } : { text };
      if (!modern) part.kind = part.data ? 'data' : 'text';
      else if (part.data) part.mediaType = mimeType;
      const message = {
        ...(modern ? { role: 'ROLE_USER' } : { kind: 'message', role: 'user' }),
        messageId: randomId(),
        contextId,
        taskId: continues ? waitingTask : undefined,
        parts: [part],
        extensions,
        metadata: { ...metadata, ...dataModels },
      };

      try {
        await followTurn(
          signal,
          async (resuming) => {
            await (resuming ? stream('subscribe', 'get', { id: taskId }) : stream('stream', 'send', { message }));
            return over || ENDED.test(status?.state ?? '');
          },
          () => taskId,
        );
      } catch (error) {
        // The agent may have lost or ended the task, and then a Retry has to start a new one.
        if (message.taskId && codeOf(error)) waitingTask = undefined;
        // Dropping the request leaves the task running.
        if (signal.aborted && !link.signal.aborted && taskId) post('cancel', { id: taskId }).catch(() => {});
        throw error;
      }
      if (status && FAILED.test(status.state)) throw agentFailed(textOf(status.message?.parts) || status.state);
    },
  };
}
