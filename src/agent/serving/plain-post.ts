import { randomId } from '../../core.js';
import { EventStream } from './event-stream.js';
import { followTurn } from './follow-turn.js';
import type { Hub, Visit } from './hub.js';
import type { Handshake } from './incoming.js';
import type { Input } from '../log/records.js';
import { asDelay, pause } from '../timing.js';
import { FAILURE_PACKET, plainPackets } from './voices.js';

/** Milliseconds within which a network fault that broke a POST also breaks the stream. */
const GRACE = 250;
/** Milliseconds by which a widget's stream may come later than its first POST. */
const STREAM_DELAY = 2000;

/** The widget always opens a stream. If none ever comes, it has reached another process, where the answer is not. */
async function hasNoStream(hub: Hub, { conversation }: Visit, { id, capabilities }: Handshake): Promise<boolean> {
  const isUnheard = () => conversation.ledger.heard === 0 && !conversation.listeners.size;
  if (!id || !capabilities || !isUnheard()) return false;
  await pause(STREAM_DELAY);
  if (isUnheard()) hub.suspectWrongProcess();
  return isUnheard();
}

/**
 * Takes a message from a client that does not vouch. The answer goes to the conversation's stream, or into the reply
 * if the conversation has no id. The reply lasts as long as the turn.
 */
export async function plainPost(hub: Hub, visit: Visit, handshake: Handshake, input: Input): Promise<Response> {
  const { conversation, user } = visit;
  const turn = randomId();
  await conversation.take(turn, input, user);

  const reply = new EventStream(hub.limits);
  const heartbeat = setInterval(() => reply.ping(), asDelay(hub.limits.heartbeat));
  reply.onClose = async (early) => {
    clearInterval(heartbeat);
    if (!handshake.id) return conversation.end().catch(() => {});
    if (!early) return;
    // Such a client stops a turn by dropping the POST and keeping its stream. One that lost both will be back.
    await pause(GRACE);
    if (conversation.ledger.heard === null && stillListening()) await conversation.stop(turn).catch(() => {});
  };
  const streams = [...conversation.listeners];
  const stillListening = () => !streams.length || streams.some((stream) => conversation.listeners.has(stream));

  async function answer(): Promise<void> {
    const how = await followTurn(visit, turn, (outputs) => {
      if (!handshake.id) reply.send(outputs.flatMap((output) => plainPackets({ output })));
    }).catch(() => 'interrupted');
    const failed = how === 'failed' || how === 'interrupted';
    if (failed || (await hasNoStream(hub, visit, handshake))) reply.send([FAILURE_PACKET]);
    reply.close();
  }

  void answer();
  return reply.toResponse();
}
