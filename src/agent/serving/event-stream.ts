import type { ServingLimits } from '../limits.js';
import type { Line, Packet } from './line.js';

const encoder = new TextEncoder();

const PING = ':\n\n';

const HEADERS = {
  'Content-Type': 'text/event-stream',
  'Cache-Control': 'no-store, no-transform',
  'X-Accel-Buffering': 'no',
};

const toEvent = ({ id, event, data }: Packet) =>
  `${id ? `id: ${id}\n` : ''}${event ? `event: ${event}\n` : ''}data: ${data}\n\n`;

/** Where a stream's text goes. A Node response is one. */
export interface Outlet {
  /** What has been written but not yet read. */
  readonly writableLength: number;
  write(text: string): void;
  end(): void;
  destroy(error: Error): void;
}

function outletOf(controller: ReadableStreamDefaultController<Uint8Array>): Outlet {
  return {
    get writableLength() {
      return -(controller.desiredSize ?? 0);
    },
    write: (text) => controller.enqueue(encoder.encode(text)),
    end: () => controller.close(),
    destroy: (error) => controller.error(error),
  };
}

const streams = new WeakMap<Response, EventStream>();

/** SSE that is written bit by bit. */
export class EventStream implements Line {
  readonly isSocket = false;
  onClose?: (early: boolean) => void;
  #backlog: number;
  #outlet?: Outlet;
  /** What waits for an outlet. Some servers hold the headers back until there is a first byte. */
  #early = PING;
  #open = true;
  #fault?: Error;

  constructor(limits: ServingLimits) {
    this.#backlog = limits.backlogBytes;
  }

  /** The stream behind a response, for a server that can write it without going through the body. */
  static of(response: Response): EventStream | undefined {
    return streams.get(response);
  }

  toResponse(): Response {
    const body = new ReadableStream<Uint8Array>(
      { pull: (controller) => void (this.#outlet ?? this.attach(outletOf(controller))), cancel: () => this.left() },
      { highWaterMark: 0, size: (chunk) => chunk.length },
    );
    const response = new Response(body, { headers: HEADERS });
    streams.set(response, this);
    return response;
  }

  attach(outlet: Outlet): void {
    this.#outlet = outlet;
    if (this.#fault) return outlet.destroy(this.#fault);
    outlet.write(this.#early);
    this.#early = '';
    if (!this.#open) outlet.end();
  }

  send(packets: Packet[]): void {
    if (packets.length) this.#write(packets.map(toEvent).join(''));
  }

  ping(): void {
    this.#write(PING);
  }

  close(): void {
    if (this.#open) this.#outlet?.end();
    this.#end(false);
  }

  /** The client has gone. */
  left(): void {
    this.#end(true);
  }

  #write(text: string): void {
    if (!this.#open) return;
    if ((this.#outlet?.writableLength ?? this.#early.length) > this.#backlog) {
      this.#fault = new Error('The client reads too slowly.');
      this.#outlet?.destroy(this.#fault);
      this.left();
    } else if (this.#outlet) this.#outlet.write(text);
    else this.#early += text;
  }

  #end(early: boolean): void {
    if (!this.#open) return;
    this.#open = false;
    this.onClose?.(early);
  }
}
