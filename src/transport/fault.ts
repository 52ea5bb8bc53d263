import type { Failure, FailureKind } from './connection.js';

const KIND_OF_STATUS: Record<number, FailureKind> = {
  401: 'signed-out',
  403: 'signed-out',
  410: 'ended',
  429: 'rate-limited',
};

/** A timeout, too early, and too many requests. */
const PASSING_STATUSES = [408, 425, 429];

/** A failure to reach an agent. Its message names the likely cause. */
export class Fault extends Error implements Failure {
  kind: FailureKind = 'network';
  status?: number;
  retryAfter?: number;
  /** The JSON-RPC error code. */
  code?: number;

  constructor(
    message: string,
    /** Trying again later may work. */
    readonly passing = false,
    /** The HTTP response, if its status was the failure. */
    readonly response?: Response,
  ) {
    super(message);
  }
}

/** The fault that an HTTP status stands for. */
export function statusFault(message: string, status: number, retryAfter?: number, response?: Response): Fault {
  const passing = status >= 500 || PASSING_STATUSES.includes(status);
  return Object.assign(new Fault(message, passing, response), {
    kind: KIND_OF_STATUS[status] ?? 'network',
    status,
    retryAfter,
  });
}

/** A fault whose cause no HTTP status gives. */
export const faultOf = (kind: FailureKind, message: string): Fault => Object.assign(new Fault(message), { kind });

/** The cause of anything that a connection threw. */
export function failureOf(error: unknown): Failure {
  const { kind = 'network', status, retryAfter } = (error ?? {}) as Partial<Failure>;
  return { kind, status, retryAfter };
}

export const CLOSED = 'The connection was closed.';

export const dropped = () => new Fault('The connection dropped before the agent had finished.', true);

export const agentFailed = (reason: unknown) => faultOf('agent', `The agent failed: ${String(reason).slice(0, 500)}`);

export const isPassing = (error: unknown) => error instanceof Fault && error.passing;

/** A URL without its query, which may hold a ticket. */
export const shorten = (url: string) => url.split(/[?#]/)[0];

export const sameOrigin = (a: string, b: string) => new URL(a).origin === new URL(b).origin;

/** Browsers give one bare error for every request that they could not or would not make. */
export function unreachable(url: string, pageUrl = '', hint = ''): Fault {
  const mixed = /^https:/.test(pageUrl) && /^(http|ws):(?!\/\/(localhost|127\.0\.0\.1|\[::1\])[:/])/.test(url);
  const advice = mixed
    ? 'An https page needs an https or wss agent (mixed content).'
    : `Check that it is running${hint}.`;
  return new Fault(`Could not reach ${shorten(url)}. ${advice}`, !mixed);
}
