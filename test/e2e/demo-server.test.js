import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';
import { createServer } from 'node:net';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { demoUrl } from '../support/demo.js';

const SERVER = fileURLToPath(new URL('../../demo/server.ts', import.meta.url));

/** Runs the server as `npm start` does, and gives the first thing it prints. */
async function run(t, PORT) {
  const child = spawn(process.execPath, ['--no-warnings', '--import', 'tsx', SERVER], {
    env: { ...process.env, PORT },
  });
  t.after(() => child.kill());
  const exit = once(child, 'exit');
  const [output] = await Promise.race([once(child.stdout, 'data'), once(child.stderr, 'data')]);
  return { output: String(output), exit };
}

test('with the default port taken, it prints another loopback URL that works', async (t) => {
  // If a running demo has the port already, that serves as well.
  const holder = createServer().listen(4280, '127.0.0.1');
  await once(holder, 'listening').catch(() => {});
  t.after(() => holder.close());
  const [url, port] = (await run(t, '')).output.match(/http:\/\/127\.0\.0\.1:(\d+)/);
  assert.notEqual(port, '4280');
  assert.match(await (await fetch(url)).text(), /<a2ui-surface transport="\/agent"/);
});

test('a PORT that is taken or is no port gets a clear error', async (t) => {
  const { port } = new URL(await demoUrl());
  for (const [PORT, reason] of [
    [port, `Port ${port} is in use`],
    ['http', 'PORT must be a number'],
  ]) {
    const { output, exit } = await run(t, PORT);
    assert.ok(output.startsWith(reason), output);
    assert.equal((await exit)[0], 1);
  }
});

test('it answers only under a loopback name', async () => {
  for (const [host, status] of [
    ['localhost', 200],
    ['other.example', 403],
  ]) {
    const [response] = await once(get(await demoUrl(), { headers: { host } }), 'response');
    assert.equal(response.resume().statusCode, status);
  }
});
