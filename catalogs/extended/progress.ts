/** How much is done, exactly and as the whole number to show. Undefined while that is unknown. */
export function percentDone(value: number | undefined, max = 100) {
  if (value === undefined || max <= 0) return undefined;
  const exact = Math.min(100, Math.max(0, (value * 100) / max));
  // Rounding must not claim that unfinished work is done.
  return { exact, whole: Math.min(Math.round(exact), exact < 100 ? 99 : 100) };
}
