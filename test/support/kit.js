import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

const ROOT = new URL('../../', import.meta.url);

export const startNode = (args, env, cwd = ROOT) =>
  spawn(process.execPath, args, { cwd, env: { ...process.env, COLUMNS: '80', LC_ALL: 'en_US.UTF-8', ...env } });

export async function runNode(args, input = '', env) {
  const child = startNode(args, env);
  child.stdin.on('error', () => {}).end(input);
  const [out, err, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { out, err, code };
}

/** Runs the built command. */
export const cli = (args, input, env) => runNode(['dist/esm/cli.js', ...args], input, env);

/** Runs a program that first prints its address, until the test ends. `lines` holds what it prints after that. */
export async function startServer(t, args, env, cwd) {
  const child = startNode(args, { PORT: '0', ...env }, cwd);
  t.after(() => child.kill('SIGKILL'));
  const exited = once(child, 'exit');
  const errors = text(child.stderr);
  const lines = [];
  const output = createInterface(child.stdout).on('line', (line) => lines.push(line));
  await Promise.race([once(output, 'line'), exited]);
  if (!lines.length) throw new Error(await errors);
  return { child, exited, lines, origin: lines.shift() };
}
