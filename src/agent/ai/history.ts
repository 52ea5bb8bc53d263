import type { ModelMessage, ToolResultPart, UserContent } from 'ai';
import type { Secrets } from '../turn.js';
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

/** Masks what was said, and leaves roles, names and ids alone. Reasoning may be signed, so it stays whole or goes. */
function withoutSecrets(message: ModelMessage, { mask }: Secrets): ModelMessage {
  if (typeof message.content === 'string') return { ...message, content: mask(message.content) } as ModelMessage;
  const content = message.content.flatMap((part): object[] => {
    if (part.type === 'text') return [{ ...part, text: mask(part.text) }];
    if (part.type === 'reasoning') return mask(part.text) === part.text ? [part] : [];
    if (part.type === 'tool-call') return [{ ...part, input: mask(part.input) }];
    if (part.type !== 'tool-result') return [part];
    const result = JSON.stringify('value' in part.output ? part.output.value : part.output);
    const masked = mask(result);
    return [masked === result ? part : { ...part, output: { type: 'text', value: masked } }];
  });
  return { ...message, content } as ModelMessage;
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
  #secrets: Secrets;
  #earlier: ModelMessage[];
  #current: ModelMessage[] = [];
  /** This turn's place in `#stored`. */
  #kept?: ModelMessage[];

  /** It keeps `stored` up to date. With `continues`, what is added belongs to the last turn. */
  constructor(stored: ModelMessage[][], limits: ModelLimits, secrets: Secrets, continues: boolean) {
    this.#stored = stored;
    this.#limits = limits;
    this.#secrets = secrets;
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
    this.#kept.push(...messages.map((message) => toStored(withoutSecrets(message, this.#secrets), resultLength)));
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
