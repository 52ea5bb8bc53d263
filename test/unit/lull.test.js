import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Lull } from '../../src/render/lull.js';

test('a lull is counted from the last restart, and not at all once cancelled', (t) => {
  t.mock.timers.enable({ apis: ['setTimeout', 'Date'] });
  t.mock.method(performance, 'now', () => Date.now());
  let calls = 0;
  const lull = new Lull(100, () => calls++);
  const after = (time) => {
    t.mock.timers.tick(time);
    return { calls, waiting: lull.waiting };
  };
  lull.restart();
  after(60);
  lull.restart();
  assert.deepEqual(after(99), { calls: 0, waiting: true });
  assert.deepEqual(after(1), { calls: 1, waiting: false });
  lull.restart();
  lull.cancel();
  assert.deepEqual(after(200), { calls: 1, waiting: false });
});
