import { defined, isObject, tryJson, type JsonObject } from '../../protocol/json.js';
import { toProblem } from '../../protocol/problem.js';
import { VOUCH_PARAMETERS } from '../../protocol/vouching.js';
import { fromUser, type Outgoing } from '../../protocol/outgoing.js';
import { keepConnected } from '../backoff.js';
import type { Connection, Delivery, Link, TransportOptions } from '../connection.js';
import { dropped, failureOf, Fault, isPassing } from '../fault.js';
import { bytesOf, EVENT_STREAM, request } from '../http.js';
import { isEventStream, read, type Sink } from '../stream.js';
import { isLimited, SLOT_PATIENCE, takeSlot, takeSpareSlot, tooManyStreams, type Release } from '../stream-slots.js';
import { Turns, untracked } from '../turns.js';
import type { Transmit } from './courier.js';
import { handshake, type Address } from './handshake.js';
import { eventHandler, hasContent, isMessageEvent, RepeatFilter, type Piece } from './plain-events.js';
import { PlainOutput } from './plain-output.js';
import { noLongerVouches, Voucher, type Reading } from './voucher.js';

const ACCEPT = { Accept: `${EVENT_STREAM}, application/jsonl, application/json` };

/** Milliseconds between polls: while a turn is open, and otherwise. */
const [QUICK_POLL, SLOW_POLL] = [200, 1500];
/** The slowest upload that is waited for, in characters a millisecond. */
const SLOWEST_UPLOAD = 10;
/** A POST that came before the stream that creates its conversation. */
const TOO_EARLY = 425;

/** The `a2ui` binding over HTTP: SSE, JSONL or JSON down, and POST up. */
class HttpConnection implements Connection {
  #options: TransportOptions;
  #address: Address;
  #voucher: Voucher;
  #link!: Link;
  #turns!: Turns;
  /** Of the stream. Each reply has its own. */
  #output!: PlainOutput;
  /** The last response, if it was a short and finite one. */
  #lastResponse: Piece[] = [];
  /** Settles when the latest message that went before the greeting has been answered. */
  #probe: Promise<unknown> = Promise.resolve();

  constructor(options: TransportOptions) {
    this.#options = options;
    this.#address = handshake(options);
    this.#voucher = new Voucher(!options.noHandshake);
  }

  connect(link: Link): void {
    const { redial } = this.#voucher;
    const { lastEventId, lastResponse } = isObject(link.saved) ? link.saved : ({} as JsonObject);
    if (typeof lastEventId === 'string') redial.cursor.id ??= lastEventId;
    this.#lastResponse = link.kept && Array.isArray(lastResponse) ? lastResponse.filter(isObject) : [];
    this.#link = link;
    this.#turns = new Turns(link);
    this.#output = new PlainOutput(link);
    this.#voucher.connect(link);
    void keepConnected(link, (opened) => this.#listen(link, opened), redial);
  }

  async send(message: Outgoing, metadata?: JsonObject, delivery = untracked()): Promise<void> {
    const voucher = this.#voucher;
    if (fromUser(message)) void this.#output.end(false);
    const post = (answered?: () => void) =>
      this.#turns.run((signal) => this.#post({ ...message, metadata }, delivery, signal, answered), delivery);
    if (voucher.vouches === false) return post();
    // Until it is known whether the agent vouches, messages go one at a time, so that they keep their order.
    const earlier = this.#probe;
    let answered!: () => void;
    this.#probe = new Promise<void>((resolve) => (answered = resolve));
    delivery.reached('queued');
    await earlier;
    try {
      if (delivery.withdrawn.aborted) return;
      delivery.reached('sending');
      if (!voucher.vouches) return await post(answered);
    } catch (error) {
      if (failureOf(error).status !== TOO_EARLY && !(voucher.vouches && isPassing(error))) throw error;
    } finally {
      answered();
    }
    return voucher.send(message, metadata, delivery);
  }

  cancel(turn?: string): void {
    if (this.#voucher.vouches) this.#voucher.stop(turn);
    else this.#turns.cancel();
  }

  end(): Promise<void> {
    return this.#voucher.end();
  }

  /** Reads one response of the stream. Resolves to whether the agent has finished. */
  async #listen(link: Link, opened: () => void): Promise<boolean> {
    const voucher = this.#voucher;
    const { cursor } = voucher.redial;
    const { url, pageUrl } = this.#options;
    let freeSlot = pageUrl ? await takeSlot(url) : () => {};
    const polls = !freeSlot && voucher.vouches !== false;
    const drop = new AbortController();
    if (!voucher.vouches) freeSlot ??= await this.#takeSpareSlot(link, drop);
    const reading = voucher.read(this.#transmit, (fault) => {
      reading.end();
      drop.abort(fault);
    });
    try {
      const address = this.#address(url, link, {
        ...voucher.parameters,
        ...(polls && { [VOUCH_PARAMETERS.poll]: '1' }),
      });
      const headers = { ...ACCEPT, 'Last-Event-ID': voucher.vouches ? '' : bytesOf(cursor.id) };
      const response = await request(this.#options, address, AbortSignal.any([link.signal, drop.signal]), headers);
      if (!isEventStream(response)) voucher.vouches ??= false;
      // A page is more likely a proxy's or a sign-in form than the agent's own answer.
      const isPage = /html/i.test(response.headers.get('Content-Type') ?? '');
      if (voucher.vouches && !isEventStream(response) && !isPage) throw noLongerVouches();
      if (response.status === 204) return true;
      if (!voucher.vouches) opened();
      const done = await this.#read(link, response, reading);
      drop.signal.throwIfAborted();
      if (!voucher.vouches) return done;
      cursor.retry = polls ? Math.min(link.ledger?.busy ? QUICK_POLL : SLOW_POLL, voucher.heartbeat) : undefined;
      return false;
    } catch (error) {
      throw link.signal.aborted ? error : voucher.broke(drop.signal.reason ?? error);
    } finally {
      reading.end();
      freeSlot?.();
    }
  }

  /** For a stream that may have to stay open. Where it would take the origin's last connection, it is tried later. */
  async #takeSpareSlot(link: Link, drop: AbortController): Promise<Release> {
    const { url } = this.#options;
    const message = tooManyStreams(url);
    const postpone = () => {
      globalThis.addEventListener?.('visibilitychange', this.#hurry, { signal: link.signal });
      return new Fault(message, true);
    };
    const release = await takeSpareSlot(url, link.signal, () => drop.abort(postpone()));
    if (release) return release;
    if (isLimited(url)) throw postpone();
    // The origin may well speak HTTP/2.
    const warning = setTimeout(
      () => link.report({ code: 'CONNECTION_ERROR', message, severity: 'warning' }),
      SLOT_PATIENCE,
    );
    return () => clearTimeout(warning);
  }

  #hurry = (): void => this.#voucher.redial.hurry();

  async #read(link: Link, response: Response, reading: Reading): Promise<boolean> {
    const voucher = this.#voucher;
    const { cursor } = voucher.redial;
    const repeats = new RepeatFilter(this.#lastResponse);
    const report = (error: Error) => link.report(toProblem(error, 'AGENT_ERROR'));
    const output = this.#output;
    const handle = eventHandler(link, output.receive, report);
    let done = !isEventStream(response);
    const takePlain = (piece: Piece) => {
      for (const { data, name, value } of repeats.filter(piece)) {
        if (data === undefined) output.receive(value);
        else {
          done = handle(data, name);
          if (done) void output.end();
        }
      }
      if (piece.id !== undefined) link.remember({ lastEventId: piece.id });
    };
    this.#lastResponse = [];
    const sink: Sink = {
      cursor,
      heard: reading.heard,
      // Only a reload asks again for a response that is not a stream.
      value: (value) => (link.kept ? takePlain({ value }) : output.receive(value)),
      event(data, name) {
        const mayBeFrame = !reading.isPlain() && isMessageEvent(name);
        if (mayBeFrame && reading.take(tryJson(data))) return;
        if (!voucher.vouches) takePlain(defined({ data, name, id: cursor.id }));
      },
    };
    // A stream that has event ids goes on where it broke off.
    await read(link, response, sink).finally(() => output.end(done || cursor.id === undefined));
    this.#lastResponse = repeats.pieces;
    if (!voucher.vouches) link.remember({ lastEventId: cursor.id, lastResponse: this.#lastResponse });
    return done;
  }

  #request(id: string, body: JsonObject, signal: AbortSignal, options = this.#options): Promise<Response> {
    const { parameters, vouches } = this.#voucher;
    const named = vouches === false ? {} : { ...parameters, [VOUCH_PARAMETERS.messageId]: id };
    const address = this.#address(options.actionUrl ?? options.url, this.#link, named);
    return request(options, address, signal, ACCEPT, body);
  }

  /** Sends a message once, and reads the reply as an agent that doesn't vouch may write it. */
  async #post(body: JsonObject, delivery: Delivery, signal: AbortSignal, answered?: () => void): Promise<void> {
    const link = this.#link;
    const response = await this.#request(delivery.id, body, signal);
    answered?.();
    const output = new PlainOutput(link);
    let failure: Error | undefined;
    const value = (value: unknown) => {
      if (isObject(value) && value.ack === delivery.id) link.ledger?.acknowledged(delivery.id);
      // A receipt such as {"ok": true} is not a bad message.
      if (!hasContent(value)) return;
      delivery.reached('arrived');
      output.receive(value);
    };
    const event = eventHandler(link, value, (error) => (failure = error));
    try {
      await read(link, response, { value, event, mayBeReceipt: true });
    } catch (error) {
      if (isPassing(error)) delivery.reached('arrived');
      throw error;
    } finally {
      await output.end();
    }
    if (failure) throw failure;
  }

  #transmit: Transmit = async (id, body, signal) => {
    const { fetch = globalThis.fetch } = this.#options;
    // Signing out often leaves the page at once.
    const outlivingPage: typeof fetch = (url, init) => fetch(url, { ...init, keepalive: true });
    const options = body.end ? { ...this.#options, fetch: outlivingPage } : this.#options;
    const late = AbortSignal.timeout(Math.ceil(this.#voucher.patience + JSON.stringify(body).length / SLOWEST_UPLOAD));
    const response = await this.#request(id, body, AbortSignal.any([signal, late]), options).catch((error) => {
      throw late.aborted ? new Fault('The agent did not acknowledge a message in time.', true) : error;
    });
    const reply = await response.json().catch(() => undefined);
    if (reply?.ack !== id) throw dropped();
    this.#voucher.redial.hurry();
  };
}

export const httpConnection = (options: TransportOptions): Connection => new HttpConnection(options);
