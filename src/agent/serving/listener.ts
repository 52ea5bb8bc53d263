import { randomId, type Command } from '../../core.js';
import type { Follower } from '../conversations/conversation.js';
import type { Address, Hub, Visit } from './hub.js';
import type { Handshake } from './incoming.js';
import { notAllowed, type Refusal } from '../limits.js';
import type { Line } from './line.js';
import type { Placed } from '../log/recent.js';
import type { Input } from '../log/records.js';
import { asDelay } from '../timing.js';
import { plainVoice, vouchingVoice, type Voice } from './voices.js';

/** Only a client that vouches is told that its conversation has gone. Any other gets a new one. */
export const addressOf = (
  { id, capabilities, visitor, vouches, cursor }: Handshake,
  ifMissing: Address['ifMissing'],
) => ({
  id,
  capabilities,
  visitor,
  ifMissing,
  epoch: vouches ? cursor?.epoch : undefined,
});

/** Carries out what a client sent. It is stored when this resolves. */
export function carryOut({ conversation, user }: Visit, sending: Input | Command, id = randomId()): Promise<void> {
  if ('end' in sending) return conversation.end();
  if ('withdraw' in sending) return conversation.withdraw(sending.withdraw);
  return 'stop' in sending ? conversation.stop(sending.stop) : conversation.take(id, sending, user);
}

/** A stream or socket on the `a2ui` binding, from its catching up to its closing. */
export class Listener implements Follower {
  readonly user: string | undefined;
  #hub: Hub;
  #request: Request;
  #visit: Visit;
  #line: Line;
  #voice: Voice;
  #heartbeat?: ReturnType<typeof setInterval>;
  #checking = false;

  constructor(hub: Hub, request: Request, visit: Visit, line: Line, handshake: Handshake) {
    const { journal } = visit.conversation;
    this.user = visit.user;
    this.#hub = hub;
    this.#request = request;
    this.#visit = visit;
    this.#line = line;
    this.#voice = handshake.vouches ? vouchingVoice(journal, hub.limits) : plainVoice(journal, line.isSocket);
    line.onClose = () => this.#leave(handshake);
    this.#heartbeat = setInterval(() => this.#beat(), asDelay(hub.limits.heartbeat));
    this.#join(handshake);
  }

  hear(happenings: Placed[]): void {
    this.#line.send(this.#voice.tell(happenings));
  }

  /** Short of the conversation's end, the line only closes: a new one may have better credentials, or another process. */
  dismiss(why: Refusal): void {
    if (why.status === 410) this.#line.send(this.#voice.ended(why));
    this.#line.close(why);
  }

  /** Whether the request that opened the line would still be let in. If not, the line is closed. */
  async confirm(): Promise<boolean> {
    try {
      if ((await this.#hub.authorize(this.#request)) !== this.user) throw notAllowed();
      return true;
    } catch (error) {
      this.dismiss(this.#hub.refusal(error));
      return false;
    }
  }

  #join({ cursor, polls, vouches }: Handshake): void {
    const { conversation } = this.#visit;
    const { journal, ledger } = conversation;
    if (ledger.user !== this.user) return this.dismiss(notAllowed());
    const packets = this.#voice.catchUp(cursor);
    if (!vouches && ledger.heard !== null) void journal.insist({ type: 'heard', position: null });
    if (polls) conversation.follow(this);
    else conversation.listen(this);
    this.#line.send(packets);
    if (polls) this.#line.close();
  }

  #beat(): void {
    this.#line.ping();
    this.#line.send(this.#voice.beat);
    // An `authorize` that hangs must not keep a revoked user in.
    if (this.#checking) return this.dismiss(notAllowed());
    this.#checking = true;
    void this.confirm().finally(() => (this.#checking = false));
  }

  #leave({ id, polls, vouches }: Handshake): void {
    const { conversation } = this.#visit;
    const { journal } = conversation;
    clearInterval(this.#heartbeat);
    conversation.leave(this, polls ? 2 : 1);
    if (!vouches && !conversation.listeners.size) void journal.insist({ type: 'heard', position: journal.position });
    // Nobody can find a conversation that has no id.
    if (!id && !journal.closed) conversation.end().catch(() => {});
  }
}
