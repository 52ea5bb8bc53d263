export const SERVING_LIMITS = {
  /** The size of one POST body or WebSocket frame. */
  bodyBytes: 1024 * 1024,
  /** Conversations held at once. The one idle for longest makes room. */
  conversations: 1000,
  /** Open streams and sockets of one conversation. The oldest makes room. */
  listeners: 8,
  /** Turns of one conversation that are running or waiting. */
  turns: 32,
  /** Characters of output that one conversation keeps for resuming. */
  replayLength: 512 * 1024,
  /** Unread output after which a slow client is cut off. */
  backlogBytes: 16 * 1024 * 1024,
  /** Milliseconds after which a conversation with no client is forgotten. */
  idleTimeout: 30 * 60_000,
  /** Milliseconds between heartbeats. */
  heartbeat: 15_000,
};

export type ServingLimits = typeof SERVING_LIMITS;

/** A request that is turned down. Its message is meant for the client. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export const overLimit = (status: number, name: keyof ServingLimits, limits: ServingLimits) =>
  new Refusal(status, `Refused: over the "${name}" limit of ${limits[name]}.`);
