import { mimeTypeOf, negotiate, withFlatCapabilities } from '../../protocol/bindings.js';
import { base64Of, withoutFileContent, type FileReference } from '../../protocol/files.js';
import { randomId, type JsonObject } from '../../protocol/json.js';
import { carriedFiles, type Outgoing } from '../../protocol/outgoing.js';
import type { Link, TransportOptions } from '../connection.js';
import { request, type HeaderMap } from '../http.js';
import { ACCEPT_BOTH, envelope, readReplies } from '../rpc.js';
import type { Endpoint } from './discovery.js';
import { updateIn, type Part, type Update } from './wire.js';

const METHODS = {
  stream: { legacy: 'message/stream', modern: 'SendStreamingMessage', rest: 'message:stream' },
  send: { legacy: 'message/send', modern: 'SendMessage', rest: 'message:send' },
  get: { legacy: 'tasks/get', modern: 'GetTask', rest: 'tasks/*' },
  cancel: { legacy: 'tasks/cancel', modern: 'CancelTask', rest: 'tasks/*:cancel' },
  subscribe: { legacy: 'tasks/resubscribe', modern: 'SubscribeToTask', rest: 'tasks/*:subscribe' },
};

export type Method = keyof typeof METHODS;

export interface UserMessage {
  messageId: string;
  contextId?: string;
  taskId?: string;
  parts: Part[];
  dataModels?: JsonObject;
  /** The agent takes capabilities only without their version key. */
  flatCapabilities: boolean;
}

export interface UpdateSink {
  update(update: Update): void;
  isOver(): boolean;
}

export function partsOf(outgoing: Outgoing): Part[] {
  const { text, version } = outgoing;
  const files = carriedFiles(outgoing).map(filePart);
  if (text === undefined)
    return [{ data: withoutFileContent(outgoing), metadata: { mimeType: mimeTypeOf(version) } }, ...files];
  // Some models refuse an empty text.
  return !text && files.length ? files : [{ text }, ...files];
}

function filePart(file: FileReference): Part {
  const { fileId, fileName: filename, fileSize, mimeType: mediaType } = file;
  const raw = base64Of(file);
  return { ...(raw === undefined ? { url: fileId } : { raw }), filename, mediaType, metadata: { fileId, fileSize } };
}

/** Requests to one A2A endpoint, in its version and binding. */
export class A2aClient {
  #options: TransportOptions;
  #link: Link;
  #endpoint: Endpoint;
  #agreed: ReturnType<typeof negotiate>;

  constructor(options: TransportOptions, link: Link, endpoint: Endpoint) {
    this.#options = options;
    this.#link = link;
    this.#endpoint = endpoint;
    this.#agreed = negotiate(endpoint.extensions ?? [], (inline) => link.capabilities(inline));
  }

  get canStream(): boolean {
    return !!this.#endpoint.streaming;
  }

  /** The message in wire form. */
  write({ parts, dataModels, flatCapabilities, ...ids }: UserMessage): JsonObject {
    const { extensions, metadata } = this.#agreed;
    return {
      ...(this.#endpoint.modern ? { role: 'ROLE_USER' } : { kind: 'message', role: 'user' }),
      ...ids,
      parts: parts.map((part) => this.#writePart(part)),
      extensions,
      metadata: {
        ...(flatCapabilities ? withFlatCapabilities(metadata) : metadata),
        ...this.#link.visitor(),
        ...dataModels,
      },
    };
  }

  async call(method: Method, params: JsonObject, signal: AbortSignal, { update, isOver }: UpdateSink): Promise<void> {
    await readReplies(this.#link, this.#post(method, params, signal), {
      value: (reply) => update(updateIn(this.#endpoint.rest ? reply : (reply.result ?? {}))),
      isOver,
    });
  }

  cancel(taskId: string): void {
    this.#post('cancel', { id: taskId }).catch(() => {});
  }

  #writePart(part: Part): JsonObject {
    if (this.#endpoint.modern) return { ...part, mediaType: part.mediaType ?? part.metadata?.mimeType };
    const { raw: bytes, url: uri, filename: name, mediaType: mimeType, metadata } = part;
    if (name !== undefined) return { kind: 'file', file: { name, mimeType, bytes, uri }, metadata };
    return { kind: part.data ? 'data' : 'text', ...part };
  }

  get #headers(): HeaderMap {
    const { modern, extensions: offered } = this.#endpoint;
    // An agent whose card has no A2UI would have no reason to allow the header.
    const isOffered = (uri: string) => offered?.some((item) => item.uri === uri) ?? true;
    return {
      Accept: ACCEPT_BOTH,
      'A2A-Version': modern ? '1.0' : '',
      [modern ? 'A2A-Extensions' : 'X-A2A-Extensions']: this.#agreed.extensions.filter(isOffered).join(),
    };
  }

  #post(method: Method, params: JsonObject, signal?: AbortSignal): Promise<Response> {
    const { url, modern, rest, tenant } = this.#endpoint;
    const names = METHODS[method];
    if (!rest) {
      const body = envelope(modern ? names.modern : names.legacy, { ...params, tenant }, randomId());
      return request(this.#options, url, signal, this.#headers, body);
    }
    const address = new URL(url);
    const folder = address.pathname.replace(/\/?$/, tenant ? `/${encodeURIComponent(tenant)}/` : '/');
    address.pathname = folder + names.rest.replace('*', encodeURIComponent(String(params.id)));
    return request(this.#options, address.href, signal, this.#headers, method === 'get' ? undefined : params);
  }
}
