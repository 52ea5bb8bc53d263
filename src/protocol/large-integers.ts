import { escapeSegment } from './pointer.js';
import type { Repair } from './problem.js';

/** A quantity such as 6.02e23 is meant to be approximate, and an id is not. */
const wasRounded = (number: number) =>
  Math.abs(number) > Number.MAX_SAFE_INTEGER && (Math.abs(number) < 1e21 || /\d{14}/.test(`${number}`));

function pointerToRounded(value: unknown): string | undefined {
  if (typeof value === 'number') return wasRounded(value) ? '' : undefined;
  if (typeof value !== 'object' || value === null) return;
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    const rest = pointerToRounded((value as Record<string, unknown>)[key]);
    if (rest !== undefined) return `/${escapeSegment(`${key}`)}${rest}`;
  }
}

/** Reports the first integer that reading JSON will have rounded, as it would go back to the agent as another. */
export function reportLargeInteger(body: unknown, repair: Repair): void {
  const path = pointerToRounded(body);
  if (path) repair('This integer is too large to keep exactly, and was rounded. Send it as a string.', path, true);
}
