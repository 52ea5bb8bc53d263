import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

const ROOT = new URL('../../', import.meta.url);

export const startNode = (args, env) =>
  spawn(process.execPath, args, { cwd: ROOT, env: { ...process.env, COLUMNS: '80', LC_ALL: 'en_US.UTF-8', ...env } });

export async function runNode(args, input = '', env) {
  const child = startNode(args, env);
  child.stdin.on('error', () => {}).end(input);
  const [out, err, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { out, err, code };
}

/** Runs the built command. */
export const cli = (args, input, env) => runNode(['dist/esm/cli.js', ...args], input, env);
