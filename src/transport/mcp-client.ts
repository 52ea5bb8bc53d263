import { randomId, type JsonObject } from '../protocol/json.js';
import { followTurn } from './backoff.js';
import type { Link, TransportOptions } from './connection.js';
import type { Fault } from './fault.js';
import { bytesOf, request, type HeaderMap } from './http.js';
import { ACCEPT_BOTH, codeOf, envelope, readReplies } from './rpc.js';
import type { Cursor, Wire } from './stream.js';

const STATEFUL = '2025-11-25';
const STATELESS = '2026-07-28';
const WRONG_VERSION = -32022;
const META = 'io.modelcontextprotocol/';
const CLIENT_INFO = { name: 'a2ui-surface', version: '1' };

const statusOf = (error: unknown) => (error as Fault).response?.status;

/** MCP requests over Streamable HTTP, with a session or without. */
export class McpClient {
  #options: TransportOptions;
  #link: Link;
  #extensions: JsonObject;
  #version?: string;
  #session?: string;

  constructor(options: TransportOptions, link: Link, extensions: JsonObject) {
    this.#options = options;
    this.#link = link;
    this.#extensions = extensions;
    link.signal.addEventListener(
      'abort',
      () => this.#session && this.#request(undefined, {}, undefined, 'DELETE').catch(() => {}),
    );
  }

  /** Starts with `initialize`, which needs no extra CORS headers. Returns whether the server may have tools. */
  async initialize(): Promise<boolean> {
    const { signal } = this.#link;
    this.#version = this.#session = undefined;
    try {
      const { protocolVersion, capabilities } = await this.#send(signal, 'initialize', {
        protocolVersion: STATEFUL,
        capabilities: { a2ui: { clientCapabilities: this.#link.capabilities() }, extensions: this.#extensions },
        clientInfo: CLIENT_INFO,
      });
      this.#version = protocolVersion;
      await this.#request(signal, {}, envelope('notifications/initialized'));
      return !!capabilities?.tools;
    } catch (error) {
      if (this.#version && !this.#session && statusOf(error) === 400)
        (error as Fault).message += ' Its CORS headers must expose Mcp-Session-Id.';
      if (codeOf(error) !== WRONG_VERSION) throw error;
      this.#version = STATELESS;
      return !!(await this.call(signal, 'server/discover', {})).capabilities?.tools;
    }
  }

  /** `extras` join the capabilities in `_meta.a2ui`. */
  async call(signal: AbortSignal, method: string, params: JsonObject, extras?: JsonObject): Promise<Wire> {
    const _meta = {
      // The TypeScript SDK strips these from `initialize`.
      a2ui: { clientCapabilities: this.#link.capabilities(), ...extras },
      ...(this.#version === STATELESS && {
        [`${META}protocolVersion`]: STATELESS,
        [`${META}clientCapabilities`]: { extensions: this.#extensions },
        [`${META}clientInfo`]: CLIENT_INFO,
      }),
    };
    return this.#send(signal, method, { ...params, _meta }, true);
  }

  #request(signal: AbortSignal | undefined, headers: HeaderMap, body?: unknown, method?: string): Promise<Response> {
    const all = {
      Accept: ACCEPT_BOTH,
      'Mcp-Protocol-Version': this.#version,
      'Mcp-Session-Id': this.#session,
      ...headers,
    };
    return request(this.#options, this.#options.url, signal, all, body, method);
  }

  async #send(signal: AbortSignal, method: string, params: JsonObject, mayRenew?: boolean): Promise<Wire> {
    const id = randomId();
    const cursor: Cursor = {};
    const stateless = this.#version === STATELESS;
    const name = (params.name ?? params.uri ?? '') as string;
    const headers = stateless
      ? { 'Mcp-Method': method, 'Mcp-Name': /[^!-~]/.test(name) ? `=?base64?${btoa(bytesOf(name))}?=` : name }
      : {};
    let result: Wire;
    try {
      await followTurn(
        signal,
        async (resuming) => {
          const pending = resuming
            ? this.#request(signal, { 'Last-Event-ID': bytesOf(cursor.id) })
            : this.#request(signal, headers, envelope(method, params, id));
          const response = await readReplies(this.#link, pending, {
            cursor,
            value: (reply) => reply.id === id && (result = reply.result),
            isOver: () => !!result,
          });
          this.#session ??= response.headers.get('Mcp-Session-Id') ?? undefined;
          return !!result;
        },
        () => cursor.id,
        cursor,
      );
    } catch (error) {
      // The server has forgotten the session and has run nothing, so this doubles nothing.
      if (mayRenew && this.#session && !cursor.id && statusOf(error) === 404) {
        await this.initialize();
        return this.#send(signal, method, params);
      }
      // Without a session, dropping the request is what cancels it.
      if (signal.aborted && !this.#link.signal.aborted && !stateless)
        this.#request(undefined, {}, envelope('notifications/cancelled', { requestId: id })).catch(() => {});
      throw error;
    }
    return result;
  }
}
