import { randomId, type JsonObject } from '../../protocol/json.js';
import { followTurn, pause } from '../backoff.js';
import type { Link, TransportOptions } from '../connection.js';
import type { Fault } from '../fault.js';
import { bytesOf, request, type HeaderMap } from '../http.js';
import { ACCEPT_BOTH, codeOf, envelope, readReplies, UNKNOWN_METHOD } from '../rpc.js';
import { isEventStream, read, type Cursor, type Wire } from '../stream.js';
import { isLimited, takeSpareSlot, tooManyStreams } from '../stream-slots.js';
import { headerValue } from './headers.js';

const STATEFUL = '2025-11-25';
export const STATELESS = '2026-07-28';
const WRONG_VERSION = -32022;
const META = 'io.modelcontextprotocol/';
const CLIENT_INFO = { name: 'a2ui-surface', version: '1' };

const statusOf = (error: unknown) => (error as Fault).response?.status;

/** What the handshake settled. It is saved, so that a reload goes on in the same session. */
export interface Handshake {
  version?: string;
  sessionId?: string;
  hasTools?: boolean;
}

export interface ClientHost {
  capabilities: JsonObject;
  readonly handshake: Handshake;
  /** Takes a request or notification from the server. Returns false if it does not know the method. */
  hear(message: Wire): boolean;
}

export interface CallOptions {
  /** These join the capabilities in `_meta.a2ui`. */
  extras?: JsonObject;
  /** Sent only to a stateless server. */
  headers?: HeaderMap;
  /** The server has the request. */
  arrived?(): void;
  /** The token that the server's progress notifications carry. */
  progressToken?: string;
}

/** MCP requests over Streamable HTTP, with a session or without. */
export class McpClient {
  #options: TransportOptions;
  #link: Link;
  #host: ClientHost;
  /** The session's own stream. It is undefined while that is closed and may be opened again. */
  #listening?: Promise<unknown>;

  constructor(options: TransportOptions, link: Link, host: ClientHost) {
    this.#options = options;
    this.#link = link;
    this.#host = host;
    link.signal.addEventListener('abort', () => this.#endSession());
  }

  get isStateless(): boolean {
    return this.#host.handshake.version === STATELESS;
  }

  /** Starts with `initialize`, which needs no extra CORS headers. */
  async initialize(): Promise<void> {
    const { signal } = this.#link;
    const handshake = Object.assign<Handshake, Handshake>(this.#host.handshake, {
      version: undefined,
      sessionId: undefined,
    });
    this.#listening = undefined;
    try {
      const { protocolVersion, capabilities } = await this.#send(signal, 'initialize', {
        protocolVersion: STATEFUL,
        capabilities: { a2ui: { clientCapabilities: this.#link.capabilities() }, ...this.#host.capabilities },
        clientInfo: CLIENT_INFO,
      });
      handshake.version = protocolVersion;
      handshake.hasTools = !!capabilities?.tools;
      await this.#request(signal, {}, envelope('notifications/initialized'));
    } catch (error) {
      const lacksSession = handshake.version && !handshake.sessionId && statusOf(error) === 400;
      if (lacksSession) (error as Fault).message += ' Its CORS headers must expose Mcp-Session-Id.';
      handshake.version = undefined;
      if (codeOf(error) !== WRONG_VERSION) throw error;
      handshake.version = STATELESS;
      handshake.hasTools = !!(await this.call(signal, 'server/discover', {})).capabilities?.tools;
    }
  }

  async call(signal: AbortSignal, method: string, params: JsonObject, options: CallOptions = {}): Promise<Wire> {
    const listening = this.#listen();
    // A server drops what it would ask while that stream is not open.
    if (method === 'tools/call') await listening;
    const cursor: Cursor = {};
    const send = () => this.#send(signal, method, { ...params, _meta: this.#meta(options) }, options, cursor);
    try {
      return await send();
    } catch (error) {
      // The server has forgotten the session and has run nothing, so this doubles nothing.
      const sessionIsGone = this.#host.handshake.sessionId && !cursor.id && statusOf(error) === 404;
      if (!sessionIsGone) throw error;
    }
    await this.initialize();
    await this.#listen();
    return send();
  }

  /** Answers a request from the server. */
  async respond(id: unknown, outcome: { result: JsonObject } | { error: JsonObject }): Promise<void> {
    await this.#request(this.#link.signal, {}, { jsonrpc: '2.0', id, ...outcome });
  }

  #meta({ extras, progressToken }: CallOptions): JsonObject {
    // The TypeScript SDK strips our capabilities from `initialize`.
    const meta = {
      a2ui: { clientCapabilities: this.#link.capabilities(), ...this.#link.visitor(), ...extras },
      progressToken,
    };
    if (!this.isStateless) return meta;
    return {
      ...meta,
      [`${META}protocolVersion`]: STATELESS,
      [`${META}clientCapabilities`]: this.#host.capabilities,
      [`${META}clientInfo`]: CLIENT_INFO,
    };
  }

  #endSession(): void {
    // A conversation that is kept goes on in this session on a later page.
    if (!this.#host.handshake.sessionId || this.#link.kept) return;
    this.#request(undefined, {}, undefined, 'DELETE').catch(() => {});
    this.#host.handshake.version = this.#host.handshake.sessionId = undefined;
  }

  /** Opens the stream on which a server pings, and asks outside any call. Resolves once it is open, or soon after. */
  #listen(): Promise<unknown> | undefined {
    const { signal } = this.#link;
    if (!this.#host.handshake.sessionId || this.#listening) return this.#listening;
    const opening = this.#openStream();
    return (this.#listening = Promise.race([opening, pause(signal, 0)]));
  }

  /** Resolves once it is open, or can't be. Without a connection to spare for it, the next call tries again. */
  async #openStream(): Promise<void> {
    const { url, pageUrl } = this.#options;
    const drop = new AbortController();
    const signal = AbortSignal.any([this.#link.signal, drop.signal]);
    const release = pageUrl && (await takeSpareSlot(url, signal, () => drop.abort()));
    if (pageUrl && !release && isLimited(url)) {
      this.#listening = undefined;
      return this.#link.report({ code: 'CONNECTION_ERROR', message: tooManyStreams(url), severity: 'warning' });
    }
    const opening = this.#request(signal, {});
    const reading = async (response: Response) => {
      if (!isEventStream(response)) return;
      await read(this.#link, response, { value: (message) => this.#hear(message) }).catch(() => {});
      this.#listening = undefined;
    };
    // A server that has no such stream refuses it, and is not asked again.
    void opening.then(reading, () => {}).finally(release || undefined);
    await opening.catch(() => {});
  }

  #hear(message: Wire): void {
    if (!message?.method) return;
    const { id, method } = message;
    const answer = (outcome: Parameters<McpClient['respond']>[1]) => void this.respond(id, outcome).catch(() => {});
    if (method === 'ping') answer({ result: {} });
    else if (!this.#host.hear(message) && id !== undefined)
      answer({ error: { code: UNKNOWN_METHOD, message: 'Method not found' } });
  }

  #request(signal: AbortSignal | undefined, headers: HeaderMap, body?: unknown, method?: string): Promise<Response> {
    const { version, sessionId } = this.#host.handshake;
    const all = { Accept: ACCEPT_BOTH, 'Mcp-Protocol-Version': version, 'Mcp-Session-Id': sessionId, ...headers };
    return request(this.#options, this.#options.url, signal, all, body, method);
  }

  #routingHeaders(method: string, params: JsonObject, more?: HeaderMap): HeaderMap {
    if (!this.isStateless) return {};
    const name = (params.name ?? params.uri) as string | undefined;
    return { 'Mcp-Method': method, 'Mcp-Name': name && headerValue(name), ...more };
  }

  async #send(signal: AbortSignal, method: string, params: JsonObject, options: CallOptions = {}, cursor: Cursor = {}) {
    const id = randomId();
    let result: Wire;
    const take = (message: Wire) => {
      if (message.id === id) result = message.result;
      else this.#hear(message);
    };
    const step = async (isResuming: boolean) => {
      const pending = isResuming
        ? this.#request(signal, { 'Last-Event-ID': bytesOf(cursor.id) })
        : this.#request(signal, this.#routingHeaders(method, params, options.headers), envelope(method, params, id));
      const opened = pending.then((response) => {
        if (method === 'initialize')
          this.#host.handshake.sessionId = response.headers.get('Mcp-Session-Id') ?? undefined;
        options.arrived?.();
        return response;
      });
      await readReplies(this.#link, opened, { cursor, value: take, isOver: () => !!result });
      return !!result;
    };
    try {
      await followTurn(signal, step, () => cursor.id, cursor);
    } catch (error) {
      // Without a session, dropping the request is what cancels it.
      const wasStopped = signal.aborted && !this.#link.signal.aborted;
      if (wasStopped && !this.isStateless)
        this.#request(undefined, {}, envelope('notifications/cancelled', { requestId: id })).catch(() => {});
      throw error;
    }
    return result;
  }
}
