import type { JSONPatchDocument } from 'immutable-json-patch';
import { changedMessages, messagesIn } from '../../protocol/bindings.js';
import { equal, tryJson } from '../../protocol/json.js';
import { toProblem } from '../../protocol/problem.js';
import { ProseReader } from '../../protocol/prose-reader.js';
import { Repeats } from '../../protocol/repeats.js';
import type { Link } from '../connection.js';
import { agentFailed } from '../fault.js';
import { patched } from './patch.js';

export const SURFACE_ACTIVITY = 'a2ui-surface';

interface Content {
  a2ui_operations?: unknown[];
  operations?: unknown[];
  status?: string;
  error?: string;
}

/** Each activity's last content, and the operations on screen while that content has none. */
export type ActivityRecords = Record<string, { content: Content; shown?: unknown[] }>;

function operationsIn(content?: Content): unknown[] | undefined {
  const operations = content?.a2ui_operations ?? content?.operations;
  return Array.isArray(operations) ? operations : undefined;
}

/** The UI of one run: from activities, and from tool results and text where no middleware makes activities. */
export class Surfaces {
  #link: Link;
  #records: ActivityRecords;
  #repeats = new Repeats();
  /** The middleware follows a tool's result with an activity that holds the same messages. */
  #fromResults = new Set<string>();

  constructor(link: Link, records: ActivityRecords) {
    this.#link = link;
    this.#records = records;
  }

  has(id: string): boolean {
    return `#${id}` in this.#records;
  }

  /** Every snapshot holds all operations so far. Applying them again would erase the user's input. */
  showActivity(id: string, content: Content = {}): void {
    const record = this.#records[`#${id}`];
    const before = operationsIn(record?.content) ?? record?.shown ?? [];
    const operations = operationsIn(content);
    const hasFailed = content.status === 'failed';
    this.#records[`#${id}`] = operations ? { content } : { content, shown: before };
    this.#link.activity({ id, kind: 'card', done: !!operations || hasFailed });
    if (hasFailed) this.#link.report(toProblem(agentFailed(content.error ?? 'no UI'), 'AGENT_ERROR'));
    if (!operations) return;

    const changes = changedMessages(before, operations).filter((message) => !this.#cameInResult(message));
    if (!changes.length) return;
    const onlyAdds = equal(before, operations.slice(0, before.length));
    if (!onlyAdds) this.#link.replay();
    this.#repeats.note(changes);
    this.#link.receive(changes);
  }

  patchActivity(id: string, patch: JSONPatchDocument): void {
    if (this.has(id)) this.showActivity(id, patched(this.#link, this.#records[`#${id}`].content, patch));
  }

  showResult(content: unknown): void {
    const messages = this.#messagesInResult(content);
    for (const message of messages) this.#fromResults.add(JSON.stringify(message));
    this.draw(messages);
  }

  draw(messages: unknown[]): void {
    const fresh = this.#repeats.filter(messages);
    if (fresh.length) this.#link.receive(fresh);
  }

  #cameInResult(message: unknown): boolean {
    return this.#fromResults.size > 0 && this.#fromResults.delete(JSON.stringify(message));
  }

  /** A result may be a list of text parts, and its JSON may have been encoded twice. Its words are never shown. */
  #messagesInResult(content: unknown): unknown[] {
    const text = Array.isArray(content) ? content.map((part) => part?.text ?? '').join('') : content;
    if (typeof text !== 'string') return messagesIn(text) ?? [];
    const json = tryJson(text);
    if (json !== undefined) return messagesIn(typeof json === 'string' ? tryJson(json) : json) ?? [];
    const messages: unknown[] = [];
    const reader = new ProseReader(this.#link.limits, {
      message: (found) => messages.push(found),
      text() {},
      error() {},
    });
    reader.write(text);
    reader.end();
    return messages;
  }
}
