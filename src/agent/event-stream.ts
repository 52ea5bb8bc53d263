import type { ServingLimits } from './limits.js';
import type { Line, Packet } from './line.js';

const encoder = new TextEncoder();

const HEADERS = {
  'Content-Type': 'text/event-stream',
  'Cache-Control': 'no-store, no-transform',
  'X-Accel-Buffering': 'no',
};

const toEvent = ({ id, event, data }: Packet) =>
  `${id ? `id: ${id}\n` : ''}${event ? `event: ${event}\n` : ''}data: ${data}\n\n`;

/** An SSE response that is written to bit by bit. */
export class EventStream implements Line {
  readonly isSocket = false;
  readonly response: Response;
  onClose?: (early: boolean) => void;
  #controller?: ReadableStreamDefaultController<Uint8Array>;

  constructor(limits: ServingLimits) {
    const body = new ReadableStream<Uint8Array>(
      { start: (controller) => void (this.#controller = controller), cancel: () => this.#end(true) },
      { highWaterMark: limits.backlogBytes, size: (chunk) => chunk.length },
    );
    this.response = new Response(body, { headers: HEADERS });
    // Some servers hold the headers back until there is a first byte.
    this.ping();
  }

  send(packets: Packet[]): void {
    if (packets.length) this.#write(packets.map(toEvent).join(''));
  }

  ping(): void {
    this.#write(':\n\n');
  }

  close(): void {
    this.#controller?.close();
    this.#end(false);
  }

  #write(text: string): void {
    const controller = this.#controller;
    if (!controller) return;
    if ((controller.desiredSize ?? 0) >= 0) return controller.enqueue(encoder.encode(text));
    controller.error(new Error('The client reads too slowly.'));
    this.#end(true);
  }

  #end(early: boolean): void {
    if (!this.#controller) return;
    this.#controller = undefined;
    this.onClose?.(early);
  }
}
