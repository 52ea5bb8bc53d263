import { spawn } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { serve } from '../../support/browser.js';
import { printedFiles } from '../../support/docs.js';

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
export const HOME = path('../../../.cache/agents');

const NO_TELEMETRY = {
  DO_NOT_TRACK: '1',
  COPILOTKIT_TELEMETRY_DISABLED: 'true',
  OTEL_SDK_DISABLED: 'true',
  LANGSMITH_TRACING: 'false',
  FASTMCP_CHECK_FOR_UPDATES: 'off',
};
Object.assign(process.env, NO_TELEMETRY);

/** A folder with the files of docs/frameworks.md, which allow `origin`, and the scripted agents that they import. */
function folderFor(t, origin) {
  const folder = mkdtempSync(`${HOME}/run-`);
  t.after(() => rmSync(folder, { recursive: true }));
  cpSync(path('../python'), folder, { recursive: true });
  cpSync(path('../copilotkit-agent.js'), `${folder}/copilotkit-agent.js`);
  for (const [name, code] of Object.entries(printedFiles('frameworks')))
    writeFileSync(`${folder}/${name}`, code.replaceAll('https://shop.example', origin));
  return folder;
}

/** Starts a Python app. `events` lists what its script has logged. */
export async function startPython(t, module, origin, { a2a1 = false } = {}) {
  const env = { ...process.env, PYTHONPATH: a2a1 ? `${HOME}/a2a-1` : '', PYTHONWARNINGS: 'ignore' };
  let child;
  t.after(() => child.kill('SIGKILL'));
  child = spawn(`${HOME}/bin/python`, ['serve.py', module], { cwd: folderFor(t, origin), env });
  const events = [];
  let errors = '';
  child.stderr.on('data', (chunk) => (errors += chunk));
  if (process.env.AGENT_LOG) child.stderr.pipe(process.stderr);
  const port = await new Promise((resolve, reject) => {
    child.on('exit', () => reject(new Error(`${module} did not start:\n${errors}`)));
    createInterface(child.stdout).on('line', (line) => {
      const [kind, value] = line.split(': ');
      if (kind === 'port') resolve(value);
      if (kind === 'event') events.push(value);
    });
  });
  return { url: `http://127.0.0.1:${port}/`, events };
}

export async function startCopilotKit(t, origin) {
  const folder = folderFor(t, origin);
  const { listener } = await import(`${folder}/copilotkit-app.js`);
  const { events } = await import(`${folder}/copilotkit-agent.js`);
  const server = await serve(t, (app) => app.use(listener));
  return { url: `${server.origin}/api/copilotkit/agent/default/run`, events };
}
