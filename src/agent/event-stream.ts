import type { Listener } from './journal.js';
import type { ServingLimits } from './limits.js';

const encoder = new TextEncoder();

/** An SSE response, and the listener that writes to it. `ended` is called once, and told if the client left first. */
export function eventStream(limits: ServingLimits, ended: (early: boolean) => void): Listener & { response: Response } {
  let controller: ReadableStreamDefaultController<Uint8Array>;
  let open = true;

  function end(early: boolean, finish?: () => void): void {
    if (!open) return;
    open = false;
    clearInterval(heartbeat);
    finish?.();
    ended(early);
  }

  function send(text: string): void {
    if (controller.desiredSize! < 0) end(true, () => controller.error(new Error('The client reads too slowly.')));
    if (open) controller.enqueue(encoder.encode(text));
  }

  const heartbeat = setInterval(() => send(':\n\n'), limits.heartbeat);
  const body = new ReadableStream<Uint8Array>(
    { start: (given) => void (controller = given), cancel: () => end(true) },
    { highWaterMark: limits.backlogBytes, size: (chunk) => chunk.length },
  );
  // Some servers hold the headers back until there is a first byte.
  send(':\n\n');
  return {
    response: new Response(body, {
      headers: {
        'Content-Type': 'text/event-stream',
        'Cache-Control': 'no-store, no-transform',
        'X-Accel-Buffering': 'no',
      },
    }),
    write: ({ id, data, failure }) =>
      send(`${id ? `id: ${id}\n` : ''}${failure ? 'event: error\n' : ''}data: ${data}\n\n`),
    close: () => end(false, () => controller.close()),
  };
}
