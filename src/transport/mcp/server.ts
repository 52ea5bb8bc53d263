import { MIME_TYPE } from '../../protocol/bindings.js';
import { randomId, type JsonObject } from '../../protocol/json.js';
import { APP_MIME_TYPE, ERROR_TOOL } from '../../protocol/mcp.js';
import type { Outgoing } from '../../protocol/outgoing.js';
import { pause } from '../backoff.js';
import type { Link, TransportOptions } from '../connection.js';
import { canDraw } from '../drawing.js';
import { Errand } from '../errand.js';
import { agentFailed, dropped } from '../fault.js';
import { recall, setField } from '../memory.js';
import { Questions, type Answered, type Asked } from '../questions/questions.js';
import { codeOf, dataOf } from '../rpc.js';
import type { Wire } from '../stream.js';
import { bringsOwnUi, isApp, McpApps, showsApps, uiResourceOf, type App } from './apps.js';
import { McpClient, STATELESS, type Handshake } from './client.js';
import { showContent, type Content } from './content.js';
import { ELICIT, elicitResult, needsStateless, questionOf, URL_REQUIRED } from './elicitation.js';
import { parameterHeaders } from './headers.js';
import { listTools, type Tools } from './tools.js';

export interface Request {
  method: 'tools/call' | 'resources/read';
  params: JsonObject;
}

export interface RequestOptions {
  /** The same on Retry, so that a server can run a message once. */
  messageId?: string;
  dataModels?: JsonObject;
  /** The request holds an obscured value or a file, so it is never saved. */
  isSecret?: boolean;
  arrived?(): void;
}

/** Where an answer goes: back to the server's request, or under a key into a request that is sent again. */
type Subject = { isForm: boolean } & ({ requestId: unknown } | { key?: string });

interface State {
  handshake: Handshake;
  /** The page's first tool or resource has been shown. */
  hasStarted: boolean;
  /** The UI resources that are on screen. */
  templates: string[];
  /** The tools that have refused to work in a session. */
  statelessTools: string[];
  questions: Asked<Subject>[];
  /** The request that the server wants again, with the answers. */
  suspended?: Request;
}

/** How often in a row a server may hand a request back with no question in it. */
const MOST_ROUNDS = 10;

/** One MCP server, as a source of UI and of questions. */
export class McpServer {
  readonly client: McpClient;
  tools: Tools = new Map();
  #link: Link;
  #apps: McpApps;
  /** For the tools that work only on 2026-07-28, on a server that has sessions too. */
  #stateless: McpClient;
  /** The requests that are under way. */
  #errands = new Set<Errand>();
  /** Those that wait, between turns, for the user's answer. */
  #waiting = new Set<Errand>();

  constructor(options: TransportOptions, link: Link) {
    this.#link = link;
    this.#apps = new McpApps(options, link, {
      tools: () => this.tools,
      request: (method, params, signal) => this.#requestForApp({ method, params }, signal),
    });
    link.serve(this.#apps);
    const stateOf = () => this.state;
    const capabilities = {
      extensions: {
        'io.modelcontextprotocol/ui': { mimeTypes: showsApps(link) ? [MIME_TYPE, APP_MIME_TYPE] : [MIME_TYPE] },
      },
      elicitation: canDraw(link) ? { form: {}, url: {} } : undefined,
    };
    const hear = (message: Wire) => this.#hear(message);
    this.#stateless = new McpClient(options, link, { capabilities, hear, handshake: { version: STATELESS } });
    this.client = new McpClient(options, link, {
      capabilities,
      hear,
      get handshake() {
        return stateOf().handshake;
      },
    });
  }

  get state(): State {
    return recall<State>(this.#link, {
      handshake: {},
      hasStarted: false,
      templates: [],
      statelessTools: [],
      questions: [],
    });
  }

  get questions(): Questions<Subject> {
    return new Questions(this.#link, this.state.questions);
  }

  /** Joins the saved session, or starts one. */
  async connect(): Promise<void> {
    const { handshake, suspended } = this.state;
    // The call that asked any other question went with the page that made it.
    if (!suspended) await this.questions.skip();
    if (!handshake.version) await this.client.initialize();
    if (handshake.hasTools) this.tools = await listTools(this.client, this.#link.signal);
  }

  /** Sends a request and shows its result. Resolves early if the server asks the user something. */
  perform(signal: AbortSignal, request: Request, options: RequestOptions = {}): Promise<void> {
    const errand = new Errand(this.#link.signal, (errandSignal) =>
      this.#show(errandSignal, request, options).finally(() => this.#errands.delete(errand)),
    );
    this.#errands.add(errand);
    return errand.attend(signal);
  }

  /** Takes a press on a question, and follows the request that waited for the answer. */
  async answer(signal: AbortSignal, press: Outgoing, options: RequestOptions): Promise<void> {
    const { suspended } = this.state;
    if (suspended) return this.questions.answer(press, (answers) => this.#repeat(signal, suspended, answers, options));
    let attended: Promise<unknown> | undefined;
    await this.questions.answer(press, async (answers) => {
      // The next question may come before the server has acknowledged this answer.
      attended = Promise.all([...this.#waiting].map((errand) => errand.attend(signal)));
      attended.catch(() => {});
      await this.#respond(answers);
      if (!this.questions.areOpen) this.#waiting.clear();
      options.arrived?.();
    });
    // Once the server has the answer, a failure of its tool cannot open the question again.
    await attended;
  }

  /** The user has moved on, so the request that asked is given up. */
  async dismiss(): Promise<void> {
    this.state.suspended = undefined;
    await this.questions.skip((answers) => this.#respond(answers).catch(() => {}));
    for (const errand of this.#waiting) errand.abort();
    this.#waiting.clear();
  }

  /** Returns whether the resource was A2UI. */
  async showResource(signal: AbortSignal, uri: string): Promise<boolean> {
    return this.#showTemplate(signal, uri, await this.#read(signal, uri));
  }

  async #respond(answers: Answered<Subject>[]): Promise<void> {
    for (const answer of answers) {
      const { subject } = answer;
      if ('requestId' in subject)
        await this.client.respond(subject.requestId, { result: elicitResult(answer, subject.isForm) });
    }
  }

  async #repeat(signal: AbortSignal, request: Request, answers: Answered<Subject>[], options: RequestOptions) {
    const responses = answers.flatMap(({ subject, ...answer }) =>
      'key' in subject ? [[subject.key, elicitResult(answer, subject.isForm)]] : [],
    );
    // A call that failed for want of a visit to a page has nothing to be told.
    const isGivenUp = !responses.length && answers.some(({ verdict }) => verdict !== 'accept');
    const inputResponses = responses.length ? Object.fromEntries(responses) : undefined;
    if (!isGivenUp) await this.perform(signal, { ...request, params: { ...request.params, inputResponses } }, options);
    if (this.state.suspended === request) this.state.suspended = undefined;
  }

  #hear({ id, method, params }: Wire): boolean {
    if (method === 'notifications/progress') {
      this.#link.activity({ id: String(params?.progressToken), kind: 'tool', label: params?.message });
    } else if (method === 'notifications/cancelled') {
      const asked = ({ subject }: Asked<Subject>) => 'requestId' in subject && subject.requestId === params?.requestId;
      if (this.state.questions.some(asked)) void this.questions.skip();
    } else if (method === ELICIT) {
      this.#ask(params, { requestId: id });
      for (const errand of this.#errands) {
        this.#waiting.add(errand);
        errand.release();
      }
    } else return false;
    return true;
  }

  #ask(params: Wire, to: { requestId: unknown } | { key?: string }): void {
    this.questions.ask(questionOf(params), { ...to, isForm: params?.mode !== 'url' });
  }

  async #show(signal: AbortSignal, request: Request, options: RequestOptions): Promise<void> {
    const result = await this.#callUntilAnswered(signal, request, options);
    if (!result) return;
    const name = request.params.name as string;
    const blocks: Content[] = result.content ?? result.contents ?? [];
    if (result.isError) throw agentFailed(blocks.map((block) => block.text).join(' '));
    const app = await this.#prepareUi(signal, name, result);
    if (app && showsApps(this.#link)) return this.#apps.show(app, name, request.params.arguments, result);
    const drew = await this.#showContent(signal, blocks, name === ERROR_TOOL);
    const structured = result.structuredContent?.a2ui?.messages;
    if (structured && !drew) this.#link.receive(structured);
    else if (app && !drew) this.#apps.reportNotShown(name);
  }

  /** Reads the UI resource of a call, once. It shows an A2UI template, and returns an MCP App. */
  async #prepareUi(signal: AbortSignal, name: string, result: Wire): Promise<App | undefined> {
    const uri = uiResourceOf(result._meta) ?? uiResourceOf(this.tools.get(name)?._meta);
    const { known } = this.#apps;
    if (!uri || this.state.templates.includes(uri) || bringsOwnUi(result)) return;
    const contents = known.has(uri) ? [] : await this.#read(signal, uri);
    const app = contents.find(isApp);
    if (app) known.set(uri, app);
    if (!known.has(uri)) await this.#showTemplate(signal, uri, contents);
    return known.get(uri);
  }

  async #showTemplate(signal: AbortSignal, uri: string, contents: Content[]): Promise<boolean> {
    const drew = await this.#showContent(signal, contents, true);
    this.state.templates.push(uri);
    return drew;
  }

  async #requestForApp(request: Request, signal = this.#link.signal): Promise<JsonObject> {
    const result = await this.#callUntilAnswered(AbortSignal.any([signal, this.#link.signal]), request, {});
    if (!result) throw new Error('The server is waiting for the user to answer a question.');
    return result;
  }

  /** The request's result, or undefined if it is suspended until the user answers. */
  async #callUntilAnswered(signal: AbortSignal, request: Request, options: RequestOptions): Promise<Wire> {
    let { params } = request;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const result = await this.#call(signal, { ...request, params }, options);
      if (result?.resultType !== 'input_required') return result;
      params = { ...request.params, inputResponses: undefined, requestState: result.requestState };
      const inputs = Object.entries<Wire>(result.inputRequests ?? {});
      const other = inputs.find(([, input]) => input.method !== ELICIT);
      if (other) throw agentFailed(`it needs ${other[1].method}, which a page cannot answer.`);
      if (inputs.length) {
        setField(this.state, 'suspended', { ...request, params }, options.isSecret);
        for (const [key, input] of inputs) this.#ask(input.params, { key });
        return;
      }
      await pause(signal, round, 100);
    }
    throw dropped();
  }

  async #call(signal: AbortSignal, request: Request, options: RequestOptions): Promise<Wire> {
    const { messageId, dataModels, arrived } = options;
    const { method, params } = request;
    const name = String(params.name ?? params.uri);
    const progressToken = randomId();
    const extras = { contextId: this.#link.conversationId, messageId, ...dataModels };
    const headers = parameterHeaders(this.tools.get(name)?.inputSchema, params.arguments);
    const { statelessTools } = this.state;
    const client = statelessTools.includes(name) ? this.#stateless : this.client;
    try {
      return await client.call(signal, method, params, { extras, headers, arrived, progressToken });
    } catch (error) {
      if (!client.isStateless && needsStateless(error)) {
        statelessTools.push(name);
        return await this.#call(signal, request, options);
      }
      const pages = codeOf(error) === URL_REQUIRED && dataOf(error)?.elicitations;
      if (!pages?.length) throw error;
      setField(this.state, 'suspended', { ...request }, options.isSecret);
      for (const page of pages) this.#ask(page, {});
    } finally {
      this.#link.activity({ id: progressToken, kind: 'tool', done: true });
    }
  }

  async #read(signal: AbortSignal, uri: string): Promise<Content[]> {
    const request: Request = { method: 'resources/read', params: { uri } };
    return (await this.#callUntilAnswered(signal, request, {}))?.contents ?? [];
  }

  #showContent(signal: AbortSignal, blocks: Content[], isQuiet: boolean): Promise<boolean> {
    return showContent(this.#link, blocks, { isQuiet, read: (uri) => this.#read(signal, uri) });
  }
}
