import { RE2JS, type Matcher } from 're2js';
import { memoize, type FunctionContext } from '../../../src/catalog-api.js';

type Budget = Pick<FunctionContext, 'spend'>;

const MAX_PATTERN = 2000;
/** One search does at most one thing for each character and each instruction of its pattern. */
const WORK_PER_STEP = 50;
const STEPS_PER_MILLISECOND = 1000;

const compile = memoize((pattern) => RE2JS.compile(pattern));

function matcherFor(pattern: string, text: string, budget: Budget): Matcher {
  if (pattern.length > MAX_PATTERN) throw new Error(`A pattern cannot be over ${MAX_PATTERN} characters.`);
  const matcher = compile(pattern).matcher(text);
  budget.spend(1 + (matcher.programSize() * text.length) / WORK_PER_STEP);
  return matcher;
}

/** The groups of the first match, or null. A group that took no part is empty. */
export function capture(text: string, pattern: string, budget: Budget): string[] | null {
  const matcher = matcherFor(pattern, text, budget);
  if (!matcher.find()) return null;
  return Array.from({ length: matcher.groupCount() }, (_, i) => matcher.group(i + 1) ?? '');
}

export function replace(text: string, pattern: string, replacement: string, budget: Budget): string {
  let since = performance.now();
  return matcherFor(pattern, text, budget).replaceAll(() => {
    // Each search may read to the end of the text before it settles for a match, and only the clock shows that.
    const now = performance.now();
    budget.spend(1 + replacement.length / 20 + (now - since) * STEPS_PER_MILLISECOND);
    since = now;
    return replacement;
  });
}
