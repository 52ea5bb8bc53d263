import { STATUS_CODES } from 'node:http';
import type { WebSocket } from 'ws';
import type { Hub, Visit } from './hub.js';
import { asksToVouch, parse, readHandshake, readMessageId, readSending, type Handshake } from './incoming.js';
import { notAllowed, type Refusal } from '../limits.js';
import type { Line, Packet } from './line.js';
import { addressOf, carryOut, Listener } from './listener.js';
import { refusalPacket, toPacket } from './voices.js';

const POLICY_VIOLATION = 1008;
const SERVICE_RESTART = 1012;
/** A refused link closes with this plus its HTTP status. */
const REFUSED = 4000;

class SocketLine implements Line {
  readonly isSocket = true;
  onClose?: (early: boolean) => void;
  #socket: WebSocket;
  #backlog: number;
  #vouches: boolean;
  #answered = true;

  constructor(socket: WebSocket, backlog: number, vouches: boolean) {
    this.#socket = socket;
    this.#backlog = backlog;
    this.#vouches = vouches;
    socket.on('pong', () => (this.#answered = true));
    socket.on('close', () => this.#end(true));
    // `ws` closes the socket with the right code by itself.
    socket.on('error', () => {});
  }

  send(packets: Packet[]): void {
    if (this.#socket.bufferedAmount > this.#backlog) return this.#socket.terminate();
    for (const { data } of packets) this.#socket.send(data);
  }

  ping(): void {
    if (!this.#answered) return this.#socket.terminate();
    this.#answered = false;
    this.#socket.ping();
  }

  close(why?: Refusal): void {
    this.hangUp(this.#vouches && why?.status === 410 ? REFUSED + 410 : SERVICE_RESTART);
  }

  hangUp(code: number, reason?: string): void {
    this.#socket.close(code, reason);
    this.#end(false);
  }

  #end(early: boolean): void {
    const { onClose } = this;
    this.onClose = undefined;
    onClose?.(early);
  }
}

function converse(hub: Hub, request: Request, handshake: Handshake, visit: Visit, socket: WebSocket): void {
  const { vouches, socketId } = handshake;
  const line = new SocketLine(socket, hub.limits.backlogBytes, vouches);
  const listener = new Listener(hub, request, visit, line, handshake);
  let unnamed = 0;
  /** Once a frame has gone unanswered, a later one must not overtake it. */
  let abandoned = false;

  async function refuse(refusal: Refusal, messageId?: string): Promise<void> {
    const { status, message } = refusal;
    if (!vouches) {
      // A stale click or a busy moment is no reason to hang up.
      if (status === 400 || status === 403) line.hangUp(POLICY_VIOLATION, STATUS_CODES[status]);
      else line.send([{ data: JSON.stringify({ text: message }) }]);
    } else if (status === 403 && !(await listener.confirm())) abandoned = true;
    else if (messageId) line.send([refusalPacket(refusal, messageId)]);
    else if (status === 400) refuseLink(line, refusal);
  }

  async function receive(text: string): Promise<void> {
    if (abandoned) return;
    let id: string | undefined;
    try {
      const { messageId, ...body } = parse(text, 'The message');
      id = readMessageId(messageId) ?? (socketId && `${socketId}-${++unnamed}`);
      const sending = readSending(body);
      const user = await hub.authorize(request, 'message' in sending ? sending.message : undefined);
      if (user !== visit.user) throw notAllowed();
      await visit.conversation.admit(user, {});
      await carryOut(visit, sending, id);
      if (id && vouches) line.send([toPacket({ ack: id })]);
    } catch (error) {
      await refuse(hub.refusal(error), id);
    }
  }

  // `authorize` may be slow, so frames wait in the socket and keep their order.
  let last = Promise.resolve();
  socket.on('message', (data) => {
    socket.pause();
    const current = (last = last.then(async () => {
      await receive(data.toString());
      if (last === current) socket.resume();
    }));
  });
}

function refuseLink(line: SocketLine, refusal: Refusal): void {
  line.send([refusalPacket(refusal)]);
  line.hangUp(REFUSED + refusal.status);
}

/** Decides on an upgrade, and gives what to do with its socket. It throws to refuse a client that does not vouch. */
export async function admitSocket(hub: Hub, request: Request): Promise<(socket: WebSocket) => void> {
  try {
    hub.cors(request);
    const handshake = readHandshake(request);
    const visit = await hub.admit(request, addressOf(handshake, 'greet'));
    return (socket) => converse(hub, request, { ...handshake, polls: false }, visit, socket);
  } catch (error) {
    if (!asksToVouch(request.url)) throw error;
    // A browser can't read the status of a refused upgrade.
    const refusal = hub.refusal(error);
    return (socket) => refuseLink(new SocketLine(socket, hub.limits.backlogBytes, true), refusal);
  }
}
