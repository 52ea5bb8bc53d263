import { isObject, toNumber, toText } from '../../src/catalog-api.js';

export const STATUS = { ok: 'On track', warning: 'Close to budget', over: 'Over budget' };
const CLOSE_TO_BUDGET = 0.85;

export const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

export const weekTitle = (week: string) => week.replace(/^(\d{4})-W0?(\d+)$/, 'Week $2, $1');

/** Bound data is not validated, so it may be anything. */
export const readEntries = (entries: unknown) =>
  (Array.isArray(entries) ? entries : []).filter(isObject).map(({ project, hours }) => ({
    project: toText(project),
    hours: [0, 1, 2, 3, 4].map((day) => toNumber((hours as unknown[] | undefined)?.[day]) ?? 0),
  }));

export function budgetState(hoursUsed: number, budgetHours: number) {
  const share = budgetHours > 0 ? Math.max(0, hoursUsed / budgetHours) : undefined;
  const tone: keyof typeof STATUS =
    hoursUsed > budgetHours ? 'over' : (share ?? 0) >= CLOSE_TO_BUDGET ? 'warning' : 'ok';
  return { share, tone, filled: tone === 'over' ? 1 : (share ?? 0) };
}
