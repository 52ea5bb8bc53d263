import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connect } from '../support/agents/link.js';

test('the wait between attempts doubles to a ceiling, and no retry value makes a hot loop', async (t) => {
  const waits = [];
  t.mock.method(Math, 'random', () => 0);
  t.mock.method(globalThis, 'setTimeout', (wake, delay) => void (waits.push(delay), setImmediate(wake)));
  const bodies = [...Array(10).fill('retry: 0\n\n'), 'retry: 99999999999\n\n', 'data: [DONE]\n\n'];
  const fetch = async () => new Response(bodies.shift(), { headers: { 'Content-Type': 'text/event-stream' } });
  const { statuses } = connect(t, { url: 'http://agent.example/', fetch });
  while (!/closed|failed/.test(statuses.at(-1))) await new Promise(setImmediate);
  assert.deepEqual(waits, [100, 200, 400, 800, 1600, 3200, 6400, 12800, 25000, 25000, 1e9]);
});
