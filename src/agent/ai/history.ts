import type { ModelMessage, ToolResultPart, UserContent } from 'ai';
import type { ModelLimits } from './options.js';

/** One tool's result may keep this share of the history once its turn is over. */
const RESULT_SHARE = 1 / 4;

const HALF_CHARACTER = /[\ud800-\udbff]$/;

export const clip = (text: string, length: number) =>
  text.length > length ? `${text.slice(0, length).replace(HALF_CHARACTER, '')}… (cut short)` : text;

function clipResult(part: ToolResultPart, length: number): ToolResultPart {
  const json = JSON.stringify(part.output);
  return json.length > length ? { ...part, output: { type: 'text', value: clip(json, length) } } : part;
}

/** A message as it is kept for later turns: without the content of files, or very long results. */
function toStored(message: ModelMessage, resultLength: number): ModelMessage {
  if (message.role === 'tool') {
    const content = message.content.map((part) =>
      part.type === 'tool-result' ? clipResult(part, resultLength) : part,
    );
    return { ...message, content };
  }
  if (typeof message.content === 'string') return message;
  return { ...message, content: message.content.filter(({ type }) => type !== 'file') } as ModelMessage;
}

/** What the model is shown: the latest turns, and this one so far. */
export class History {
  #stored: ModelMessage[][];
  #limits: ModelLimits;
  #earlier: ModelMessage[];
  #current: ModelMessage[] = [];
  /** This turn's place in `#stored`. */
  #kept?: ModelMessage[];

  /** It keeps `stored` up to date. With `continues`, what is added belongs to the last turn. */
  constructor(stored: ModelMessage[][], limits: ModelLimits, continues: boolean) {
    this.#stored = stored;
    this.#limits = limits;
    const lengths = stored.map((turn) => JSON.stringify(turn).length);
    let length = lengths.reduce((sum, each) => sum + each, 0);
    while (stored.length > limits.historyTurns || length > limits.historyLength) {
      stored.shift();
      length -= lengths.shift() ?? 0;
    }
    this.#earlier = stored.flat();
    if (continues) this.#kept = stored.at(-1);
  }

  get messages(): ModelMessage[] {
    return [...this.#earlier, ...this.#current];
  }

  add(...messages: ModelMessage[]): void {
    if (!this.#kept) this.#stored.push((this.#kept = []));
    this.#current.push(...messages);
    const resultLength = this.#limits.historyLength * RESULT_SHARE;
    this.#kept.push(...messages.map((message) => toStored(message, resultLength)));
  }

  /** Something that the user said, or that the application tells the model. */
  tell(content: UserContent): void {
    this.add({ role: 'user', content });
  }

  /** Forgets this turn if it is only a question, which the user may now send again. */
  dropUnanswered(): void {
    if (this.#kept?.length === 1 && this.#current.length === 1) this.#stored.pop();
  }
}
