import { randomId } from '../../protocol/json.js';
import type { Link } from '../connection.js';
import { agentFailed } from '../fault.js';
import { Passage, showText, squeeze } from '../passage.js';
import type { Wire } from '../stream.js';
import { afterSnapshot, findCall, type Message, type ToolCall } from './history.js';
import { customInterrupt, type Interrupt } from './interrupts.js';
import { patched } from './patch.js';
import { SURFACE_ACTIVITY, Surfaces, type ActivityRecords } from './surfaces.js';

/** What a run changes as it goes. */
export interface Thread {
  history: Message[];
  /** The agent's own state, which it gets back with every run. */
  state: unknown;
  activities: ActivityRecords;
}

/** The events of one run. */
export class Run {
  isOver = false;
  interrupts: Interrupt[] = [];
  #link: Link;
  #thread: Thread;
  #surfaces: Surfaces;
  /** The history up to `added`, if a snapshot has replaced it. */
  #snapshot?: Message[];
  #passages = new Map<string, Passage>();
  /** A chunk may leave out its id, to go on with the last one. */
  #textId?: string;
  #reasoningId?: string;
  #call?: ToolCall;

  /** `added` starts with the user's message, and gains the agent's. */
  constructor(
    link: Link,
    thread: Thread,
    readonly added: Message[],
  ) {
    this.#link = link;
    this.#thread = thread;
    this.#surfaces = new Surfaces(link, thread.activities);
  }

  /** The thread's history with this run in it. */
  get messages(): Message[] {
    return [...(this.#snapshot ?? this.#thread.history), ...this.added];
  }

  handle(event: Wire): void {
    switch (event?.type) {
      case 'TEXT_MESSAGE_START':
      case 'TEXT_MESSAGE_CONTENT':
      case 'TEXT_MESSAGE_CHUNK':
        return this.#addText(event);
      case 'TEXT_MESSAGE_END':
        return this.#passages.get(event.messageId)?.end();
      case 'REASONING_MESSAGE_START':
      case 'REASONING_MESSAGE_CONTENT':
      case 'REASONING_MESSAGE_CHUNK':
        return this.#addReasoning(event);
      case 'REASONING_ENCRYPTED_VALUE':
        return this.#addSignature(event);
      case 'TOOL_CALL_START':
      case 'TOOL_CALL_ARGS':
      case 'TOOL_CALL_CHUNK':
        return this.#addCall(event);
      case 'TOOL_CALL_RESULT':
        return this.#addResult(event);
      case 'ACTIVITY_SNAPSHOT':
        return this.#showActivity(event);
      case 'ACTIVITY_DELTA':
        return this.#surfaces.patchActivity(event.messageId, event.patch);
      case 'MESSAGES_SNAPSHOT':
        return this.#takeSnapshot(event.messages);
      case 'STATE_SNAPSHOT':
        this.#thread.state = event.snapshot;
        return;
      case 'STATE_DELTA':
        this.#thread.state = patched(this.#link, this.#thread.state, event.delta);
        return;
      case 'CUSTOM':
        if (event.name === 'on_interrupt') this.interrupts.push(customInterrupt(event));
        return;
      case 'RUN_ERROR':
        throw agentFailed(event.message);
      case 'RUN_FINISHED':
        return this.#finish(event.outcome?.interrupts);
    }
  }

  #message(id: string, role: string): Message {
    const known = this.added.findLast((message) => message.id === id && message.role === role);
    if (known) return known;
    const message = { id, role };
    this.added.push(message);
    return message;
  }

  #addText({ messageId, role, delta }: Wire): void {
    const id = (this.#textId = messageId ?? this.#textId ?? randomId());
    // Only the first event of a message has its role.
    const begun = this.added.findLast((message) => message.id === id && message.role !== 'reasoning');
    const message = begun ?? this.#message(id, role ?? 'assistant');
    message.content = (message.content ?? '') + (delta ?? '');
    if (!delta || message.role !== 'assistant') return;
    const passage = this.#passages.get(id) ?? new Passage(this.#link, { id }, this.#draw);
    this.#passages.set(id, passage);
    passage.write(delta);
  }

  #draw = (message: unknown) => this.#surfaces.draw([message]);

  #addReasoning({ messageId, delta }: Wire): void {
    const message = this.#message((this.#reasoningId = messageId ?? this.#reasoningId ?? randomId()), 'reasoning');
    message.content = (message.content ?? '') + (delta ?? '');
  }

  #addSignature({ subtype, entityId, encryptedValue }: Wire): void {
    const { messages } = this;
    const signed =
      subtype === 'tool-call' ? findCall(messages, entityId) : messages.findLast(({ id }) => id === entityId);
    if (signed) signed.encryptedValue = encryptedValue;
    // Reasoning that the provider withholds has a signature and no text.
    else if (subtype === 'message') this.added.push({ id: entityId, role: 'reasoning', content: '', encryptedValue });
  }

  #addCall({ toolCallId, toolCallName, parentMessageId, delta }: Wire): void {
    const id = toolCallId ?? this.#call?.id;
    if (id !== this.#call?.id) this.#call = findCall(this.added, id);
    if (!this.#call) {
      this.#call = { id, type: 'function', function: { name: toolCallName, arguments: '' } };
      (this.#message(parentMessageId ?? id, 'assistant').toolCalls ??= []).push(this.#call);
      this.#link.activity({ id, kind: 'tool' });
    }
    this.#call.function.arguments += delta ?? '';
  }

  #addResult({ messageId, toolCallId, content }: Wire): void {
    Object.assign(this.#message(messageId, 'tool'), { content, toolCallId });
    this.#link.activity({ id: toolCallId, kind: 'tool', done: true });
    this.#surfaces.showResult(content);
  }

  #showActivity({ messageId, activityType, content, replace }: Wire): void {
    const isIgnored = replace === false && this.#surfaces.has(messageId);
    if (activityType === SURFACE_ACTIVITY && !isIgnored) this.#surfaces.showActivity(messageId, content);
  }

  #takeSnapshot(snapshot: Message[]): void {
    const known = this.messages;
    const knownIds = new Set(known.map(({ id }) => id));
    const lastFromUser = snapshot.findLastIndex(({ role }) => role === 'user');
    snapshot.forEach((message, index) => {
      if (message.activityType === SURFACE_ACTIVITY) this.#surfaces.showActivity(message.id, message.content);
      else if (index > lastFromUser && !knownIds.has(message.id)) this.#showUnstreamed(message, known);
    });
    this.#snapshot = afterSnapshot(known, snapshot);
    this.added.length = 0;
  }

  /** What was streamed may come back under another id. */
  #showUnstreamed({ id, role, content, toolCallId }: Message, known: Message[]): void {
    if (role === 'tool' && !known.some((message) => message.toolCallId === toolCallId))
      this.#surfaces.showResult(content);
    if (role !== 'assistant' || typeof content !== 'string') return;
    const streamed = [...this.#passages.values()].map(({ record }) => record.source).join('');
    if (!squeeze(streamed).includes(squeeze(content))) showText(this.#link, content, id, this.#draw);
  }

  #finish(interrupts?: Interrupt[]): void {
    this.isOver = true;
    for (const passage of this.#passages.values()) passage.end();
    // LangGraph can send each interrupt in both ways.
    if (interrupts?.length) this.interrupts = interrupts;
  }
}
