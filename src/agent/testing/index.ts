/** Tests an agent as its user would, with no browser. */
import { setImmediate as tick, setTimeout as sleep } from 'node:timers/promises';
import { DRAWN_CATALOGS, terminalRegistry } from '../../cli/terminal/catalogs.js';
import { Screen, type Offered } from '../../cli/terminal/screen.js';
import { quote, Session, type FileReference, type JsonObject, type SessionEvents } from '../../core.js';
import { toCompiled } from '../express/vocabulary.js';
import { createHandler, type Handler } from '../serving/handler.js';
import type { Agent } from '../turn.js';
import { LocalConnection } from './connection.js';
import { click, fill, type FindOptions, type Value } from './controls.js';

export type { FindOptions };

export interface TestOptions {
  /** The catalogs that this client has besides the basic one, as JSON or compiled. By default, extended and hours. */
  catalogs?: object[];
  /** For the handler's `authorize`. */
  headers?: HeadersInit;
  locale?: string;
  /** Set it to false for an opening turn that never ends, and use `waitFor`. */
  waitForOpening?: boolean;
}

/** Wide enough that a sentence is seldom wrapped. */
const WIDTH = 200;
const POLL = 10;

/** One user's conversation. Each step resolves once the agent has answered, and rejects if anything went wrong. */
class TestConversation {
  /** The agent's words since the last step. */
  reply = '';
  #session: Session;
  #screen: Screen;
  #connection: LocalConnection;
  #failures: unknown[] = [];
  #texts = new Map<unknown, string>();
  #ownHandler?: Handler;

  private constructor(agent: Agent | Handler, { catalogs = DRAWN_CATALOGS, headers, locale = 'en' }: TestOptions) {
    const fail = (error: unknown) => void this.#failures.push(error);
    const handler = 'hub' in agent ? agent : (this.#ownHandler = createHandler(agent, { onError: fail }));
    const emit = (type: string, detail: unknown) => {
      this.#hear({ [type]: detail });
      return true;
    };
    this.#connection = new LocalConnection(handler.hub, headers, fail);
    this.#session = new Session(
      terminalRegistry(catalogs.map(toCompiled)),
      { emit, locale: () => locale },
      this.#connection,
    );
    this.#screen = new Screen(this.#session.engine, { locale, hidesNumbers: true, schedule() {}, navigate() {} });
  }

  static async open(agent: Agent | Handler, options: TestOptions): Promise<TestConversation> {
    const conversation = new TestConversation(agent, options);
    try {
      await conversation.#step(async () => {
        conversation.#session.open();
        if (options.waitForOpening ?? true) await conversation.#connection.opening;
      });
    } catch (error) {
      await conversation.close();
      throw error;
    }
    return conversation;
  }

  get conversationId(): string {
    return this.#connection.conversationId;
  }

  /** The surfaces as they stand, drawn as text. */
  get screen(): string {
    this.#screen.redraw(WIDTH);
    return this.#screen.text;
  }

  /** `reply` and `screen` together. */
  get text(): string {
    return [this.reply, this.screen].filter(Boolean).join('\n\n');
  }

  /** Sends a chat message. Resolves to the agent's words. */
  say(text: string, files?: FileReference[]): Promise<string> {
    return this.#step(() => this.#session.send({ text, ...(files && { files }) }));
  }

  /** Presses a button, tab, option, box or table row. Resolves to the agent's words. */
  click(name: string | RegExp, options: FindOptions = {}): Promise<string> {
    return this.#step(() => click(this.#controls, name, options));
  }

  /** Sets a field to some text, a box to true or false, or a picker to the labels of its options. */
  fill(label: string | RegExp, value: Value, options: FindOptions = {}): Promise<string> {
    return this.#step(() => fill(() => this.#controls, label, value, options));
  }

  /** Waits until `text` shows this, as after `handler.push`. */
  async waitFor(text: string | RegExp, timeout = 5000): Promise<void> {
    const deadline = Date.now() + timeout;
    while (typeof text === 'string' ? !this.text.includes(text) : this.text.search(text) < 0) {
      this.#throwFailure();
      if (Date.now() > deadline) throw new Error(`${quote(String(text))} did not show in:\n${this.text}`);
      await sleep(POLL);
    }
  }

  /** Ends the conversation. */
  async close(): Promise<void> {
    this.#session.close();
    await this.#connection.end();
    await this.#ownHandler?.close();
  }

  get #controls(): Offered[][] {
    this.#screen.redraw(WIDTH);
    return this.#screen.controls;
  }

  #hear({ text, error }: Partial<SessionEvents>): void {
    if (error?.severity === 'error')
      this.#failures.push(new Error(`${error.code}: ${error.message}`, { cause: error }));
    if (!text) return;
    const key = text.id ?? text;
    const before = text.replace ? '' : (this.#texts.get(key) ?? '');
    this.#texts.set(key, before + text.text);
    this.reply = [...this.#texts.values()].join('\n\n');
  }

  async #step(act: () => unknown): Promise<string> {
    this.#texts.clear();
    this.reply = '';
    await act();
    // Drawing may find a fault and tell the agent, which may then answer.
    do {
      await Promise.all(this.#connection.turns);
      this.#screen.redraw(WIDTH);
      await tick();
    } while (this.#connection.turns.size && !this.#failures.length);
    this.#throwFailure();
    return this.reply;
  }

  #throwFailure(): void {
    if (this.#failures.length) throw this.#failures.splice(0)[0];
  }
}

export type { TestConversation };

/** Opens a conversation with an agent, or with a handler and so with its `authorize` and store. */
export function testAgent<State extends object = JsonObject>(
  agent: Agent<State> | Handler,
  options: TestOptions = {},
): Promise<TestConversation> {
  return TestConversation.open(agent as Agent | Handler, options);
}
