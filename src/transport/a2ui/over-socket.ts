import { isObject, randomId, type JsonObject } from '../../protocol/json.js';
import { limitError } from '../../protocol/limits.js';
import { fromUser, type Outgoing } from '../../protocol/outgoing.js';
import { VOUCH_PARAMETERS } from '../../protocol/vouching.js';
import { keepConnected } from '../backoff.js';
import type { Connection, Delivery, Link, TransportOptions } from '../connection.js';
import { CLOSED, dropped, Fault, unreachable } from '../fault.js';
import { parse } from '../stream.js';
import { untracked } from '../turns.js';
import type { Transmit } from './courier.js';
import { handshake, type Address } from './handshake.js';
import { PlainOutput } from './plain-output.js';
import { isRefusal, refusalFault, Voucher } from './voucher.js';

/** Close codes that mean a restart, an overload or a broken network. */
const PASSING = [1001, 1005, 1006, 1011, 1012, 1013, 1014];
const NORMAL_CLOSURE = 1000;
const TOO_BIG = 1009;
const OPEN = 1;

/** A message for an agent that is not known to vouch. */
interface Waiting {
  message: Outgoing;
  metadata?: JsonObject;
  delivery: Delivery;
  resolve(handedOver?: Promise<void>): void;
  reject(error: unknown): void;
}

/** The `a2ui` binding over a WebSocket. */
class SocketConnection implements Connection {
  #options: TransportOptions;
  #address: Address;
  #voucher: Voucher;
  #link!: Link;
  #socket?: WebSocket;
  #output?: PlainOutput;
  #waiting = new Set<Waiting>();
  /** What went before any greeting, under the ids that an agent that vouches gives such messages. */
  #ungreeted = new Map<string, Waiting>();
  #naming = { socketId: randomId(), count: 0 };
  /** Settles the message that is on its way to an agent that vouches. */
  #expected?: { id: string; resolve(): void; reject(error: unknown): void };
  /** How the last run of attempts ended; undefined while one is under way. */
  #ended?: 'closed' | 'failed';
  #isDown = false;

  constructor(options: TransportOptions) {
    this.#options = options;
    this.#address = handshake(options);
    this.#voucher = new Voucher(!options.noHandshake);
  }

  connect(link: Link): void {
    this.#link = link;
    this.#voucher.connect(link);
    void this.#run(link);
  }

  send(message: Outgoing, metadata?: JsonObject, delivery = untracked()): Promise<void> {
    if (this.#voucher.vouches) return this.#voucher.send(message, metadata, delivery);
    const link = this.#link;
    if (fromUser(message)) void this.#output?.end(false);
    return new Promise((resolve, reject) => {
      if (this.#ended === 'failed') throw new Fault(CLOSED);
      if (this.#waiting.size >= link.limits.outbox) throw limitError('outbox', link.limits);
      if (delivery.withdrawn.aborted) return resolve();
      const waiting = { message, metadata, delivery, resolve, reject };
      this.#waiting.add(waiting);
      delivery.withdrawn.addEventListener('abort', () => this.#waiting.delete(waiting) && resolve());
      delivery.reached(this.#isDown ? 'waiting' : 'queued');
      if (this.#ended) {
        link.replay();
        void this.#run(link);
      }
      if (fromUser(message)) this.#voucher.redial.hurry();
      this.#flush();
    });
  }

  cancel(turn?: string): void {
    if (this.#voucher.vouches) this.#voucher.stop(turn);
  }

  end(): Promise<void> {
    return this.#voucher.end();
  }

  async #run(link: Link): Promise<void> {
    let closed = false;
    let failure: unknown;
    const attempt = async (opened: () => void) => {
      try {
        return (closed = await this.#attempt(link, opened));
      } catch (error) {
        if (link.signal.aborted) throw error;
        this.#isDown = true;
        for (const { delivery } of this.#waiting) delivery.reached('waiting');
        throw (failure = this.#voucher.broke(error));
      }
    };
    this.#ended = undefined;
    await keepConnected(link, attempt, this.#voucher.redial);
    // After a Retry, what waits belongs to the new link.
    if (this.#link !== link) return;
    this.#ended = closed && !link.signal.aborted ? 'closed' : 'failed';
    const cause = closed || link.signal.aborted ? new Fault(CLOSED) : failure;
    for (const { reject } of this.#waiting) reject(cause);
    this.#waiting.clear();
  }

  #open(link: Link, refusal: Fault): WebSocket {
    const { parameters, vouches } = this.#voucher;
    if (this.#naming.count) this.#naming = { socketId: randomId(), count: 0 };
    const naming = parameters[VOUCH_PARAMETERS.ask] && !vouches && { [VOUCH_PARAMETERS.socket]: this.#naming.socketId };
    try {
      const socket = new WebSocket(this.#address(this.#options.url, link, { ...parameters, ...naming }));
      // A Blob is read later, which could reorder messages.
      socket.binaryType = 'arraybuffer';
      // `close` follows every error, but `ws` throws an error that has no listener.
      socket.onerror = () => {};
      return socket;
    } catch (error) {
      throw refusal.passing ? error : refusal;
    }
  }

  /** Lives as long as one socket. Resolves to true if the agent closes it in good order. */
  #attempt(link: Link, opened: () => void): Promise<boolean> {
    return new Promise((resolve, reject) => {
      const voucher = this.#voucher;
      const refusal = unreachable(this.#options.url, this.#options.pageUrl, ' and accepts this origin');
      const socket = (this.#socket = this.#open(link, refusal));
      const inbox: (string | ArrayBuffer)[] = [];
      const output = (this.#output = new PlainOutput(link));
      let wasOpen = false;
      /** A silent socket may take minutes to report its closing, so nothing waits for that. */
      const finish = (error?: unknown) => {
        link.signal.removeEventListener('abort', abandon);
        socket.onopen = socket.onmessage = socket.onclose = null;
        socket.close(NORMAL_CLOSURE);
        inbox.length = 0;
        reading.end();
        void output.end().then(() => (error ? reject(error) : resolve(true)));
      };
      const abandon = () => finish(link.signal.reason);
      const reading = voucher.read(this.#transmit, finish);
      const take = (value: unknown) => {
        if (voucher.vouches && this.#settle(value)) return;
        if (!reading.take(value)) output.receive(value);
        if (voucher.vouches) this.#handOver();
        else if (reading.isPlain()) this.#ungreeted.clear();
      };
      const readInbox = () => {
        reading.heard();
        for (const data of inbox.splice(0))
          parse(link, typeof data === 'string' ? data : new TextDecoder().decode(data), take);
      };
      link.signal.addEventListener('abort', abandon);
      socket.onopen = () => {
        wasOpen = true;
        this.#isDown = false;
        if (!voucher.vouches) opened();
        this.#flush();
      };
      // A burst of frames is applied together, and so is drawn once.
      socket.onmessage = ({ data }) => {
        if (!inbox.length) setTimeout(readInbox);
        inbox.push(data);
      };
      socket.onclose = ({ code, reason }) => {
        readInbox();
        if (code === NORMAL_CLOSURE && !voucher.vouches) return finish();
        // One message is on its way at a time, so that is the one which is refused.
        const wasTooBig = code === TOO_BIG && !!voucher.vouches;
        if (wasTooBig) this.#expected?.reject(refusalFault({ status: 413, error: 'The message is too large.' }));
        const passing = PASSING.includes(code) || code === NORMAL_CLOSURE || wasTooBig;
        finish(wasOpen ? new Fault(`The WebSocket closed with code ${code}. ${reason}`.trim(), passing) : refusal);
      };
    });
  }

  /** Sends what waits, bare. */
  #flush(): void {
    for (const waiting of this.#waiting) {
      if (this.#socket?.readyState !== OPEN) return;
      const id = `${this.#naming.socketId}-${++this.#naming.count}`;
      const mayYetVouch = this.#voucher.vouches === undefined;
      if (mayYetVouch && this.#ungreeted.size < this.#link.limits.outbox) this.#ungreeted.set(id, waiting);
      this.#socket.send(JSON.stringify({ ...waiting.message, metadata: waiting.metadata }));
      this.#waiting.delete(waiting);
      waiting.resolve();
    }
  }

  /** The agent turns out to vouch, so what went before its greeting is repeated until it is acknowledged too. */
  #handOver(): void {
    for (const [id, { message, metadata }] of this.#ungreeted) {
      this.#ungreeted.delete(id);
      const report = (error: Error) =>
        this.#link.report({ code: 'SEND_FAILED', message: error.message, severity: 'error' });
      this.#voucher.send(message, metadata, { ...untracked(), id }).catch(report);
    }
  }

  /** Returns true if this is the agent's answer to one message. */
  #settle(value: unknown): boolean {
    const refused = isRefusal(value) ? value.refused : undefined;
    const id = refused?.messageId ?? (isObject(value) ? value.ack : undefined);
    const expected = this.#expected;
    if (expected && id === expected.id) {
      if (refused) expected.reject(refusalFault(refused));
      else expected.resolve();
    }
    return id !== undefined;
  }

  #transmit: Transmit = (id, body, signal) =>
    new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== OPEN) throw dropped();
      this.#expected = { id, resolve, reject };
      signal.addEventListener('abort', () => reject(signal.reason));
      this.#socket.send(JSON.stringify({ messageId: id, ...body }));
    });
}

export const socketConnection = (options: TransportOptions): Connection => new SocketConnection(options);
