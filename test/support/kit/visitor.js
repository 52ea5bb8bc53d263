import { randomUUID } from 'node:crypto';
import { createParser } from 'eventsource-parser';
import { WebSocket } from 'ws';
import { createHandler } from '../../../src/agent/index.js';
import { listen } from '../../../src/agent/node.js';
import { History, readSnapshot } from '../../../src/core.js';
import { until } from '../browser.js';

/** Serves an agent on loopback until the test ends. `errors` holds what `onError` heard. */
export async function startKit(t, agent, { limits, ...options } = {}) {
  const errors = [];
  const onError = (error) => errors.push(error.message);
  const handler = createHandler(agent, { onError, limits: { closeTimeout: 0, ...limits }, ...options });
  const server = await listen(handler, 0);
  t.after(async () => {
    await handler.close();
    server.close().closeAllConnections();
  });
  return { handler, errors, origin: `http://127.0.0.1:${server.address().port}` };
}

/** All the text that a store has of a conversation. */
export async function everythingIn(store, id = 'c') {
  const log = await store.open(id);
  const { checkpoint, records, head } = await log.read(-1);
  const enclosures = await Promise.all(Array.from({ length: head }, (_, index) => log.enclosure(index + 1)));
  return [checkpoint, ...records, ...enclosures].join('\n');
}

/** A promise that the test settles. */
export function gate() {
  let open;
  return Object.assign(new Promise((resolve) => (open = resolve)), { open });
}

/** A client written from docs/vouching.md alone. It does nothing unless it is told to. */
export class Visitor {
  frames = [];
  history = new History();
  at;
  isOpen = false;
  /** The status with which its link was last refused. */
  refused;

  constructor(t, site, { id = 'c', scheme = 'http', headers = {} } = {}) {
    Object.assign(this, { site, id, scheme, headers });
    t.after(() => this.leave());
  }

  static async join(t, site, options) {
    return new Visitor(t, site, options).join();
  }

  /** The transcript, a row to a string. */
  get rows() {
    return [...this.history.transcript].map((row) => {
      if (row.said) return `> ${row.said.text ?? row.said.action.name}`;
      return row.text ?? (row.how ? `(${row.how})` : `[${row.surface}${row.retired ? ' retired' : ''}]`);
    });
  }

  url(site, more) {
    const query = { a2uiContextId: this.id, a2uiVouch: 1, ...(this.at && { a2uiAfter: this.at }), ...more };
    return `${site.origin}/?${new URLSearchParams(query)}`;
  }

  /** Resolves once it has been greeted or refused. */
  async join(site = this.site, more) {
    this.leave();
    Object.assign(this, { site, refused: undefined, hello: undefined });
    await (this.scheme === 'ws' ? this.#openSocket(more) : this.#openStream(more));
    await until(() => this.refused || (this.hello && this.at));
    return this;
  }

  leave() {
    this.abort?.abort();
    this.socket?.removeAllListeners('message').terminate();
  }

  /** Resolves to the status of the answer; 202 is an acknowledgement. */
  async send(message, id = randomUUID()) {
    if (this.scheme !== 'ws') return this.post(message, id);
    const from = this.frames.length;
    this.socket.send(JSON.stringify({ ...message, messageId: id }));
    const isAnswer = ({ ack, refused }) => (ack ?? refused?.messageId) === id;
    const answer = await until(() => this.frames.slice(from).find(isAnswer) ?? !this.isOpen);
    return answer.ack ? 202 : answer.refused?.status;
  }

  async post(message, id = randomUUID(), site = this.site) {
    const init = { method: 'POST', headers: this.headers, body: JSON.stringify(message) };
    const response = await fetch(this.url(site, { a2uiMessageId: id }), init);
    await response.text();
    return response.status;
  }

  /** Sends text, and resolves to how its turn ended. */
  async ask(text, id = randomUUID()) {
    await this.send({ text }, id);
    return this.ending(id);
  }

  ending = async (id) => (await until(() => this.frames.find(({ ended }) => ended === id), `the end of ${id}`)).how;
  sees = (row) => until(() => this.rows.includes(row), `the row ${row}`);
  isDropped = () => until(() => !this.isOpen, 'the end of the link');

  #hear(data) {
    const frame = JSON.parse(data);
    this.frames.push(JSON.parse(data));
    if (frame.vouch) this.hello = frame;
    if (frame.refused && !frame.refused.messageId) this.refused = frame.refused.status;
    if (!frame.at) return;
    this.at = frame.at;
    if (frame.snapshot) this.history = readSnapshot(frame.snapshot).history;
    else this.history.apply(frame);
  }

  #openSocket(more) {
    const socket = new WebSocket(this.url(this.site, more).replace('http', 'ws'), { headers: this.headers });
    Object.assign(this, { socket, isOpen: true });
    socket.on('message', (data) => this.#hear(String(data))).on('error', () => {});
    socket.on('close', () => this.socket === socket && (this.isOpen = false));
  }

  async #openStream(more) {
    const abort = (this.abort = new AbortController());
    const response = await fetch(this.url(this.site, more), { headers: this.headers, signal: abort.signal });
    this.isOpen = response.ok;
    if (!response.ok) return void (this.refused = response.status);
    const parser = createParser({ onEvent: ({ data }) => this.#hear(data) });
    response.body
      .pipeThrough(new TextDecoderStream())
      .pipeTo(new WritableStream({ write: (text) => parser.feed(text) }))
      .catch(() => {})
      .then(() => this.abort === abort && (this.isOpen = false));
  }
}
