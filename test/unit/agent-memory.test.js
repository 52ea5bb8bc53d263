/** It has a process to itself, so that no other test's garbage is in the readings. */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { get } from 'node:http';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { startKit } from '../support/kit/visitor.js';

test('a 14,000-token answer holds less than 300 KB, with its stream still open', async (t) => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const site = await startKit(t, async function* ({ message }) {
    for (let token = 0; message.text && token < 14_000; token++) {
      if (token % 5 === 0) await setImmediate();
      yield `${1000 + (token % 9000)} `;
    }
  });
  const urls = Array.from({ length: 16 }, (_, id) => `${site.origin}/?a2uiContextId=${id}`);
  const ignore = (response) => response.on('error', () => {}).resume();
  for (const url of urls) await once(get(url, ignore), 'response');

  async function heapAfterAnswers(count) {
    for (const url of urls.splice(0, count)) await (await fetch(url, { method: 'POST', body: '{"text":"Go"}' })).text();
    collect();
    return process.memoryUsage().heapUsed;
  }
  // The first answers also compile the code.
  const before = await heapAfterAnswers(4);
  const each = ((await heapAfterAnswers(12)) - before) / 12;
  t.diagnostic(`${Math.round(each / 1000)} KB`);
  assert.ok(each < 300_000, `${each} bytes`);
});
