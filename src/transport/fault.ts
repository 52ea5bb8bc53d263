/** A failure to reach an agent. Its message names the likely cause. */
export class Fault extends Error {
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

export const CLOSED = 'The connection was closed.';

export const dropped = () => new Fault('The connection dropped before the agent had finished.', true);

export const agentFailed = (reason: unknown) => new Fault(`The agent failed: ${String(reason).slice(0, 500)}`);

export const isPassing = (error: unknown) => error instanceof Fault && error.passing;

/** A URL without its query, which may hold a ticket. */
export const shorten = (url: string) => url.split(/[?#]/)[0];

export const sameOrigin = (a: string, b: string) => new URL(a).origin === new URL(b).origin;

/** Browsers give one bare error for every request that they could not or would not make. */
export function unreachable(url: string, pageUrl = '', hint = ''): Fault {
  const mixed = /^https:/.test(pageUrl) && /^(http|ws):(?!\/\/(localhost|127\.0\.0\.1|\[::1\])[:/])/.test(url);
  return new Fault(
    `Could not reach ${shorten(url)}. ${
      mixed ? 'An https page needs an https or wss agent (mixed content).' : `Check that it is running${hint}.`
    }`,
    !mixed,
  );
}
