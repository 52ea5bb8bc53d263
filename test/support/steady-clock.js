/**
 * For a test whose heartbeats are short. `Date` and `setInterval` keep pace with real time only while the process
 * runs, so a machine that stalls does not let a lease or a lifetime lapse.
 */
export function steadyClock(t) {
  const STEP = 10;
  let timer;
  const advance = () => {
    t.mock.timers.tick(STEP);
    timer = setTimeout(advance, STEP);
  };
  t.mock.timers.enable({ apis: ['Date', 'setInterval'], now: Date.now() });
  advance();
  t.after(() => clearTimeout(timer));
}
