/** A fault or a repair, as the `a2ui-error` event reports it. */
export interface Problem {
  code: string;
  message: string;
  severity: 'error' | 'warning';
  surfaceId?: string;
  /** A JSON Pointer into the message body. */
  path?: string;
  /** The HTTP status, if a request was refused. */
  status?: number;
}

export class A2uiError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly path?: string,
  ) {
    super(message);
  }
}

export const invalid = (message: string, path?: string) => new A2uiError('VALIDATION_FAILED', message, path);

/** `code` applies to anything thrown that has no A2UI code of its own. */
export function toProblem(error: unknown, code: string): Problem {
  const known = error instanceof A2uiError ? error : undefined;
  return {
    code: known?.code ?? code,
    message: error instanceof Error ? error.message : String(error),
    severity: 'error',
    ...(known?.path !== undefined && { path: known.path }),
  };
}

/** Names an agent's value in a message, without repeating much of it. */
export const quote = (value: unknown): string => {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > 100 ? `${text.slice(0, 99)}…` : text;
};

/**
 * Notes a near miss that was repaired. `lossy` repairs changed what the agent asked for, so it is told of them;
 * the others are spellings, of which only the host hears.
 */
export type Repair = (message: string, path: string, lossy?: boolean) => void;
