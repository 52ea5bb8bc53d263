import { setTimeout as sleep } from 'node:timers/promises';
import { Session, type Connection, type Registry, type SessionEvents } from '../../core.js';
import { Console } from './console.js';
import { markdown } from './markdown.js';
import type { Control } from './painter.js';
import { Screen } from './screen.js';
import { HIDDEN, wrap } from './text.js';

const HELP = `Type text to chat, or a number to press or edit it. 3=value sets a field at once.
/show draws everything again, /retry resends what failed, /say sends text as it is, /quit ends.`;

const LOCALE = new Intl.DateTimeFormat().resolvedOptions().locale;

/** Milliseconds of silence after which the agent seems to have finished. */
const QUIET = 300;
const TICK = 100;
/** A surface that never stops changing is drawn this often, and less often while an answer is being written. */
const MOST_DELAY = 2000;
const MOST_DELAY_IN_TURN = 10_000;

const DATA_MESSAGES: unknown[] = ['updateDataModel', 'dataModelUpdate'];

export interface ClientOptions {
  /** Milliseconds of silence that piped input sits out, where an answer has no marked end. */
  patience: number;
  /** Whether the agent is on a stream or a socket, where it may speak at any time, and speaks first. */
  streams: boolean;
}

/** One conversation in a terminal. */
export class Client {
  #session: Session;
  #screen: Screen;
  #console = new Console(() => this.#interrupt());
  #options: ClientOptions;
  #speech = { id: undefined as string | undefined, text: '' };
  #timer?: NodeJS.Timeout;
  #lastHeard = 0;
  /** When the agent last sent more than data, of which some send for ever. */
  #lastNews = 0;
  /** An answer is due, and has not begun. */
  #expecting: boolean;
  #faulty = false;

  constructor(registry: Registry, connection: Connection, options: ClientOptions) {
    this.#options = options;
    this.#expecting = options.streams;
    this.#session = new Session(
      registry,
      {
        emit: (type, detail) => {
          this.#hear({ [type]: detail });
          return true;
        },
        locale: () => LOCALE,
        changed: () => this.#schedule(),
      },
      connection,
    );
    this.#screen = new Screen(this.#session.engine, {
      locale: LOCALE,
      schedule: () => this.#schedule(),
      navigate: (url) => this.#console.print(`(Link) ${url}`),
    });
  }

  /** Resolves to the exit code. */
  async run(): Promise<number> {
    const { interactive } = this.#console;
    if (interactive) this.#help();
    this.#session.open();
    while (interactive || (await this.#settle())) {
      const line = (await this.#console.ask('> '))?.trim();
      if (line === undefined || line === '/quit') break;
      try {
        if (line) await this.#obey(line);
      } catch (error) {
        this.#complain((error as Error).message);
      }
    }
    const lost = this.#lost;
    this.#draw();
    this.#session.close();
    this.#console.close();
    clearTimeout(this.#timer);
    if (lost) return 2;
    return this.#faulty && !interactive ? 1 : 0;
  }

  get #lost(): boolean {
    return ['offline', 'failed'].includes(this.#session.status);
  }

  /** Only silence tells that such an agent has finished. */
  get #hasNoTurns(): boolean {
    return this.#options.streams && !this.#session.vouched && this.#session.status === 'open';
  }

  async #obey(line: string): Promise<void> {
    const [, number, value] = /^(\d+)(?:\s*=\s*(.*))?$/.exec(line) ?? [];
    this.#draw();
    const control = number ? this.#screen.control(+number) : undefined;
    const isSecret = value && control && 'set' in control && control.secret;
    this.#echo(`> ${isSecret ? `${number}=${HIDDEN}` : line}`);
    if (number) await this.#operate(control, number, value);
    else if (line === '/show') this.#draw(true);
    else if (line === '/help') this.#help();
    else if (line === '/retry') void this.#session.resend();
    else if (/^\/(?!say )\w+$/.test(line)) throw new Error(`There is no ${line}. Try /help.`);
    else void this.#session.send(line.replace(/^\/say /, ''));
    this.#draw();
  }

  async #operate(control: Control | undefined, number: string, value?: string): Promise<void> {
    if (!control) throw new Error(`Nothing has the number ${number}. To send it as text, type /say ${number}.`);
    if ('press' in control) {
      if (value !== undefined) throw new Error(`${number} is not a field. Type the number alone.`);
      return void control.press();
    }
    if (value !== undefined) return void control.set(value);
    const prompt = `${control.label}${control.hint ? ` (${control.hint})` : ''}: `;
    const answer = await this.#console.ask(prompt, control.secret);
    this.#echo(prompt + (control.secret ? HIDDEN : (answer ?? '')));
    if (answer) control.set(answer);
  }

  #help(): void {
    this.#console.print(wrap(HELP, this.#console.width).join('\n'));
  }

  /** Piped lines are printed, so that the output reads as a session. */
  #echo(text: string): void {
    if (!this.#console.interactive) this.#console.print(text);
  }

  #interrupt(): boolean {
    const stoppable = this.#session.busy > 0 && !this.#lost;
    if (stoppable) this.#session.cancel();
    return stoppable;
  }

  #complain(message: string, severity = 'error'): void {
    this.#faulty ||= severity === 'error';
    this.#console.print(`${severity}: ${message}`, process.stderr);
  }

  #hear({ text, error, trace, send }: Partial<SessionEvents>): void {
    if (error)
      this.#complain(error.message + (error.path ? ` (${error.surfaceId} ${error.path})` : ''), error.severity);
    if (send && !send.error) this.#expecting = this.#hasNoTurns;
    if (text || trace?.direction === 'in') {
      this.#lastHeard = Date.now();
      if (!DATA_MESSAGES.includes(trace?.messageType)) this.#lastNews = this.#lastHeard;
      this.#expecting = false;
    }
    if (text) {
      if (text.id === undefined || text.id !== this.#speech.id) this.#draw();
      this.#speech = { id: text.id, text: (text.replace ? '' : this.#speech.text) + text.text };
    } else if (trace?.messageType && trace.direction === 'in') this.#say();
    this.#schedule();
  }

  #schedule(since = Date.now()): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      const silence = Date.now() - this.#lastHeard;
      // Words are wrapped as a whole and each redraw is a new copy, so both wait while more is coming.
      const isBusy = this.#session.busy > 0;
      const waited = Date.now() - since;
      const moreWords = isBusy || silence < QUIET;
      const moreChanges = isBusy ? waited < MOST_DELAY_IN_TURN : silence < TICK && waited < MOST_DELAY;
      const coming = this.#speech.text ? moreWords : moreChanges;
      if (coming) this.#schedule(since);
      else this.#draw();
    }, TICK);
  }

  #say(): void {
    const { text } = this.#speech;
    this.#speech.text = '';
    if (text.trim()) this.#console.print(markdown(text.trim(), this.#console.width).join('\n'));
  }

  #draw(all = false): void {
    this.#say();
    for (const text of this.#screen.redraw(this.#console.width, all)) this.#console.print(`\n${text}\n`);
  }

  /** Waits for the agent to finish, as a person would before typing. Returns false if it can't be reached. */
  async #settle(): Promise<boolean> {
    const session = this.#session;
    await sleep();
    while ((session.busy || session.status === 'connecting') && !this.#lost) await sleep(10);
    const start = Date.now();
    const mayGoOn = () => this.#hasNoTurns || this.#expecting || Date.now() - this.#lastHeard < QUIET;
    const isPatient = () => Date.now() - Math.max(start, this.#lastNews) < this.#options.patience;
    while (mayGoOn() && isPatient() && !this.#lost) await sleep(10);
    this.#expecting = false;
    this.#draw();
    return !this.#lost;
  }
}
