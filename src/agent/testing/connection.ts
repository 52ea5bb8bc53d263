import {
  OPENING,
  randomId,
  type Connection,
  type Happening,
  type JsonObject,
  type Link,
  type Outgoing,
} from '../../core.js';
import { deletion, missedAfter } from '../log/catch-up.js';
import { followTurn } from '../serving/follow-turn.js';
import type { Hub, Visit } from '../serving/hub.js';
import { readMessage } from '../serving/incoming.js';
import { happeningOf } from '../log/recent.js';
import { readVisitor } from '../visitor.js';

const overTheWire = <T>(value: T): T => JSON.parse(JSON.stringify(value));

/** Reaches a handler in this process, through its `authorize`, its checks and its store. */
export class LocalConnection implements Connection {
  readonly conversationId = randomId();
  /** Every turn that has not ended. None rejects. */
  readonly turns = new Set<Promise<unknown>>();
  /** Settles when the opening turn has ended. */
  opening?: Promise<unknown>;
  #hub: Hub;
  #headers?: HeadersInit;
  #fail: (error: unknown) => void;
  #visit?: Visit;

  constructor(hub: Hub, headers: HeadersInit | undefined, fail: (error: unknown) => void) {
    this.#hub = hub;
    this.#headers = headers;
    this.#fail = fail;
  }

  connect(link: Link): Promise<void> {
    const joined = this.#join(link);
    this.opening = joined.then((visit) => followTurn(visit, OPENING, () => {})).catch((error) => this.#fail(error));
    this.#track(joined);
    return joined.then(() => {});
  }

  send(message: Outgoing, metadata?: JsonObject): Promise<void> {
    return this.#track(this.#take(overTheWire({ ...message, metadata })));
  }

  async end(): Promise<void> {
    this.#fail = () => {};
    await this.#visit?.conversation.end();
  }

  async #join(link: Link): Promise<Visit> {
    const client = { capabilities: link.capabilities(), visitor: readVisitor(link.visitor()) };
    const address = { id: this.conversationId, ...client, ifMissing: 'greet' } as const;
    const visit = (this.#visit = await this.#hub.admit(this.#request('GET'), address));
    const hear = (happening: Happening) => {
      if ('output' in happening) link.receive(overTheWire(happening.output));
      else if ('retired' in happening) link.receive(deletion(happening.retired));
      else if ('ended' in happening && happening.how !== 'done')
        this.#fail(new Error(`The agent's turn ended as "${happening.how}".`));
    };
    missedAfter(visit.conversation.journal, 0).forEach(hear);
    visit.conversation.listen({
      user: visit.user,
      hear: (placed) => placed.map(happeningOf).forEach(hear),
      dismiss() {},
    });
    return visit;
  }

  async #take(body: JsonObject): Promise<void> {
    const input = readMessage(body);
    const address = { id: this.conversationId, epoch: '', ifMissing: 'create' } as const;
    const visit = await this.#hub.admit(this.#request('POST'), address, input.message);
    const turn = randomId();
    await visit.conversation.take(turn, input, visit.user);
    await followTurn(visit, turn, () => {});
  }

  #track(work: Promise<unknown>): Promise<void> {
    const turn: Promise<void> = work.then(
      () => void this.turns.delete(turn),
      (error) => {
        this.turns.delete(turn);
        this.#fail(error);
      },
    );
    this.turns.add(turn);
    return turn;
  }

  #request(method: string): Request {
    return new Request('http://localhost/', { method, headers: this.#headers });
  }
}
