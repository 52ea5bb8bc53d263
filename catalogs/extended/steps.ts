import type { StepsProps } from './catalog.generated.js';

/** The index of the current step. It is the number of steps once all are done. */
export const currentIndex = ({ steps, current = 1 }: StepsProps): number =>
  Math.min(Math.max(Math.floor(current) - 1, 0), steps.length);
