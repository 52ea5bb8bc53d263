import { EventStream } from '../serving/event-stream.js';
import type { ServingLimits } from '../limits.js';
import { asDelay } from '../timing.js';

/** An SSE reply that lasts as long as `write` does. The signal aborts if the client leaves first. */
export function replyStream(
  limits: ServingLimits,
  write: (send: (events: unknown[]) => void, left: AbortSignal) => Promise<void>,
): Response {
  const stream = new EventStream(limits);
  const left = new AbortController();
  const heartbeat = setInterval(() => stream.ping(), asDelay(limits.heartbeat));
  stream.onClose = (early) => {
    clearInterval(heartbeat);
    if (early) left.abort();
  };
  const send = (events: unknown[]) => stream.send(events.map((event) => ({ data: JSON.stringify(event) })));
  void write(send, left.signal).finally(() => stream.close());
  return stream.toResponse();
}
