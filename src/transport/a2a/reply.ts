import { equal, own, randomId } from '../../protocol/json.js';
import { Repeats } from '../../protocol/repeats.js';
import { showAttachment } from '../attachments.js';
import type { Link } from '../connection.js';
import { a2uiIn, attachmentIn, isThought, isWords, toolCallIn, toolResultIn, wordsIn } from './parts.js';
import { Speech, type SpokenRecord } from './speech.js';
import { isFinished, isWaiting, stateOf, type Artifact, type Message, type Part, type Update } from './wire.js';

/** How much of a task has been shown. A task comes whole again when it is continued, polled or resubscribed to. */
export interface TaskRecord {
  id?: string;
  state?: string;
  /** How many messages of each id. The pieces of a stream may share one. */
  messages: Record<string, number>;
  /** Each artifact's text, and how many of its other parts there are, with a hash of each. */
  artifacts: Record<string, { text: string; others: number[] }>;
  /** The words of the turn that is under way. */
  passages: SpokenRecord[];
}

export const newTaskRecord = (): TaskRecord => ({ messages: {}, artifacts: {}, passages: [] });

/** Enough to tell a changed part from the one that it replaces, without saving its content. */
function hash(part: object): number {
  let sum = 0;
  for (const char of JSON.stringify(part)) sum = (Math.imul(sum, 31) + char.charCodeAt(0)) | 0;
  return sum;
}

const isFromAgent = (message?: Message): message is Message => !!message?.parts && !/user/i.test(message.role ?? '');

/** Shows what is new in each update of a task. */
export class Reply {
  /** Goes up with every message or part that had not been seen. */
  news = 0;
  #link: Link;
  #record: TaskRecord;
  #speech: Speech;
  #repeats = new Repeats();
  #attachments = new Set<number>();
  /** The stream that follows a whole task may begin with that task's last message. */
  #lastOfTask?: Message;

  /** A quiet reply draws its UI, and shows nothing else. */
  constructor(link: Link, record: TaskRecord, isQuiet: boolean) {
    this.#link = isQuiet ? { ...link, text() {}, activity() {} } : link;
    this.#record = record;
    this.#speech = new Speech(this.#link, record.passages, (message) => this.#draw([message]));
  }

  show(update: Update): void {
    if (update.id) return this.#showTask(update);
    if (update.artifact) return this.#showArtifact(update.artifact, update.append, update.lastChunk);
    const message = update.status ? update.status.message : update;
    const isOverlap = this.#lastOfTask && equal(message, this.#lastOfTask);
    this.#lastOfTask = undefined;
    if (!isFromAgent(message) || isOverlap) return;
    this.#count(this.#record.messages, message);
    this.#showMessage(message, update.status ? stateOf(update.status) : 'completed');
  }

  /** Shows what was held back. Later words start a new message. */
  end(): void {
    this.#speech.end();
  }

  #count(counts: Record<string, number>, message: Message): number {
    const key = `#${message.messageId}`;
    return (counts[key] = (counts[key] ?? 0) + 1);
  }

  #showTask({ history = [], artifacts = [], status }: Update): void {
    const state = stateOf(status);
    const last = status?.message;
    const counts: Record<string, number> = {};
    const showIfNew = (message: Message | undefined, messageState: string) => {
      if (!isFromAgent(message)) return;
      if (this.#count(counts, message) <= (this.#record.messages[`#${message.messageId}`] ?? 0)) return;
      this.#count(this.#record.messages, message);
      this.#showMessage(message, messageState);
    };
    // Some servers list the status message in the history too.
    const listed = history.findLastIndex((message) => equal(message, last));
    history.forEach((message, index) => index !== listed && showIfNew(message, 'working'));
    for (const artifact of artifacts) this.#showArtifact(artifact, false, isFinished(state));
    showIfNew(last, state);
    this.#lastOfTask = last;
  }

  #showMessage({ messageId = randomId(), parts = [], metadata }: Message, state: string): void {
    this.news++;
    const isLast = isFinished(state) || isWaiting(state);
    // The words of a failure are for the developer, who gets them as an error.
    const isFault = state === 'failed' || metadata?.adk_error_code !== undefined;
    const hidesWords = isFault || this.#speech.repeats(wordsIn(parts), isLast);
    if (hidesWords && wordsIn(parts)) this.#speech.pause();
    this.#showParts(parts, {
      words: (text) => hidesWords || this.#speech.say(text, messageId, isLast),
      pause: () => this.#speech.pause(),
    });
  }

  #showArtifact({ artifactId, parts = [] }: Artifact, append?: boolean, isComplete?: boolean): void {
    const channel = `#${artifactId}`;
    const known = own(this.#record.artifacts, channel) ?? { text: '', others: [] };
    const text = wordsIn(parts);
    const isRewritten = !append && !text.startsWith(known.text);
    if (isRewritten) this.#speech.rewrite(channel);

    let shown = append || isRewritten ? 0 : known.text.length;
    const others = append ? known.others : [];
    const fresh = parts.flatMap((part) => {
      if (isWords(part)) {
        const rest = part.text.slice(shown);
        shown = Math.max(shown - part.text.length, 0);
        return rest ? { text: rest } : [];
      }
      const isKnown = !append && known.others[others.length] === hash(part);
      others.push(hash(part));
      return isKnown ? [] : part;
    });
    this.#record.artifacts[channel] = { text: append ? known.text + text : text, others };
    this.news += fresh.length;
    this.#showParts(fresh, {
      words: (piece) => this.#speech.stream(channel, piece),
      pause: () => this.#speech.close(channel),
    });
    if (isComplete) this.#speech.close(channel);
  }

  /** Keeps the order of words and UI, and draws the UI of neighbouring parts together. */
  #showParts(parts: Part[], speaker: { words(text: string): unknown; pause(): void }): void {
    const batch: unknown[] = [];
    for (const part of parts) {
      if (isThought(part) || part.text === '') continue;
      if (isWords(part)) {
        this.#draw(batch.splice(0));
        speaker.words(part.text);
        continue;
      }
      const messages = a2uiIn(part);
      for (const message of messages ?? []) batch.push(message);
      const isSeen = messages || attachmentIn(part) || toolCallIn(part);
      if (isSeen) speaker.pause();
      if (!messages) this.#showAttachment(part);
      this.#showTool(part);
    }
    this.#draw(batch);
  }

  #draw(batch: unknown[]): void {
    for (const message of this.#repeats.filter(batch)) this.#link.receive(message);
  }

  #showAttachment(part: Part): void {
    const attachment = attachmentIn(part);
    if (!attachment || this.#attachments.has(hash(attachment))) return;
    this.#attachments.add(hash(attachment));
    showAttachment(this.#link, attachment);
  }

  #showTool(part: Part): void {
    const result = toolResultIn(part);
    const tool = toolCallIn(part) ?? result;
    if (tool) this.#link.activity({ id: tool.id ?? tool.name, kind: 'tool', done: !!result });
  }
}
