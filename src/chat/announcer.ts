import { Lull } from '../api.js';
import type { AgentText } from './agent-text.js';

/** Text is read out once the stream has paused for this many milliseconds. */
const PAUSE = 900;
/** It then leaves the live region, so that someone who reads through the chat doesn't meet it twice. */
const LINGER = 5000;

/** Tells screen readers what the agent said, in whole passages and never piece by piece. */
export class Announcer {
  readonly region = document.createElement('div');
  #waiting = new Set<AgentText>();
  #said = new WeakMap<AgentText, number>();
  #relayed = '';
  #pause = new Lull(PAUSE, () => this.#flush());

  constructor() {
    this.region.className = 'hidden announcer';
    this.region.setAttribute('aria-live', 'polite');
  }

  grew(message: AgentText): void {
    this.#waiting.add(message);
    this.#pause.restart();
  }

  say(text: string): void {
    if (!text.trim()) return;
    const line = this.region.appendChild(document.createElement('div'));
    line.textContent = text;
    setTimeout(() => line.remove(), LINGER);
  }

  /** Repeats the element's own live region, while a modal panel makes that inert. */
  relay(root: ParentNode): void {
    const text = root.querySelector('.frame')?.lastElementChild?.textContent ?? '';
    if (text !== this.#relayed && root.querySelector('.panel:modal')) this.say(text);
    this.#relayed = text;
  }

  #flush(): void {
    const passages = [...this.#waiting]
      .filter((message) => message.isConnected)
      .map((message) => {
        const { spoken } = message;
        const said = this.#said.get(message) ?? 0;
        this.#said.set(message, spoken.length);
        return spoken.slice(said).trim();
      });
    this.#waiting.clear();
    this.say(passages.join(' '));
  }
}
