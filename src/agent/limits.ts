export const SERVING_LIMITS = {
  /** The size of one POST body or WebSocket frame, without the content of files. */
  bodyBytes: 1024 * 1024,
  /** The inline files of one message. */
  fileBytes: 5_000_000,
  /** Conversations that one process holds. The one idle for longest makes room. */
  conversations: 10_000,
  /** Characters that the memory store holds. The conversation idle for longest makes room. */
  memoryLength: 256 * 1024 * 1024,
  /** Open streams and sockets of one conversation on one process. The oldest makes room. */
  listeners: 16,
  /** Turns of one conversation that are running or waiting. */
  turns: 32,
  /** Surfaces of one conversation. The one unchanged for longest is retired. */
  surfaces: 900,
  /** Characters of surfaces that one conversation keeps, and as many again of transcript. */
  keptLength: 4 * 1024 * 1024,
  /** Characters in one chat message of the agent's. */
  textLength: 1024 * 1024,
  /** Characters of recent output that are kept for resuming. A client that is further behind gets a snapshot. */
  replayLength: 32 * 1024,
  /** Unread output after which a slow client is cut off. */
  backlogBytes: 16 * 1024 * 1024,
  /** Milliseconds after which a conversation with no client is forgotten. */
  idleTimeout: 24 * 60 * 60_000,
  /** Milliseconds that a turn may run. The opening turn has no deadline. */
  turnTimeout: 10 * 60_000,
  /** Milliseconds for which `close` lets turns finish. */
  closeTimeout: 8000,
  /** Milliseconds between heartbeats. */
  heartbeat: 15_000,
};

export type ServingLimits = typeof SERVING_LIMITS;

/** How often in a heartbeat the processes that share a conversation look after it. */
export const TICKS_PER_HEARTBEAT = 5;

/** A request that is turned down. Its message is meant for the client. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }

  /** Seconds to wait, if waiting can help. */
  get retryAfter(): number | undefined {
    return this.status === 429 || this.status === 503 ? 1 : undefined;
  }
}

export const overLimit = <Name extends keyof ServingLimits>(
  status: number,
  name: Name,
  limits: Pick<ServingLimits, Name>,
) => new Refusal(status, `Refused: over the "${name}" limit of ${limits[name]}.`);

export const notAllowed = () => new Refusal(403, 'Not allowed.');
export const hasEnded = () => new Refusal(410, 'The conversation has ended.');
export const isClosing = () => new Refusal(503, 'The agent is restarting.');

/** An error's own message may hold secrets, so the client gets this. */
export const FAILURE = 'The agent could not answer.';
