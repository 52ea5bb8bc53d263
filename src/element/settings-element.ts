import { LitElement, type PropertyDeclarations } from 'lit';
import type { Strings } from '../i18n/strings.js';
import type { Limits } from '../protocol/limits.js';
import type { Traffic } from '../protocol/traffic.js';
import type { Upload } from '../render/upload-settings.js';
import type { Connection, Protocol } from '../transport/connection.js';

/** All that a page can set on `<a2ui-surface>` and on `<a2ui-chat>`. */
export class SettingsElement extends LitElement {
  static override properties: PropertyDeclarations = {
    transport: {},
    protocol: {},
    actionUrl: { attribute: 'action-url' },
    surfaceId: { attribute: 'surface-id' },
    catalogs: {},
    allowedOrigins: { attribute: 'allowed-origins' },
    sandbox: {},
    appOrigins: { attribute: 'app-origins' },
    prompt: {},
    persist: {},
    user: {},
    conversationId: { attribute: 'conversation-id', noAccessor: true },
    withCredentials: { attribute: 'with-credentials', type: Boolean },
    noHandshake: { attribute: 'no-handshake', type: Boolean },
    theme: {},
    strict: { type: Boolean },
    tool: {},
    arguments: {},
    resource: {},
    tools: {},
    uploadUrl: { attribute: 'upload-url' },
    upload: { attribute: false },
    fetch: { attribute: false },
    connection: { attribute: false },
    limits: { type: Object },
    strings: { type: Object },
  };

  /** The agent's URL: `http(s)`, `ws(s)` or relative. */
  declare transport?: string;
  /** How to talk to it; `a2ui` by default. */
  declare protocol?: Protocol;
  /** Where `a2ui` over HTTP posts; `transport` by default. */
  declare actionUrl?: string;
  /** Show only this surface. */
  declare surfaceId?: string;
  /** The ids of the catalogs to allow and announce, with spaces between; all that are registered by default. */
  declare catalogs?: string;
  /** More origins that media may load from, with spaces between, or `*`. */
  declare allowedOrigins?: string;
  /** The address of `sandbox.html`. It turns apps on. */
  declare sandbox?: string;
  /** The origins that apps may come from, load from and connect to, with spaces between, or `*`. */
  declare appOrigins?: string;
  /** The first user text, sent on connecting. */
  declare prompt?: string;
  /** Keep the conversation for the `tab`, or for the `browser`. A chat whose agent vouches acts as `tab` by default. */
  declare persist?: 'tab' | 'browser' | 'none';
  /** Whose conversation it is, as any string. When it changes, the other user's is wiped. */
  declare user?: string;
  /** @internal The `conversation-id` that the page has set. */
  givenConversationId: string | undefined;
  /** Send cookies across origins. */
  declare withCredentials?: boolean;
  /** Add no query parameters. */
  declare noHandshake?: boolean;
  /** By default it suits the host page; `auto` follows the operating system. */
  declare theme?: 'light' | 'dark' | 'auto';
  /** Refuse a whole message on any fault, and repair nothing. */
  declare strict?: boolean;
  /** MCP: the tool to start from. */
  declare tool?: string;
  /** MCP: its arguments, as JSON. */
  declare arguments?: string;
  /** MCP: the resource to start from. */
  declare resource?: string;
  /** MCP: the tools that an action, an app or `callMcpTool` may call, with spaces between. */
  declare tools?: string;
  /** Where the user's files are posted. It answers with `{fileId}`. */
  declare uploadUrl?: string;
  /** Stores a file of the user's, in place of `upload-url`. With neither, small files go inside messages. */
  declare upload?: Upload;
  /** A replacement `fetch`, for auth headers and token refresh. */
  declare fetch?: typeof fetch;
  /** A transport object of your own, in place of `transport`. */
  declare connection?: Connection;
  /** Limits to change. */
  declare limits?: Partial<Limits>;
  /** Replacements for the widget's own words. */
  declare strings?: Partial<Strings>;

  /** For add-ons: each is told of all that passes in the conversation. */
  readonly observers = new Set<(traffic: Traffic) => void>();
}
