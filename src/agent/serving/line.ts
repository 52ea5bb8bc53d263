import type { Refusal } from '../limits.js';

/** An SSE event, or a WebSocket frame. */
export interface Packet {
  /** JSON, on one line. */
  data: string;
  id?: string;
  event?: string;
}

/** The way down to one client: an SSE response or a WebSocket. */
export interface Line {
  readonly isSocket: boolean;
  send(packets: Packet[]): void;
  /** Keeps proxies from closing a quiet line, and finds out whether its client is still there. */
  ping(): void;
  close(why?: Refusal): void;
  /** Called once, whoever closed it. `early` means that the client did. */
  onClose?: (early: boolean) => void;
}
