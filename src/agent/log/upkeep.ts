import type { History } from '../../core.js';
import type { ServingLimits } from '../limits.js';
import type { LogRecord } from './records.js';

/** The latest surfaces are likely to be in use, so they may take this many times the limit. */
const LATEST = { surfaces: 20, allowance: 2.5 };

/** The records that bring a conversation back within its limits. It costs as much as writing a checkpoint. */
export function upkeep({ surfaces, transcript }: History, limits: ServingLimits): LogRecord[] {
  const retired: LogRecord[] = [];
  // Going somewhat under the limit spares the next few surfaces this work.
  const most = surfaces.size > limits.surfaces ? Math.ceil(limits.surfaces * 0.95) : limits.surfaces;
  let surfacesLength = 0;
  for (const [index, surface] of [...surfaces.values()].reverse().entries()) {
    const length = JSON.stringify(surface.messages()).length;
    const room = limits.keptLength * (index < LATEST.surfaces ? LATEST.allowance : 1);
    const fits = index === 0 || (index < most && surfacesLength + length <= room);
    if (fits) surfacesLength += length;
    else retired.push({ type: 'retire', surface: surface.id });
  }

  let rows = 0;
  let rowsLength = 0;
  for (const entry of [...transcript].reverse()) {
    if (rowsLength > limits.keptLength) break;
    rowsLength += JSON.stringify(entry).length;
    rows++;
  }
  // More rows may come before this record does.
  if (rows === transcript.size) rows = Number.MAX_SAFE_INTEGER;
  return [...retired, { type: 'trim', rows, length: surfacesLength + rowsLength }];
}
